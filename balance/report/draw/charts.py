"""The usual drawings: estimates in rows, columns, and lines with bands. Others start from `plot.Plot`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from balance.report import words
from balance.report.blocks import Drawing, Estimate
from balance.report.draw.plot import (
    COLOURS,
    DASHES,
    GREY,
    INK,
    Mark,
    Plot,
    Scale,
    number_tick,
    percent_tick,
    points_tick,
)

Row = tuple[str, Estimate]


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, Estimate | None]]  # None leaves a gap


def bounds(estimates: Iterable[Estimate | None]) -> list[float]:
    return [estimate[end] for estimate in estimates if estimate for end in ("low", "high")]


def rates(rows: Sequence[Row], fair_share: float | None = None, upto: float = 0) -> Drawing:
    """Shares as bars with their intervals. Give charts that stand together the same `upto`."""
    scale = Scale.over([0, upto, fair_share or 0, *bounds(row[1] for row in rows)], percent_tick, most=4)
    marks = [Mark(fair_share, f"fair share {words.share(fair_share)}")] if fair_share else []
    return intervals(rows, scale, words.share, marks)


def changes(rows: Sequence[Row], span: Iterable[float] = ()) -> Drawing:
    """Differences of shares, in points either side of zero. The scale also holds the values in `span`."""
    scale = Scale.over([0, *span, *bounds(row[1] for row in rows)], points_tick)
    return intervals(rows, scale, lambda value: words.fixed(100 * value, 1, signed=True))


def intervals(rows: Sequence[Row], scale: Scale, text: Callable[[float], str], marks: Iterable[Mark] = ()) -> Drawing:
    """A row for each estimate: its name, a bar from zero, a whisker over its interval, and its value."""
    plot = Plot(scale, Scale(len(rows) - 0.5, -0.5))
    plot.upright(tick.at for tick in scale.ticks)
    placed = [(y, estimate) for y, (_, estimate) in enumerate(rows)]
    plot.strokes([[(0, y), (e["value"], y)] for y, e in placed if e["value"] > 0], "#6fb0d8", 14)
    plot.strokes([[(0, y), (e["value"], y)] for y, e in placed if e["value"] < 0], "#eda26b", 14)
    plot.upright([0], GREY)
    unsure = [(y, e["low"], e["high"]) for y, e in placed if e["low"] < e["high"]]
    whiskers = [[(low, y), (high, y)] for y, low, high in unsure]
    ends = [[(x, y - 0.16), (x, y + 0.16)] for y, *interval in unsure for x in interval]
    plot.strokes(whiskers + ends, INK, 1.5)
    plot.mark(marks)
    return plot.drawing("rows.html", rows=[(name, text(estimate["value"])) for name, estimate in rows])


def columns(
    bars: Sequence[tuple[int, int, float]], x_title: str, y_title: str, landmarks: Iterable[Mark] = ()
) -> Drawing:
    """A histogram. Each bar is its first and last whole number, and a share."""
    from matplotlib.collections import PolyCollection

    x = Scale.over([bars[0][0] - 0.5, bars[-1][1] + 0.5], title=x_title, whole=True, most=7)
    plot = Plot(x, Scale.over([0, *(bar[2] for bar in bars)], percent_tick, y_title, most=4))
    plot.across(tick.at for tick in plot.y.ticks)
    shapes = []
    for first, last, height in bars:
        inset = 0.08 * (last - first + 1) - 0.5
        left, right = first + inset, last - inset
        shapes.append([(left, 0), (left, height), (right, height), (right, 0)])
    plot.axes.add_collection(PolyCollection(shapes, facecolors="#6fb0d8", linewidths=0, zorder=2))
    plot.across([0], GREY)
    plot.mark(landmarks)
    return plot.drawing()


def lines(
    series: Sequence[Series],
    x_title: str,
    y_title: str,
    y_tick: Callable[[float], str] = percent_tick,
    landmarks: Sequence[Mark] = (),
    span: Iterable[float] = (0,),
    x: Scale | None = None,
) -> Drawing:
    """Lines with their intervals as bands. The upright scale also holds the values in `span`."""
    xs = [at for each in series for at, _ in each.points] + [mark.at for mark in landmarks]
    x = x or Scale.over(xs, number_tick, x_title, whole=all(at == round(at) for at in xs), most=7)
    y = Scale.over([*span, *bounds(e for each in series for _, e in each.points)], y_tick, y_title)
    plot = Plot(x, y)
    plot.across(tick.at for tick in y.ticks)
    plot.across([0] if y.low <= 0 <= y.high else [], GREY)
    plot.mark(landmarks)
    for index, (name, points) in enumerate(series):
        colour, dashes = COLOURS[index % len(COLOURS)], DASHES[index % len(DASHES)]
        ats = [at for at, _ in points]
        value, low, high = ([e[key] if e else float("nan") for _, e in points] for key in ("value", "low", "high"))
        plot.axes.fill_between(ats, low, high, color=colour, alpha=0.18, linewidth=0)
        plot.strokes([list(zip(ats, value, strict=True))], colour, 2, dashes)
        if len(points) <= 60:
            # A point between two gaps has no band, so each also gets a whisker.
            plot.strokes([[(at, e["low"]), (at, e["high"])] for at, e in points if e], colour, 1)
            plot.dots([(at, e["value"]) for at, e in points if e], colour, 6)
        if len(series) > 1:
            plot.legend.append((name, colour, dashes))
    return plot.drawing()
