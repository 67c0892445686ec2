"""The bot that plays perfectly against the other seats' bots. The solver works its choices out before play."""

from collections.abc import Callable, Mapping
from typing import Any

from balance.bots.random import random
from balance.exact.fingerprints import DECISION_KIND, fingerprint
from balance.exact.policy import ACTION_MASK, Perfect
from balance.kit import Dice, Row, View, can
from balance.kit.bot import Bot
from balance.kit.game import Game
from balance.kit.primitives import cells


def bot(game: Game) -> Bot:
    summary = "Plays perfectly against the other seats' bots, in a game small enough to solve."
    return perfect(game, "best-response", summary, minimax=False)


def usual_bot(game: Game) -> Bot:
    """The bot that perfect play follows wherever no other choice is better."""
    return game.bots[0] if game.bots else Bot.of(random)


def perfect(game: Game, name: str, summary: str, minimax: bool) -> Perfect:
    usual: Callable[..., int] = usual_bot(game).function

    def play_perfectly(view: View, legal: int, dice: Dice, choices: Row, starts: Row) -> int:
        key = fingerprint(cells(view.state), DECISION_KIND)[0] & ~ACTION_MASK
        low, high = starts[view.seat], starts[view.seat + 1]
        while low < high:
            middle = (low + high) // 2
            choice = int(choices[middle])
            if choice & ~ACTION_MASK == key and can(legal, choice & ACTION_MASK):
                return choice & ACTION_MASK
            low, high = (middle + 1, high) if choice < key else (low, middle)
        return int(usual(view, legal, dice))

    return Perfect(name, play_perfectly, {}, summary, game.trusted, prepare=_prepare, minimax=minimax, mirrors=minimax)


def _prepare(scenario: Any, player: Any) -> Mapping[str, Any]:
    from balance.exact.perfect import tables_for

    return tables_for(scenario, [each is player for each in scenario.players].index(True))
