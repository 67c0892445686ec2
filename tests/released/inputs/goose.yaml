game: track
players: 2
rules:
  finish: 63
  dice: 2d6
  overshoot: bounce
  occupied: go back
  shared: []
  squares:
    5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59: {name: Goose, do: repeat move}
    6: {name: Bridge, do: go to 12}
    19: {name: Inn, do: miss 1}
    31: {name: Well, do: trap}
    42: {name: Maze, do: go to 30}
    52: {name: Prison, do: trap}
    58: {name: Death, do: go to 0}
  rolls:
    - {name: Opening 4 and 5, faces: [4, 5], from: 0, do: go to 53}
    - {name: Opening 3 and 6, faces: [3, 6], from: 0, do: go to 26}
seating: fixed
