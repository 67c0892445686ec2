"""What it means for two players to play alike."""

from collections.abc import Mapping
from typing import NamedTuple, Self


class Strategy(NamedTuple):
    """A bot with all its settings. Two players play alike only if their strategies are equal."""

    bot: str
    parameters: tuple[tuple[str, float], ...]
    mistakes: float
    barred: int = 0

    @classmethod
    def of(cls, bot: str, parameters: Mapping[str, float], mistakes: float, barred: int = 0) -> Self:
        return cls(bot, tuple(parameters.items()), mistakes, barred)
