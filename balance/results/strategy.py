"""What it means for two players to play alike."""

from collections.abc import Mapping, Sequence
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


def another_level(players: Sequence[Strategy], base: Sequence[Strategy]) -> bool:
    """Whether the whole table plays at another level of skill. To change only some players is to try a strategy."""
    return set(players) != set(base) and (len(set(players)) == 1 or not set(players) & set(base))
