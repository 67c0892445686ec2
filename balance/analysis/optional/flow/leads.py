"""Whether the leader runs away: standings at the ends of rounds, against who won."""

from typing import Any

import numpy as np
import pandas as pd

from balance.analysis.figures import intervals
from balance.analysis.jobs.sample import DIGITS, Batch, Sample, mean_amount, mean_count
from balance.engine.records import WHOLE_WIN
from balance.engine.trace import PLACE, STANDING
from balance.model import Scenario

TENTHS = np.arange(1, 10)  # of each game's own length
HALFWAY = 4


def reduce_leads(batch: Batch) -> Sample:
    standings, places = batch.trace.rounds[:, :, STANDING], batch.trace.rounds[:, :, PLACE]
    is_place = (standings == places) | (places < 0)
    standings = batch.by_side(standings)
    ahead = standings == np.maximum.reduce(standings.T.copy())[:, None]
    leader = np.where(ahead.sum(axis=1) == 1, ahead.argmax(axis=1), -1)

    # The lead changes when one side is alone in front, and the last to be so was another.
    led = np.flatnonzero(leader >= 0)
    game, side = batch.game_of_round[led], leader[led]
    changes = np.bincount(game[1:][(game[1:] == game[:-1]) & (side[1:] != side[:-1])], minlength=batch.size)

    counted = batch.finished & (batch.rounds >= 2)
    moments = batch.starts[:, None] + batch.rounds[:, None] * TENTHS // 10
    halfway = leader[moments[:, HALFWAY]]
    games = {
        "counted": counted,
        "changes": changes,
        "led_alone": halfway >= 0,
        "leader_win": batch.wins[np.arange(batch.size), halfway],
        "lead_margin": margins(standings[batch.ends], batch.wins, batch.by_side(places[batch.ends] >= 0) > 0),
    }
    sums = {"by_standing": _by_standing(standings, moments[counted], batch.wins[counted])}
    return Sample(games, sums | {"unlike_place": int((~is_place).sum())})


def margins(values: Any, wins: Any, rivals: Any = True) -> Any:
    """The best winner's value minus that of the best other side among the rivals; not finite without both."""
    games, best = np.arange(len(values)), np.where(wins > 0, values, -np.inf)
    winner, others = best.argmax(axis=1), np.where(rivals, values, -np.inf)
    others[games, winner] = -np.inf
    with np.errstate(invalid="ignore"):
        return (best[games, winner] - others.max(axis=1)).round(DIGITS)


def _by_standing(standings: Any, moments: Any, wins: Any) -> Any:
    """Wins by moment and rank, in WHOLE_WIN-ths of WHOLE_WIN. Level sides share their ranks evenly."""
    game, side = np.nonzero(wins)
    rows, ranks = moments[game], wins.shape[1] + 1
    own = standings[rows, side[:, None]]
    above, level = np.zeros((2, *own.shape), np.int64)
    for other in standings.T:
        above += other[rows] > own
        level += other[rows] == own
    parts, cells = (wins[game, side][:, None] * (WHOLE_WIN // level)).ravel(), (TENTHS - 1) * ranks + above
    size = len(TENTHS) * ranks
    steps = np.bincount(cells.ravel(), parts, size) - np.bincount((cells + level).ravel(), parts, size)
    return steps.astype(np.int64).reshape(-1, ranks).cumsum(axis=1)[:, :-1]


def leads(scenario: Scenario, games: pd.DataFrame, sums: dict[str, Any]) -> dict[str, Any] | None:
    games = games[games["counted"]]
    if not len(games):
        return None
    chances = [[intervals.share(part / WHOLE_WIN**2, len(games)) for part in row] for row in sums["by_standing"]]
    alone, margin = games[games["led_alone"]], games["lead_margin"][np.isfinite(games["lead_margin"])]
    return {
        "games": len(games),
        "fair_share": float(games["won"].mean()) / len(scenario.sides),
        "halfway_win_rate": chances[HALFWAY][0],
        "led_alone": intervals.share(len(alone), len(games)),
        "alone_win_rate": intervals.share(alone["leader_win"].sum() / WHOLE_WIN, len(alone)) if len(alone) else None,
        "changes": mean_count(games["changes"]),
        "never_changes": intervals.share((games["changes"] == 0).sum(), len(games)),
        "margin": {"games": len(margin), "mean": mean_amount(margin), "median": float(margin.median())}
        if len(margin)
        else None,
        "unit": None if sums["unlike_place"] else scenario.game.place_name,
        "by_standing": [
            {"played": tenth / 10, "win_rates": row} for tenth, row in zip(TENTHS.tolist(), chances, strict=True)
        ],
    }
