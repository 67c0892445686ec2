game: track
players: 4
rules:
  finish: 100
  dice: d6
  overshoot: stay
  squares:
    1: {name: Ladder, do: 38}
    4: {name: Ladder, do: 14}
    9: {name: Ladder, do: 31}
    21: {name: Ladder, do: 42}
    28: {name: Long ladder, do: 84}
    36: {name: Ladder, do: 44}
    51: {name: Ladder, do: 67}
    71: {name: Ladder, do: 91}
    80: {name: Ladder to the finish, do: 100}
    16: {name: Chute, do: 6}
    47: {name: Chute, do: 26}
    49: {name: Chute, do: 11}
    56: {name: Chute, do: 53}
    62: {name: Chute, do: 19}
    64: {name: Chute, do: 60}
    87: {name: Long chute, do: 24}
    93: {name: Chute, do: 73}
    95: {name: Chute, do: 75}
    98: {name: Chute, do: 78}
seating: fixed
