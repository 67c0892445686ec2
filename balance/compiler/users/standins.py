"""What rewritten functions call."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from balance import kit


class Raised(Exception):
    """Stands for whatever the user's own code would raise."""


def always() -> bool:
    return True


def if_set(is_set: bool, value: Any) -> Any:
    if not is_set:
        raise Raised
    return value


def count(members: int) -> int:
    """Python counts the bits of a negative number without its sign. The `|` refuses a decimal, as it does."""
    return kit.count(abs(members | 0))


def lowest(members: int) -> int:
    return kit.lowest(members | 0) if members else -1


def position(keys: Sequence[Any], key: Any) -> int:
    for index, each in enumerate(keys):
        if each == key:
            return index
    raise Raised


def get(keys: Sequence[Any], values: Sequence[Any], key: Any, default: Any) -> Any:
    for index, each in enumerate(keys):
        if each == key:
            return values[index]
    return default


def store(into: kit.Row, count: int, move: Any, legal: bool = True) -> int:
    """Adds a move to the so many that are listed."""
    into[count] = move._code
    return count + legal


def spend(passes: int, place: str) -> bool:
    """Counts passes through a loop, at "FIRST LAST FILE". `limits` has the compiled meaning, which raises."""
    return True


def spend_on(items: object, place: str) -> None:
    """Counts one pass through a loop that holds no other."""


def sliceable(items):  # type: ignore[no-untyped-def]
    return items


def backwards(items: Sequence[int]) -> Iterator[int]:
    return reversed(items)


_OURS = Raised, always, if_set, position, get, count, lowest, store, spend, spend_on, sliceable, backwards
_PYTHONS = np.int64, np.float64, len, list, zip  # a user's file may use these names for other things
NAMES: dict[str, Any] = {f"_{each.__name__}": each for each in (*_OURS, *_PYTHONS)}
