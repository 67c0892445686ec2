"""A position in a race."""

from balance import kit
from balance.kit import Row, row

OVER = -2
OUT = -1  # the square of a piece that has left the board
FREE, TRAPPED = 0, -1  # how a piece is held; a number above 0 is the roll that it waits for
# What is left to do when the current effect ends.
NOTHING = 0
ROLL_OWED = 1  # no effect has moved the piece, so the roll will
ROLLED_THERE = 2  # its square fires
CARRIED_THERE = 3  # its square fires if effects chain


class State(kit.State):
    square: Row = row("players")  # where each piece stands, or OUT
    misses: Row = row("players")  # turns that each has still to miss
    held: Row = row("players")  # FREE, TRAPPED by an effect that is not its square's own, or the roll awaited
    turn: int  # a seat, or OVER
    begun: int  # 0 until the round's first step
    last: int  # the seat that is owed the `last_place` effect this round, or NOBODY

    # The current turn, while it waits for a die or a choice. Between turns these are all 0.
    at: int  # the address of the next instruction
    due: int  # what follows the current effect
    stride: int  # the distance that `repeat move` would repeat
    origin: int  # the square on which the turn began
    moved: int  # whether the piece has
    again: int  # whether another turn is owed
    forfeit: int  # turns to miss for squares, which `occupied` may still cancel
    pool: Row = row("most_dice")  # dice are rolled here, and picked up within the step
