# What is it worth to see the other hand? The variant's first player does.
title: Leduc poker
game: leduc.py
players: [{bot: mcts, simulations: 200, score: true}, solid]
games: 10k
variants:
  peeking: {players.1.peeks: true}
