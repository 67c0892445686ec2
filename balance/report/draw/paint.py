"""Puts a plot's shapes on matplotlib axes."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from balance.report.draw.drawings import Areas, Bar, Dots, Lines, Shape

PIXEL = 0.75  # points
GAP = float("nan"), float("nan")  # between two lines that are plotted as one


def paint(axes: Axes, shapes: Iterable[Shape]) -> None:
    """Draws each shape over the one before."""
    for order, shape in enumerate(shapes, 1):
        match shape:
            case Areas(outlines, colour, opacity):
                for outline in outlines:
                    axes.fill(*zip(*outline, strict=True), color=colour, alpha=opacity, lw=0, zorder=order)
            case Bar((x, y)):
                axes.barh(y, x, 0.5, color=shape.shade, zorder=order)
            case Dots([_, *_] as points, colour, width):
                xs, ys = zip(*points, strict=True)
                axes.plot(xs, ys, "o", color=colour, markersize=width * PIXEL, mew=0, zorder=order)
            case Lines([_, *_] as paths, colour, width, dashes, name, cap):
                xs, ys = zip(*(point for path in paths for point in (*path, GAP)), strict=True)
                [line] = axes.plot(xs, ys, color=colour, lw=width * PIXEL, label=name, zorder=order)
                line.set_linestyle((0, [dash / width for dash in dashes]) if dashes else "-")
                line.set_solid_capstyle(cap)
