"""A game and its bots as kernels take them."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import cast

from balance.engine.step import GameCode, in_lane
from balance.kit import Dice, View, lowest
from balance.kit.bot import Bot, BotFunction
from balance.kit.game import Game
from balance.kit.primitives import Code, arguments, each_lane, one_lane, scratch
from balance.usercode import guards

Parameters = tuple[object, ...]
Entry = Callable[[Parameters, View, int, Dice], int]  # a bot, in the one form in which kernels call them all


@cache
def game_code(game: Game, lanes: bool = False) -> GameCode:
    return cast(GameCode, Code(**game.played(lanes)))


def in_order(bot: Bot, values: Mapping[str, object]) -> Parameters:
    """The bot's parameters as its entry takes them, interpreted."""
    return tuple(values[name] for name in _parameter_names(bot.function))


def _parameter_names(function: BotFunction) -> list[str]:
    return list(inspect.signature(function).parameters)[3:]


def entry(bot: Bot, lanes: bool = False) -> Entry:
    return _entry(bot.function, lanes, bot.branch_free)


@cache
def _entry(function: BotFunction, lanes: bool, branch_free: bool) -> Entry:
    names = " ".join(_parameter_names(function))
    guarded = guards.bot(function)

    def all_lanes(parameters: Parameters, view: View, legal: int, dice: Dice) -> int:
        return function(view, legal, dice, *arguments(parameters, names))

    def one_game(parameters: Parameters, view: View, legal: int, dice: Dice) -> int:
        return guarded(view, legal, dice, arguments(parameters, names))

    def lane_by_lane(parameters: Parameters, view: View, legal: int, dice: Dice) -> int:
        answers = scratch(view.state, 1)
        answers[0] = legal
        for lane in each_lane(view.state):
            seen, own = in_lane(view, dice, lane)
            answer = one_lane(answers, lane)
            options = answer[0] & 0xFF
            answer[0] = one_game(parameters, seen, options, own) if options & (options - 1) else lowest(options)
        return answers[0]

    return guards.guarding(function, one_game) if not lanes else all_lanes if branch_free else lane_by_lane
