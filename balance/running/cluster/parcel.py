"""Pickles a job for another machine. Users' games and bots carry their sources; built-in ones go by name."""

import io
import pickle
from typing import Any

from balance import bots, games
from balance.kit.game import Game
from balance.model import Scenario


def pickled(job: Any) -> bytes:
    stream = io.BytesIO()
    _Pickler(stream).dump(job)
    return stream.getvalue()


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self._named: dict[int, tuple[Game, str]] = {}  # a bot is made for its game, which only a scenario knows

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Scenario):
            for bot in (player.bot for player in value.players):
                if bot.name in bots.names(value.game) and bots.load(value.game, bot.name) is bot:
                    self._named[id(bot)] = value.game, bot.name
        elif isinstance(value, Game) and value.name in games.names() and games.load(value.name) is value:
            return games.load, (value.name,)
        elif id(value) in self._named:
            return bots.load, self._named[id(value)]
        return NotImplemented
