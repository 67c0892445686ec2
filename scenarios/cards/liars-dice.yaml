# A search that cannot see the other die, against a bot with no plan, and what seeing it would add.
title: Liar's Dice
game: liars_dice.py
players: [mcts, random]
games: 4k
variants:
  peeking: {players.1.peeks: true}
