# A race with unequal roles, after Aesop's fable. The hare is quick but naps; the tortoise plods from a head start.
title: How big a head start does the tortoise need?
game: track
players:
  - {bot: greedy, name: Hare}
  - {bot: greedy, name: Tortoise}
seating: fixed  # the roles belong to the seats: the hare is seat 1
rules:
  finish: 40
  start: [0, 10]
  dice: [2, 2, 3, 3, 3, 4]  # the tortoise's
  seat_dice:
    1: [3, 4, 6, 7, 9, {name: Nap, do: miss 2}]
  squares:
    14, 26: {name: Ford, choose: [forward 2, {name: Stepping stones, draw: [forward 8, back 3]}]}
    20: {name: Carrot field, do: miss 1}
    33-34: {name: Mud, do: back 4}

sweep:
  rules.start.2: {from: 12, to: 22}
targets:
  seat_gap: {max: 5%}
tune:
  rules.start.2: {from: 0, to: 25}
