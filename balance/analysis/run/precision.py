"""Playing until the intervals are tight. Each checkpoint follows from the last one's figures, never from a clock."""

from collections.abc import Iterator
from math import ceil
from typing import Literal

from balance.analysis.figures.intervals import Z
from balance.analysis.jobs.chunks import whole_cycles
from balance.model import Scenario
from balance.results import ResultsData
from balance.results.figures import Change, Estimate, Figures, Precision

FEWEST_GAMES = 10_000  # fewer could look tight by luck
SPARE = 1.02  # aiming a little past the estimate usually saves another checkpoint
LEAST_STEP = 1.05
LONGEST_LEAP = 20  # an estimate further off than this is first checked on a tenth of its games


def usual_need(wanted: float) -> int:
    """The games that bring a win rate of one half within `wanted`."""
    return ceil((Z / wanted) ** 2 / 4)


def expected_games(scenario: Scenario) -> int:
    return min(scenario.games, usual_need(scenario.precision)) if scenario.precision else scenario.games


def _widest(results: ResultsData) -> tuple[float, str]:
    """The furthest that any watched interval reaches from its figure, and that figure's path."""
    reaches = ((max(e["value"] - e["low"], e["high"] - e["value"]), path) for path, e in _watched(results))
    return max(reaches, key=lambda pair: pair[0])


def _watched(results: ResultsData) -> Iterator[tuple[str, Estimate]]:
    yield from _win_rates(results, "")
    for number, variant in enumerate(results["variants"], 1):
        change, path = variant["change"], f"variants.{number}.change."
        yield from _win_rates(variant, f"variants.{number}.")
        yield from _win_rates(change, path)
        for key in "seat_gap", "no_winner", "unfinished":
            yield path + key, change[key]


def _win_rates(figures: Figures | Change, path: str) -> Iterator[tuple[str, Estimate]]:
    for group in "seats", "players":
        for number, member in enumerate(figures[group], 1):
            yield f"{path}{group}.{number}.win_rate", member["win_rate"]


class Checkpoints:
    def __init__(self, wanted: float, most: int, cycle: int) -> None:
        self.wanted, self.most, self.cycle = wanted, most, cycle
        self.least = min(most, whole_cycles(FEWEST_GAMES, cycle))

    def after(self, results: ResultsData | None) -> tuple[int, str] | None:
        """The game to play up to, and a label for the progress bar; None once it is time to stop."""
        goal = f"±{100 * self.wanted:g}%"
        sizing = f"Finding how many games {goal} needs"
        if results is None:
            return self.least, sizing
        if self._stopped(results) != "interrupted":
            return None
        played = results["games"]
        needed = min(self.most, ceil(max(self._needed(results) * SPARE, played * LEAST_STEP)))
        if needed > LONGEST_LEAP * played:
            return whole_cycles(needed // 10, self.cycle), sizing
        games = whole_cycles(needed, self.cycle)
        return games, f"Playing up to game {games:,}, for {goal}"

    def _needed(self, results: ResultsData) -> int:
        return ceil(results["games"] * (_widest(results)[0] / self.wanted) ** 2)

    def _stopped(self, results: ResultsData) -> Literal["reached", "most games", "interrupted"]:
        if results["games"] >= self.least and _widest(results)[0] <= self.wanted:
            return "reached"
        return "most games" if results["games"] >= self.most else "interrupted"

    def outcome(self, results: ResultsData) -> Precision:
        reached, path = _widest(results)
        return {
            "wanted": self.wanted,
            "reached": reached,
            "widest": path,
            "needed": max(self.least, self._needed(results)),
            "least": self.least,
            "most": self.most,
            "stopped": self._stopped(results),
        }
