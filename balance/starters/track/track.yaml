# Play this with:  balance run track.yaml
# A race needs no code. Keep the lines that your game has, and delete the rest; `balance list track` shows every rule.

title: My race
game: track
players: 4            # from 1 to 8

rules:
  finish: 40          # the winning square. Add laps: 3 to make the board a ring
  dice: d6            # or 2d6, best of 2d6, or a spinner: [1, 2, 3, -1, miss a turn]
  enter: 5 or 6       # the roll that a piece needs to start
  overshoot: bounce   # a move past the finish: win, exact or bounce
  occupied: share     # ending on a rival: share, swap, capture or knock back 3

  ladders: {3: 11}
  snakes: {33: 24}

  counters:           # numbers that each player keeps
    lives: {start: 2, at: {0: {name: Shipwreck, do: [back to start, set lives to 2]}}}
  marks:              # colours
    red: 4-36 every 8
  decks:              # each card, and its copies
    chance: {forward 3: 3, go to next red: 2, back 2: 2, gain 1 life: 1}

  # A square, a list or a range, and its effect. The report counts each name.
  squares:
    7, 22: draw chance
    13: {name: Picnic, do: miss a turn}
    17-18: {name: Rocks, do: lose a life}
    25: {name: Banana, who: leader, do: back 3}
    29: {name: Ferry, if: lives >= 2, do: forward 2, else: back 2}
    35: {name: Fork, choose: [forward 1, {draw: [forward 4, back 3]}]}  # the player picks; a draw is by chance

  rolls:              # effects of particular rolls
    6: roll again

precision: 0.3%       # plays until each win rate is known this closely; or replace it with games: 1M
seconds_per_turn: 10  # turns a game's length into minutes

# Each variant is this race with something changed, played on the same dice.
variants:
  Start on any roll: {rules: {enter: none}}
  Bigger banana: {rules.squares.25.number: 8}
