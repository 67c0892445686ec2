"""An axis of a chart: its range, its title and its ticks."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self


def percent_tick(value: float) -> str:
    return f"{100 * value:.6g}%".replace("-", "−")


def points_tick(value: float) -> str:
    return f"{100 * value:+.6g}".replace("-", "−") if value else "0"


def number_tick(value: float) -> str:
    return (f"{round(value):,}" if value == round(value) else f"{value:.6g}").replace("-", "−")


class Mark(NamedTuple):
    at: float
    text: str


class Scale(NamedTuple):
    low: float
    high: float
    ticks: Sequence[Mark] = ()
    title: str = ""

    @classmethod
    def over(
        cls,
        values: Iterable[float],
        tick: Callable[[float], str] = number_tick,
        title: str = "",
        whole: bool = False,
        most: int = 5,
    ) -> Self:
        """A scale that holds these values, with round ticks; `whole` keeps them to whole numbers."""
        from matplotlib.ticker import MaxNLocator

        known = list(values) or [0]
        low, high = min(known), max(known)
        if high - low < 1e-9:
            low, high = (low - 1, high + 1) if whole else (low, low + 0.01)
        margin = (high - low) * 0.03
        low, high = low - (margin if low else 0), high + (margin if high else 0)
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
        ticks = [round(float(at), 12) + 0.0 for at in locator.tick_values(low, high)]
        return cls(low, high, [Mark(at, tick(at)) for at in ticks if low <= at <= high], title)

    def place(self, value: float) -> float:
        """How far along the scale a value lies, from 0 to 100."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)
