"""Finds out, before any kernel is compiled, whether a scenario's Python can be, and if not, every line at fault."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from numba import typeof
from numba.core.compiler_lock import global_compiler_lock

from balance.compiler import cache
from balance.compiler.functions import inlined, users_error
from balance.compiler.games import bot_types, game_types
from balance.compiler.packed import Packed
from balance.errors import BalanceError, NeedsPython
from balance.kit import Dice
from balance.model import Scenario
from balance.usercode.checking import check_rules
from balance.usercode.places import in_files

Call = tuple[Callable[..., object], tuple[Any, ...]]  # a function, and the types of its arguments


def check(scenario: Scenario) -> None:
    """Raises NeedsPython unless all of the users' code compiles, or BalanceError for a slip that Python refuses too."""
    errors = [in_files(error, [each for each, _ in calls]) for calls in _calls(scenario) for error in _errors(calls)]
    if slip := next((error for error in errors if not isinstance(error, NeedsPython)), None):
        raise slip
    if lines := [line for error in errors if isinstance(error, NeedsPython) for line in error.lines]:
        raise NeedsPython(*lines)


def _calls(scenario: Scenario) -> Iterator[list[Call]]:
    """Those of the game, and then of each bot. They have the kernels' own types, so no work is done twice."""
    game = scenario.game
    # A bot that prepares is a built-in one, though it calls a user's game.
    bots = [(each.bot, each.parameters) for each in scenario.players if not (each.bot.trusted or each.bot.prepare)]
    if not game.trusted:
        check_rules(game, scenario.rules)
        bots += [(bot, bot.defaults) for bot in game.bots[:1]]
    elif not bots:
        return
    state, rules = Packed.state(game.State._blank(scenario.rules)), Packed.rules(scenario.rules)
    view, number, dice = bot_types(state, rules, Dice)
    if not game.trusted:
        yield [(function, game_types(name, state, rules)) for name, function in game.played().items()]
    for bot, parameters in bots:
        yield [(bot.function, (view, number, dice, *(typeof(parameters[name]) for name in bot.defaults)))]


def _errors(calls: Sequence[Call]) -> list[BalanceError]:
    """What reading the functions finds, and then what numba says of each of the rest, which the cache remembers."""
    errors, helpers = [], []
    for function, kinds in calls:
        try:
            helpers.append((inlined(function), kinds))
        except BalanceError as error:
            errors.append(error)
    key = repr([(helper.fingerprint, kinds) for helper, kinds in helpers])
    if stored := cache.load(key):
        return [*errors, *pickle.loads(stored)]
    found = []
    with global_compiler_lock:
        for helper, kinds in helpers:
            try:
                helper.translate(kinds)
            except Exception:
                if not (plain := users_error()):
                    raise
                found.append(plain)
    cache.save(key, pickle.dumps(found))
    return errors + found
