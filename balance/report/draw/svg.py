"""A plot as a picture for the page, which stretches to any width.

It holds the shapes alone, and the page sets every word as HTML around it. So text keeps its size on a phone, wraps,
and appears in any script that the reader's browser has a font for. Shapes are only paths, so this needs no matplotlib,
which takes longer to load than most games take to play.
"""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from balance.report.draw.drawings import GRID, Areas, Bar, Dots, Lines, Plot, Point, Shape

WIDTH, HEIGHT = 576, 288
BAR_WIDTH = 14
PICTURE = Markup('<svg viewBox="0 0 {} {}" preserveAspectRatio="none" aria-hidden="true">{}</svg>')
PATH = Markup('<path d="{}" style="{}"/>')


def svg(plot: Plot) -> Markup:
    x, y = plot.x, plot.y
    upright = [[(at, y.low), (at, y.high)] for at, _ in x.ticks]
    grid = Lines(upright if plot.rows else [[(x.low, at), (x.high, at)] for at, _ in y.ticks], GRID)
    paths = (path for shape in (grid, *plot.shapes) for path in _paths(shape, plot))
    return PICTURE.format(WIDTH, HEIGHT, Markup().join(paths))


def _paths(shape: Shape, plot: Plot) -> Iterator[Markup]:
    """Only a stroke keeps its width when the picture stretches. A dot is a very short one, with round ends."""
    match shape:
        case Areas(outlines, colour, opacity):
            for outline in outlines:
                yield PATH.format(f"{_through(outline, plot)}z", f"fill: {colour}; opacity: {opacity:g}")
        case Bar(end):
            yield from _paths(Lines([[(0, end[1]), end]], shape.shade, BAR_WIDTH), plot)
        case Dots(points, colour, width):
            length = (plot.x.high - plot.x.low) * 1e-5
            yield from _paths(Lines([[(x, y), (x + length, y)] for x, y in points], colour, width, cap="round"), plot)
        case Lines([_, *_] as lines, colour, width, dashes, _, cap):
            style = f"fill: none; stroke: {colour}; stroke-width: {width:g}; stroke-linecap: {cap}"
            style += f"; stroke-dasharray: {','.join(map(str, dashes))}" if dashes else ""
            yield PATH.format("".join(_through(line, plot) for line in lines), style)


def _through(points: Sequence[Point], plot: Plot) -> str:
    x, y = plot.x, plot.y
    across, down = WIDTH / (x.high - x.low), HEIGHT / (y.high - y.low)
    steps = (f"{round((a - x.low) * across, 3):g} {round((y.high - b) * down, 3):g}" for a, b in points)
    return "".join(f"{'L' if number else 'M'}{step}" for number, step in enumerate(steps))
