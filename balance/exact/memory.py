"""The memory in which one thread walks."""

from itertools import accumulate, chain

import numpy as np

from balance.exact.dice import MOST_NOTES, PATH_CELLS
from balance.kit import Row, State, row
from balance.kit.actions import MOST_ACTIONS
from balance.kit.layout import MOST_CELLS
from balance.kit.rules import MOST_PLAYERS
from balance.kit.state import fields

LEVELS = MOST_PLAYERS + 2  # the most steps between two stored positions
MOST_WORDS = 2**23  # of tokens
FRAME_CELLS = 14  # `walk` names them
NODE_CELLS = 4  # `tokens` names them


class Memory(State):
    """It is a `State` only so that kernels can read it by name, compiled or not."""

    _row = memoryview  # quicker than a game's rows, which act as lists

    written: int  # words of tokens
    last_decision: int  # where in them it was written
    opened: int  # nodes
    steps: int
    choices: int
    walking: int  # the position, by its place among those given
    asking: int  # the seat whose bot is being asked, plus 1
    now: Row = row(FRAME_CELLS)
    frames: Row = row(2 * LEVELS * FRAME_CELLS)  # a step can branch twice: at its choice, and at its dice
    open_nodes: Row = row((2 * LEVELS + 1) * NODE_CELLS)
    states: Row = row((LEVELS + 1) * MOST_CELLS)
    paths: Row = row((LEVELS + 1) * PATH_CELLS)  # of a bot's dice, and then of each level's
    odds: Row = row(LEVELS * MOST_ACTIONS)
    notes: Row = row(MOST_NOTES + 1)
    tokens: Row = row(MOST_WORDS)


def blank_memory() -> Memory:
    """It is larger than a game's state may be, but the system backs only the part that is used."""
    numbers, rows = fields(Memory)
    sizes = list(map(int, rows.values()))
    starts = list(accumulate(sizes, initial=len(numbers)))
    shape = [starts[-1], *chain.from_iterable(zip(starts, sizes, strict=False))]
    return Memory(np.array(shape, np.int64), np.zeros(starts[-1], np.int64))
