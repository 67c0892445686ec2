"""A position in a race."""

from balance import kit
from balance.kit import Row, row
from balance.kit.rules import MOST_PLAYERS

OVER = -2
OUT = -1  # the square of a piece that has left the board
FREE, TRAPPED = 0, -1  # how a piece is held; a number above 0 is the address of the test that would free it
ENDED = 1 << MOST_PLAYERS  # in `won`
# What is left to do when the current effect ends.
NOTHING = 0
ROLL_OWED = 1  # no effect has moved the piece, so the roll will
ROLLED_THERE = 2  # its square fires
CARRIED_THERE = 3  # its square fires if effects chain
ACTORS = 16  # an entry of `pending` is an address times this, plus an `actor`
PASSED, TO_PASS = range(2)  # the cells of `passing`: the square last seen to, and the steps of the move beyond it


class State(kit.State):
    """A row that a board does not need has no cells, and a number stays 0, so that the solver can merge positions."""

    square: Row = row("players")  # where each piece stands, or OUT. On a ring, one that has finished is on `finish`
    misses: Row = row("players")  # turns that each has still to miss
    held: Row = row("players")  # FREE, TRAPPED by an effect that is not its square's own, or stuck
    turn: int  # a seat, or OVER
    begun: int  # 0 until the round's first step
    last: int  # the seat that is owed the `last_place` effect this round, or NOBODY
    rounds: int  # how many have been played, if any rule asks
    won: int  # once an effect has ended the game: ENDED, and the set of seats that it names as winners

    # The current turn, while it waits for a die or a choice. Between turns these are all 0.
    at: int  # the address of the next instruction
    due: int  # what follows the current effect
    stride: int  # the distance that `repeat move` would repeat
    origin: int  # the place on which the turn began
    moved: int  # whether the piece has
    again: int  # whether another turn is owed
    forfeit: int  # turns to miss for squares, which `occupied` may still cancel
    actor: int  # within `who`, 1 plus the seat for which the effect is
    depth: int  # how many entries `pending` holds
    spent: int  # steps that did nothing but follow effects
    roll: int  # the turn's total. This and `hand` outlast their step only if an effect reads them
    hand: Row = row("most_dice")  # the turn's dice, largest first
    pending: Row = row("most_pending")  # what is to be done after the current effect, last first
    passing: Row = row("passing_cells")

    lap: Row = row("lap_cells")  # on a ring, the laps that each piece has completed
    counters: Row = row("counter_cells")  # in the order declared: a cell for each seat, or one if it is shared
    cards: Row = row("card_cells")  # the copies of each card that are still in its deck; then the size of each deck
