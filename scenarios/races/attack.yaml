# A kart race in which those behind can attack the leader. That keeps it close, at a cost in time.
title: How long do attacks on the leader make the race?
game: track
players: 4
games: 200_000
rules:
  finish: 40
  enter: 3-6  # the engine starts
  counters:
    tyres: {start: 3, at: {0: {name: Pit stop, do: [miss 1, set tyres to 3]}}}
  squares:
    6, 14, 22, 30: {name: Banana, who: leader, do: back 4}
    10, 26: {name: Gadget, choose: [forward 2, {who: chosen, do: back 3 and lose 1 tyre}]}
    18, 34: {name: Gravel, do: lose 1 tyre}
    24: {name: Slipstream, if: rank >= 3, do: swap with leader}
  rolls:
    - {name: Turbo, if: roll is 6 and rank > 1, do: roll again}

sweep:
  rules.squares.6, 14, 22, 30.number: {from: 0, to: 8, step: 2}  # how far a banana sends the leader back
