# Run with `balance tune`. The first seat wins about twice as often as the last: search for the fewest
# spaces of head start, or another Skipper rule, that evens them out.
title: What is the smallest change that makes the seats fair?
game: space-race
players: [greedy, greedy, greedy, greedy]
games: 1_000_000  # for each finalist; the candidates that are dropped early play far fewer

targets:
  seat_gap: {max: 3%}
  rounds: {min: 6, max: 10}

tune:
  rules.start.2: {from: 0, to: 4}
  rules.start.3: {from: 0, to: 4}
  rules.start.4: {from: 0, to: 4}
  rules.skipper: [rotates, fixed, last-place]
