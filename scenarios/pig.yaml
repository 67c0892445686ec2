# A game in a Python file of its own. Naming the file runs it.
title: How much is going first worth in Pig?
game: pig.py
rules: {goal: 100}
players:
  - {bot: hold-at, total: 20}
  - {bot: hold-at, total: 20}
games: 1M
seconds_per_turn: 3  # each roll or hold counts as a turn

variants:
  To 50: {rules: {goal: 50}}
  To 200: {rules: {goal: 200}}
