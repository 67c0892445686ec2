# How much is moving first worth, once the players search?
title: Hex
game: hex.py
rules: {size: 7}
players: [{bot: mcts, simulations: 300}, {bot: mcts, simulations: 300}]
games: 300
