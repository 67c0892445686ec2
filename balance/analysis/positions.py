"""What each kind of action is worth, position by position."""

from typing import Any

import pandas as pd

from balance.analysis.figures import intervals
from balance.analysis.jobs.forks import ANYWHERE, Forks
from balance.analysis.jobs.tallies import SQUARES, Tally
from balance.engine.records import TURNS, WHOLE_WIN
from balance.model import Scenario
from balance.running.runner import Runner

# Each position is played out, so a game's cost grows with the square of its turns. This is their sum.
BUDGET = 30_000_000


def positions(scenario: Scenario, tally: Tally, runner: Runner) -> dict[str, Any]:
    job = Forks(scenario)
    cost = max(1, tally.sums[SQUARES, TURNS] // tally.games) * scenario.cost
    games = min(tally.games, BUDGET // cost, 100_000) // job.cycle * job.cycle
    if not games:
        return {}
    sums, games = runner.run(job, games, "Valuing positions")
    if sums is None:
        return {}
    return {kind: {"games": games, **_kind(sums, number)} for number, kind in enumerate(scenario.game.kinds)}


def _kind(sums: pd.DataFrame, kind: int) -> dict[str, Any]:
    sums = sums[sums.index.get_level_values("kind") == kind].droplevel("kind")
    rows: dict[Any, Any] = sums.to_dict("index")

    def gain(place: int, chosen: bool) -> dict[str, Any] | None:
        if not (row := rows.get((place, chosen))):
            return None
        d, dd, nd = row["d"] / WHOLE_WIN, row["dd"] / WHOLE_WIN**2, row["nd"] / WHOLE_WIN
        return {"count": row["n"], "gain": intervals.clustered(row["n"], d, row["nn"], dd, nd)}

    def both(place: int) -> dict[str, Any]:
        return {"all": gain(place, False), "chosen": gain(place, True)}

    places = sorted({place for place, _ in rows} - {ANYWHERE})
    return {**both(ANYWHERE), "by_place": [{"place": place, **both(place)} for place in places]}
