"""The order in which positions are walked: a round at a time, so that walking can stop at `max_rounds`."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from balance.engine.records import Ints


class Frontier:
    """Hands out each position in the first round in which a game can reach it. Positions count in the order found.

    `starts_round(n)` says, of each position found so far from the nth on, whether a round starts there.
    """

    def __init__(self, starts_round: Callable[[int], NDArray[np.bool_]], rounds: float) -> None:
        self.rounds_left, self.handed_out = rounds, 0
        self._starts_round, self._seen = starts_round, 0
        self._due: Ints = np.arange(0)
        self._next_round: list[Ints] = []

    def take(self, most: int, idle: bool) -> Ints:
        """The next round begins only when `idle`, since a walk that is under way may find more of this one."""
        if not len(self._due):
            starts = self._starts_round(self._seen)
            self._due = self._seen + np.flatnonzero(~starts)
            self._next_round.append(self._seen + np.flatnonzero(starts))
            self._seen += len(starts)
        if not len(self._due) and idle and self.rounds_left:
            self._due, self._next_round = np.concatenate(self._next_round), []
            self.rounds_left -= 1
        taken, self._due = self._due[:most], self._due[most:]
        self.handed_out += len(taken)
        return taken
