"""Who won: a match's outcomes as a table, with a row for each distinct way that games went."""

from collections.abc import Mapping
from functools import cached_property
from itertools import permutations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from balance.analysis.figures import intervals
from balance.analysis.jobs import Floats
from balance.analysis.jobs.tallies import Pair
from balance.engine.records import BLAMED, WHOLE_WIN, is_unfinished, win_shares, winners_of
from balance.model import Scenario
from balance.results import Estimate


class Outcomes:
    """Each table and series has the same rows, and `weights` counts the games in each.

    With `base`, they describe how the same games went in the base, so that rows can be subtracted.
    """

    def __init__(self, scenario: Scenario, counts: Mapping[Pair, float], base: bool = False) -> None:
        pairs = sorted(counts)
        rows = pd.DataFrame(pairs, columns=Pair._fields)
        self.scenario, self.games = scenario, round(sum(counts.values()))
        self.weights = np.array([counts[pair] for pair in pairs], float)
        self.outcome = rows["base_outcome" if base else "outcome"]
        self.seatings = np.array(scenario.seatings)[rows["base_seating" if base else "seating"]]
        self.unfinished = is_unfinished(self.outcome).astype(int)
        self.no_winner = ((self.outcome == 0) | (self.outcome >= BLAMED)).astype(int)

    @cached_property
    def seats(self) -> pd.DataFrame:
        """Each seat's share of the win."""
        shares = {code: win_shares(self.scenario, winners_of(code)) for code in set(self.outcome)}
        return pd.DataFrame([shares[code] for code in self.outcome]) / WHOLE_WIN

    @property
    def shared_win(self) -> "pd.Series[bool]":
        return (self.sides > 0).sum(axis="columns") > 1

    @cached_property
    def players(self) -> pd.DataFrame:
        return self.by_player(self.seats)

    @cached_property
    def blamed(self) -> pd.DataFrame:
        return pd.DataFrame({seat: self.outcome == BLAMED + seat for seat in range(self.seatings.shape[1])}).astype(int)

    def by_player(self, by_seat: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame(np.take_along_axis(by_seat.to_numpy(), np.argsort(self.seatings), axis=1))

    def total(self, values: ArrayLike) -> float:
        return float((np.asarray(values) * self.weights).sum())

    def share(self, values: ArrayLike) -> Estimate:
        return self._share(self.total(values), self.games)

    def _share(self, part: float, games: int) -> Estimate:
        return intervals.share(part, games)

    def by_seat(self, player: int) -> list[Estimate | None]:
        """The player's win rate in each seat; None for one that it never takes."""
        there = self.seatings == player
        totals = zip(map(self.total, (self.seats.to_numpy() * there).T), map(self.total, there.T), strict=True)
        return [self._share(wins, round(games)) if games else None for wins, games in totals]

    def difference(self, values: ArrayLike, comparisons: int = 1) -> Estimate:
        values = np.asarray(values)
        return intervals.share_difference(self.total(values), self.total(values**2), self.games, comparisons)

    @property
    def sides(self) -> pd.DataFrame:
        """One seat for each side, since team-mates always tie."""
        return self.seats[[side[0] for side in self.scenario.sides]]

    def _leads(self, shares: pd.DataFrame) -> list[Floats]:
        """Each column minus each other, the largest lead first."""
        columns = shares.to_numpy().T
        return sorted((ahead - behind for ahead, behind in permutations(columns, 2)), key=self.total, reverse=True)

    def gap(self, shares: pd.DataFrame) -> Estimate:
        """The best column minus the worst. The largest of many leads is biased upward, so all are bounded together."""
        leads = self._leads(shares)
        if not leads:
            return intervals.exactly(0)
        each = [self.difference(lead, len(leads) // 2) for lead in leads]
        return intervals.estimate(each[0]["value"], max(0, *(e["low"] for e in each)), max(e["high"] for e in each))

    def gap_change(self, base: "Outcomes") -> Estimate:
        """The change in the seat gap, allowing for not knowing which seats are truly best and worst on either side."""
        mine, theirs = self._contenders(), base._contenders()
        low = min(self.difference(mine[0] - lead, len(mine))["low"] for lead in theirs)
        high = max(self.difference(lead - theirs[0], len(theirs))["high"] for lead in mine)
        return intervals.estimate((self.total(mine[0]) - self.total(theirs[0])) / self.games, low, high)

    def _contenders(self) -> list[Floats]:
        """The leads that could be the largest."""
        leads = self._leads(self.sides) or [np.zeros(len(self.weights))]
        return [lead for lead in leads if self.difference(lead - leads[0], len(leads))["high"] >= 0]


class ExactOutcomes(Outcomes):
    """Its weights are chances, which add up to one game for each seating."""

    def _share(self, part: float, games: int) -> Estimate:
        return intervals.exactly(min(part / games, 1))

    def difference(self, values: ArrayLike, comparisons: int = 1) -> Estimate:
        return intervals.exactly(self.total(values) / self.games)
