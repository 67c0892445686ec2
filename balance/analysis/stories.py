"""What a sample of games, followed step by step, adds to the results."""

from typing import Any

import pandas as pd

from balance.analysis.jobs.sample import Reducer, Sampling, in_order
from balance.analysis.jobs.tallies import SUM, Tally
from balance.analysis.optional.flow import activity, reduce_activity, reduce_events, wins_given
from balance.analysis.optional.flow.leads import leads, reduce_leads
from balance.analysis.optional.flow.places import Places
from balance.analysis.optional.flow.scores import reduce_scores, scores
from balance.analysis.replays import Album, chosen
from balance.analysis.replays.pictures import Painter
from balance.engine.records import ROUNDS, TURNS
from balance.engine.replay import Replay
from balance.model import Scenario
from balance.running.runner import Runner

LABEL = "Following games"
BUDGET = 1_000_000  # steps, for quick bots
MOST_GAMES = 25_000
COSTLY_PART = 5  # with bots that think, the sample may still be one in this many of the run's games


def usual_steps(tally: Tally) -> int:
    """A game's turns, and a step of chance for each round."""
    return max(1, int(tally.sums[SUM, TURNS] + tally.sums[SUM, ROUNDS]) // tally.games)


def sample_size(scenario: Scenario, tally: Tally) -> int:
    """The run's first games, in whole cycles."""
    quick, cycle = min(MOST_GAMES, BUDGET // usual_steps(tally)), len(scenario.seatings)
    cost = scenario.cost
    games = min(tally.games, quick, max(BUDGET // usual_steps(tally) // cost, tally.games // COSTLY_PART))
    return max(1, games // cycle) * cycle


def stories(scenario: Scenario, tally: Tally, runner: Runner) -> dict[str, Any]:
    game, flow = scenario.game, "flow" in scenario.analyses
    if not (flow or "replays" in scenario.analyses):
        return {}
    runner.run(Sampling(scenario, 1, ()), 0, LABEL)  # compiles where Ctrl-C is heard
    if runner.interrupted:
        return {}
    painter = Painter(scenario, game.picture) if game.picture else None
    size = len(painter.picture(Replay(scenario, 0, runner.interpreted).start).spaces) if painter else 0
    raced, places = game.standing and len(scenario.sides) > 1, Places(size) if flow and size and game.placed else None
    wanted = reduce_activity, reduce_events, raced and reduce_leads, game.score and reduce_scores, places
    reducers: list[Reducer] = [reducer for reducer in wanted if flow and reducer]
    job = Sampling(scenario, usual_steps(tally), reducers)
    sample, _ = runner.run(job, sample_size(scenario, tally), LABEL)
    if sample is None or runner.interrupted:
        return {}

    games, sums, found = in_order(sample), sample.sums, {}
    if "replays" in scenario.analyses:
        found["replays"] = _replays(scenario, games, painter, runner.interpreted)
    elif places:  # only whole games show whether the board stays as it starts
        _replays(scenario, games, painter, runner.interpreted)
    if flow:
        found["flow"] = {
            "games": len(games),
            "fair_share": float(games["won"].mean()) / len(scenario.sides),
            "lead": leads(scenario, games, sums) if raced else None,
            "wins_given": wins_given(scenario, sums),
            **activity(scenario, games, sums),
        }
        if game.score and (scored := scores(scenario, games)):
            found["scores"] = scored
        if places and painter:
            found["places"] = places.figures(scenario, len(games), sums, painter.fixed) | {"changes": painter.changes}
    return found


def _replays(scenario: Scenario, games: pd.DataFrame, painter: Painter | None, interpreted: bool) -> dict[str, Any]:
    album = Album(scenario, painter)
    told = [{"kinds": kinds, **album.tell(Replay(scenario, i, interpreted))} for i, kinds in chosen(games).items()]
    return {"sample": len(games), "games": told, **album.shared()}
