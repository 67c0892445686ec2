# Play this with:  balance run my-bot.yaml
# Naming a Python file runs it. To see its prints or stop at breakpoint(), add:  --interpret --games 24

title: Does my bot beat greedy?
game: space-race
players:
  - {bot: my_bots.py:cautious, name: Mine, margin: 3}  # file:function, then its parameters
  - greedy
  - greedy
  - greedy
precision: 0.2%  # plays until each win rate is known this closely; or replace it with games: 1M

# Tries each value of the first player's parameter, on the same dice.
sweep:
  players.1.margin: {from: 1, to: 5}
