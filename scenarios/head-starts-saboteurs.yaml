# The remedies of head-starts.yaml, at a table where everyone backstabs.
title: Which head starts or Skipper rule make Space Race fair among saboteurs?
game: space-race
players: [saboteur, saboteur, saboteur, saboteur]
games: 1_000_000

targets:
  seat_gap: {max: 3%}
  rounds: {min: 6, max: 10}
  no_winner: {max: 20%}  # saboteurs spoil many games under any of these rules

variants:
  Last place is Skipper: {rules: {skipper: last-place}}
  Seat 1 is always Skipper: {rules: {skipper: fixed}}
  Last place is Skipper, with head starts: {rules: {skipper: last-place, start: [0, 0, 2, 3]}}

sweep:
  rules.start.3: {from: 0, to: 4}
  rules.start.4: {from: 0, to: 4}
