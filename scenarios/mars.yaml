# Space Race's board is lost, and its text allows Mars to be anywhere from space 21 to space 25.
title: Does the unknown position of Mars change any conclusion?
game: space-race
players:
  # The two seekers differ only in whether they abstain to wait for Venus.
  - {bot: venus-seeker, name: Waits for Venus}
  - {bot: venus-seeker, name: Aims for Venus, waits: false}
  - {bot: greedy, name: Greedy}
  - {bot: saboteur, name: Saboteur}
games: 1_000_000

sweep:
  rules.mars: {from: 21, to: 25}
