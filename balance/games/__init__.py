"""The built-in games. Each is a folder here, found by its name."""

import importlib
import pkgutil
from functools import cache

from balance.kit.game import Game


def names() -> list[str]:
    return [folder.name.replace("_", "-") for folder in pkgutil.iter_modules(__path__) if folder.ispkg]


@cache
def load(name: str) -> Game:
    module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
    return Game.of(vars(module), name).pickled_as(load, name)
