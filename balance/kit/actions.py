"""Sets of actions, or of seats, held as the bits of one number: 0 to 62."""

from collections.abc import Iterator

MOST_ACTIONS = 63
CHANCE = -1  # the mover of a step that is nobody's turn
NOBODY = -1  # in place of a seat


def bit(number: int) -> int:
    """The set that holds only this action or seat. Join sets with `|`."""
    return 1 << number


def can(legal: int, action: int) -> bool:
    """Whether the set holds this action."""
    return legal & bit(action) != 0


def count(legal: int) -> int:
    """How many actions the set holds."""
    return legal.bit_count()


def lowest(legal: int) -> int:
    """The lowest action of a set that is not empty."""
    return (legal & -legal).bit_length() - 1


def each(legal: int) -> Iterator[int]:
    """The actions of a set, lowest first."""
    legal &= 2**64 - 1  # a negative number has 64 bits when compiled, and would have no end here
    while legal:
        yield lowest(legal)
        legal &= legal - 1
