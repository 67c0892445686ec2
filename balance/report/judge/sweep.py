"""Which points of a sweep meet the targets, and whether what a designer would conclude depends on the point."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from balance.report import words
from balance.report.judge import targets
from balance.report.judge.actions import action_values
from balance.report.judge.fairness import unfairness
from balance.report.judge.findings import Finding, Priority
from balance.report.judge.sides import Competitor, anyone_wins, confounded, has_rivals, side_noun, sides, strategies
from balance.report.judge.sizes import OFTEN, WIN_CHANGE, Size, difference, size
from balance.report.judge.sweep_grid import SweepGrid
from balance.results import Estimate, Figures, ResultsData
from balance.results.figures import MET, TOO_CLOSE, VariantFigures

MOST_PAIRED = 4  # with more strategies than this, only the best is named


class Claim(NamedTuple):
    """One match's answer to a question."""

    clause: str
    firm: bool = True  # it takes a side, so another firm claim contradicts it; "about as well" does not
    sure: bool = True  # false if more games are needed
    dull: bool = False  # not worth a word while it holds everywhere


class Conclusion(NamedTuple):
    """The claims that answer one question, each with the points at which it holds."""

    claims: dict[Claim, list[VariantFigures]]

    @property
    def reverses(self) -> bool:
        return sum(claim.firm for claim in self.claims) > 1

    @property
    def steady(self) -> bool:
        return len(self.claims) == 1 and next(iter(self.claims)).sure

    @property
    def fades(self) -> bool:
        """Whether it holds at some points, and surely makes no difference at others."""
        return not self.reverses and sum(claim.sure for claim in self.claims) > 1


def conclusions(points: Sequence[VariantFigures]) -> list[Conclusion]:
    found: dict[Hashable, Conclusion] = {}
    for point in points:
        for question, claim in _claims(point):
            found.setdefault(question, Conclusion({})).claims.setdefault(claim, []).append(point)
    return list(found.values())


def _unsure(whether: str) -> Claim:
    return Claim(f"too close to call {whether}", firm=False, sure=False)


def _claims(figures: Figures) -> Iterator[tuple[Hashable, Claim]]:
    """Each claim, after a key that stands for its question."""
    if has_rivals(figures) and anyone_wins(figures) and not confounded(figures):
        noun, by_name = side_noun(figures), sorted(strategies(figures))
        fair = Claim(f"the {noun}s are fair")
        claims = {Size.LARGE: Claim(f"the {noun}s are unfair"), Size.SMALL: fair, Size.NONE: fair}
        yield "fair", claims.get(unfairness(figures), _unsure(f"whether the {noun}s are fair"))
        yield "best side", _best(sides(figures), noun)
        if len(by_name) > MOST_PAIRED:
            yield "best strategy", _best(by_name, "strategy")
        else:
            for (one, mine), (other, theirs) in combinations(by_name, 2):
                ways = f"{one} beats {other}", f"{other} beats {one}", f"{one} and {other} do about as well"
                yield (one, other), _by_sign(difference(mine, theirs), *ways)
    for kind, values in action_values(figures).items():
        for who, value in values.items():
            option = f"the option to {kind}"
            ways = f"{option} helps {who}", f"{option} hurts {who}", f"{option} hardly matters to {who}"
            yield (kind, who, "value"), _by_sign(value, *ways)
    for key, often in OFTEN.items():
        how = "have no winner" if key == "no_winner" else "do not finish"
        if figures[key]["low"] >= often:
            yield key, Claim(f"{often:.0%} of games or more {how}")
        elif figures[key]["high"] < often:
            yield key, Claim(f"under {often:.0%} of games {how}", dull=True)
        else:
            yield key, _unsure(f"whether {often:.0%} of games {how}")


def _by_sign(change: Estimate, more: str, less: str, same: str) -> Claim:
    weighed = size(change, WIN_CHANGE)
    if weighed.notable:
        return Claim(more if change["value"] > 0 else less)
    return _unsure(f"whether {more}") if weighed is Size.UNKNOWN else Claim(same, firm=False)


def _best(competitors: Sequence[Competitor], noun: str) -> Claim:
    *_, second, best = sorted(competitors, key=lambda each: each.win_rate["value"])
    lead = size(difference(best.win_rate, second.win_rate), WIN_CHANGE)
    if lead.notable:
        return Claim(f"{best.name} wins most")
    return _unsure(f"which {noun} wins most") if lead is Size.UNKNOWN else Claim(f"no one {noun} leads", firm=False)


def findings(results: ResultsData) -> Iterator[Finding]:
    if (grid := SweepGrid(results)).points:
        yield Finding(Priority.SWEEP_ANSWER, of_targets(grid) or of_changes(grid, conclusions(grid.points))[0])


def of_targets(grid: SweepGrid) -> str:
    if not grid.targets:
        return ""
    met, close = grid.having(MET), grid.having(TOO_CLOSE)
    only_one = len(grid.targets) == 1 and not any(map(targets.unmeasured, met))
    every = "the target" if only_one else targets.every_target(met)
    doubt = f"; it is too close to call at {grid.where(close)}" if close else ""
    if len(met) == len(grid.points):
        return f"Each {grid.noun} of {grid.settings} in the sweep meets {every}."
    if met:
        where = grid.where(met)
        which = f": {where}" if "=" in where else f", such as {grid.name(met[0])}"
        swept = f"Of the {len(grid.points)} {grid.noun}s in the sweep"
        return f"{swept}, {len(met)} meet{'s' * (len(met) == 1)} {every}{which}{doubt}."
    none = f"No {grid.noun} of {grid.settings}"
    if close:
        return f"{none} surely meets {every}{doubt}."
    nearest = min((point for point in grid.points if point["targets"]), key=targets.shortfall)
    return f"{none} meets {every}; the nearest is {grid.name(nearest)}, where {targets.misses(nearest)}."


def of_changes(grid: SweepGrid, found: list[Conclusion]) -> list[str]:
    # Where the seats cannot be judged, win rates can move far while no conclusion does.
    judged = all(has_rivals(point) and not confounded(point) for point in grid.points)
    if judged or len(grid.points) == 1 or any(each.reverses for each in found):
        return [_of_conclusions(grid, found), words.capital(_extremes(grid))]
    return [f"{_range(grid)}, {_extremes(grid)}"]


def _range(grid: SweepGrid) -> str:
    if grid.on_one_scale:
        return f"As {grid.settings} goes from {grid.label(grid.points[0])} to {grid.label(grid.points[-1])}"
    return f"Over {words.plural(len(grid.points), grid.noun)} of {grid.settings}"


def _of_conclusions(grid: SweepGrid, found: list[Conclusion]) -> str:
    if len(grid.points) == 1:
        return f"Only {grid.name(grid.points[0])} was played, so the sweep has nothing to compare."
    if changed := [each for each in found if each.reverses]:
        count = "one conclusion changes:" if len(changed) == 1 else f"{len(changed)} conclusions change. For one,"
        first, *rest = (f"{claim.clause} at {grid.where(at)}" for claim, at in changed[0].claims.items() if claim.firm)
        return f"{_range(grid)}, {count} {first}, but {words.some(rest, 2)}."
    if all(each.steady for each in found):
        return f"{_range(grid)}, no conclusion changes."
    if fading := [each for each in found if each.fades]:
        claim, points = next(pair for pair in fading[0].claims.items() if pair[0].firm)
        count = "one fades:" if len(fading) == 1 else f"{len(fading)} fade. For one,"
        verb = "is reversed" if all(claim.sure for each in found for claim in each.claims) else "is seen to reverse"
        return f"{_range(grid)}, no conclusion {verb}, but {count} {claim.clause} only at {grid.where(points)}."
    return f"{_range(grid)}, no conclusion is seen to change, but some need more games."


def _extremes(grid: SweepGrid) -> str:
    def varies(name: str, values: list[float], unit: str) -> str:
        low, high = words.fixed(min(values), 1), words.fixed(max(values), 1)
        return f"{name} stays at {low}{unit}" if low == high else f"{name} varies between {low} and {high}{unit}"

    points = grid.points
    if gaps := [100 * point["seat_gap"]["value"] for point in points if has_rivals(point)]:
        first = varies(f"the {side_noun(points[0])} gap", gaps, " points")
    else:
        first = varies("the win rate", [100 * sides(point)[0].win_rate["value"] for point in points], "%")
    return f"{first}, and {varies('the average game', [p['rounds']['mean']['value'] for p in points], ' rounds')}."
