# The first seat wins twice as often as the last. Two remedies: let the later seats start further on,
# or hand the Skipper's first pick to whoever is last.
title: Which head starts or Skipper rule make Space Race fair?
game: space-race
players: [greedy, greedy, greedy, greedy]
games: 1_000_000

targets:
  seat_gap: {max: 3%}
  rounds: {min: 6, max: 10}
  no_winner: {max: 5%}  # fairness is no use if nobody wins

variants:
  Last place is Skipper: {rules: {skipper: last-place}}
  Seat 1 is always Skipper: {rules: {skipper: fixed}}
  Last place is Skipper, with head starts: {rules: {skipper: last-place, start: [0, 0, 2, 3]}}

sweep:
  rules.start.3: {from: 0, to: 4}
  rules.start.4: {from: 0, to: 4}
