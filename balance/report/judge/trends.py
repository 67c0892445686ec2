"""How a sweep's main figures move from point to point, and at which point each is best."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import comb
from typing import Literal, NamedTuple

from balance.report import words
from balance.report.judge import cut_off, names, roles
from balance.report.judge.sides import (
    anyone_wins,
    comparable,
    has_rivals,
    ranked_roles,
    side_noun,
    sides,
    strategies,
)
from balance.report.judge.sizes import LENGTH_CHANGE, Size, difference
from balance.report.judge.sweep_grid import MOST_NAMED, SweepGrid
from balance.results import Estimate
from balance.results.figures import VariantFigures
from balance.results.sizes import WIN_CHANGE, widened

# The figure that moves. A "swept player" is one whose own settings the sweep changes.
About = Literal["swept player", "side", "gap", "strategy", "role", "length", "no_winner", "unfinished"]
WHO_WINS: tuple[About, ...] = "swept player", "side", "gap", "strategy"  # the most telling first


class Reading(NamedTuple):
    """A figure at one point."""

    point: VariantFigures
    figure: Estimate
    change: Estimate | None = None  # from the scenario, on the same dice

    @property
    def value(self) -> float:
        return self.figure["value"]

    def minus(self, other: "Reading") -> Estimate:
        """By way of the scenario if that is more exact, as it is where the points play much the same games."""
        ways = [difference(self.figure, other.figure)]
        ways += [difference(self.change, other.change)] if self.change and other.change else []
        return min(ways, key=lambda each: each["high"] - each["low"])


class Trend:
    """One figure over the points that have it, in their order."""

    def __init__(self, about: About, who: str, readings: list[Reading], among: int) -> None:
        self.about, self.who, self.readings, self.among = about, who, readings, among
        self.lowest, self.highest = (end(readings, key=lambda each: each.value) for end in (min, max))
        self.limit = LENGTH_CHANGE * max(self.lowest.value, 1) if about == "length" else WIN_CHANGE
        self.size = self.between(self.lowest, self.highest)
        self.weight = round((self.highest.value - self.lowest.value) / self.limit, 6)  # two seats tie, in order

    def doubt(self, lower: Reading, higher: Reading) -> float | None:
        if self.about == "unfinished":
            return None
        return (cut_off.length_doubt if self.about == "length" else cut_off.share_doubt)(lower.point, higher.point)

    def between(self, one: Reading, other: Reading) -> Size:
        lower, higher = sorted([one, other], key=lambda each: each.value)
        return cut_off.size_despite(self.doubt(lower, higher), higher.minus(lower), self.limit, self.among)

    def apart(self, one: Reading, other: Reading) -> bool:
        """Whether they are shown to differ, by however little."""
        lower, higher = sorted([one, other], key=lambda each: each.value)
        return widened(higher.minus(lower), self.among)["low"] > (self.doubt(lower, higher) or words.ROUNDING)

    @property
    def one_way(self) -> bool:
        """Whether the ends differ by enough to matter, and no point between is shown to turn back that much."""
        first, last = self.readings[0], self.readings[-1]
        further = max if last.value > first.value else min
        furthest = accumulate(self.readings, lambda *pair: further(pair, key=lambda each: each.value))
        turns = (self.between(*pair) for pair in zip(furthest, self.readings, strict=True))
        return self.between(first, last) is Size.LARGE and Size.LARGE not in turns

    @property
    def name(self) -> str:
        if self.about == "no_winner" or self.about == "unfinished":
            return f"the share of {names.ENDINGS[self.about]}"
        return {"gap": f"the {self.who} gap", "length": "the average game"}.get(self.about, f"{self.who}’s win rate")

    def text(self, reading: Reading) -> str:
        if self.about == "length":
            return f"{cut_off.mean_rounds(reading.point)} rounds"
        return (words.points if self.about == "gap" else words.share)(reading.value)

    def clause(self, grid: SweepGrid) -> str:
        first, last = self.readings[0], self.readings[-1]
        if grid.on_one_scale and len(self.readings) == len(grid.points) and self.one_way:
            verbs = {"length": ("shortens", "lengthens"), "gap": ("narrows", "widens")}
            verb = verbs.get(self.about, ("falls", "rises"))[last.value > first.value]
            return f"{self.name} {verb} from {self.text(first)} to {self.text(last)}"
        placed = len(grid.axes) == 1  # two settings at each end would bury the figures
        low, high = (self.text(end) + f" (at {grid.label(end.point)})" * placed for end in (self.lowest, self.highest))
        return f"{self.name} ranges from {low} to {high}"

    def best(self, grid: SweepGrid) -> str:
        """Empty for a figure of which neither more nor less is wanted."""
        claims: Mapping[About, tuple[str, Reading]] = {
            "swept player": (f"{self.who} wins most", self.highest),
            "gap": (f"the {self.who}s are fairest", self.lowest),
            "length": ("games are shortest", self.lowest),
        }
        if self.about not in claims or self.size is not Size.LARGE:
            return ""
        claim, best = claims[self.about]
        said = f"{words.capital(claim)} at {grid.name(best.point)}"
        figure = f"{'a gap of ' * (self.about == 'gap')}{self.text(best)}"
        if not (rivals := [each.point for each in self.readings if each is not best and not self.apart(best, each)]):
            return f"{said} ({figure})."
        others = grid.where(rivals) if len(rivals) <= MOST_NAMED else f"{len(rivals)} other {grid.noun}s"
        return f"{said} ({figure}) in these games, but {others} may do as well."


def _readings(grid: SweepGrid, point: VariantFigures) -> Iterator[tuple[About, str, Reading]]:
    change = point["change"]
    one_size = len({len(each["seats"]) for each in grid.points}) == 1  # more players always means fewer wins each
    if anyone_wins(point):
        for number in grid.swept_players if comparable(point) or not has_rivals(point) else ():
            for player in point["players"][number - 1 : number]:
                yield "swept player", player["name"], Reading(point, player["win_rate"])
        if one_size:
            for name, rate in sides(point):
                yield "side", name, Reading(point, rate)
            for name, rate in strategies(point) if comparable(point) else ():
                yield "strategy", name, Reading(point, rate)
        elif not has_rivals(point):
            yield "side", sides(point)[0].name, Reading(point, sides(point)[0].win_rate)
        if has_rivals(point):
            yield "gap", side_noun(point), Reading(point, point["seat_gap"], change["seat_gap"])
        if roles.judged(point):
            yield "gap", "role", Reading(point, point["role_gap"], change.get("role_gap"))
            moved = {each["name"]: each["win_rate"] for each in change.get("roles", ())}
            for name, rate in ranked_roles(point) if one_size else ():
                yield "role", name, Reading(point, rate, moved.get(name))
    yield "length", "", Reading(point, point["rounds"]["mean"], change["rounds"]["mean"])
    if has_rivals(point):  # otherwise it is only the other side of the win rate
        yield "no_winner", "", Reading(point, point["no_winner"], change["no_winner"])
    yield "unfinished", "", Reading(point, point["unfinished"], change["unfinished"])


def trends(grid: SweepGrid) -> list[Trend]:
    """Those that move most come first."""
    found: dict[tuple[About, str], list[Reading]] = {}
    for point in grid.points:
        for about, who, reading in _readings(grid, point):
            found.setdefault((about, who), []).append(reading)
    among = len(found) * comb(len(grid.points), 2)
    each = [Trend(about, who, readings, among) for (about, who), readings in found.items() if len(readings) > 1]
    return sorted(each, key=lambda trend: -trend.weight)


def of_trends(grid: SweepGrid, found: list[Trend]) -> str:
    if len(grid.points) == 1:
        return f"Only {grid.name(grid.points[0])} was played, so the sweep has nothing to compare."
    large = [each for each in found if each.size is Size.LARGE]
    of_roles = [each for each in large if each.about == "role" or (each.about, each.who) == ("gap", "role")]
    large = [each for each in large if each not in of_roles]
    told = [each for about in WHO_WINS for each in large if each.about == about][:1]
    told += [each for about in ("gap", "role") for each in of_roles if each.about == about][:1]
    told += [each for each in large if each.about not in WHO_WINS][:2]
    if told:
        *others, last = (each.clause(grid) for each in told)
        said = ", ".join([*others, f"and {last}"]) if others else last
    elif likely := [each for each in found if each.size is Size.BORDERLINE]:
        said = f"{likely[0].clause(grid)}: that difference is real, and may matter"
    elif any(each.doubt(each.lowest, each.highest) is not None for each in found):
        said = "max_rounds cuts off too many games to tell what changes"
    elif any(each.size is Size.UNKNOWN for each in found):
        said = "too few games were played to tell whether anything changes"
    else:
        said = "nothing changes enough to matter in who wins or how long it takes"
    if grid.on_one_scale:
        return f"As {grid.settings} goes from {grid.label(grid.points[0])} to {grid.label(grid.points[-1])}, {said}."
    return f"Over {words.plural(len(grid.points), grid.noun)} of {grid.settings}, {said}."


def of_bests(grid: SweepGrid, found: list[Trend]) -> list[str]:
    """The best point for a swept player, for fairness and for a short game, where the points differ in that."""
    ordered = [each for about in (*WHO_WINS, "length") for each in found if each.about == about]
    return [said for each in ordered if (said := each.best(grid))]
