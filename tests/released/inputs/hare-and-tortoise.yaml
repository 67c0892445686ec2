game: track
players:
  - {bot: greedy, name: Hare}
  - {bot: greedy, name: Tortoise}
seating: fixed
rules:
  finish: 40
  start: [0, 10]
  dice: [2, 2, 3, 3, 3, 4]
  seat_dice:
    1: [3, 4, 6, 7, 9, {name: Nap, do: miss 2}]
  squares:
    14, 26: {name: Ford, choose: [forward 2, {name: Stepping stones, draw: [forward 8, back 3]}]}
    20: {name: Carrot field, do: miss 1}
    33-34: {name: Mud, do: back 4}
