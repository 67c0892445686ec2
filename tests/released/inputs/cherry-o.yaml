game: track
players: 2
rules:
  finish: 10
  dice:
    - 1
    - 2
    - 3
    - 4
    - {name: Bird, do: -2}
    - {name: Dog, do: -2}
    - {name: Spilled bucket, do: go to 0}
seating: fixed
