"""A game and its bots as kernels take them."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from balance.engine.step import in_lane
from balance.kit import NOBODY, Dice, View, lowest
from balance.kit.bot import Bot
from balance.kit.game import Game
from balance.kit.primitives import Code, arguments, each_lane, one_lane, scratch
from balance.usercode import guards


@cache
def game_code(game: Game, lanes: bool = False) -> Code:
    """The functions that play calls, with a default for each that the game leaves out."""
    functions = {name: getattr(game, name) for name in ("start", "mover", "legal", "apply", "over", "winners")}
    defaults = {"blame": _nobody, "score": _zero, "standing": _zero, "place": _zero}
    functions |= {name: getattr(game, name) or default for name, default in defaults.items()}
    return Code(round_over=game.ends_round, **functions | dict(game.on_lanes if lanes else {}))


def _nobody(state: Any, rules: Any) -> int:
    return NOBODY


def _zero(state: Any, rules: Any, seat: int) -> int:
    return 0


def entry(bot: Bot, lanes: bool = False) -> Callable[..., int]:
    """The bot as a function `(parameters, view, legal, dice)`, which is the same for every bot."""
    return _entry(bot.function, lanes, bot.branch_free)


@cache
def _entry(function: Callable[..., int], lanes: bool, branch_free: bool) -> Callable[..., int]:
    names = " ".join(list(inspect.signature(function).parameters)[3:])
    guarded = guards.bot(function)

    def all_lanes(parameters: Mapping[str, object], view: View, legal: int, dice: Dice) -> int:
        return function(view, legal, dice, *arguments(parameters, names))

    def one_game(parameters: Mapping[str, object], view: View, legal: int, dice: Dice) -> int:
        return guarded(view, legal, dice, arguments(parameters, names))  # type: ignore[no-any-return]

    def lane_by_lane(parameters: Mapping[str, object], view: View, legal: int, dice: Dice) -> int:
        answers = scratch(view.state, 1)
        answers[0] = legal
        for lane in each_lane(view.state):
            seen, own = in_lane(view, dice, lane)
            answer = one_lane(answers, lane)
            options = answer[0] & 0xFF
            answer[0] = one_game(parameters, seen, options, own) if options & (options - 1) else lowest(options)
        return answers[0]

    return one_game if not lanes else all_lanes if branch_free else lane_by_lane
