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
    """Python counts the bits of a negative number without its sign."""
    return kit.count(abs(members))


def lowest(members: int) -> int:
    return kit.lowest(members) if members else -1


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


def spend(passes: int, place: str) -> bool:
    """Counts passes through a loop, at "FIRST LAST FILE". `limits` has the compiled meaning, which raises."""
    return True


def sliceable(items):  # type: ignore[no-untyped-def]
    return items


def backwards(items: Sequence[Any]) -> Iterator[Any]:
    return reversed(items)


_ALL = (
    Raised,
    always,
    if_set,
    position,
    get,
    count,
    lowest,
    spend,
    sliceable,
    backwards,
    np.int64,
    int,
    float,
    len,
    list,
    zip,
)
NAMES: dict[str, Any] = {f"_{each.__name__}": each for each in _ALL}
