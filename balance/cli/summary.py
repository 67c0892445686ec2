"""Sets the report's summary, and other tables, for a terminal."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from balance.report.cells import Cell, Tone
from balance.report.summaries import Summary
from balance.terminal import text

STYLES: dict[Tone, str] = {"plain": "", "quiet": "dim", "good": "green", "doubtful": "yellow", "bad": "bold red"}


def summary(found: Summary) -> list[RenderableType]:
    title, size, verdict, tables, _ = found
    parts: list[RenderableType] = [text(title, "bold"), _text(size), "", *(f"- {each}" for each in verdict), ""]
    for each in tables:
        figures = [heading for column, heading in enumerate(each.head) if column and column not in each.prose]
        parts += [table(each.head, each.rows, figures), ""]
    return parts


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
