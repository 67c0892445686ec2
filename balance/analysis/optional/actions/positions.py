"""What each kind of action is worth, position by position: a game is played on both with it and without."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from balance.analysis.figures import intervals
from balance.analysis.jobs import EvenJob
from balance.analysis.jobs.tallies import SQUARES, Tally
from balance.engine.forks import COLUMNS, fork
from balance.engine.match import match
from balance.engine.records import TURNS, WHOLE_WIN, Ints, win_shares
from balance.model import Scenario
from balance.results.analyses import Gain, Gains, PositionValues
from balance.running.runner import Runner

# Each position is played out, so a game's cost grows with the square of its turns. This is their sum.
BUDGET = 30_000_000
MOST_GAMES = 100_000
PLACES = 2**21  # more than there can be
ANYWHERE = -1  # the place under which a game's positions are all added up


@dataclass(frozen=True)
class Forks(EvenJob):
    """One game's positions are not independent, so each game is one cluster. `cycle` must be the scenario's.

    Its total has a row for each kind, place and `chosen` (false: all positions), holding sums over games of
    the count of positions `n`, the gain `d` in parts of WHOLE_WIN, and their products.
    """

    scenario: Scenario

    def merge(self, earlier: pd.DataFrame, later: pd.DataFrame) -> pd.DataFrame:
        return pd.concat([earlier, later]).groupby(level=[0, 1, 2]).sum()

    def work(self, first: int, games: int, interpreted: bool) -> pd.DataFrame:
        rows = [self._positions(first + seating, games // self.cycle, interpreted) for seating in range(self.cycle)]
        game, kind, place, seat, chosen, with_, without = np.concatenate(rows).T
        shares = np.array([win_shares(self.scenario, winners) for winners in range(1 << len(self.scenario.players))])
        gain, sums = shares[with_, seat] - shares[without, seat], []
        for only_chosen, kept in enumerate([slice(None), chosen == 1]):
            for places in place[kept], ANYWHERE:
                cells = (kind[kept] * PLACES + places + 1) * 2 + only_chosen
                sums.append(_clusters(game[kept] - first, cells, gain[kept]))
        total = pd.concat(sums)
        cell = total.index.to_numpy()
        levels = [cell // 2 // PLACES, cell // 2 % PLACES - 1, cell % 2]
        return total.set_axis(pd.MultiIndex.from_arrays(levels, names=["kind", "place", "chosen"]))

    def _positions(self, first: int, games: int, interpreted: bool) -> Ints:
        played = match(self.scenario, "interpreted" if interpreted else "compiled")
        room = 64 * games
        while True:
            found = np.empty((room, len(COLUMNS)), np.int64)
            room = played.run(fork, first, self.cycle, games, found)
            if room <= len(found):
                return found[:room]


def _clusters(games: Ints, cells: Ints, gains: Ints) -> pd.DataFrame:
    """Adds up the positions of each cell game by game, and then those sums and their products over the games."""
    keys = games * 2**30 + cells
    order = np.argsort(keys, kind="stable")  # quick, because each seating's games are in order already
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    n, d = np.diff(starts, append=len(keys)), np.add.reduceat(gains[order], starts)
    each = pd.DataFrame({"n": n, "d": d, "nn": n * n, "dd": d * d, "nd": n * d})
    return each.groupby(cells[order[starts]]).sum()


def position_values(scenario: Scenario, tally: Tally, runner: Runner) -> dict[str, PositionValues]:
    job = Forks(scenario, cycle=len(scenario.seatings))
    cost = max(1, tally.sums[SQUARES, TURNS] // tally.games) * scenario.cost
    games = min(tally.games, BUDGET // cost, MOST_GAMES) // job.cycle * job.cycle
    sums, games = runner.run(job, games, "Valuing positions") if games else (None, 0)
    if sums is None:
        return {}
    return {kind: _values(sums, number, games) for number, kind in enumerate(scenario.game.kinds)}


def _values(sums: pd.DataFrame, kind: int, games: int) -> PositionValues:
    sums = sums[sums.index.get_level_values("kind") == kind].droplevel("kind")
    rows = sums.to_dict("index")

    def gain(place: int, chosen: bool) -> Gain | None:
        if not (row := rows.get((place, chosen))):
            return None
        d, dd, nd = row["d"] / WHOLE_WIN, row["dd"] / WHOLE_WIN**2, row["nd"] / WHOLE_WIN
        return {"count": row["n"], "gain": intervals.clustered(row["n"], d, row["nn"], dd, nd)}

    def gains(place: int) -> Gains:
        return {"all": gain(place, False), "chosen": gain(place, True)}

    places = sorted(set(sums.index.get_level_values("place").tolist()) - {ANYWHERE})
    return {"games": games, **gains(ANYWHERE), "by_place": [{"place": place, **gains(place)} for place in places]}
