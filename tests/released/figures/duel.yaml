title: A race that is small enough to solve
game: space-race
rules: {mars: 9, venus: 3, slingshot: 6, sides: 4, dice: 2}
players: [venus-seeker, {bot: greedy, mistakes: 10%}]
analyses: [mirror, actions]
variants:
  Bounce: {rules: {overshoot: bounce}}
targets:
  seat_gap: {max: 10%}
