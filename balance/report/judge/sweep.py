"""Which points of a sweep meet the targets, and whether any conclusion depends on the point."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge import targets
from balance.report.judge.conclusions import Conclusion, conclusions
from balance.report.judge.findings import Finding, Priority
from balance.report.judge.sides import confounded, has_rivals, side_noun, sides
from balance.report.judge.sweep_grid import SweepGrid
from balance.results import ResultsData
from balance.results.figures import MET, TOO_CLOSE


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
