"""Who won: a tally's outcomes as a table, with a row for each distinct way that games went."""

from collections.abc import Iterable
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from balance.analysis.figures import intervals
from balance.analysis.figures.intervals import Estimate
from balance.analysis.jobs.tallies import Pair, Tally
from balance.engine.records import BLAMED, UNFINISHED, WHOLE_WIN, win_shares
from balance.model import Scenario


class Outcomes:
    """Each table and series has the same rows, and `weights` counts the games in each.

    With `base`, they describe how the same games went in the base, so that rows can be subtracted.
    """

    def __init__(self, scenario: Scenario, tally: Tally, base: bool = False) -> None:
        pairs = sorted(tally.outcomes)
        rows = pd.DataFrame(pairs, columns=Pair._fields)
        self.scenario, self.games = scenario, tally.games
        self.weights = np.array([tally.outcomes[pair] for pair in pairs], float)
        self.outcome = rows["base_outcome" if base else "outcome"]
        self.sitters = pd.DataFrame(np.array(scenario.seatings)[rows["base_seating" if base else "seating"]])
        self.unfinished = (self.outcome == UNFINISHED).astype(int)
        self.no_winner = ((self.outcome == 0) | (self.outcome >= BLAMED)).astype(int)

    @cached_property
    def seats(self) -> pd.DataFrame:
        """Each seat's share of the win."""
        shares = {code: win_shares(self.scenario, code if code < UNFINISHED else 0) for code in set(self.outcome)}
        return pd.DataFrame([shares[code] for code in self.outcome]) / WHOLE_WIN

    @cached_property
    def players(self) -> pd.DataFrame:
        return self.by_player(self.seats)

    @cached_property
    def blamed(self) -> pd.DataFrame:
        return pd.DataFrame({seat: self.outcome == BLAMED + seat for seat in range(self.sitters.shape[1])}).astype(int)

    def by_player(self, by_seat: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame(np.take_along_axis(by_seat.to_numpy(), np.argsort(self.sitters.to_numpy()), axis=1))

    def total(self, values: Any) -> float:
        return float((np.asarray(values) * self.weights).sum())

    def share(self, values: Any) -> Estimate:
        return intervals.share(self.total(values), self.games)

    def difference(self, values: Any, comparisons: int = 1) -> Estimate:
        values = np.asarray(values)
        return intervals.share_difference(self.total(values), self.total(values**2), self.games, comparisons)

    @property
    def sides(self) -> pd.DataFrame:
        """One seat for each side, since team-mates always tie."""
        return self.seats[[side[0] for side in self.scenario.sides]]

    def leads(self, shares: pd.DataFrame) -> list[Any]:
        """Each column minus each other, the largest lead first."""
        columns = shares.to_numpy().T
        return sorted((ahead - behind for ahead, behind in permutations(columns, 2)), key=self.total, reverse=True)

    def gap(self, shares: pd.DataFrame) -> Estimate:
        """The best column minus the worst. The largest of many leads is biased upward, so all are bounded together."""
        leads = self.leads(shares)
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

    def _contenders(self) -> list[Any]:
        """The leads that could be the largest."""
        leads = self.leads(self.sides) or [np.zeros(len(self.weights))]
        return [lead for lead in leads if self.difference(lead - leads[0], len(leads))["high"] >= 0]


def teams_of(scenario: Scenario) -> Iterable[tuple[str, list[int]]]:
    """Each team that is at the table, with its seats."""
    seated = {name: [s for s in seats if s < len(scenario.players)] for name, seats in scenario.game.teams.items()}
    return [(name, seats) for name, seats in seated.items() if seats]
