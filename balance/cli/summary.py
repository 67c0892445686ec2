"""Sets the report's summary, and other tables, for a terminal."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from balance.report import blocks
from balance.report.cells import Cell, Tone
from balance.report.summaries import Summary
from balance.terminal import text

STYLES: dict[Tone, str] = {"plain": "", "quiet": "dim", "good": "green", "doubtful": "yellow", "bad": "bold red"}


def summary(found: Summary) -> list[RenderableType]:
    parts: list[RenderableType] = [text(found.title, "bold"), _text(found.size), ""]
    parts += [*(f"- {each}" for each in found.verdict), "", _table(found.scorecard), ""]
    if found.to_try:
        command = text(f"    {found.to_try.command}")
        command.no_wrap = True  # a line break would spoil a copy of it
        parts += [" ".join(found.to_try.sentences), command, ""]
    return [*parts, *(part for each in found.tables for part in (_table(each), ""))]


def _table(given: blocks.Table) -> Table:
    figures = [heading for column, heading in enumerate(given.head) if column and column not in given.prose]
    return table(given.head, given.rows, figures)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], figures: Sequence[str] = ()) -> Table:
    """A plain table. Names and sentences wrap to fit; the columns named in `figures` never do."""
    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        figure = heading in figures
        grid.add_column(text(heading), justify="right" if figure else "left", no_wrap=figure, overflow="fold")
    for row in rows:
        grid.add_row(*map(_text, row))
    return grid


def _text(cell: object) -> Text:
    return text(cell.text, STYLES[cell.tone]) if isinstance(cell, Cell) else text(cell)
