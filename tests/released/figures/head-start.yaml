title: The smallest head start that is fair
game: space-race
players: [greedy, greedy, greedy]
games: 20000
targets:
  seat_gap: {max: 6%}
  rounds: {min: 5, max: 12}
tune:
  rules.start.3: {from: 0, to: 3}
  rules.skipper: [rotates, last-place]
