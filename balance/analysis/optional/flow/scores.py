"""What each side scores, and by how much games are won."""

import math

import numpy as np

from balance.analysis.figures import intervals
from balance.analysis.jobs import Floats
from balance.analysis.jobs.sample import DIGITS, Observations, Sample, TracedGames
from balance.analysis.optional.flow.leads import margins
from balance.engine.trace import SCORE
from balance.model import Scenario
from balance.results.analyses import Histogram, Scores, Spread

MOST_BARS = 30


def observe(traced: TracedGames) -> Observations:
    """A team's score is the sum of its seats'."""
    scores, games = traced.trace.seats[:, :, SCORE], {}
    for side, seats in enumerate(traced.scenario.sides):
        games[f"score {side}"] = scores[:, seats].sum(axis=1).round(DIGITS)
        games[f"win {side}"] = traced.wins[:, side] > 0
    return Observations(games, {})


def figures(scenario: Scenario, sample: Sample) -> Scores | None:
    games, sides = sample.games[sample.games["finished"]], range(len(scenario.sides))
    if not len(games):
        return None
    points, wins = (np.column_stack([games[f"{what} {side}"] for side in sides]) for what in ("score", "win"))
    above, below = margins(points, wins), margins(-points, wins)
    lowest_wins = bool((below >= 0).sum() > (above >= 0).sum())  # a game does not say, but its winners show it
    margin = (below if lowest_wins else above)[np.isfinite(above)]
    return {
        "games": len(games),
        "sides": [spread(side) for side in points.T],
        "margin": {
            "games": len(margin),
            **spread(margin),
            "lowest_wins": lowest_wins,
            "level": intervals.share((margin == 0).sum(), len(margin)),
            "histogram": histogram(margin),
            "whole": bool((margin == margin.round()).all()),
        }
        if len(margin)
        else None,
    }


def spread(values: Floats) -> Spread:
    p5, median, p95 = np.quantile(values, [0.05, 0.5, 0.95], method="inverted_cdf").tolist()
    return {"mean": intervals.mean_amount(values), "p5": p5, "median": median, "p95": p95}


def histogram(values: Floats) -> Histogram:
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
