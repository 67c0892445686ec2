"""Puts a plot's shapes on matplotlib axes."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from balance.report.draw.drawings import Areas, Bar, Dots, Lines, Shape

GAP = float("nan"), float("nan")  # between two lines that are plotted as one


def paint(axes: Axes, shapes: Iterable[Shape], pixel: float, clip: bool) -> None:
    """Draws each shape over the one before. `pixel` is the size of one, in points."""
    for order, shape in enumerate(shapes, 1):
        match shape:
            case Areas(outlines, colour, opacity):
                for outline in outlines:
                    [area] = axes.fill(*zip(*outline, strict=True), color=colour, alpha=opacity, lw=0)
                    area.set(zorder=order, clip_on=clip)
            case Bar((x, y)):
                axes.barh(y, x, 0.5, color=shape.shade, zorder=order, clip_on=clip)
            case Dots([_, *_] as points, colour, width):
                xs, ys = zip(*points, strict=True)
                axes.plot(xs, ys, "o", color=colour, markersize=width * pixel, mew=0, zorder=order, clip_on=clip)
            case Lines([_, *_] as paths, colour, width, dashes, name, cap):
                xs, ys = zip(*(point for path in paths for point in (*path, GAP)), strict=True)
                [line] = axes.plot(xs, ys, color=colour, lw=width * pixel, label=name, zorder=order, clip_on=clip)
                line.set_linestyle((0, [dash / width for dash in dashes]) if dashes else "-")
                line.set_solid_capstyle(cap)
