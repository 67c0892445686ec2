"""The charts of a report, apart from its page: as matplotlib Figures, and as image files."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from matplotlib import rc_context
from matplotlib.figure import Figure

from balance.report.blocks import Chart, Custom, Panel, Section
from balance.report.draw.drawings import Drawing
from balance.report.draw.figure import figure

LONGEST_NAME = 50  # characters, which may take four bytes each of a file name's 255
DOTS_PER_INCH = 160


def figures(parts: Iterable[Panel | Section]) -> dict[str, Figure]:
    """Each chart under a name that is made from its title, and is safe in a file's name."""
    found: dict[str, Figure] = {}
    for title, drawings in _charts(parts):
        stem = "-".join(re.findall(r"[^\W_]+", title.casefold()))[:LONGEST_NAME].rstrip("-") or "chart"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        found[next(name for name in names if name not in found)] = figure(title, drawings)
    return found


def _charts(parts: Iterable[Panel | Section]) -> Iterator[tuple[str, Sequence[tuple[str, Drawing]]]]:
    for part in parts:
        for block in part.blocks:
            if isinstance(block, Chart):
                yield block.title or (part.title if isinstance(part, Panel) else part.question), block.drawings
            elif isinstance(block, Custom):
                yield from ((title, [("", drawing)]) for title, drawing in block.drawings)


def image(chart: Figure, ending: str) -> bytes:
    """The same chart gives the same file. An SVG keeps its words as text, for the viewer's fonts to draw."""
    content = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "balance"}), warnings.catch_warnings():
        if ending == "svg":
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        chart.savefig(content, format=ending, dpi=DOTS_PER_INCH, metadata={"Date": None})
    return content.getvalue()
