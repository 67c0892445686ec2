"""Checks what users' functions return, so that the engine can rely on it. One text, compiled or interpreted.

`engine.faults` words a failed check from its frame's `function` and `answer`, so each guard keeps to those names.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from balance.kit import CHANCE, NOBODY, Dice, View
from balance.kit.actions import MOST_ACTIONS

Function = Callable[..., Any]
LARGEST_SET = 2**MOST_ACTIONS - 1
MOST_PLACES = 1_000_000
MOST_PASSES = 10_000_000  # through all the loops of one call
READ_ONLY = "Only a game's start and apply may change the state, and nothing may change the rules or a constant."


class EndlessLoop(Exception):
    """Its arguments are the loop's file, and its first and last lines."""


class Wrong(Exception):
    """A function gave an answer that the protocol does not allow."""


class TooLarge(Exception):
    """Compiled arithmetic left the whole numbers of 64 bits. Its arguments are the file and line."""


def number(answer: Any) -> Any:
    if not isinstance(answer, int | float | np.integer | np.floating | np.bool_):
        raise Wrong
    return float(answer) if isinstance(answer, float | np.floating) else int(answer)


def whole(answer: Any, least: int, most: int) -> int:
    """Takes 2.0 for 2, because one decimal on any path makes all of a compiled function's answers decimals."""
    value = number(answer)
    if not least <= value <= most or int(value) != value:
        raise Wrong
    return int(value)


def bot(function: Function) -> Function:
    def guard(view: View, legal: int, dice: Dice, parameters: tuple[Any, ...]) -> int:
        answer = function(view, legal, dice, *parameters)
        action = whole(answer, 0, MOST_ACTIONS - 1)
        if not legal >> action & 1:
            raise Wrong
        return action

    return guard


def _start(function: Function) -> Function:
    def guard(state: Any, rules: Any, dice: Dice) -> None:
        function(state, rules, dice)

    return guard


def _apply(function: Function) -> Function:
    def guard(state: Any, rules: Any, seat: int, action: int, dice: Dice, log: Any) -> None:
        function(state, rules, seat, action, dice, log)

    return guard


def _seat(function: Function) -> Function:
    def guard(state: Any, rules: Any) -> int:
        answer = function(state, rules)
        return whole(answer, min(CHANCE, NOBODY), rules.players - 1)

    return guard


def _legal(function: Function) -> Function:
    def guard(state: Any, rules: Any, seat: int) -> int:
        answer = function(state, rules, seat)
        return whole(answer, 1, LARGEST_SET)

    return guard


def _over(function: Function) -> Function:
    def guard(state: Any, rules: Any) -> bool:
        answer = function(state, rules)
        return bool(number(answer))

    return guard


def _round_over(function: Function) -> Function:
    def guard(state: Any, rules: Any, seat: int) -> bool:
        answer = function(state, rules, seat)
        return bool(number(answer))

    return guard


def _winners(function: Function) -> Function:
    def guard(state: Any, rules: Any) -> int:
        answer = function(state, rules)
        return whole(answer, 0, (1 << rules.players) - 1)

    return guard


def _measure(function: Function) -> Function:
    def guard(state: Any, rules: Any, seat: int) -> Any:
        answer = function(state, rules, seat)
        if not abs(number(answer)) < np.inf:
            raise Wrong
        return number(answer)

    return guard


def _place(function: Function) -> Function:
    def guard(state: Any, rules: Any, seat: int) -> int:
        answer = function(state, rules, seat)
        return whole(answer, -LARGEST_SET, MOST_PLACES)

    return guard


# Each of a game's functions: its guard, and what it must return.
GAME: dict[str, tuple[Callable[[Function], Function], str]] = {
    "start": (_start, "nothing"),
    "mover": (_seat, "a seat, counting from 0, or CHANCE"),
    "legal": (_legal, "a set of one or more actions from 0 to 62, such as bit(0) | bit(1). Give a pass an action"),
    "apply": (_apply, "nothing"),
    "over": (_over, "True or False"),
    "winners": (_winners, "a set of seats, such as bit(seat), or 0 if nobody wins"),
    "round_over": (_round_over, "True or False"),
    "blame": (_seat, "a seat, counting from 0, or NOBODY"),
    "score": (_measure, "a finite number"),
    "standing": (_measure, "a finite number"),
    "place": (_place, f"a whole number up to {MOST_PLACES:,}"),
}


def guarded(name: str, function: Function) -> Function:
    guard = GAME[name][0](function)
    guard.guarded = function  # type: ignore[attr-defined]
    return guard
