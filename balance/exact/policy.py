"""Perfect bots, and the table of choices that the solver works out for them. Nothing here loads numba."""

from dataclasses import dataclass

from balance.kit.bot import Bot

ACTION_BITS = 6  # a choice is its position's fingerprint, with the action in place of the lowest bits
ACTION_MASK = (1 << ACTION_BITS) - 1


@dataclass(frozen=True)
class Perfect(Bot):
    minimax: bool = False  # whether it expects a perfect rival, rather than the bots at the table
