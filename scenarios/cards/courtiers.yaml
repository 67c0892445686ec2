# Does the order of play matter with two, three and four players?
title: Courtiers
game: courtiers.py
games: 200k
sweep:
  players: [2, 3, 4]
