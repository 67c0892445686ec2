"""What perfect bots and the solver share. Nothing here loads numba.

A policy is a sorted row of choices. A choice is its position's `decision_key`, with the action in the lowest bits.
"""

from dataclasses import dataclass

from balance.exact.fingerprints import DECISION_TAG, fingerprint
from balance.kit import State
from balance.kit.bot import Bot
from balance.kit.primitives import cells

ACTION_BITS = 6
ACTION_MASK = (1 << ACTION_BITS) - 1


@dataclass(frozen=True)
class Perfect(Bot):
    minimax: bool = False  # whether it expects a perfect rival, rather than the other seats' bots


def decision_key(state: State) -> int:
    return fingerprint(cells(state), DECISION_TAG)[0] & ~ACTION_MASK


def first_of(moves: int) -> int:
    """The solver's set of actions for a list of so many moves: their places in it."""
    return (1 << moves - 1) - 1 << 1 | 1
