game: track
players: 4
rules:
  finish: 40
  start: 0
  dice: d6
  overshoot: bounce
  occupied: swap
  squares:
    3: 11
    7, 22: {name: Tailwind, do: repeat move}
    13: {name: Picnic, do: miss 1}
    17-18: {name: Mud, do: back 3}
    25: {name: Lucky dip, draw: [forward d6, back 2, roll again]}
    31: {name: Fork, choose: [forward 2, {draw: [go to 38, go to 29]}]}
    35: {name: Bog, do: [back 1, stuck until 4]}
  rolls:
    - {name: Six, faces: [6], do: roll again}
