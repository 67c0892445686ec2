"""Finds out, before any kernel is compiled, whether a scenario's Python can be, and if not, every line at fault."""

import pickle
from collections.abc import Callable, Iterator
from typing import Any, cast

from numba import types

from balance.compiler import cache
from balance.compiler.functions import at_first_users, inlined, users_error
from balance.compiler.games import ROW, bot_types, game_types
from balance.compiler.packed import Packed
from balance.errors import BalanceError, NeedsPython
from balance.kit import Dice
from balance.kit.bot import BotFunction
from balance.kit.game import Game
from balance.model import Scenario
from balance.usercode.checking import check_rules
from balance.usercode.places import in_files

Call = tuple[Callable[..., object], tuple[Any, ...]]  # a function, and the types of its arguments
Asker = Callable[[BotFunction, Game], Callable[..., int] | None]


def check(scenario: Scenario, asker: Asker = lambda function, game: None) -> None:
    """Raises NeedsPython unless all of the users' code compiles, or BalanceError for a slip that Python refuses too.

    `asker` gives what calls a bot that takes more than a plain view and a set of actions.
    """
    errors = [in_files(error, call[:1]) for call in _calls(scenario, asker) if (error := _error(*call))]
    if slip := next((error for error in errors if not isinstance(error, NeedsPython)), None):
        raise slip
    if lines := [line for error in errors if isinstance(error, NeedsPython) for line in error.lines]:
        raise NeedsPython(*lines)


def _calls(scenario: Scenario, asker: Asker) -> Iterator[Call]:
    """Those of the game, and then of each bot. They have the units' own types, so nothing is translated twice."""
    game = scenario.game
    # A bot that prepares is a built-in one, though it calls a user's game.
    bots = [(each.bot, each.parameters) for each in scenario.players if not (each.bot.trusted or each.bot.prepare)]
    if not game.trusted:
        check_rules(game, scenario.rules)
        bots += [(bot, bot.defaults) for bot in game.bots[:1]]
    elif not bots:
        return
    state, rules = Packed.state(game.blank_state(scenario.rules)), Packed.rules(scenario.rules)
    view, number, dice = bot_types(state, rules, Dice)
    if not game.trusted:
        yield from ((function, game_types(name, state, rules)) for name, function in game.played().items())
    for bot, parameters in bots:
        values = Packed.values({name: parameters[name] for name in bot.defaults}).type
        kinds = [values.kind_of(name) for name in bot.defaults]
        if ask := asker(bot.function, game):
            yield ask, (view, ROW if game.codes else number, dice, types.Tuple(kinds), types.boolean)
        else:
            yield bot.function, (view, number, dice, *kinds)


def _error(function: Callable[..., object], kinds: tuple[Any, ...]) -> BalanceError | None:
    """What reading the function finds, or else what numba says of it, which the cache remembers."""
    try:
        helper = inlined(function)
    except BalanceError as error:
        return error
    with cache.making(key := f"{helper.fingerprint} {kinds} error"):
        if stored := cache.load(key):
            return cast(BalanceError | None, pickle.loads(stored))
        found = None
        try:
            helper.translate(kinds)
        except Exception as error:
            if not (found := users_error() or at_first_users([helper], error)):
                raise
        cache.save(key, pickle.dumps(found))
    return found
