"""The figures that a sweep charts, and their charts: lines or rows over one setting, heat maps over two."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from balance.report import goals, lineup, words
from balance.report.blocks import Cell, Chart, Estimate, Results, Table
from balance.report.draw import charts
from balance.report.draw.drawings import Drawing, HeatMap, Tile
from balance.report.draw.scale import Scale, number_tick, percent_tick, points_tick
from balance.report.grid import Grid
from balance.report.sizes import LENGTH_CHANGE, WIN_CHANGE

MOST_TARGETS_CHARTED = 8
MOST_NUMBERED = 7  # columns of a heat map that leave room for numbers on a phone


class Unit(NamedTuple):
    name: str
    tick: Callable[[float], str]
    cell: Callable[[Estimate | None], Cell]
    text: Callable[[float], str]


SHARE = Unit("Share of games", percent_tick, words.share_cell, lambda value: words.fixed(100 * value, 1) + "%")
POINTS = Unit("Points", points_tick, words.points_cell, lambda value: words.fixed(100 * value, 1, signed=True))
AMOUNT = Unit("", number_tick, words.number_cell, lambda v: words.fixed(v, 1) if 1 <= v < 100 else words.number(v))


class Measure(NamedTuple):
    title: str
    unit: Unit
    read: Callable[[Results], Mapping[str, Estimate]]  # a point's figure in each series
    path: str = ""  # where one figure stands in the results, which is also how a target names it


def _at(figures: Results, path: str) -> Estimate:
    for key in path.split("."):
        figures = figures[key]
    return figures


def measures(grid: Grid) -> Iterator[Measure]:
    points = grid.points

    def single(path: str, unit: Unit) -> Measure:
        return Measure(goals.name(points[0], path), unit, lambda point: {"": _at(point, path)}, path)

    def targeted(target: Results) -> Measure:
        def read(point: Results) -> dict[str, Estimate]:
            return next(({"": each["figure"]} for each in point["targets"] if each["path"] == target["path"]), {})

        owner = next(point for point in points if read(point))
        unit = POINTS if "action_values" in target["path"] else SHARE if target["share"] else AMOUNT
        return Measure(goals.name(owner, target["path"]), unit, read, target["path"])

    def worth(kind: str) -> Measure:
        return Measure(f"Worth of the option to {kind}", POINTS, lambda p: lineup.worths(p).get(kind, {}))

    found = [single("seat_gap", SHARE)] if any(len(lineup.sides(point)) > 1 for point in points) else []
    found.append(Measure(f"Win rate by {lineup.side_noun(points[0])}", SHARE, lambda p: dict(lineup.sides(p))))
    if any(map(lineup.comparable, points)):
        found.append(Measure("Win rate by strategy", SHARE, lambda point: dict(lineup.strategies(point))))
    found.append(single("rounds.mean", AMOUNT))
    found += [single(key, SHARE) for key in ("no_winner", "unfinished") if _shows(points, key)]
    others = [target for path, target in targets(grid).items() if path not in {each.path for each in found}]
    yield from found
    yield from map(targeted, others[:MOST_TARGETS_CHARTED])
    yield from map(worth, lineup.worths(points[0]))


def _shows(points: list[Results], key: str) -> bool:
    return any(point[key]["value"] >= words.TINY for point in points)


def targets(grid: Grid) -> dict[str, Results]:
    """Each target that some point has a figure for, by its path."""
    return {target["path"]: target for point in grid.points for target in point.get("targets") or ()}


Series = dict[str, dict[tuple[int, ...], Estimate]]  # by name, and then by place in the grid


def chart(grid: Grid, measure: Measure) -> Chart:
    series: Series = {}
    for point in grid.points:
        for name, figure in measure.read(point).items():
            series.setdefault(name, {})[grid.place(point)] = figure
    target = targets(grid).get(measure.path)
    limits = [target[end] for end in ("min", "max") if target[end] is not None] if target else []
    drawing: Drawing | list[tuple[str, Drawing]]
    if grid.lined:
        drawing = _lines(grid, measure, series, limits)
    else:
        every = [figure for each in series.values() for figure in each.values()]
        draw, span = (_rows, charts.bounds(every)) if len(grid.axes) == 1 else (_heat_map, _span(every, measure.unit))
        drawings = [(name, draw(grid, measure.unit, figures, span)) for name, figures in series.items()]
        drawing = drawings[0][1] if list(series) == [""] else drawings
    title = measure.title + (f" (target: {goals.wanted(target)})" if target else "")
    return Chart(title, drawing, _table(grid, measure, series))


def _span(figures: list[Estimate], unit: Unit) -> list[float]:
    """The ends of a scale for these figures: wide enough that noise, or a trifle, does not look like a pattern."""
    low, high = (end(figure["value"] for figure in figures) for end in (min, max))
    trifle = LENGTH_CHANGE * abs(high) if unit is AMOUNT else WIN_CHANGE
    return [low, max(high, low + trifle, low + 2 * max(figure["high"] - figure["low"] for figure in figures))]


def _table(grid: Grid, measure: Measure, series: Series) -> Table:
    head = [", ".join(axis.name for axis in grid.axes), *(name or measure.title for name in series)]
    paired = measure.path in ("seat_gap", "no_winner", "unfinished", "rounds.mean")
    paired = paired and all(point.get("change") for point in grid.points)
    judged, rows = bool(targets(grid)), []
    for point in grid.points:
        row: list[str | Cell] = [grid.label(point)]
        row += [measure.unit.cell(figures.get(grid.place(point))) for figures in series.values()]
        if paired:
            change = _at(point["change"], measure.path)
            row.append(words.points_cell(change) if measure.unit is SHARE else words.number_cell(change, signed=True))
        rows.append(row + [goals.standing_cell(point)._replace(detail="")] * judged)
    return Table(head + ["Change from the scenario"] * paired + ["Targets"] * judged, rows)


def _sign(point: Results) -> str:
    status = goals.standing(point)
    return goals.SIGNS[status] if status in (goals.MET, goals.TOO_CLOSE) else ""


def _lines(grid: Grid, measure: Measure, series: Series, limits: list[float]) -> Drawing:
    axis = grid.axes[0]
    xs = axis.values
    # Each value owns the stretch that is nearer to it than to its neighbours.
    edges = [(a + b) / 2 for a, b in zip([2 * xs[0] - xs[1], *xs], [*xs, 2 * xs[-1] - xs[-2]], strict=True)]
    whole = all(type(value) is int for value in xs)
    x = Scale.over(xs, percent_tick if "%" in axis.texts[0] else number_tick, axis.name, whole, most=8)
    x = x._replace(low=edges[0], high=edges[-1], ticks=[tick for tick in x.ticks if xs[0] <= tick.at <= xs[-1]])
    lines = [charts.Series(name, [(at, each.get((n,))) for n, at in enumerate(xs)]) for name, each in series.items()]
    met = [(edges[n], edges[n + 1]) for n in (grid.place(point)[0] for point in grid.standing(goals.MET))]
    return charts.lines(lines, axis.name, measure.unit.name, measure.unit.tick, x=x, limits=limits, shaded=met)


def _rows(grid: Grid, unit: Unit, figures: Mapping[tuple[int, ...], Estimate], span: list[float]) -> Drawing:
    placed = ((point, figures.get(grid.place(point))) for point in grid.points)
    rows = [(f"{grid.label(point)} {_sign(point)}".strip(), figure) for point, figure in placed if figure]
    scale = Scale.over([0, *span], unit.tick, unit.name, most=4)
    return charts.intervals(rows, scale, unit.text)


def _heat_map(grid: Grid, unit: Unit, figures: Mapping[tuple[int, ...], Estimate], span: list[float]) -> Drawing:
    """The setting with more values runs down the page, where there is always room."""
    flip = len(grid.axes[1].values) > len(grid.axes[0].values)
    down, along = grid.axes[::-1] if flip else grid.axes
    low, high, numbered = min(span), max(span), len(along.values) <= MOST_NUMBERED

    def tile(row: int, column: int) -> Tile:
        place = (column, row) if flip else (row, column)
        point, figure = grid.cells[place], figures.get(place)
        if point is None or figure is None:
            return Tile("–") if point else Tile("×", tip="skipped")
        text, depth = unit.text(figure["value"]), (figure["value"] - low) / (high - low) if high > low else 0
        return Tile(text * numbered, depth, _sign(point), f"{grid.name(point)}: {text}")

    step = -(-len(along.values) // MOST_NUMBERED) if along.numeric else 1
    heads = [text if number % step == 0 else "" for number, text in enumerate(along.texts)]
    rows = [(text, [tile(row, column) for column in range(len(heads))]) for row, text in enumerate(down.texts)]
    key = [] if numbered else [Tile(unit.text(low), 0), Tile(unit.text(high), 1)]
    return HeatMap(along.name, down.name, heads, rows, key, along.numeric)
