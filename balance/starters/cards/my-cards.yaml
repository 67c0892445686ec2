# Play this with:  balance run my-cards.yaml
# The cards are in my-cards.csv. Change them in any spreadsheet program, and run it again.
# Naming a Python file runs it. To watch one game:  balance replay my-cards.yaml 0 --table

title: Is my card game fair?
game: my_cards.py
players: 3          # of its own bot. For a stronger player that cannot cheat:  [mcts, keeper, keeper], with games: 3k
games: 200k

# Each variant is this scenario with something changed, played on the same shuffles.
variants:
  Two more Thieves: {rules.cards.Thief.copies: 5}
  No Baron: {rules.cards.Baron: none}
