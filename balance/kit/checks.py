"""The checks that `kit.game` lists: on what a user's function returns, and on the value of a user's constant."""

from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any, TypeGuard

import numpy as np

from balance.kit.actions import CHANCE, MOST_ACTIONS, NOBODY
from balance.kit.moves import EVERYONE
from balance.kit.rules import MOST_PLAYERS

LARGEST_SET = 2**MOST_ACTIONS - 1
NO_SEAT = min(CHANCE, NOBODY)
MOST_PLACES = 1_000_000
MOST_COST = 1_000_000

Defined = Mapping[str, Any]  # all that a game's module defines, by name


# Answers. These run in play, compiled or interpreted, and return the answer as the type that the engine expects.


class WrongAnswer(Exception):
    """A function returned what the protocol does not allow."""


def number(answer: object) -> float:
    if type(answer) is int or type(answer) is bool:  # nearly always, and far quicker to ask
        return answer + 0
    if not isinstance(answer, int | float | np.integer | np.floating | np.bool_):
        raise WrongAnswer
    return float(answer) if isinstance(answer, float | np.floating) else int(answer)


def whole(answer: object, least: int, most: int) -> int:
    """Takes 2.0 for 2, because one decimal on any path makes all of a compiled function's answers decimals."""
    value = number(answer)
    if not least <= value <= most or int(value) != value:
        raise WrongAnswer
    return int(value)


def seat(answer: object, players: int) -> int:
    return whole(answer, NO_SEAT, players - 1)


def seat_or_everyone(answer: object, players: int) -> int:
    return whole(answer, EVERYONE, players - 1)


def seats(answer: object, players: int) -> int:
    return whole(answer, 0, (1 << players) - 1)


def actions(answer: object, players: int) -> int:
    return whole(answer, 1, LARGEST_SET)


def place(answer: object, players: int) -> int:
    return whole(answer, -LARGEST_SET, MOST_PLACES)


def truth(answer: object, players: int) -> bool:
    return bool(number(answer))


def finite(answer: object, players: int) -> float:
    if not abs(number(answer)) < np.inf:
        raise WrongAnswer
    return number(answer)


# Constants. These run once, when the file is loaded.


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def is_list(value: object, fits: Callable[[Any], bool]) -> TypeGuard[list[Any]]:
    return isinstance(value, list | tuple | range) and all(map(fits, value))


def _is_map(value: object, fits: Callable[[object], bool]) -> TypeGuard[Mapping[str, Any]]:
    return isinstance(value, Mapping) and all(isinstance(name, str) and fits(item) for name, item in value.items())


def is_text(value: object, defined: Defined) -> bool:
    return isinstance(value, str)


def is_cost(value: object, defined: Defined) -> bool:
    return is_whole(value) and 1 <= value <= MOST_COST


def are_counts(value: object, defined: Defined) -> bool:
    return is_list(value, is_whole) and len(value) == 3 and 1 <= value[0] <= value[1] <= value[2] <= MOST_PLAYERS


def are_names(value: object, defined: Defined) -> bool:
    return is_list(value, lambda name: isinstance(name, str)) and len(set(value)) == len(value)


def are_events(value: object, defined: Defined) -> bool:
    return is_list(value, lambda event: isinstance(event, int) and 0 <= event < len(defined["Event"]))


def are_kinds(value: object, defined: Defined) -> bool:
    return _is_map(value, lambda members: is_whole(members) and 0 < members <= LARGEST_SET)


def are_teams(value: object, defined: Defined) -> bool:
    if not _is_map(value, lambda team: is_list(team, is_whole) and len(team) > 0):
        return False
    members = [member for team in value.values() for member in team]
    return len(set(members)) == len(members) and set(members) <= set(range(defined["PLAYERS"][2]))


def are_functions(value: object, defined: Defined) -> bool:
    return is_list(value, lambda each: isinstance(without_numba(each), FunctionType))


def without_numba(function: object) -> object:
    """The function under numba's decorator, which is harmless and not needed."""
    return getattr(function, "py_func", function)
