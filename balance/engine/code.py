"""A game and its bots as kernels take them."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from balance.engine.imagined import imagining
from balance.engine.sight import IMAGINED, LOAN_CELLS, LOANS, sight_of
from balance.engine.step import GameCode, in_lane
from balance.kit import Dice, View, lowest
from balance.kit.bot import Bot, BotFunction
from balance.kit.cells import give_back
from balance.kit.game import Game
from balance.kit.layout import SEES_ALL
from balance.kit.moves import Codes
from balance.kit.primitives import Code, arguments, each_lane, one_lane, scratch
from balance.model import Player, Scenario
from balance.usercode import guards
from balance.usercode.frames import is_users
from balance.usercode.reading import methods_called

Parameters = tuple[object, ...]
Entry = Callable[[Parameters, View, Any, Dice], int]  # a bot, in the one form in which kernels call them all
Asker = Callable[[View, Any, Dice, Parameters, bool], int]  # the last says whether it peeks
PEEKING = "peeks?"  # the last parameter of a bot that is given a `Sight`; no parameter of its own can have this name


@cache
def game_code(game: Game, lanes: bool = False) -> GameCode:
    return cast(GameCode, Code(**game.played(lanes)))


def parameters_of(player: Player, seated: Scenario) -> dict[str, object]:
    """All that its bot's entry takes, in order. `seated` has everyone in their seats."""
    bot = player.bot
    values = {**player.parameters, **(bot.prepare(seated, player) if bot.prepare else {}), PEEKING: player.peeks}
    return {name: values[name] for name in _parameter_names(bot.function, needs_sight(bot.function, seated.game))}


def _parameter_names(function: BotFunction, sighted: bool = False) -> list[str]:
    return [*list(inspect.signature(function).parameters)[3:], *[PEEKING] * sighted]


def _imagines(function: BotFunction) -> bool:
    return bool(methods_called(function) & {"imagine", "after"})


@cache
def needs_sight(function: BotFunction, game: Game) -> bool:
    """The built-in bots that search are given the state itself, and look only at what they imagine from it."""
    structure = game.State._structure
    return is_users(function) and bool(
        structure.secrets or structure.named("memory") or _imagines(function) or "unseen" in methods_called(function)
    )


@cache
def asker(function: BotFunction, game: Game) -> Asker:
    """A bot behind its guard, shown only what its seat sees."""
    guarded = guards.bot(function, game.codes)
    sight, code = sight_of(game.State._structure), imagining(game, game_code(game)) if _imagines(function) else None

    def ask(view: View, legal: Any, dice: Dice, parameters: Parameters, peeks: bool) -> int:
        return guarded(view, legal, dice, parameters, view.state)

    def ask_with_sight(view: View, legal: Any, dice: Dice, parameters: Parameters, peeks: bool) -> int:
        loans = scratch(view.state, LOAN_CELLS)
        loans[LOANS] = loans[IMAGINED] = 0
        seen = sight(view.state, view.seat, SEES_ALL if peeks else view.seat, code, loans)  # type: ignore[arg-type]
        action = guarded(View(seen, view.rules, view.seat), legal, dice, parameters, view.state)
        give_back(loans)
        return action

    return ask_with_sight if needs_sight(function, game) else ask


def special_asker(function: BotFunction, game: Game) -> Asker | None:
    """That of a bot that takes moves, or a `Sight`."""
    return asker(function, game) if game.codes or needs_sight(function, game) else None


def entry(bot: Bot, game: Game, lanes: bool = False) -> Entry:
    if needs_sight(bot.function, game):
        return _sighted_entry(bot.function, game)
    return _entry(bot.function, game.codes, lanes, bot.branch_free)


@cache
def _sighted_entry(function: BotFunction, game: Game) -> Entry:
    names, ask = " ".join(_parameter_names(function, True)), asker(function, game)

    def one_game(parameters: Parameters, view: View, legal: Any, dice: Dice) -> int:
        given = arguments(parameters, names)
        return ask(view, legal, dice, given[:-1], bool(given[-1]))

    return guards.guarding(lambda view, legal, dice, *given: one_game(given, view, legal, dice), one_game)


@cache
def _entry(function: BotFunction, codes: Codes | None, lanes: bool, branch_free: bool) -> Entry:
    names = " ".join(_parameter_names(function))
    guarded = guards.bot(function, codes)

    def unguarded(parameters: Parameters, view: View, legal: Any, dice: Dice) -> int:
        action: int = function(view, legal, dice, *arguments(parameters, names))
        return action

    def one_game(parameters: Parameters, view: View, legal: Any, dice: Dice) -> int:
        return guarded(view, legal, dice, arguments(parameters, names), view.state)

    def lane_by_lane(parameters: Parameters, view: View, legal: int, dice: Dice) -> int:
        answers = scratch(view.state, 1)
        answers[0] = legal
        for lane in each_lane(view.state):
            seen, own = in_lane(view, dice, lane)
            answer = one_lane(answers, lane)
            options = answer[0] & 0xFF
            answer[0] = one_game(parameters, seen, options, own) if options & (options - 1) else lowest(options)
        return answers[0]

    if lanes:
        return unguarded if branch_free else lane_by_lane
    return unguarded if codes and not is_users(function) else guards.guarding(function, one_game)  # it takes codes
