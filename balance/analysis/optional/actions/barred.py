"""The job that plays matches in which one player may never take one kind of action, beside the match without a bar.

The change in a kind's worth spans four games on the same dice, which a tally of pairs cannot hold.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from balance.analysis.jobs import EvenJob
from balance.analysis.jobs.chunks import whole_cycles
from balance.analysis.lineups import barred_matches, counterparts
from balance.engine.match import fastest_way, match
from balance.engine.records import OUTCOME, Ints, shares_by_outcome
from balance.model import Scenario

BLOCK = 100_000  # games held in memory at once

Bar = tuple[int, str]  # a player, and the kind of action that it may not take


class BarredMatches:
    """A scenario, with a match for each of these bars."""

    def __init__(self, scenario: Scenario, bars: Collection[Bar]) -> None:
        self.scenario = scenario
        self.barred = {bar: each for bar, each in barred_matches(scenario).items() if bar in bars}
        self._shares = shares_by_outcome(scenario).astype(np.int16).T.copy()  # by seat and outcome

    def gains(self, first: int, games: Mapping[str, int], interpreted: bool) -> dict[Bar, Ints]:
        """For each bar and each of its kind's games, the player's share of the win minus its share when barred."""
        cycle, most = len(self.scenario.seatings), max(games.values())
        # No games at all is the runner asking for the compiling.
        gains = {bar: np.empty(games[bar[1]], np.int64) for bar in self.barred if games[bar[1]] or not most}
        free, *barred = (
            match(each, "interpreted" if interpreted else fastest_way(each))
            for each in (self.scenario, *(self.barred[bar] for bar in gains))
        )
        for number, seating in enumerate(self.scenario.seatings):
            usual = free.records(first + number, cycle, most // cycle)[OUTCOME]
            for ((player, _), row), ready in zip(gains.items(), barred, strict=True):
                shares = self._shares[seating.index(player)]
                outcomes = ready.records(first + number, cycle, len(row) // cycle)[OUTCOME]
                row[number::cycle] = shares.take(usual[: len(outcomes)]) - shares.take(outcomes)
        return gains


class Valued(BarredMatches):
    """The matches that value these bars in a scenario, or in a variant of `base`.

    Players who play alike, and take the same seats among the same rivals, share the matches of the first of them.
    """

    def __init__(self, scenario: Scenario, bars: Iterable[Bar], base: Scenario | None = None) -> None:
        self.were = counterparts(scenario, base) if base else []
        own, in_base = _situations(scenario), _situations(base) if base else []
        both = [(each, in_base[self.were[player]] if self.were else None) for player, each in enumerate(own)]
        self.played_as = {(player, kind): (both.index(both[player]), kind) for player, kind in bars}
        super().__init__(scenario, set(self.played_as.values()))

    @property
    def in_base(self) -> dict[Bar, Bar]:
        """The bar with which each is compared, if the players can be."""
        return {(player, kind): (self.were[player], kind) for player, kind in self.barred if self.were}


def _situations(scenario: Scenario) -> list[list[tuple[int, ...]]]:
    """For each player, its seat and the strategy and own role in every seat, over a cycle, in no order."""
    strategies = [(player.strategy, player.role) for player in scenario.players]
    alike = [strategies.index(each) for each in strategies]
    return [
        sorted((seating.index(player), *(alike[each] for each in seating)) for seating in scenario.seatings)
        for player in range(len(alike))
    ]


Sums = list[dict[Bar, Ints]]


@dataclass(frozen=True)
class ActionGains(EvenJob):
    """For each bar of each of `valued`, it sums the gain, its square, its change from the base, and that squared."""

    valued: Sequence[Valued]
    base: BarredMatches | None
    until: Mapping[str, int]  # each kind sits out the games from this index

    def merge(self, earlier: Sums, later: Sums) -> Sums:
        return [{bar: one[bar] + other[bar] for bar in one} for one, other in zip(earlier, later, strict=True)]

    def work(self, first: int, games: int, interpreted: bool) -> Sums:
        totals = [{bar: np.zeros(4, np.int64) for bar in each.barred} for each in self.valued]
        block, end = whole_cycles(BLOCK, self.cycle), first + games
        for start in range(first, max(end, first + 1), block):
            sizes = {kind: max(0, min(block, end - start, until - start)) for kind, until in self.until.items()}
            before = self.base.gains(start, sizes, interpreted) if self.base else {}
            for each, sums in zip(self.valued, totals, strict=True):
                in_base = each.in_base
                for bar, gains in each.gains(start, sizes, interpreted).items():
                    sums[bar][:2] += _moments(gains)
                    if in_base:
                        sums[bar][2:] += _moments(gains - before[in_base[bar]])
        return totals


def _moments(values: Ints) -> tuple[int, int]:
    return int(values.sum()), int(values @ values)
