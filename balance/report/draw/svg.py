"""A plot as a picture for the page, which stretches to any width.

It holds the shapes alone, and the page sets every word as HTML around it. So text keeps its size on a phone, wraps,
and appears in any script that the reader's browser has a font for.
"""

import io
from xml.etree import ElementTree

from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.figure import Figure

from balance.report.draw.drawings import GRID, Bar, Dots, Lines, Plot, Shape
from balance.report.draw.paint import paint


def svg(plot: Plot) -> Markup:
    x, y, document = plot.x, plot.y, io.StringIO()
    upright = [[(at, y.low), (at, y.high)] for at, _ in x.ticks]
    grid = Lines(upright if plot.rows else [[(x.low, at), (x.high, at)] for at, _ in y.ticks], GRID)
    with rc_context({"path.simplify": False}):
        figure = Figure(figsize=(8, 4), frameon=False)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(x.low, x.high), ylim=(y.low, y.high), autoscale_on=False)
        axes.set_axis_off()
        paint(axes, [grid, *(_as_strokes(shape, plot) for shape in plot.shapes)], pixel=1, clip=False)
        figure.savefig(document, format="svg")
    # Only the paths are wanted: the document's ids and style sheet would clash with the rest of the page.
    drawn = ElementTree.fromstring(document.getvalue())
    attributes = {"viewBox": drawn.attrib["viewBox"], "preserveAspectRatio": "none", "aria-hidden": "true"}
    picture = ElementTree.Element("svg", attributes)
    picture.extend(ElementTree.Element("path", path.attrib) for path in drawn.iterfind(".//{*}path"))
    return Markup(ElementTree.tostring(picture, "unicode"))


def _as_strokes(shape: Shape, plot: Plot) -> Shape:
    """Only a stroke keeps its width when the picture stretches. A dot is a very short one, with round ends."""
    if isinstance(shape, Bar):
        return Lines([[(0, shape.end[1]), shape.end]], shape.shade, width=14)
    if not isinstance(shape, Dots):
        return shape
    length = (plot.x.high - plot.x.low) * 1e-5
    return Lines([[(x, y), (x + length, y)] for x, y in shape.points], shape.colour, shape.width, cap="round")
