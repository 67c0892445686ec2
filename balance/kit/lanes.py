"""Branch-free code, which plays one game or, compiled for lanes, many games in step. Not public.

On lanes each value read from the state is a vector of 8-bit integers, one for each game, and stores
reach only the games whose turn it is. So code for lanes branches only on the rules, the seat and
`happens`; joins conditions with `&`, `|` and `not_`; and notes each event at most twice a step,
in rounds of at most 31 steps.
These are the meanings for one game; `compiler.vectors` gives those for vectors.
"""

from array import array
from collections.abc import Sequence
from typing import TypeVar

LARGEST = 127
T = TypeVar("T", int, bool)


def where(condition: bool, yes: T, no: T) -> T:
    return yes if condition else no


def not_(condition: bool) -> bool:
    """`~True` is -2 in Python, and `not` would branch."""
    return not condition


def happens(cells: object, condition: bool) -> bool:
    """Whether the condition holds in any game that this state or row is now playing."""
    return condition


def widen(number: int) -> int:
    """As an unsigned 32-bit lane."""
    return number


def narrow(word: int) -> int:
    """Back to an 8-bit lane."""
    return word


def exactly(number: float) -> int:
    """The number as a whole one, or 0 if it has a fraction. On lanes every number is whole."""
    return int(number) if number % 1 == 0 else 0


def fits_lane(cells: object, number: int) -> bool:
    """Whether a lane could hold the number. If this state or row is on lanes, its rules have made sure of that."""
    return number <= LARGEST


def byte_table(numbers: Sequence[int]) -> list[int]:
    """A table for `look_up`, of numbers that fit a lane. It is packed into words, as a row of the rules must be."""
    return list(array("q", bytes(numbers).ljust(LARGEST + 1, b"\0")))


def look_up(table: Sequence[int], index: int) -> int:
    """A number of a `byte_table`. On lanes any index is safe, since those that are not in play may hold anything."""
    return array("q", table).tobytes()[index]
