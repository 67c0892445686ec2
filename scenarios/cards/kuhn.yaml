# The smallest poker. The score is the chips won, so look at the scores more than at the win rates.
title: Kuhn poker
game: kuhn.py
variants:
  never bluffs: {players: [{bot: bluffer, bluff: 0}, bluffer]}
