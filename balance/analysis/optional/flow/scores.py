"""What each side scores, and by how much games are won."""

import math
from typing import Any

import numpy as np
import pandas as pd

from balance.analysis.figures import intervals
from balance.analysis.jobs.sample import DIGITS, Batch, Sample, mean_amount
from balance.analysis.optional.flow.leads import margins
from balance.engine.trace import SCORE
from balance.model import Scenario

MOST_BARS = 30


def reduce_scores(batch: Batch) -> Sample:
    scores = batch.trace.seats[:, :, SCORE]
    games = {f"score {seat}": column.copy() for seat, column in enumerate(scores.T)}
    return Sample(games | {f"win {side}": column > 0 for side, column in enumerate(batch.wins.T)}, {})


def _by_side(scenario: Scenario, games: pd.DataFrame) -> Any:
    """A team's score is the sum of its seats'."""
    sides = [games[[f"score {seat}" for seat in side]].to_numpy() for side in scenario.sides]
    return np.column_stack([side.sum(axis=1) for side in sides]).round(DIGITS)


def scores(scenario: Scenario, games: pd.DataFrame) -> dict[str, Any] | None:
    games = games[games["finished"]]
    if not len(games):
        return None
    points = _by_side(scenario, games)
    above, below = (margins(sign * points, games.filter(like="win ").to_numpy()) for sign in (1, -1))
    lowest_wins = bool((below >= 0).sum() > (above >= 0).sum())  # a game does not say, but its winners show it
    margin = (below if lowest_wins else above)[np.isfinite(above)]
    return {
        "games": len(games),
        "sides": [_spread(side) for side in points.T],
        "margin": {
            "games": len(margin),
            **_spread(margin),
            "lowest_wins": lowest_wins,
            "level": intervals.share((margin == 0).sum(), len(margin)),
            "histogram": _histogram(margin),
        }
        if len(margin)
        else None,
    }


def _spread(values: Any) -> dict[str, Any]:
    p5, median, p95 = np.quantile(values, [0.05, 0.5, 0.95], method="inverted_cdf").tolist()
    return {"mean": mean_amount(values), "p5": p5, "median": median, "p95": p95}


def _histogram(values: Any) -> dict[str, Any]:
    """Bars of a round width, which is at least 1 unless all the values are small fractions."""
    span = float(np.ptp(values))
    least = max(span / (MOST_BARS - 1), 1 if span >= 5 or not span or (values == values.round()).all() else 0)
    power = 10.0 ** math.floor(math.log10(least))
    width = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    bars = np.floor(values / width + 1e-9).astype(np.int64)  # 0.3 / 0.1 falls just short of 3
    return {
        "from": round(int(bars.min()) * width, 12),
        "width": width,
        "games": np.bincount(bars - bars.min()).tolist(),
    }
