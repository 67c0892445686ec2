"""The job that follows a sample of games step by step, for observers that keep a few numbers of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.analysis.jobs import EvenJob, Floats
from balance.engine import trace
from balance.engine.records import Ints, is_unfinished, win_shares, winners_of
from balance.engine.trace import Trace
from balance.model import Scenario

DIGITS = 9  # sums of floats are rounded to this, so that the order of adding breaks no tie


class TracedGames:
    """Some games of the sample. An array "by round" has a row for each game's start and each of its rounds' ends."""

    def __init__(self, scenario: Scenario, traced: Trace) -> None:
        self.scenario, self.trace, self.size = scenario, traced, len(traced.games)
        self.outcomes, self.rounds = traced.games[:, trace.OUTCOME], traced.games[:, trace.ROUNDS]
        self.finished = ~is_unfinished(self.outcomes)
        self.ends = np.cumsum(self.rounds + 1) - 1  # each game's last row in an array by round
        self.starts = self.ends - self.rounds

    @cached_property
    def wins(self) -> Ints:
        """By game and side, in parts of WHOLE_WIN."""
        winners, which = np.unique(winners_of(self.outcomes), return_inverse=True)
        shares = np.array([win_shares(self.scenario, each) for each in winners.tolist()], np.int64)
        return shares.reshape(-1, len(self.scenario.players))[:, [side[0] for side in self.scenario.sides]][which]

    @cached_property
    def standings(self) -> Floats:
        """By round and side."""
        return self.by_side(self.trace.rounds[:, :, trace.STANDING])

    @cached_property
    def leader(self) -> Ints:
        """By round: the side that is alone in front, or -1."""
        ahead = self.standings == np.maximum.reduce(self.standings.T.copy())[:, None]
        return np.where(ahead.sum(axis=1) == 1, ahead.argmax(axis=1), -1)

    @cached_property
    def game_of_round(self) -> Ints:
        return np.repeat(np.arange(self.size), self.rounds + 1)

    @cached_property
    def game_of_note(self) -> Ints:
        return np.repeat(np.arange(self.size), self.trace.games[:, trace.NOTES])

    def rows_at(self, tenths: Ints) -> Ints:
        """For each game, its rows in an array by round at these tenths of its own length."""
        return np.asarray(self.starts[:, None] + self.rounds[:, None] * tenths // 10)

    def by_side(self, by_seat: NDArray[Any]) -> Floats:
        """The mean of each side's seats."""
        return np.column_stack([by_seat.T[list(side)].mean(axis=0) for side in self.scenario.sides]).round(DIGITS)


class Observations(NamedTuple):
    """What an observer keeps, under names that no other uses."""

    games: dict[str, NDArray[Any]]  # each has a value for each game
    sums: dict[str, Ints]  # whole numbers that add up over games, so that chunks change nothing


Observer = Callable[[TracedGames], Observations]
Games = NDArray[Any]  # a structured array, with a field for each observation


class Sample(NamedTuple):
    """All the observations. Whatever is observed, `games` has the fields of `_observe_basics`."""

    games: Games  # in the order of their indexes, so that even sums of fractions always come out the same
    sums: dict[str, Ints]

    @classmethod
    def of(cls, observed: Observations) -> "Sample":
        fields = [(name, column.dtype) for name, column in observed.games.items()]
        games = np.rec.fromarrays(list(observed.games.values()), fields)
        return cls(np.asarray(games[np.argsort(games["index"])]), observed.sums)


@dataclass(frozen=True)
class Sampling(EvenJob):
    scenario: Scenario
    length: int  # the usual steps in a game
    observers: Sequence[Observer]

    def merge(self, earlier: Observations, later: Observations) -> Observations:
        return Observations(
            {key: np.concatenate([column, later.games[key]]) for key, column in earlier.games.items()},
            {key: total + later.sums[key] for key, total in earlier.sums.items()},
        )

    def work(self, first: int, games: int, interpreted: bool) -> Observations:
        traces = trace.traces(self.scenario, first, games, self.length, interpreted)
        return reduce(self.merge, (self._observe(TracedGames(self.scenario, each)) for each in traces))

    def _observe(self, traced: TracedGames) -> Observations:
        found = _observe_basics(traced)
        for games, sums in (observe(traced) for observe in self.observers):
            assert not games.keys() & found.games and not sums.keys() & found.sums, "two observers use one name"
            found.games.update(games)
            found.sums.update(sums)
        return found


def _observe_basics(traced: TracedGames) -> Observations:
    games = {
        "index": traced.trace.games[:, trace.INDEX].copy(),
        "finished": traced.finished,
        "won": traced.wins.any(axis=1),
        "rounds": np.where(traced.finished, traced.rounds, traced.scenario.max_rounds),
        "turns": traced.trace.seats[:, :, trace.TURNS].sum(axis=1).astype(np.int64),
    }
    return Observations(games, {})
