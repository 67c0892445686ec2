# Run with `balance tournament`. Each player below is an entrant, and meets a table full of each other one.
title: Is there one best way to race to Mars?
game: space-race
players:
  - greedy
  - saboteur
  - venus-seeker
  - {bot: venus-seeker, waits: false}  # the same bot with another setting is another entrant
analyses: []
