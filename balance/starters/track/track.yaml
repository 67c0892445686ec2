# Play this with:  balance run track.yaml
# A roll-and-move race needs no code. Only `game` and `finish` are required; `balance list track` shows every rule.

title: My race
game: track
players: 4            # from 1 to 8

rules:
  finish: 40          # the winning square
  start: 0            # or one square for each seat, such as [0, 0, 1, 2]
  dice: d6            # or 2d6, d6+1, or one die's faces: [1, 2, 3, 3, -1, miss 1]
  overshoot: bounce   # a move past the finish: win, stay, bounce, wrap, restart or lose
  occupied: swap      # ending on a rival: share, go back, swap, next free, send home or knock back 3

  # A square, a list or a range, and its effect. The report counts each name.
  squares:
    3: 11                                  # go to 11; +3 and -3 would be relative
    7, 22: {name: Tailwind, do: repeat move}
    13: {name: Picnic, do: miss 1}
    17-18: {name: Mud, do: back 3}
    25: {name: Lucky dip, draw: [forward d6, back 2, roll again]}    # one at random
    31: {name: Fork, choose: [forward 2, {draw: [go to 38, go to 29]}]}  # the player picks
    35: {name: Bog, do: [back 1, stuck until 4]}                     # all, in order

  # Effects of particular rolls. With two dice or more, `faces: doubles` works too.
  rolls:
    - {name: Six, faces: [6], do: roll again}

precision: 0.3%       # plays until each win rate is known this closely; or replace it with games: 1M
seconds_per_turn: 10  # turns a game's length into minutes

# Each variant is this race with something changed, played on the same dice.
variants:
  No bog: {rules: {squares: {35: none}}}
  Help for the last: {rules: {last_place: forward 2}}
