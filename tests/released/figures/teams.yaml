title: A short game of teams and scores
game: space
rules: {board: "..S.A.O.S", last_round: 8}
players: [admiral, admiral, racer, racer]
games: 400
analyses: [flow]
