# A game in a Python file of its own. Naming the file runs it.
title: How much is going first worth in tic-tac-toe?
game: tic_tac_toe.py
players: [random, random]
games: 1M
seconds_per_turn: 3

variants:
  Careful players: {players: [{bot: tactician, mistakes: 10%}, {bot: tactician, mistakes: 10%}]}
