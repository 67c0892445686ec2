"""What rewritten functions call."""

from collections.abc import Sequence
from typing import Any

from balance import kit

MOST_PASSES = 10_000_000  # through all the loops of one call


class EndlessLoop(Exception):
    """Its arguments are the loop's file, and its first and last lines."""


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


NAMES: dict[str, Any] = {
    f"_{each.__name__}": each for each in (EndlessLoop, Raised, always, if_set, position, get, count, lowest)
}
