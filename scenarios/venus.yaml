# Space Race's author advises abstaining until the die that lands on Venus comes up.
title: Is abstaining to hit Venus good strategy?
game: space-race
players:
  - {bot: venus-seeker, name: Venus seeker}
  - {bot: greedy, name: Greedy A}
  - {bot: saboteur, name: Saboteur}
  - {bot: greedy, name: Greedy B}
seating: all  # every order of the four, so that no player owes its result to a seat
games: 10_000_000

variants:
  # The seeker still aims for Venus, and still abstains to avoid overshooting Mars.
  # So the difference is the worth of abstaining for Venus, and nothing else.
  Never abstain for Venus:
    players:
      - {bot: venus-seeker, name: Venus seeker, waits: false}
      - {bot: greedy, name: Greedy A}
      - {bot: saboteur, name: Saboteur}
      - {bot: greedy, name: Greedy B}
