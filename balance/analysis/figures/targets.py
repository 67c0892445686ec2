"""Targets: whether each figure lies within its bounds, allowing for its interval."""

from collections.abc import Sequence
from math import inf
from typing import Any

from balance.analysis.figures import intervals
from balance.model import Target
from balance.results.figures import MET, MISSED, TOO_CLOSE, Estimate, Figures, JudgedTarget, Status

ROUNDING = 1e-12  # a figure on its bound meets it, whichever way floating point rounds the two


def judge(targets: Sequence[Target], figures: Figures, exact: bool = False) -> tuple[list[JudgedTarget], list[str]]:
    """The targets that have a figure here, and the paths of the rest, such as one on the fourth seat of three."""
    found = {target: _figure(target, figures, exact) for target in targets}
    judged: list[JudgedTarget] = [
        {
            "path": target.name,
            "min": target.min,
            "max": target.max,
            "share": target.share,
            "figure": figure,
            "status": status(figure, target.min, target.max),
        }
        for target, figure in found.items()
        if figure
    ]
    return judged, [target.name for target, figure in found.items() if not figure]


def status(figure: Estimate, least: float | None, most: float | None) -> Status:
    least = -inf if least is None else least - ROUNDING
    most = inf if most is None else most + ROUNDING
    if figure["high"] < least or figure["low"] > most:
        return MISSED
    return MET if least <= figure["low"] and figure["high"] <= most else TOO_CLOSE


def _figure(target: Target, figures: Figures, exact: bool) -> Estimate | None:
    """The target's figure, with an interval even where the results hold a plain number."""
    found: Any = figures
    for key in target.path:
        try:
            parent, found = found, found[key]
        except (LookupError, TypeError):
            return None
    if not isinstance(found, int | float):
        return found and intervals.estimate(**found)
    if exact:
        return intervals.exactly(found)
    return _fair_share(parent) if key == "fair_share" else intervals.estimate(found, *parent["intervals"][key])


def _fair_share(figures: Figures) -> Estimate:
    """It is the share of games that anyone wins, divided among the sides."""
    sides = len(figures["seats"]) - sum(len(team["seats"]) - 1 for team in figures["teams"])
    games = figures["games"]
    rate = intervals.scaled(intervals.share(min(1, figures["fair_share"] * sides) * games, games), 1 / sides)
    return intervals.estimate(figures["fair_share"], rate["low"], rate["high"])
