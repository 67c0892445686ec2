"""Bots that can play any game."""

import pkgutil
from dataclasses import replace
from functools import cache

from balance.kit.bot import Bot
from balance.kit.game import Game

# Each name, and the function here that makes its bot for a game. A module is imported only when its bot is wanted.
# Default tournaments take their players from this list, so adding to it or reordering it changes their games.
REGISTRY = {
    "random": "random:bot",
    "best-response": "perfect:best_response",
    "lookahead": "lookahead:bot",
    "optimal": "perfect:optimal",
    "mcts": "mcts:bot",
}


def names(game: Game) -> list[str]:
    """Every bot that can play this game, its default first."""
    return list(dict.fromkeys([*(bot.name for bot in game.bots), *REGISTRY]))


@cache
def load(game: Game, name: str) -> Bot:
    own = {bot.name: bot for bot in game.bots}
    bot = replace(own[name]) if name in own else pkgutil.resolve_name(f"{__name__}.{REGISTRY[name]}")(game)
    return bot.pickled_as(load, game, name)
