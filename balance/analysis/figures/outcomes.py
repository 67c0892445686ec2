"""Who won: a match's outcomes as arrays, with an entry for each distinct way that games went."""

from collections.abc import Mapping
from functools import cached_property
from itertools import permutations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from balance.analysis.figures import intervals
from balance.analysis.jobs import Floats
from balance.analysis.jobs.tallies import Pair
from balance.engine.records import BLAMED, WHOLE_WIN, is_unfinished, win_shares, winners_of
from balance.model import Scenario
from balance.results import Estimate


class Outcomes:
    """The last axis of each array has the same entries, and `weights` counts the games in each.

    With `base`, they describe how the same games went in the base, so that entries can be subtracted.
    """

    exact = False

    def __init__(self, scenario: Scenario, counts: Mapping[Pair, float], base: bool = False) -> None:
        pairs = sorted(counts)
        columns = dict(zip(Pair._fields, np.array(pairs).T, strict=True))
        self.scenario, self.games = scenario, round(sum(counts.values()))
        self.weights = np.array([counts[pair] for pair in pairs], float)
        self.outcome = columns["base_outcome" if base else "outcome"]
        self.entry = columns["base_seating" if base else "seating"]  # of the scenario's cycle
        self.seatings = np.array(scenario.seatings)[self.entry]
        self.unfinished = is_unfinished(self.outcome).astype(int)
        self.no_winner = ((self.outcome == 0) | (self.outcome >= BLAMED)).astype(int)

    @cached_property
    def seats(self) -> Floats:
        """Each seat's share of the win."""
        codes, which = np.unique(self.outcome, return_inverse=True)
        shares: Floats = np.array([win_shares(self.scenario, winners_of(code)) for code in codes.tolist()]) / WHOLE_WIN
        return shares[which].T

    @property
    def shared_win(self) -> NDArray[np.bool_]:
        return np.asarray((self.sides > 0).sum(axis=0) > 1)

    @cached_property
    def players(self) -> Floats:
        return self.by_player(self.seats)

    @cached_property
    def blamed(self) -> Floats:
        return np.array([self.outcome == BLAMED + seat for seat in range(self.seatings.shape[1])], float)

    def by_player(self, by_seat: Floats) -> Floats:
        return np.take_along_axis(by_seat, np.argsort(self.seatings).T, axis=0)

    def total(self, values: ArrayLike) -> float:
        return float((np.asarray(values) * self.weights).sum())

    def count(self, among: ArrayLike) -> int:
        """The games in these entries, as results give them."""
        return 0 if self.exact else round(self.total(among))

    def share(self, values: ArrayLike, among: ArrayLike = 1) -> Estimate:
        """`among` leaves out the entries in which it is 0, which must be those of whole seatings."""
        return self._share(self.total(np.multiply(values, among)), round(self.total(among)))

    def _share(self, part: float, games: int) -> Estimate:
        return intervals.share(part, games)

    def by_seat(self, player: int) -> list[Estimate | None]:
        """The player's win rate in each seat; None for one that it never takes."""
        there = self.seatings == player
        totals = zip(map(self.total, self.seats * there.T), map(self.total, there.T), strict=True)
        return [self._share(wins, round(games)) if games else None for wins, games in totals]

    def difference(self, values: ArrayLike, comparisons: int = 1, among: ArrayLike = 1) -> Estimate:
        values, games = np.multiply(values, among), round(self.total(among))
        return intervals.share_difference(self.total(values), self.total(values**2), games, comparisons)

    @property
    def sides(self) -> Floats:
        """One seat for each side, since team-mates always tie."""
        return self.seats[[side[0] for side in self.scenario.sides]]

    def _leads(self, shares: Floats) -> list[Floats]:
        """Each row minus each other, the largest lead first."""
        return sorted((ahead - behind for ahead, behind in permutations(shares, 2)), key=self.total, reverse=True)

    def gap(self, shares: Floats) -> Estimate:
        """The best row minus the worst. The largest of many leads is biased upward, so all are bounded together."""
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

    exact = True

    def _share(self, part: float, games: int) -> Estimate:
        return intervals.exactly(min(part / games, 1))

    def difference(self, values: ArrayLike, comparisons: int = 1, among: ArrayLike = 1) -> Estimate:
        return intervals.exactly(self.total(np.multiply(values, among)) / round(self.total(among)))
