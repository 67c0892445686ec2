"""Sets the report's summary, and other tables, for a terminal."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from balance.report import blocks
from balance.report.cells import Cell, Tone
from balance.report.summaries import Opening, Summary
from balance.terminal import show, text

STYLES: dict[Tone, str] = {"plain": "", "quiet": "dim", "good": "green", "doubtful": "yellow", "bad": "bold red"}
PARTIAL = "Interrupted, so these results are partial."
REPLAYED = "The games were played again, so these figures replace those above."


class Printer:
    """Prints a summary. Its opening may go ahead of the rest, and is then printed again only if it has changed."""

    def __init__(self) -> None:
        self._shown: Opening | None = None

    def opening(self, found: Opening) -> None:
        if found != self._shown:
            heading = text(REPLAYED, STYLES["doubtful"]) if self._shown else text(found.title, "bold")
            parts = heading, text(found.size, STYLES["quiet"]), "", *_spaced(found.tables)
            show(*parts, *([found.length, ""] if found.length else []))
            self._shown = found

    def summary(self, found: Summary) -> None:
        if not self._shown:  # the analyses may change how it would be worded, but none of its figures
            self.opening(found.opening)
        show(*_rest(found))


def _rest(found: Summary) -> list[RenderableType]:
    parts: list[RenderableType] = [text(PARTIAL, STYLES["doubtful"]), ""] if found.partial else []
    parts += [*(f"- {each}" for each in found.verdict), *[""] * bool(found.verdict), _table(found.scorecard), ""]
    if found.to_try:
        command = text(f"    {found.to_try.command}")
        command.no_wrap = True  # a line break would spoil a copy of it
        parts += [" ".join(found.to_try.sentences), command, ""]
    return [*parts, *_spaced(found.tables)]


def _spaced(tables: Iterable[blocks.Table]) -> list[RenderableType]:
    return [part for each in tables for part in (_table(each), "")]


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
