"""Playing until the intervals are tight. Each checkpoint follows from the last one's figures, never from a clock."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Any

from balance.analysis.figures.intervals import Z
from balance.analysis.jobs.chunks import whole_cycles

FEWEST_GAMES = 10_000  # fewer could look tight by luck
SPARE = 1.02  # aiming a little past the estimate usually saves another checkpoint
LEAST_STEP = 1.05
LONGEST_LEAP = 20  # an estimate further off than this is first checked on a tenth of its games
REACHED, MOST_GAMES, INTERRUPTED = "reached", "most games", "interrupted"

Figures = Mapping[str, Any]


def usual_need(wanted: float) -> int:
    """The games that bring a win rate of one half within `wanted`."""
    return ceil((Z / wanted) ** 2 / 4)


def widest(results: Figures) -> tuple[float, str]:
    """The furthest that any watched interval reaches from its figure, and that figure's path."""
    reaches = ((max(e["value"] - e["low"], e["high"] - e["value"]), path) for path, e in _watched(results))
    return max(reaches, key=lambda pair: pair[0])


def _watched(results: Figures) -> Iterator[tuple[str, Figures]]:
    yield from _win_rates(results, "")
    for number, variant in enumerate(results["variants"], 1):
        yield from _win_rates(variant, f"variants.{number}.")
        change = f"variants.{number}.change."
        yield from _win_rates(variant["change"], change)
        yield from ((change + key, variant["change"][key]) for key in ("seat_gap", "no_winner", "unfinished"))


def _win_rates(figures: Figures, path: str) -> Iterator[tuple[str, Figures]]:
    for group in "seats", "players":
        for number, member in enumerate(figures[group], 1):
            yield f"{path}{group}.{number}.win_rate", member["win_rate"]


class Precision:
    def __init__(self, wanted: float, most: int, cycle: int) -> None:
        self.wanted, self.most, self.cycle = wanted, most, cycle
        self.least = min(most, whole_cycles(FEWEST_GAMES, cycle))

    def checkpoint(self, results: Figures | None) -> tuple[int, str] | None:
        """The game to play up to, and what to call that stretch; None once it is time to stop."""
        goal = f"±{100 * self.wanted:g}%"
        sizing = f"Finding how many games {goal} needs"
        if results is None:
            return self.least, sizing
        if self._stopped(results) != INTERRUPTED:
            return None
        played = results["games"]
        needed = min(self.most, ceil(max(self._needed(results) * SPARE, played * LEAST_STEP)))
        if needed > LONGEST_LEAP * played:
            return whole_cycles(needed // 10, self.cycle), sizing
        games = whole_cycles(needed, self.cycle)
        return games, f"Playing up to game {games:,}, for {goal}"

    def _needed(self, results: Figures) -> int:
        played: int = results["games"]
        return ceil(played * (widest(results)[0] / self.wanted) ** 2)

    def _stopped(self, results: Figures) -> str:
        if results["games"] >= self.least and widest(results)[0] <= self.wanted:
            return REACHED
        return MOST_GAMES if results["games"] >= self.most else INTERRUPTED

    def outcome(self, results: Figures) -> dict[str, Any]:
        reached, path = widest(results)
        return {
            "wanted": self.wanted,
            "reached": reached,
            "widest": path,
            "needed": max(self.least, self._needed(results)),
            "least": self.least,
            "most": self.most,
            "stopped": self._stopped(results),
        }
