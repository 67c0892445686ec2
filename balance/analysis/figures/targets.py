"""Targets: whether each figure lies within its bounds, allowing for its interval."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import accumulate
from math import ceil, floor, sqrt
from typing import Any

from balance.analysis.figures import intervals
from balance.analysis.figures.intervals import Estimate
from balance.model import Target

MET, MISSED, TOO_CLOSE = "met", "missed", "too close to call"
PERCENTILES = {"median": 0.5, "p95": 0.95}
ROUNDING = 1e-12  # a figure on its bound meets it, whichever way floating point rounds the two


def judge(targets: Iterable[Target], figures: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each target with its figure and status. One whose figure is not there is left out; see `unmeasured`."""
    return [
        {
            "path": target.name,
            "min": target.min,
            "max": target.max,
            "share": target.share,
            "figure": found,
            "status": status(target, found),
        }
        for target in targets
        if (found := figure(target, figures))
    ]


def unmeasured(targets: Iterable[Target], figures: Mapping[str, Any]) -> list[str]:
    """The targets that have no figure here, such as one on the fourth seat of a game for three."""
    return [target.name for target in targets if figure(target, figures) is None]


def status(target: Target, found: Estimate) -> str:
    least = -float("inf") if target.min is None else target.min - ROUNDING
    most = float("inf") if target.max is None else target.max + ROUNDING
    if found["high"] < least or found["low"] > most:
        return MISSED
    return MET if least <= found["low"] and found["high"] <= most else TOO_CLOSE


def figure(target: Target, figures: Mapping[str, Any]) -> Estimate | None:
    """The target's figure, with an interval even where the results hold a plain number."""
    trail: list[Any] = [figures]
    for key in target.path:
        try:
            trail.append(trail[-1][key])
        except (LookupError, TypeError):
            return None
    found, key = trail[-1], target.path[-1]
    if found is None:
        return None
    if isinstance(found, Mapping):
        return intervals.estimate(found["value"], found["low"], found["high"])
    if key == "fair_share":
        return _fair_share(trail[-2])
    return _percentile(trail[-2], str(key))


def _fair_share(figures: Mapping[str, Any]) -> Estimate:
    if figures["no_winner"]["low"] == figures["no_winner"]["high"]:  # solved, since a sample is never certain
        return intervals.exactly(figures["fair_share"])
    # It is the share of games that anyone wins, divided among the sides.
    sides = len(figures["seats"]) - sum(len(team["seats"]) - 1 for team in figures["teams"])
    games = figures["games"]
    rate = intervals.scaled(intervals.share(min(1, figures["fair_share"] * sides) * games, games), 1 / sides)
    return intervals.estimate(figures["fair_share"], rate["low"], rate["high"])


def _percentile(length: Mapping[str, Any], key: str) -> Estimate:
    if "intervals" in length:
        return intervals.estimate(length[key], *length["intervals"][key])
    return intervals.exactly(length[key])  # solved


def percentile_intervals(counts: Mapping[int, int], scale: float = 1) -> dict[str, list[float]]:
    """For the median and p95, the two lengths between which the true one lies: order statistics.

    Under about 100 games, the true p95 may lie beyond the longest game seen, which is all that can be given.
    """
    lengths = sorted(length for length, games in counts.items() if games)
    so_far = list(accumulate(counts[length] for length in lengths))
    games = so_far[-1]

    def ends(share: float) -> list[float]:
        half = intervals.Z * sqrt(games * share * (1 - share))
        ranks = max(1, floor(games * share - half)), min(games, ceil(games * share + half) + 1)
        return [lengths[bisect_left(so_far, rank)] * scale for rank in ranks]

    return {key: ends(share) for key, share in PERCENTILES.items()}
