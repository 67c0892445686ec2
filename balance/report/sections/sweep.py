"""A sweep's conclusions, the points that it lacks, and its charts: lines or rows, or heat maps for two settings."""

import math
from collections.abc import Callable, Iterator
from itertools import compress
from typing import NamedTuple

from balance.report import cells, words
from balance.report.blocks import Block, Bullets, Chapter, Chart, Note, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Drawing, HeatMap, Scale, Tile, number_tick, percent_tick, points_tick
from balance.report.judge import cut_off, names, samples, targets
from balance.report.judge.actions import action_values, option
from balance.report.judge.sides import (
    MOST_ROLES_SHOWN,
    caveats,
    comparable,
    has_rivals,
    has_roles,
    ranked_roles,
    side_noun,
    sides,
    strategies,
)
from balance.report.judge.sizes import LENGTH_CHANGE, OFTEN, difference, size
from balance.report.judge.sweep import Conclusion, conclusions, findings, of_conclusions, of_targets
from balance.report.judge.sweep_grid import Index, SweepGrid
from balance.report.judge.trends import of_bests, of_trends, trends
from balance.results import Estimate, Figures, ResultsData
from balance.results.figures import MET, MISSED, Change
from balance.results.sizes import WIN_CHANGE

MOST_TARGETS_CHARTED = 8
MOST_NUMBERED = 7  # columns of a heat map that leave room for numbers on a phone
Series = dict[str, dict[Index, Estimate]]  # by name, which is empty if there is only one


class Style(NamedTuple):
    """How one kind of figure is written: along an axis, in a table and in a chart."""

    title: str
    tick: Callable[[float], str]
    cell: Callable[[Estimate | None], Cell]
    text: Callable[[float], str]


SHARE = Style("Share of games", percent_tick, cells.share, lambda value: words.fixed(100 * value, 1) + "%")
POINTS = Style("Points", points_tick, cells.points, lambda value: words.fixed(100 * value, 1, signed=True))
GAP = Style("Points", lambda value: number_tick(round(100 * value, 9)), cells.gap, lambda v: words.fixed(100 * v, 1))
AMOUNT = Style("", number_tick, cells.number, lambda v: words.fixed(v, 1) if 1 <= v < 100 else words.number(v))


def sections(results: ResultsData) -> Iterator[Section]:
    if not (grid := SweepGrid(results)).points:
        return
    found, moves, blocks = conclusions(grid.points), trends(grid), list[Block]()
    if results["partial"] and not results["exact"]:
        games = words.plural(results["games"], "game")
        text = f"The run was interrupted. All points advance together, so each has the same first {games}."
        blocks.append(Note(text, "warning"))
    blocks += [Note(text, "warning") for text in caveats(*grid.points)]
    if stopped := [point for point in grid.points if cut_off.shortened(point)]:
        text = f"At {grid.where(stopped)}, max_rounds cut games off, so the true lengths and win rates may be higher."
        blocks.append(Note(text, "warning"))
    if len(grid.points) > 1:
        blocks.append(_conclusions(grid, found))
    blocks.append(Note(" ".join(_key(results, grid))))
    blocks += [*_charts(results, grid), *_left_out(results, grid)]
    question = f"What happens as {grid.settings} {'changes' if len(grid.axes) == 1 else 'change'}?"
    answer = [of_targets(grid), of_trends(grid, moves), *of_bests(grid, moves), of_conclusions(grid, found)]
    yield Section(question, answer, blocks)


def _conclusions(grid: SweepGrid, found: list[Conclusion]) -> Table:
    rows = Rows()
    for conclusion in sorted(found, key=lambda each: (not each.reverses, each.steady)):
        claims = sorted(conclusion.claims.items(), key=lambda pair: (not pair[0].firm, not pair[0].sure))
        for number, (claim, points) in enumerate(claims):
            if not (conclusion.steady and claim.dull):
                text, strong = f"or {claim.clause}" if number else claim.clause, conclusion.reverses and claim.firm
                rows.append([Cell(text, strong=strong, indent=number > 0), grid.where(points)])
    title = "Conclusions, with those that change in bold" if any(each.reverses for each in found) else "Conclusions"
    return Table(["Conclusion", "Holds at"], rows, title, prose=[1])


def _key(results: ResultsData, grid: SweepGrid) -> Iterator[str]:
    """How to read the charts."""
    if not results["exact"]:
        yield f"Each {grid.noun} has {words.plural(results['games'], 'game')}, on the same dice."
        if len(grid.axes) == 1:
            yield "Bands and whiskers are 95% intervals."
    if len(grid.axes) == 2:
        yield (
            "Darker is higher; a map is all one shade if its differences may be chance."
            + " × marks one that was skipped." * bool(results["sweep"]["skipped"])
        )
    if grid.targets and grid.on_one_scale:
        yield "A dashed line is a target’s bound, and values that meet every target are shaded green."
    elif grid.targets:
        yield "✓ marks those that meet every target, and ? those too close to call."
    if grid.targets and not results["exact"]:
        yield "Some of so many could meet a target by luck, so each must do so with a margin."


def _left_out(results: ResultsData, grid: SweepGrid) -> Iterator[Block]:
    for path in [target["path"] for target in results["targets"]] + targets.unmeasured(results):
        if lacking := [point for point in grid.points if not targets.find(point["targets"], path)]:
            name = names.figure_in_sentence(results, path)
            yield Note(f"The target on {name} has no figure at {grid.where(lacking)}, so it does not count there.")
    if action_values(results) and not action_values(grid.points[0]):
        yield Note("The worth of actions was measured for the scenario, but not at the sweep’s points.")
    if skipped := results["sweep"]["skipped"]:
        yield Note(f"Skipped, because the rules forbid {'it' if len(skipped) == 1 else 'them'}:", "plain")
        by_reason: dict[str, list[str]] = {}
        for each in skipped:
            by_reason.setdefault(each["reason"], []).append(names.point(results, each["point"]))
        yield Bullets([Cell(words.capital(f"{'; '.join(points)}."), reason) for reason, points in by_reason.items()])


def _charts(results: ResultsData, grid: SweepGrid) -> Iterator[Chart]:
    points, first = grid.points, grid.points[0]
    gap = ["seat_gap"] if any(map(has_rivals, points)) else []
    rest = ["rounds.mean", *(key for key in OFTEN if any(point[key]["value"] >= words.TINY for point in points))]

    def usual(path: str) -> Chart:
        style = {"rounds.mean": AMOUNT, "seat_gap": GAP}.get(path, SHARE)
        return _chart(grid, names.figure(first, path), style, [{"": _usual(point)[path]} for point in points], path)

    by_role = ["role_gap"] if any(map(has_roles, points)) else []
    if by_role:
        gaps = [{"": point["role_gap"]} if has_roles(point) else {} for point in points]
        yield _chart(grid, "Role gap", GAP, gaps, "role_gap")
        yield _roles_chart(grid)
    yield from map(usual, gap)
    yield _chart(grid, f"Win rate by {side_noun(first)}", SHARE, [dict(sides(point)) for point in points])
    if any(map(comparable, points)):
        yield _chart(grid, "Win rate by strategy", SHARE, [dict(strategies(point)) for point in points])
    yield from map(usual, rest)
    for path in [path for path in grid.targets if path not in by_role + gap + rest][:MOST_TARGETS_CHARTED]:
        found = [{"": each["figure"]} if (each := targets.find(point["targets"], path)) else {} for point in points]
        title = names.figure(next(compress(points, found)), path)
        in_points = GAP if path.endswith("_gap") else POINTS
        style = {"": AMOUNT, "%": SHARE, " points": in_points}[cells.unit(grid.targets[path])]
        yield _chart(grid, title, style, found, path)
    for kind in action_values(first):
        chart = _chart(grid, f"Worth of {option(kind)}", POINTS, [action_values(p).get(kind, {}) for p in points])
        caption = f"{chart.caption} {samples.rests_on(results, samples.action_games(first, kind))}".strip()
        yield chart._replace(caption=caption, name=f"sweep worth of the option to {kind}")  # its released name


def _roles_chart(grid: SweepGrid) -> Chart:
    """Of many roles, it shows those that move most."""
    rates = [dict(ranked_roles(point)) for point in grid.points]
    values = {role: [each[role]["value"] for each in rates if role in each] for point in rates for role in point}
    shown = sorted(values, key=lambda role: min(values[role]) - max(values[role]))[:MOST_ROLES_SHOWN]
    chart = _chart(grid, "Win rate by role", SHARE, [{r: each[r] for r in shown if r in each} for each in rates])
    return chart._replace(
        caption=f"The {len(shown)} of {len(values)} roles that move most." * (len(values) > len(shown))
    )


def _usual(of: Figures | Change) -> dict[str, Estimate]:
    """The figures that are charted even without a target, or their changes, by path."""
    return {"seat_gap": of["seat_gap"], "rounds.mean": of["rounds"]["mean"]} | {key: of[key] for key in OFTEN}


def _chart(grid: SweepGrid, title: str, style: Style, by_point: list[dict[str, Estimate]], path: str = "") -> Chart:
    """`by_point` has each point's figure in each series, and `path` names it if there is just one."""
    series: Series = {}
    for index, figures in zip(grid.at, by_point, strict=True):
        for heading, figure in figures.items():
            series.setdefault(heading, {})[index] = figure
    target, table, name = grid.targets.get(path), _table(grid, title, style, series, path), f"sweep {title}"
    title += f" (target: {targets.wanted(target)})" if target else ""
    if grid.on_one_scale:
        return Chart(title, _lines(grid, style, series, targets.bounds(target) if target else []), table, name=name)
    every = [figure for each in series.values() for figure in each.values()]
    draw, span = (_rows, charts.bounds(every)) if len(grid.axes) == 1 else (_heat_map, _span(every, style))
    drawings = [(heading, draw(grid, style, figures, span)) for heading, figures in series.items()]
    return Chart(title, drawings[0][1] if list(series) == [""] else drawings, table, name=name)


def _span(figures: list[Estimate], style: Style) -> list[float]:
    """The ends of a scale for these figures: wide enough that noise, or a trifle, does not look like a pattern."""
    low, high = (end(figure["value"] for figure in figures) for end in (min, max))
    trifle = LENGTH_CHANGE * abs(high) if style is AMOUNT else WIN_CHANGE
    return [low, max(high, low + trifle, low + 2 * max(figure["high"] - figure["low"] for figure in figures))]


def _table(grid: SweepGrid, title: str, style: Style, series: Series, path: str) -> Table:
    heading = title + ", points" * (style is POINTS)
    columns = [(name or heading, [style.cell(each.get(index)) for index in grid.at]) for name, each in series.items()]
    if path.endswith(".mean"):
        unfinished = [point["unfinished"] for point in grid.points]
        [(head, means)] = columns
        columns = [(head, [cut_off.as_bound(*pair) for pair in zip(means, unfinished, strict=True)])]
    if path in _usual(grid.points[0]):
        changes = [_usual(point["change"])[path] for point in grid.points]
        texts = [cells.number(each, signed=True) if style is AMOUNT else cells.points(each) for each in changes]
        columns.append(("Change from the scenario" + ", points" * (style is not AMOUNT), texts))
    if grid.targets:
        columns.append(("Targets", [cells.status(grid.statuses[index]) for index in grid.at]))
    rows: Rows = [[grid.label(point), *(each[n] for _, each in columns)] for n, point in enumerate(grid.points)]
    return Table([", ".join(axis.name for axis in grid.axes), *(head for head, _ in columns)], rows)


def _sign(grid: SweepGrid, index: Index) -> str:
    status = grid.statuses[index]
    return cells.SIGNS[status] if status and status != MISSED else ""


def _lines(grid: SweepGrid, style: Style, series: Series, limits: list[float]) -> Drawing:
    axis, xs = grid.axes[0], grid.axes[0].values
    # Each value owns the stretch that is nearer to it than to its neighbours.
    edges = [(a + b) / 2 for a, b in zip([2 * xs[0] - xs[1], *xs], [*xs, 2 * xs[-1] - xs[-2]], strict=True)]
    whole = all(type(value) is int for value in xs)
    x = Scale.over(xs, percent_tick if "%" in axis.text(xs[0]) else number_tick, axis.name, whole, most=8)
    x = x._replace(low=edges[0], high=edges[-1], ticks=[tick for tick in x.ticks if xs[0] <= tick.at <= xs[-1]])
    curves = {name: [(at, each.get((n,))) for n, at in enumerate(xs)] for name, each in series.items()}
    met = [(edges[n], edges[n + 1]) for (n,) in map(grid.index, grid.having(MET))]
    return charts.lines(curves, x, style.title, style.tick, limits=limits, shaded=met)


def _rows(grid: SweepGrid, style: Style, figures: dict[Index, Estimate], span: list[float]) -> Drawing:
    rows = [(f"{grid.label(grid.at[at])} {_sign(grid, at)}".strip(), figure) for at, figure in figures.items()]
    unsure = [name for name, each in rows if style is POINTS and not size(each, WIN_CHANGE, len(rows)).real]
    return charts.intervals(rows, Scale.over([0, *span], style.tick, style.title, most=4), style.text, unsure=unsure)


def _heat_map(grid: SweepGrid, style: Style, figures: dict[Index, Estimate], span: list[float]) -> Drawing:
    """The setting with more values runs down the page, where there is always room."""
    flip = len(grid.axes[1].values) > len(grid.axes[0].values)
    down, along = grid.axes[::-1] if flip else grid.axes
    (low, high), numbered = span, len(along.values) <= MOST_NUMBERED
    least, most = (end(figures.values(), key=lambda each: each["value"]) for end in (min, max))
    varies = size(difference(most, least), WIN_CHANGE, math.comb(len(figures), 2)).real

    def tile(row: int, column: int) -> Tile:
        index = (column, row) if flip else (row, column)
        if index not in figures:
            return Tile("–") if index in grid.at else Tile("×", tip="skipped")
        point, value = grid.at[index], figures[index]["value"]
        text, depth = style.text(value), (value - low) / (high - low) if varies else 0
        return Tile(text * numbered, depth, _sign(grid, index), f"{grid.name(point)}: {text}")

    step = math.ceil(len(along.values) / MOST_NUMBERED) if along.numeric else 1
    heads = [along.text(value) if number % step == 0 else "" for number, value in enumerate(along.values)]
    rows = [(down.text(value), [tile(row, n) for n in range(len(heads))]) for row, value in enumerate(down.values)]
    key = [] if numbered else [Tile(style.text(low), 0), Tile(style.text(high), 1)]
    return HeatMap(along.name, down.name, heads, rows, key, along.numeric)


CHAPTER = Chapter(sections, findings=findings, needs="sweep")
