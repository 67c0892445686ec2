# Three couriers race across town, two at a time. Each has its own way of getting about, and its own trouble.
title: Is any courier too strong?
game: track
players: 2
games: 300_000
rules:
  finish: 36
  counters:
    tokens: 0
  roles:
    Cyclist: {dice: 2d4}
    Van Driver: {dice: d10}
    Runner: {dice: d4+1, start: 4, counters: {tokens: 2}}
  squares:
    7, 16, 25: {name: Tram stop, if: tokens > 0, do: [lose 1 token, forward 5], else: gain 1 token}
    11-12, 27-28: {name: Traffic jam, if: role is Van Driver, do: miss 2}
    19-20: {name: Cobbles, if: role is Cyclist or Runner, do: back 2}
    23: {name: Roadworks, who: Van Driver, do: back 3}
  rolls:
    - {name: Puncture, if: role is Cyclist and high is 1, do: stuck until even}

sweep:
  rules.roles.Runner.start: {from: 4, to: 12, step: 2}
targets:
  role_gap: {max: 5%}
