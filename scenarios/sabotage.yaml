# A saboteur takes the die that a rival needs, or abstains to force a rival past Mars.
title: Does backstabbing work?
game: space-race
players:
  - {bot: saboteur, name: Saboteur}
  - {bot: greedy, name: Rival A}
  - {bot: greedy, name: Rival B}
  - {bot: greedy, name: Rival C}
seating: all  # every order of the four, so that no player owes its result to a seat
games: 2_000_000

variants:
  # The same player on the same dice, minding its own business.
  Nobody backstabs:
    players: [greedy, greedy, greedy, greedy]
  # What happens to the game once the whole table has learnt the trick.
  Everyone backstabs:
    players: [saboteur, saboteur, saboteur, saboteur]
