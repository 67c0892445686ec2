"""What it means for two players to play alike."""

from collections.abc import Mapping
from typing import NamedTuple, Self


class Strategy(NamedTuple):
    """A bot with all its settings. Two players play alike only if their strategies are equal."""

    bot: str
    parameters: tuple[tuple[str, object], ...]
    mistakes: float
    barred: int = 0

    @classmethod
    def of(cls, bot: str, parameters: Mapping[str, object], mistakes: float, barred: int = 0) -> Self:
        values = ((name, tuple(each) if isinstance(each, list) else each) for name, each in parameters.items())
        return cls(bot, tuple(values), mistakes, barred)
