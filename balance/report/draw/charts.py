"""The kinds of chart that a section can show."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import cycle, groupby

from balance.report import words
from balance.report.draw.drawings import (
    GREY,
    INK,
    NEUTRAL,
    Areas,
    Bar,
    Dots,
    Lines,
    Mark,
    Plot,
    Point,
    Scale,
    Shape,
    percent_tick,
    points_tick,
)
from balance.report.draw.styles import GREEN, GREYS, STYLES
from balance.results import Estimate

PALE_BARS = "A pale bar may be chance."
MOST_DOTTED = 60  # points of a line

Row = tuple[str, Estimate]
Curve = Sequence[tuple[float, Estimate | None]]  # None leaves a gap


def bounds(estimates: Iterable[Estimate | None]) -> list[float]:
    return [end for estimate in estimates if estimate for end in (estimate["low"], estimate["high"])]


def rates(rows: Sequence[Row], fair_share: float | None = None, upto: float = 0, title: str = "Win rate") -> Plot:
    """Shares as bars with their intervals. Give charts that stand together the same `upto`."""
    scale = Scale.over([0, upto, fair_share or 0, *bounds(row[1] for row in rows)], percent_tick, title, most=4)
    marks = [Mark(fair_share, f"fair share {words.share(fair_share)}")] if fair_share else []
    return intervals(rows, scale, words.share, marks, things=True)


def changes(rows: Sequence[Row], span: Iterable[float] = (), unsure: Collection[str] = ()) -> Plot:
    """Differences of shares, in points either side of zero. The scale also holds the values in `span`."""
    scale = Scale.over([0, *span, *bounds(row[1] for row in rows)], points_tick, "Difference, in percentage points")
    return intervals(rows, scale, lambda value: words.fixed(100 * value, 1, signed=True), unsure=unsure, things=True)


def intervals(
    rows: Sequence[Row],
    x: Scale,
    text: Callable[[float], str],
    marks: Iterable[Mark] = (),
    unsure: Collection[str] = (),
    things: bool = False,
) -> Plot:
    """A row for each estimate: its name, a bar from zero, a whisker over its interval, and its value.

    The rows named in `unsure` are not shown to differ from zero, so they are pale. With `things`, a row that
    names a player, a strategy or a side has its colour.
    """
    y, placed = Scale(len(rows) - 0.5, -0.5), [(at, estimate) for at, (_, estimate) in enumerate(rows)]
    spans = [(at, e["low"], e["high"]) for at, e in placed if e["low"] < e["high"]]
    whiskers = [[(low, at), (high, at)] for at, low, high in spans]
    ends = [[(end, at - 0.16), (end, at + 0.16)] for at, *interval in spans for end in interval]
    shapes: list[Shape] = [
        *(Bar((e["value"], at), NEUTRAL, name in unsure, name * things) for at, (name, e) in enumerate(rows)),
        Lines([[(0, y.low), (0, y.high)]], GREY),
        Lines(whiskers + ends, INK, 1.5),
    ]
    return _plot(x, y, shapes, marks)._replace(rows=[(name, text(estimate["value"])) for name, estimate in rows])


def histogram(
    bars: Sequence[tuple[float, float, float]], x_title: str, y_title: str, marks: Iterable[Mark], whole: bool = False
) -> Plot:
    """Each bar is its left and right edges, and a share. `whole` keeps the ticks to whole numbers."""
    x = Scale.over([bars[0][0], bars[-1][1]], title=x_title, whole=whole, most=7)
    y = Scale.over([0, *(share for _, _, share in bars)], percent_tick, y_title, most=4)
    boxes = [_box(left + (gap := 0.08 * (right - left)), right - gap, 0, share) for left, right, share in bars]
    return _plot(x, y, [Areas(boxes, NEUTRAL), _across(x, [0], GREY)], marks)


def lines(
    curves: Mapping[str, Curve],
    x: Scale,
    y_title: str,
    y_tick: Callable[[float], str] = percent_tick,
    landmarks: Sequence[Mark] = (),
    span: Iterable[float] = (0,),
    limits: Sequence[float] = (),
    shaded: Iterable[tuple[float, float]] = (),
) -> Plot:
    """A line for each name, with its intervals as a band. The upright scale also holds the values in `span`.

    Dashes mark a target's `limits`, and `shaded` gives the stretches of x in which the targets are met.
    """
    y = Scale.over([*span, *limits, *bounds(e for curve in curves.values() for _, e in curve)], y_tick, y_title)
    shapes: list[Shape] = [
        Areas([_box(left, right, y.low, y.high) for left, right in shaded], GREEN, 0.17),
        _across(x, [0] if y.low <= 0 <= y.high else [], GREY),
        _across(x, limits, INK, (4, 3)),
    ]
    for (name, points), (colour, dashes) in zip(curves.items(), cycle(GREYS)):
        stretches = [[(at, e) for at, e in part if e] for known, part in groupby(points, lambda p: bool(p[1])) if known]
        bands = [[(at, e["low"]) for at, e in each] + [(at, e["high"]) for at, e in each[::-1]] for each in stretches]
        paths = [[(at, e["value"]) for at, e in each] for each in stretches]
        shapes += [Areas(bands, colour, 0.18, name), Lines(paths, colour, 2, dashes, name * (len(curves) > 1), of=name)]
        if len(points) <= MOST_DOTTED:
            # A point between two gaps has no band, so each also gets a whisker.
            shapes.append(Lines([[(at, e["low"]), (at, e["high"])] for at, e in points if e], colour, of=name))
            shapes.append(Dots([point for path in paths for point in path], colour, 6, name))
    return _plot(x, y, shapes, landmarks)


def scatter(
    x: Scale, y: Scale, limits: Sequence[float], missed: Sequence[Point], met: Sequence[Point], ringed: Sequence[Point]
) -> Plot:
    """Candidates that miss and that meet the targets, against the `limits` of one."""
    dots = Dots(missed, GREY, 4), Dots(met, INK, 8), Dots(ringed, INK, 17), Dots(ringed, NEUTRAL, 12)
    return Plot(x, y, [_across(x, limits, INK, (4, 3)), *dots])


def dots(points: Mapping[str, tuple[float, Estimate]], named: Sequence[str], x: Scale, y: Scale) -> Plot:
    """A dot for each. Those that are `named` have a colour, an interval and a place in the legend."""
    plain = Dots([(at, e["value"]) for name, (at, e) in points.items() if name not in named], GREY, 6)
    shapes: list[Shape] = [_across(x, [0], GREY), plain]
    for name, style in zip(named, STYLES, strict=False):
        at, e = points[name]
        shapes += [Lines([[(at, e["low"]), (at, e["high"])]], style.colour, 2, name=name)]
        shapes += [Dots([(at, e["value"])], style.colour, 10)]
    return Plot(x, y, shapes)


def _plot(x: Scale, y: Scale, shapes: Sequence[Shape], marks: Iterable[Mark]) -> Plot:
    landmarks = sorted(mark for mark in marks if x.low <= mark.at <= x.high)
    dashes = Lines([[(at, y.low), (at, y.high)] for at, _ in landmarks], INK, 1, (4, 3))
    return Plot(x, y, [*shapes, dashes], landmarks)


def _across(x: Scale, heights: Iterable[float], colour: str, dashes: Sequence[int] = ()) -> Lines:
    return Lines([[(x.low, at), (x.high, at)] for at in heights], colour, 1, dashes)


def _box(left: float, right: float, bottom: float, top: float) -> list[Point]:
    return [(left, bottom), (left, top), (right, top), (right, bottom)]
