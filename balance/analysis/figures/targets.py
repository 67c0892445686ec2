"""Targets: whether each figure lies within its bounds, allowing for its interval."""

from collections.abc import Sequence
from math import inf
from typing import Any, cast

from balance.analysis.figures import intervals
from balance.model import Target
from balance.results.figures import MET, MISSED, TOO_CLOSE, Estimate, Figures, JudgedTarget, Status

ROUNDING = 1e-12  # a figure on its bound meets it, whichever way floating point rounds the two
FEW_UNFINISHED = 0.001  # a smaller share leaves the other figures as they are
LONGER_THAN: dict[str | int, float] = {"median": 0.5, "p95": 0.05}  # the share of games that exceed a percentile
# The figures that unfinished games could move either way. The rest can only grow.
EITHER_WAY = {"seat_gap", "player_gap", "role_gap", "change", "action_values", "positions", "flow", "cards", "card_gap"}


def judge(
    targets: Sequence[Target], figures: Figures, exact: bool = False, known: Sequence[JudgedTarget] = ()
) -> tuple[list[JudgedTarget], list[str]]:
    """The targets that have a figure here, or are `known` already, and the paths of the rest."""
    earlier = {each["path"]: each for each in known}
    found = {target.name: _judged(target, figures, exact) or earlier.get(target.name) for target in targets}
    return [each for each in found.values() if each], [name for name, each in found.items() if not each]


def _judged(target: Target, figures: Figures, exact: bool) -> JudgedTarget | None:
    if not (figure := _figure(target, figures, exact)):
        return None
    unfinished = _unfinished(target, figures)
    judged: JudgedTarget = {
        "path": target.name,
        "min": target.min,
        "max": target.max,
        "share": target.share,
        "figure": figure,
        "status": status(_if_played_out(target, figure, unfinished), target.min, target.max),
    }
    if judged["status"] != status(figure, target.min, target.max):
        judged["cut_off"] = unfinished["value"]
    return judged


def _unfinished(target: Target, figures: Figures) -> Estimate:
    """The share of unfinished games in the match that the figure comes from; for a change, the worse of the two."""
    group, *rest = target.path
    if group not in ("variants", "mirrors"):
        return figures["unfinished"]
    own: Figures = cast(Any, figures)[group][rest[0]]
    matches = [own, figures] if "change" in rest else [own]
    return max((each["unfinished"] for each in matches), key=lambda share: share["value"])


def _if_played_out(target: Target, figure: Estimate, unfinished: Estimate) -> Estimate:
    """Where the figure could lie if no game were cut off: unfinished games might last any time, and end any way."""
    last, share = target.path[-1], unfinished["value"]
    if last == "unfinished" or share < FEW_UNFINISHED:
        return figure
    if last in LONGER_THAN and not target.share:
        reach = inf if unfinished["high"] >= LONGER_THAN[last] else 0
    else:
        reach = share if target.share else inf
    may_fall = any(part in EITHER_WAY for part in target.path)
    return intervals.estimate(figure["value"], figure["low"] - (reach if may_fall else 0), figure["high"] + reach)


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
        if isinstance(found, list) and isinstance(key, str):
            found = {each["name"]: each for each in found}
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
