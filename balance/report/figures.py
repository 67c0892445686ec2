"""The charts of a report, apart from its page: as matplotlib Figures, and as image files."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from matplotlib import rc_context
from matplotlib.figure import Figure

from balance.errors import suggest
from balance.report import contents
from balance.report.blocks import Chart, Panel, Section, Widget
from balance.report.draw.drawings import Drawing
from balance.report.draw.figure import figure
from balance.results import ResultsData

LONGEST_NAME = 50  # characters, which may take four bytes each of a file name's 255
DOTS_PER_INCH = 160
NO_FONT = "The charts' font lacks some of these letters, which show as boxes. Save them as SVG instead."


class _Charts(dict[str, Figure]):
    def __missing__(self, name: str) -> Figure:
        raise KeyError(f"There is no chart {name!r}. {suggest(str(name), self)}")


def figures(results: ResultsData) -> dict[str, Figure]:
    """Each chart once, under its name or else its title, in a form that is safe in a file's name."""
    found, shown = _Charts(), []
    for part in contents.parts(results):
        topic = part.title if isinstance(part, Panel) else part.question
        for name, title, drawings, caption in _charts(part):
            stem = "-".join(re.findall(r"[^\W_]+", (name or topic).casefold()))[:LONGEST_NAME].rstrip("-") or "chart"
            if (stem, drawings) not in shown:  # the first screen may repeat a section's chart
                shown.append((stem, drawings))
                keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
                key = next(key for key in keys if key not in found)
                found[key] = figure([topic, title], drawings, [caption, _source(results)])
    return found


def _source(results: ResultsData) -> str:
    """What the page says around a chart. It gives no count of games, since many charts rest on a sample."""
    how = "solved exactly." if results["exact"] else "played by bots. Any whiskers or bands are 95% intervals."
    return f"{results['game']['title']}, {how}" + (" The run was interrupted." if results["partial"] else "")


def _charts(part: Panel | Section) -> Iterator[tuple[str, str, Sequence[tuple[str, Drawing]], str]]:
    """The name, title, drawings and caption of each."""
    for block in part.blocks:
        if isinstance(block, Chart):
            yield block.name or block.title, block.title, block.drawings, block.caption
        elif isinstance(block, Widget):
            yield from ((title, title, [("", drawing)], "") for title, drawing in block.drawings)


def images(charts: Mapping[str, Figure], ending: str) -> dict[str, bytes]:
    """The same charts give the same files. An SVG keeps its words as text, for the viewer's fonts to draw."""
    contents = {name: io.BytesIO() for name in charts}
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "balance"}), warnings.catch_warnings(record=True) as met:
        warnings.simplefilter("always")
        for name, chart in charts.items():
            chart.savefig(contents[name], format=ending, dpi=DOTS_PER_INCH, metadata={"Date": None})
    if ending == "png" and any("missing from" in str(warning.message) for warning in met):
        warnings.warn(NO_FONT, stacklevel=3)
    return {name: content.getvalue() for name, content in contents.items()}
