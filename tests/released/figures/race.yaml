title: A short Space Race
game: space-race
rules: {mars: 14, venus: 5, slingshot: 10}
players:
  - {bot: venus-seeker, name: Seeker}
  - {bot: greedy, name: Careless, mistakes: 10%}
  - {bot: saboteur, name: Saboteur}
games: 3000
variants:
  No Venus: {rules: {venus: none}}
sweep:
  rules.start.3: [1, 2]
targets:
  seat_gap: {max: 3%}
  rounds.p95: {max: 12}
  events.slingshot: {min: 0.5}
