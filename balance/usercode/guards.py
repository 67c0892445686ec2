"""Wraps users' functions in checks on what they return, so that the engine can rely on it.

The guards of play run compiled or interpreted. `faults` words a failed check from the guard's frame, so each keeps
to the names `function` and `answer`, and to the protocol's names for its parameters.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

from balance.errors import BalanceError
from balance.kit import Dice, Log, Move, Picture, Row, Rules, State, Step, Table, View
from balance.kit.actions import MOST_ACTIONS
from balance.kit.bot import BotFunction
from balance.kit.cells import cards_of
from balance.kit.checks import WrongAnswer, whole
from balance.kit.game import FUNCTIONS, GameFunction
from balance.kit.moves import Codes
from balance.kit.primitives import compiled_as
from balance.kit.rows import PlayError
from balance.usercode.frames import catching_users_errors, location
from balance.usercode.pictures import checked_picture
from balance.usercode.reading import handles_lists

Guard = TypeVar("Guard", bound=GameFunction)

MOST_PASSES = 10_000_000  # through all the loops of one call
READ_ONLY = "Only a game's start and apply may change the state, and nothing may change the rules or a constant."


class EndlessLoop(Exception):
    """Its arguments are the loop's file, and its first and last lines. Compiled, they are those of an outline."""


class TooLarge(Exception):
    """Compiled arithmetic left the whole numbers of 64 bits. Its arguments are its place in an outline."""


class Call(NamedTuple):
    """A call of a game's function, by its name in the protocol, or of a "bot". What it does not take is ignored."""

    name: str
    function: GameFunction
    state: State
    seat: int
    action: int
    legal: int
    answer: object


def guarding(function: GameFunction, guard: Guard) -> Guard:
    vars(guard)["unguarded"] = function
    return guard


def unguarded(guard: Guard) -> Guard:
    """The function behind a guard, if it is one. Whoever calls that must check its answer, and use `failed_in`."""
    return getattr(guard, "unguarded", guard)


def failed_in(error: BaseException, call: Call) -> None:
    """Tells `faults` what a guard's frame would have."""
    vars(error)["failed_in"] = call


def allowed_action(answer: object, legal: int) -> int:
    action = whole(answer, 0, MOST_ACTIONS - 1)
    if not legal >> action & 1:
        raise WrongAnswer
    return action


BotGuard = Callable[[View, Any, Dice, tuple[object, ...], State], int]  # the last is the state behind the view


def bot(function: BotFunction, codes: Codes | None) -> BotGuard:
    def of_actions(view: View, legal: int, dice: Dice, parameters: tuple[object, ...], state: State) -> int:
        answer = function(view, legal, dice, *parameters)
        return allowed_action(answer, legal)

    if codes is None:
        return of_actions
    offer = _copied if handles_lists(function) else _as_given

    def of_moves(view: View, legal: Row, dice: Dice, parameters: tuple[object, ...], state: State) -> int:
        answer = function(view, offer(codes.decode_all(legal, cards_of(state))), dice, *parameters)
        action = codes.encode(answer, cards_of(state)) if codes.holds(answer) else -1
        if action not in legal:
            raise WrongAnswer
        return action

    return of_moves


def _copied(moves: Sequence[Move]) -> Sequence[Move]:
    """Compiled, the moves are a list only for a bot that may treat them as one, as in `winning or moves`."""
    return [move for move in moves]  # noqa: C416 (it compiles in less time than `list`)


def listing(function: FunctionType, codes: Codes) -> Callable[[State, Rules, int, Row], int]:
    """A game's `moves` behind its guard, which puts their codes in a row, and returns how many there are."""

    def moves(state: State, rules: Rules, seat: int, into: Row) -> int:
        number = 0
        for answer in several(function(state, rules, seat)):
            if not codes.holds(answer):
                raise WrongAnswer
            if number == len(into):
                raise PlayError("gave more than 10,000 moves.", "Make it several moves, one after another.")
            into[number] = codes.encode(answer, cards_of(state))
            number += 1
        return number

    if not inspect.isgeneratorfunction(function):
        return moves
    # Compiled, each `yield` stores a code.
    filling = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, function.__closure__)
    vars(filling)["fills"] = True
    return compiled_as(filling)(moves)  # type: ignore[arg-type]


def _as_given(answer: Any) -> Any:
    return answer


@compiled_as(_as_given)
def several(answer: Any) -> Any:
    if not isinstance(answer, Iterable):
        raise WrongAnswer
    return answer


def guarded(name: str, function: GameFunction, check: object = None) -> GameFunction:
    """One of a game's functions behind its guard, whose frames go by the function's name in the protocol.

    `check` takes the place of the usual one on its answer.
    """
    if not FUNCTIONS[name].compiled:
        return _for_replays(name, function) if name in _REPLAY_TYPES else function
    guard = _for_play(function, FUNCTIONS[name].parameters, check or FUNCTIONS[name].check)
    guard.__code__ = guard.__code__.replace(co_name=name)
    return guarding(function, guard)


def takes_log(start: GameFunction) -> bool:
    fourth = list(inspect.signature(start).parameters.values())[3:4]
    return any(each.default is each.empty and each.kind == each.POSITIONAL_OR_KEYWORD for each in fourth)


def _for_play(function: GameFunction, parameters: str, check: Any) -> GameFunction:
    """Compiled code cannot pass on `*arguments`, so there is a guard for each list of parameters."""

    def start(state: State, rules: Rules, dice: Dice, log: Log) -> None:
        function(state, rules, dice, log)

    def start_without_log(state: State, rules: Rules, dice: Dice, log: Log) -> None:
        function(state, rules, dice)

    def apply_together(state: State, rules: Rules, moves: object, dice: Dice, log: Log) -> None:
        function(state, rules, moves, dice, log)

    def redeal(state: State, rules: Rules, seat: int, dice: Dice) -> object:
        answer = function(state, rules, seat, dice)
        return check(answer, rules.players)

    def apply(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
        function(state, rules, seat, action, dice, log)

    def of_position(state: State, rules: Rules) -> object:
        answer = function(state, rules)
        return check(answer, rules.players)

    def of_seat(state: State, rules: Rules, seat: int) -> object:
        answer = function(state, rules, seat)
        return check(answer, rules.players)

    guards: list[GameFunction] = [start if takes_log(function) else start_without_log]
    guards += [apply, apply_together, redeal, of_position, of_seat]
    return next(guard for guard in guards if ", ".join(inspect.signature(guard).parameters) == parameters)


_REPLAY_TYPES = {"describe": (str,), "picture": (Picture, Table)}


def _for_replays(name: str, function: GameFunction) -> GameFunction:
    def guard(subject: Step | State, rules: Rules, *more: object) -> object:
        with catching_users_errors(f"The game's {name}"):
            answer = function(subject, rules, *more)
            if isinstance(answer, Picture | Table):
                answer = checked_picture(answer, rules.players, function)
        if not isinstance(answer, _REPLAY_TYPES[name]):
            fix = f"It must return {FUNCTIONS[name].returns}."
            raise BalanceError(f"The game's {name} returned {answer!r:.40}.", fix, *location(function))
        return answer

    return guard
