"""Lists as a person would write them."""

from collections.abc import Iterable
from itertools import groupby


def listed(items: Iterable[str], joint: str = "and") -> str:
    """A, B and C."""
    *others, last = [*items] or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """Rising numbers, grouped where they are consecutive."""
    return [[each for _, each in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]


def ranges(numbers: Iterable[int]) -> str:
    """Rising numbers as a scenario's key: 5, 8-10."""
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs(numbers))
