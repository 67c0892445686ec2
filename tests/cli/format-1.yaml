# A scenario of format 1. Every later version must read it as its results, format-1.json, record it.
title: My Space Race
game: space-race
rules: {mars: 25, start: 0, overshoot: lose}
players:
  - greedy
  - {bot: venus-seeker, waits: yes}
  - saboteur
  - {bot: greedy, name: Beginner, mistakes: 10%}
seating: all
games: 2.4k
seed: 1
max_rounds: 1,000
seconds_per_turn: 10
analyses: [mirror, actions, flow, replays]
variants:
  No Venus: {rules: {venus: none}}
sweep:
  rules.mars: {from: 23, to: 24}
targets:
  seat_gap: {max: 3%}
  rounds: {min: 6, max: 10}
tune:
  rules.start.4: {from: 0, to: 4}
