"""A game and its bots as kernels take them."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from balance.compiler import Code
from balance.kit import Dice, View, lowest
from balance.kit.bot import Bot
from balance.kit.game import Game
from balance.kit.primitives import arguments, each_lane, one_lane, scratch
from balance.usercode import guards


@cache
def game_code(game: Game, lanes: bool = False) -> Code:
    """The functions that play calls, with a default for each that the game leaves out."""
    return Code(**game.played(lanes))


def entry(bot: Bot, lanes: bool = False) -> Callable[..., int]:
    """The bot as a function `(parameters, view, legal, dice)`, which is the same for every bot."""
    return _entry(bot.function, lanes, bot.branch_free)


@cache
def _entry(function: Callable[..., int], lanes: bool, branch_free: bool) -> Callable[..., int]:
    names = " ".join(list(inspect.signature(function).parameters)[3:])
    guarded = guards.bot(function)

    def all_lanes(parameters: Any, view: View, legal: int, dice: Dice) -> int:
        return function(view, legal, dice, *arguments(parameters, names))

    def one_game(parameters: Any, view: View, legal: int, dice: Dice) -> int:
        return guarded(view, legal, dice, arguments(parameters, names))

    def lane_by_lane(parameters: Any, view: View, legal: int, dice: Dice) -> int:
        answers = scratch(view.state)
        answers[0] = legal
        for lane in each_lane(view.state):
            own = Dice(one_lane(dice.key, lane), one_lane(dice.slots, lane), dice.stream, dice.round)
            seen = View(one_lane(view.state, lane), view.rules, view.seat)
            answer = one_lane(answers, lane)
            options = answer[0] & 0xFF
            answer[0] = one_game(parameters, seen, options, own) if options & (options - 1) else lowest(options)
        return answers[0]

    return one_game if not lanes else all_lanes if branch_free else lane_by_lane
