"""A batch of traced games, by side, and the job that reduces a sample of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from balance.analysis.figures import intervals
from balance.engine import trace
from balance.engine.records import UNFINISHED, Ints, win_shares, winners_of
from balance.engine.trace import Trace
from balance.model import Scenario

DIGITS = 9


class Batch:
    def __init__(self, scenario: Scenario, traced: Trace) -> None:
        self.scenario, self.trace, self.size = scenario, traced, len(traced.games)
        self.outcomes, self.rounds = traced.games[:, trace.OUTCOME], traced.games[:, trace.ROUNDS]
        self.finished = self.outcomes != UNFINISHED
        # Where each game starts and ends in `Trace.rounds`.
        self.ends = np.cumsum(self.rounds + 1) - 1
        self.starts = self.ends - self.rounds

    @cached_property
    def wins(self) -> Ints:
        """By game and side, in parts of WHOLE_WIN."""
        winners, which = np.unique(winners_of(self.outcomes), return_inverse=True)
        shares = np.array([win_shares(self.scenario, each) for each in winners.tolist()], np.int64)
        return shares.reshape(-1, len(self.scenario.players))[:, [side[0] for side in self.scenario.sides]][which]

    @cached_property
    def game_of_round(self) -> Ints:
        return np.repeat(np.arange(self.size), self.rounds + 1)

    @cached_property
    def game_of_note(self) -> Ints:
        return np.repeat(np.arange(self.size), self.trace.games[:, trace.NOTES])

    def by_side(self, by_seat: Any) -> Any:
        """The mean of each side's seats, rounded so that the order of a game's own sums breaks no tie."""
        return np.column_stack([by_seat.T[list(side)].mean(axis=0) for side in self.scenario.sides]).round(DIGITS)

    def per_game(self, by_round: Any) -> Ints:
        return np.bincount(self.game_of_round, by_round, self.size).astype(np.int64)


class Sample(NamedTuple):
    """`games` gains a row for each game. `sums` are whole numbers that add up, so chunks change nothing."""

    games: dict[str, Any]
    sums: dict[str, Any]


Reducer = Callable[[Batch], Sample]


@dataclass(frozen=True)
class Sampling:
    scenario: Scenario
    length: int  # the usual steps in a game
    reducers: Sequence[Reducer]

    @property
    def cycle(self) -> int:
        return len(self.scenario.seatings)

    def cost(self, games: int) -> float:
        return games

    def merge(self, earlier: Sample, later: Sample) -> Sample:
        return Sample(
            {key: np.concatenate([column, later.games[key]]) for key, column in earlier.games.items()},
            {key: total + later.sums[key] for key, total in earlier.sums.items()},
        )

    def work(self, first: int, games: int, interpreted: bool) -> Sample:
        total = None
        for traced in trace.traces(self.scenario, first, games, self.length, interpreted):
            batch, found = Batch(self.scenario, traced), Sample({}, {})
            for reducer in _basics, *self.reducers:
                columns, sums = reducer(batch)
                found.games.update(columns)
                found.sums.update(sums)
            total = found if total is None else self.merge(total, found)
        assert total is not None
        return total


def _basics(batch: Batch) -> Sample:
    games = {
        "index": batch.trace.games[:, trace.INDEX].copy(),
        "finished": batch.finished,
        "won": batch.wins.any(axis=1),
        "rounds": np.where(batch.finished, batch.rounds, batch.scenario.max_rounds),
        "turns": batch.trace.seats[:, :, trace.TURNS].sum(axis=1).astype(np.int64),
    }
    return Sample(games, {})


def in_order(sample: Sample) -> pd.DataFrame:
    """The games by index, so that even sums of fractions come out the same."""
    return pd.DataFrame(sample.games).set_index("index").sort_index()


def mean_count(counts: Any) -> intervals.Estimate:
    return intervals.mean(int(counts.sum()), int((counts.astype(object) ** 2).sum()), len(counts))


def mean_amount(amounts: Any) -> intervals.Estimate:
    """Of any numbers, one for each game. A single game says nothing of the spread, so its own size stands in."""
    value, games = amounts.mean(), len(amounts)
    half = intervals._small_sample(games) * (amounts.std(ddof=1) / games**0.5 if games > 1 else abs(value))
    return intervals.estimate(value, value - half, value + half)


def cluster_sums(parts: Any, wholes: Any) -> Ints:
    """What `clustered_share` needs, summed over games: the first axis."""
    terms = wholes > 0, wholes, parts, wholes * wholes, parts * parts, wholes * parts
    return np.stack([term.sum(axis=0) for term in terms], axis=-1).astype(np.int64)


def clustered_share(sums: Ints, unit: int = 1) -> intervals.Estimate | None:
    """Parts, in this unit, over wholes: Wilson's interval for as many independent cases as would vary as much."""
    games, n, d, nn, dd, nd = sums.tolist()
    if not games:
        return None
    value = d / unit / n
    spread, residuals = value * (1 - value), (dd * n * n - 2 * d * nd * n + d * d * nn) / (n * unit) ** 2
    # One imagined game, all of whose cases go the same way, keeps a few like games from being certainty.
    cases = spread * n * n / (residuals + spread * nn / games) if spread else games
    wilson = intervals.share(value * cases, cases)
    return intervals.estimate(value, wilson["low"], wilson["high"])
