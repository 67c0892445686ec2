"""Loads the game and the bots that a scenario names."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from balance import bots, games, usercode
from balance.kit.bot import Bot
from balance.kit.game import Game
from balance.scenario.errors import IN_A_FILE, SettingError, quoted
from balance.scenario.files import beside
from balance.scenario.syntax import document
from balance.scenario.syntax.values import choose
from balance.terminal import in_notebook


@dataclass(frozen=True)
class Context:
    """What a scenario shares with all its variants."""

    game: Game
    folder: Path
    file: str | None
    own_bots: dict[str, Bot] = field(default_factory=dict)  # so that each of a user's bots is loaded once

    def bot(self, name: object) -> Bot:
        if not isinstance(name, str) or not re.search(r"\.py\s*(:|$)", name, re.IGNORECASE):
            return bots.load(self.game, _built_in(name, bots.names(self.game), "bot", "my_bots.py:cautious"))
        if name not in self.own_bots:
            file, _, function = (part.strip(" :") for part in name.rpartition(":"))
            if not file or not function.isidentifier():
                raise SettingError(f"{quoted(name)} does not name a function.", "Write it like my_bots.py:cautious.")
            self.own_bots[name] = usercode.load_bot(beside(self.folder, file), function, name)
        return self.own_bots[name]

    @property
    def default_bot(self) -> str:
        return bots.names(self.game)[0]


def _built_in(name: object, names: Sequence[str], kind: str, own: str) -> str:
    try:
        return choose(name, names, kind)
    except SettingError as error:
        in_a_cell = in_notebook() and document.is_code(getattr(sys.modules["__main__"], str(name), None))
        if in_a_cell or name == "__main__":
            raise SettingError(f"{quoted(name)} is not in a file.", IN_A_FILE) from None
        if error.fix.startswith("Did you mean"):
            raise
        raise SettingError(error.cause, f"{error.fix} Name one of your own like {own}.") from None


def read_game(name: object, folder: Path) -> tuple[Game, str]:
    """The game, and how a scenario names it."""
    if name is None:
        known = ", ".join(games.names())
        raise SettingError("The scenario names no game.", f"Add game: with one of {known}, or a Python file.")
    if isinstance(name, str) and name.strip().lower().endswith(".py"):
        return usercode.load_game(beside(folder, name)), name.strip()
    name = _built_in(name, games.names(), "game", "my_game.py")
    return games.load(name), name
