# A search that plays for chips, against a steady bot. Look at the scores more than at the win rates.
title: Leduc poker
game: leduc.py
players: [{bot: mcts, simulations: 200, score: true}, solid]
games: 10k
