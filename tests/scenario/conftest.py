from dataclasses import replace
from typing import Annotated, Any, Literal

import pytest
from pydantic import Field, model_validator

from balance import games, kit
from balance.errors import BalanceError
from balance.kit.bot import Bot
from balance.scenario import load
from tests.scenario.market import Market


class BoardRules(kit.Rules):
    """Every kind of field that the reader treats in its own way."""

    lights: Literal["on", "off"] = "on"
    motto: str = ""
    bonus: float = 0.0
    deck: dict[str, int] = Field(default_factory=lambda: {"ace": 4, "king": 4})
    squares: dict[Any, Any] = Field(default_factory=dict)

    @classmethod
    def ungroup(cls, rules):
        squares = {int(n): effect for key, effect in rules.get("squares", {}).items() for n in str(key).split(",")}
        return {**rules, "squares": squares} if "squares" in rules else rules

    @model_validator(mode="after")
    def _possible(self):
        for square, effect in self.ungroup({"squares": self.squares})["squares"].items():
            if effect == "explode":
                raise kit.RuleError("No explosions.", "squares", square)
        return self


def thinker(view, legal, dice, rollouts: Annotated[int, Field(ge=1)] = 10, nerve=0.5):
    return kit.lowest(legal)


@pytest.fixture
def board(monkeypatch):
    """Adds `game: board`, with teams and a slow bot."""
    real, names = games.load, games.names()
    race = real("space-race")
    bots = race.bots[0], Bot.of(thinker, cost=100)
    teams = {"Red": (0, 2), "Blue": (1, 3)}
    game = replace(race, name="board", Rules=BoardRules, ungroup=BoardRules.ungroup, bots=bots, names=(), teams=teams)
    monkeypatch.setattr(games, "names", lambda: [*names, "board"])
    monkeypatch.setattr(games, "load", lambda name: game if name == "board" else real(name))


@pytest.fixture
def read(tmp_path):
    """Loads text from a file. Unless it names a game, a first line names Space Race."""

    def read(text, overrides=None):
        if isinstance(text, str):
            text = (text if "game:" in text else f"game: space-race\n{text}").encode()
        (tmp_path / "race.yaml").write_bytes(text)
        return load(tmp_path / "race.yaml", overrides or {})

    return read


@pytest.fixture
def refusal(read):
    def refusal(text, overrides=None):
        with pytest.raises(BalanceError) as caught:
            read(text, overrides)
        return caught.value

    return refusal


@pytest.fixture
def market(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Market(tmp_path)
