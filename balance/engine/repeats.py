"""Plays some games of plain Python a second time, to catch whatever one game leaves behind for the next.

It can miss a rare effect, and `--interpret` and `solve` do not do it.
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from balance.engine.records import Records
from balance.errors import BalanceError
from balance.usercode import loops
from balance.usercode.vetting import USE_STATE

ONE_IN = 20  # so many games are played for each that is repeated
KEPT = 100  # the earliest games, which are repeated in turn
LOOK = "Look for a cached result, an iterator or an object that play changes, or a loop over a set of objects."


class Repeats:
    """`play` gives the record of the game with an index."""

    def __init__(self, play: Callable[[int], Records]) -> None:
        self.play, self.played = play, 0
        self.earliest: deque[tuple[int, Records]] = deque()

    def after(self, first: int, stride: int, records: Records) -> None:
        """Takes note of games just played. Raises BalanceError if an earlier one no longer goes as it did."""
        for number, record in enumerate(records.T):
            if self.played < KEPT:
                self.earliest.append((first + number * stride, record.copy()))
            self.played += 1
            if self.played % ONE_IN == 0:
                self._repeat(*self.earliest[0])
                self.earliest.rotate(-1)

    def _repeat(self, index: int, record: Records) -> None:
        with loops.as_if_compiled(loops.Meter()):  # its loops are no part of the work that is being measured
            again = self.play(index)
        if not np.array_equal(again, record):
            cause = f"Game {index:,} went another way when it was played again: every game must start afresh."
            raise BalanceError(cause, f"{LOOK} {USE_STATE}")
