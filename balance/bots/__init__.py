"""Bots that can play any game. Each is a module here with a function `bot(game)`, found by its name."""

import importlib
import pkgutil
from functools import cache

from balance.kit.bot import Bot
from balance.kit.game import Game


def names(game: Game) -> list[str]:
    """Every bot that can play this game, its default first."""
    general = [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__)]
    general.sort(key=lambda name: name != "random")
    return list(dict.fromkeys([bot.name for bot in game.bots] + general))


@cache
def load(game: Game, name: str) -> Bot:
    own = {bot.name: bot for bot in game.bots}
    return own.get(name) or importlib.import_module(f"{__name__}.{name.replace('-', '_')}").bot(game)
