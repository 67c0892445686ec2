"""Work that a runner can share out: each job reduces a range of games to a total that adds up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True, kw_only=True)
class EvenJob:
    """A job in which each game is about as much work as any other."""

    cycle: int  # chunks start and end on multiples of this

    def cost(self, games: int) -> float:
        return games
