# The cards are in duel.csv. Change one there, or in a variant here, and run it again.
title: Duel
game: duel.py
games: 50k
variants:
  no catching up: {catch_up: 0}
