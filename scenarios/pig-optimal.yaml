# Both sides perfect, which gives the game's value: balance solve pig-optimal.yaml
title: What is going first worth in Pig, with perfect play?
game: pig.py
players: [optimal, optimal]
seconds_per_turn: 3
analyses: []
