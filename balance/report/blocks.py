"""What a report is made of. Every string is plain text, which the page escapes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from balance.report.cells import Cell
from balance.report.draw.drawings import Drawing

Rows = list[list[str | Cell]]


@dataclass(frozen=True)
class Table:
    """The first column names the row. The others are set as numbers, unless listed in `prose`."""

    template: ClassVar[str] = "table.html"
    head: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    title: str = ""
    prose: Sequence[int] = ()


@dataclass(frozen=True)
class Chart:
    """One drawing, or several small ones under their own headings, and the table of their numbers."""

    template: ClassVar[str] = "chart.html"
    title: str
    drawing: Drawing | Sequence[tuple[str, Drawing]]
    table: Table
    caption: str = ""  # small print below
    lead: str = ""  # a paragraph above
    name: str = ""  # for its Figure and its file, where the title would not tell it from another chart

    @property
    def drawings(self) -> Sequence[tuple[str, Drawing]]:
        return [("", self.drawing)] if isinstance(self.drawing, Drawing) else self.drawing


@dataclass(frozen=True)
class Note:
    """A paragraph: small print, unless it is a `warning` or `plain`."""

    template: ClassVar[str] = "note.html"
    text: str
    style: Literal["small", "plain", "warning"] = "small"


@dataclass(frozen=True)
class Bullets:
    template: ClassVar[str] = "bullets.html"
    items: Sequence[str | Cell]


@dataclass(frozen=True)
class Code:
    template: ClassVar[str] = "code.html"
    text: str


@dataclass(frozen=True)
class Widget:
    """A section's own HTML. `template`, `css` and `js` name files in templates/; the first reads `block.data`.

    The page holds each style sheet and script once, and runs scripts after its last section. Its
    security policy blocks `onclick` and the like, so pass data in attributes and add listeners.
    """

    template: str
    data: Mapping[str, object] = field(default_factory=dict)
    css: str = ""
    js: str = ""
    drawings: Sequence[tuple[str, Drawing]] = ()  # any charts that it shows, under their titles


Block = Table | Chart | Note | Bullets | Code | Widget


@dataclass(frozen=True)
class Section:
    question: str
    answer: Sequence[str]  # sentences; empty ones are skipped, and the first is set in bold
    blocks: Sequence[Block] = ()


@dataclass(frozen=True)
class Panel:
    """A part of the first screen: under the verdict or, with `aside`, in the column beside it."""

    title: str
    blocks: Sequence[Block]
    aside: bool = False
