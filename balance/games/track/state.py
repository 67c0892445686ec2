"""A position in a race."""

from balance import kit
from balance.kit import Row, row

OVER = -2


class State(kit.State):
    square: Row = row("players")  # where each piece stands, or OUT
    misses: Row = row("players")  # turns that each has still to miss
    held: Row = row("players")  # FREE, TRAPPED by an effect that is not its square's own, or the roll awaited
    turn: int  # a seat, or OVER
    begun: int  # 0 until the round's first step
    last: int  # the seat that is owed the `last_place` effect this round, or NOBODY

    # The turn in hand, where it waits for a die or a choice. Between turns these are all 0.
    at: int  # the address of the next instruction
    due: int  # what follows the effect in hand
    stride: int  # the last counted move, or the roll
    origin: int
    moved: int
    again: int
    forfeit: int  # turns to miss for squares, which `occupied` may still cancel
    pool: Row = row("most_dice")  # dice are rolled here, and picked up within the step
