# Play this with:  balance run my-game.yaml
# Naming a Python file runs it. To see its prints or stop at breakpoint(), add:  --interpret --games 6

title: Is my game fair?
game: my_game.py
rules:              # the fields of its Rules class
  sharks: 6
  treasures: 8
players:            # its own BOTS, or random
  - careful
  - {bot: careful, name: Bold, enough: 8}
  - random
precision: 0.3%     # plays until each win rate is known this closely; or replace it with games: 1M

# Each variant is this scenario with something changed, played on the same dice.
variants:
  More sharks: {rules: {sharks: 12}}
