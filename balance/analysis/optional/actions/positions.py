"""What each kind of action is worth, position by position."""

import pandas as pd

from balance.analysis.figures import intervals
from balance.analysis.jobs.forks import ANYWHERE, Forks
from balance.analysis.jobs.tallies import SQUARES, Tally
from balance.engine.records import TURNS, WHOLE_WIN
from balance.model import Scenario
from balance.results.analyses import Gain, Gains, PositionValues
from balance.running.runner import Runner

# Each position is played out, so a game's cost grows with the square of its turns. This is their sum.
BUDGET = 30_000_000
MOST_GAMES = 100_000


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
