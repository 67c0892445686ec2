"""What each kind of action is worth, position by position: a game is played on both with it and without."""

from dataclasses import dataclass, replace

import numpy as np

from balance.analysis.figures import intervals
from balance.analysis.jobs import EvenJob
from balance.analysis.jobs.tallies import SQUARES, SUM
from balance.analysis.optional import Played
from balance.engine.forks import COLUMNS, fork
from balance.engine.match import match
from balance.engine.records import TURNS, WHOLE_WIN, Ints, win_shares
from balance.model import Scenario
from balance.results.analyses import Gain, Gains, PositionValues
from balance.results.sizes import MOST_FORKED_GAMES

POSITION_STEPS = 20  # what copying a position and adding it up take
PLACES = 2**21  # more than there can be
CELLS = 2**30  # likewise
ANYWHERE = -1  # the place under which a game's positions are all added up
LABEL = "Valuing positions"


@dataclass(frozen=True)
class Forks(EvenJob):
    """One game's positions are not independent, so each game is one cluster. `cycle` must be the scenario's.

    Its total has a row for each cell: a kind, a place and `chosen` (false: all positions). After the cell's number
    come sums over games of the count of positions `n`, the gain `d` in parts of WHOLE_WIN, `nn`, `dd` and `nd`.
    """

    scenario: Scenario
    positions: float  # that a game is expected to have

    def merge(self, earlier: Ints, later: Ints) -> Ints:
        return _added_up(np.concatenate([earlier, later]))

    def work(self, first: int, games: int, interpreted: bool) -> Ints:
        rows = [self._positions(first + seating, games // self.cycle, interpreted) for seating in range(self.cycle)]
        game, kind, place, seat, chosen, with_, without = np.concatenate(rows).T
        shares = np.array([win_shares(self.scenario, winners) for winners in range(1 << len(self.scenario.players))])
        gain, sums = shares[with_, seat] - shares[without, seat], []
        for only_chosen, kept in enumerate([slice(None), chosen == 1]):
            for places in place[kept], ANYWHERE:
                cells = (kind[kept] * PLACES + places + 1) * 2 + only_chosen
                sums.append(_clusters(game[kept] - first, cells, gain[kept]))
        return np.concatenate(sums)

    def _positions(self, first: int, games: int, interpreted: bool) -> Ints:
        played = match(self.scenario, "interpreted" if interpreted else "compiled")
        room = int(2 * self.positions * games) + 2**16  # if it is too little, the games are played again
        while True:
            found = np.empty((room, len(COLUMNS)), np.int64)
            room = played.run(fork, first, self.cycle, games, found)
            if room <= len(found):
                return found[:room].copy()


def _clusters(games: Ints, cells: Ints, gains: Ints) -> Ints:
    """Adds up the positions of each cell game by game, and then those sums and their products over the games."""
    keys, n, d = _added_up(np.column_stack([games * CELLS + cells, np.ones_like(gains), gains])).T
    return _added_up(np.column_stack([keys % CELLS, n, d, n * n, d * d, n * d]))


def _added_up(rows: Ints) -> Ints:
    """Rows that start with the same key become one, with the sums of the other columns."""
    rows = rows.take(np.argsort(rows[:, 0], kind="stable"), axis=0)  # quick, because most are in order already
    starts = np.flatnonzero(np.diff(rows[:, 0], prepend=-1))
    return np.column_stack([rows[starts, 0], np.add.reduceat(rows[:, 1:], starts)])


def position_values(played: Played) -> dict[str, PositionValues]:
    """Its first games are those that it affords if every kind is a choice on every turn. They show how many are."""
    scenario, budget, tally = played.scenario, played.budget, played.tally
    cycle, turns = len(scenario.seatings), max(1, tally.sums[SUM, TURNS])
    steps_left = tally.sums[SQUARES, TURNS] / turns / 2  # after an average turn, which is likelier to be in a long game

    def affordable(job: Forks) -> int:
        steps = budget.game_steps + job.positions * (steps_left + POSITION_STEPS)
        return budget.games("positions", steps * scenario.turn_cost, MOST_FORKED_GAMES, cycle)

    job = Forks(scenario, turns / tally.games * len(scenario.game.kinds), cycle=cycle)
    sums, games = played.runner.run(job, affordable(job), LABEL) if affordable(job) else (None, 0)
    if sums is None:
        return {}
    seen = sum(count for cell, count, *_ in sums.tolist() if cell % (2 * PLACES) == 0)  # all positions, anywhere
    job = replace(job, positions=seen / games)
    if affordable(job) > games:
        more, games = played.runner.run(job, affordable(job), LABEL, games)
        sums = sums if more is None else job.merge(sums, more)
    return {kind: _values(sums, number, games) for number, kind in enumerate(scenario.game.kinds)}


def _values(sums: Ints, kind: int, games: int) -> PositionValues:
    rows = {(cell // 2 % PLACES - 1, cell % 2): row for cell, *row in sums.tolist() if cell // 2 // PLACES == kind}

    def gain(place: int, chosen: bool) -> Gain | None:
        if (place, chosen) not in rows:
            return None
        n, d, nn, dd, nd = rows[place, chosen]
        return {"count": n, "gain": intervals.clustered(n, d / WHOLE_WIN, nn, dd / WHOLE_WIN**2, nd / WHOLE_WIN)}

    def gains(place: int) -> Gains:
        return {"all": gain(place, False), "chosen": gain(place, True)}

    places = sorted({place for place, _ in rows} - {ANYWHERE})
    return {"games": games, **gains(ANYWHERE), "by_place": [{"place": place, **gains(place)} for place in places]}
