"""What a report is made of. Every string is plain text, which the page escapes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from balance.report.draw.drawings import Drawing

Results = Mapping[str, Any]  # a run's results, or the figures of one of its variants or mirror matches
Estimate = Mapping[str, float]  # value, low and high


class Cell(NamedTuple):
    text: str
    detail: str = ""  # in small type below, such as an interval
    strong: bool = False
    indent: bool = False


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

    @property
    def drawings(self) -> Sequence[tuple[str, Drawing]]:
        return [("", self.drawing)] if isinstance(self.drawing, Drawing) else self.drawing


@dataclass(frozen=True)
class Note:
    """A paragraph: small print, unless it is a `warning` or `plain`."""

    template: ClassVar[str] = "note.html"
    text: str
    style: str = "small"


@dataclass(frozen=True)
class Bullets:
    template: ClassVar[str] = "bullets.html"
    items: Sequence[str | Cell]


@dataclass(frozen=True)
class Code:
    template: ClassVar[str] = "code.html"
    text: str


@dataclass(frozen=True)
class Custom:
    """A template of a section's own, which reads `block.data`. All three name files in templates/.

    The page holds each style sheet and script once, and runs scripts after its last section. Its
    security policy blocks `onclick` and the like, so pass data in attributes and add listeners.
    """

    template: str
    data: Mapping[str, Any] = field(default_factory=dict)
    css: str = ""
    js: str = ""
    drawings: Sequence[tuple[str, Drawing]] = ()  # any charts that it shows, under their titles


Block = Table | Chart | Note | Bullets | Code | Custom


@dataclass(frozen=True)
class Section:
    question: str
    answer: Sequence[str]  # sentences; the first is set in bold
    blocks: Sequence[Block] = ()


@dataclass(frozen=True)
class Panel:
    """A part of the first screen: under the verdict or, with `aside`, in the column beside it."""

    title: str
    blocks: Sequence[Block]
    aside: bool = False


class Finding(NamedTuple):
    """One sentence for the verdict, which takes the four of lowest rank. `sections` lists the ranks."""

    rank: int
    text: str
    cue: str = ""  # a pattern; if the scenario's title holds it, this is the sentence that was asked for
