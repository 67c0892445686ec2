"""What rewritten functions call."""

from collections.abc import Sequence
from typing import Any

from balance import kit
from balance.usercode.guards import EndlessLoop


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
