"""Catches plain Python changing a global, a default argument or the rules, which compiled code cannot do."""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Any

import numpy as np

from balance.errors import BalanceError
from balance.model import Scenario
from balance.usercode.frames import is_users, short_path
from balance.usercode.reading import called, contents, is_users_class, named_values, reached_from
from balance.usercode.vetting import changing

CONTAINERS = list, dict, set, deque, bytearray, np.ndarray


@contextmanager
def unchanged(scenario: Scenario) -> Iterator[None]:
    """Raises BalanceError if the play within it changes what every game shares, which it then puts back."""
    watched = [(value, _copy(value), error) for value, error in _shared(scenario)]
    try:
        yield
    finally:
        changed = [(value, before, error) for value, before, error in watched if not _equal(_copy(value), before)]
        for value, before, _ in changed:
            _restore(value, before)
        if changed:
            raise BalanceError(*changed[0][2].args)


@lru_cache(maxsize=64)
def _shared(scenario: Scenario) -> list[tuple[object, BalanceError]]:
    """Each value that play can reach and that can change, with the error for changing it."""
    game, rules = scenario.game, scenario.rules
    functions = reached_from(called(scenario))
    named = [
        (value, BalanceError(*changing(f"'{name}'"), short_path(function.__code__.co_filename), line))
        for function in functions
        for name, line, value in named_values(function)
    ]
    derived = [name for name in dir(type(rules)) if _is_cached(rules, name)]
    for name in [*type(rules).model_fields, *derived]:
        named.append((getattr(rules, name), BalanceError(*changing(f"the rules' '{name}'"), game.name)))
    seen: dict[int, object] = {}
    return [(each, error) for value, error in named for each in contents(value, seen) if _can_change(each)]


def _can_change(value: object) -> bool:
    if isinstance(value, FunctionType):  # it can be given attributes
        return is_users(value)
    return isinstance(value, CONTAINERS) or is_users_class(value) or is_users_class(type(value))


def _is_cached(owner: object, name: str) -> bool:
    return isinstance(getattr(type(owner), name, None), cached_property)


def _copy(value: Any) -> Any:
    """What a value holds, one level down, but for what merely reading it adds."""
    if isinstance(value, defaultdict) and value.default_factory:
        return {key: item for key, item in value.items() if not _equal(item, value.default_factory())}
    if isinstance(value, CONTAINERS):
        return dict(value) if isinstance(value, dict) else value.copy()
    if isinstance(value, type):
        return {name: member for name, member in vars(value).items() if not name.startswith("__")}
    names = [*getattr(value, "__dict__", ()), *getattr(type(value), "__slots__", ())]
    held = [name for name in names if not name.startswith("__") and not _is_cached(value, name)]
    return {name: getattr(value, name, None) for name in held}


def _equal(one: Any, other: Any) -> bool:
    if isinstance(one, np.ndarray):
        return one.tobytes() == np.asarray(other).tobytes()
    with suppress(ValueError):  # one array has taken another's place
        return bool(one == other)
    return False


def _restore(value: Any, before: Any) -> None:
    if isinstance(value, np.ndarray | list | bytearray):
        value[:] = before
    elif isinstance(value, dict | set):
        value.clear()
        value.update(before)
    elif isinstance(value, deque):
        value.clear()
        value.extend(before)
    else:
        for name in _copy(value).keys() - before.keys():
            delattr(value, name)
        for name, item in before.items():
            if not _equal(_copy(value).get(name), item):
                setattr(value, name, item)
