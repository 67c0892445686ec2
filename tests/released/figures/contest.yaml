title: Three ways to race
game: space-race
rules: {mars: 14, venus: 5, slingshot: 10}
players: [greedy, saboteur, venus-seeker]
games: 3000
analyses: []
