"""What a report is made of. Every string is plain text, which the page escapes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from balance.report.cells import Cell
from balance.report.draw.drawings import Drawing
from balance.report.judge.findings import Finding
from balance.results import ResultsData

Rows = list[list[str | Cell]]


class Table(NamedTuple):
    """The first column names the row. The others are set as numbers, unless listed in `prose`."""

    head: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    title: str = ""
    prose: Sequence[int] = ()


class Chart(NamedTuple):
    """One drawing, or several small ones under their own headings, and the table of their numbers."""

    title: str
    drawing: Drawing | Sequence[tuple[str, Drawing]]
    table: Table
    caption: str = ""  # small print below
    lead: str = ""  # a paragraph above
    name: str = ""  # for its Figure and its file, where the title would not tell it from another chart

    @property
    def drawings(self) -> Sequence[tuple[str, Drawing]]:
        return [("", self.drawing)] if isinstance(self.drawing, Drawing) else self.drawing


class Note(NamedTuple):
    """A paragraph: small print, unless it is a `warning` or `plain`."""

    text: str
    style: Literal["small", "plain", "warning"] = "small"


class Bullets(NamedTuple):
    items: Sequence[str | Cell]


class Code(NamedTuple):
    text: str


class Widget(NamedTuple):
    """A section's own HTML. `template`, `css` and `js` name files in templates/; the first reads `block.data`.

    `css` and `js` may each name several, with spaces between. The page holds each once, and runs scripts in order
    after its last section. Its security policy blocks `onclick` and the like, so pass data in attributes and add
    listeners.
    """

    template: str
    data: Mapping[str, object]
    css: str = ""
    js: str = ""
    drawings: Sequence[tuple[str, Drawing]] = ()  # any charts that it shows, under their titles


Block = Table | Chart | Note | Bullets | Code | Widget


class Section(NamedTuple):
    question: str
    answer: Sequence[str]  # sentences; empty ones are skipped, and the first is set in bold
    blocks: Sequence[Block] = ()


class Panel(NamedTuple):
    """A part of the first screen: under the verdict or, with `aside`, in the column beside it."""

    title: str
    blocks: Sequence[Block]
    aside: bool = False
    folded: bool = False  # only its title shows, until that is clicked


class Chapter(NamedTuple):
    """What one module of `sections` adds to a report. Each function may yield nothing."""

    sections: Callable[[ResultsData], Iterable[Section]] = lambda _: ()
    panels: Callable[[ResultsData], Iterable[Panel]] = lambda _: ()  # for the first screen
    findings: Callable[[ResultsData], Iterable[Finding]] = lambda _: ()  # for the verdict
    needs: str = ""  # a key of the results; the chapter is left out where that is absent or empty
