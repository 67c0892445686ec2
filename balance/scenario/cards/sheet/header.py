"""Finds a sheet's header, and in it the column of each of a card's fields."""

import difflib
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from balance.errors import BalanceError
from balance.kit.cards import Card, columns_of
from balance.scenario.errors import quoted, shortened
from balance.scenario.notices import notice
from balance.scenario.spreadsheets.cells import as_text
from balance.scenario.spreadsheets.grid import Cell, Grid, Row, Unreadable, letters
from balance.scenario.syntax.values import fold

MOST_TITLE_ROWS = 50
MOST_COLUMNS = 1000
NAME_A_SHEET = "Name one with `sheet:`."
USUAL = {"name": ("title", "card", "cardname"), "copies": ("qty", "quantity", "count")}
# These may be the number of copies, or something else, so they only get a notice.
LIKE_COPIES = re.compile("copie|cop(y|ys)$|qty|quant|count$|amount|^num(ber)?$|^#$|anzahl|menge|nombre|cantidad")

Mapped = Mapping[str, str | None]  # a scenario's header for a field, or None to say that the sheet has none


class Header(NamedTuple):
    grid: Grid  # with the rows below the header
    row: Row
    titles: list[str]
    candidates: dict[str, list[int]]  # by field, the columns whose titles fit it

    @property
    def fit(self) -> tuple[int, bool]:
        return len(self.candidates), len(self.titles) > 1

    def place(self, row: int, column: int | None = None) -> str:
        """As the spreadsheet shows it."""
        parts = [self.grid.name and f"sheet {quoted(self.grid.name)}", f"row {row}"]
        if column is not None:
            parts.append(f'column {letters(column)} "{shortened(self.titles[column])}"')
        return ", ".join(filter(None, parts))


def find(grids: Iterable[Grid], kind: type[Card], mapped: Mapped) -> Header:
    """The first row, in any of the grids, that names the most fields."""
    wanted = _wanted(kind, mapped)
    headers = [header for grid in grids if (header := _best_in(grid, wanted))]
    if not headers:
        raise BalanceError("The sheet is empty.", "Give it a header, and a row for each card.")
    best = max(headers, key=lambda each: each.fit)
    rivals = [each.grid.name for each in headers if each.grid.name and each.fit == best.fit]
    if len(rivals) > 1:
        cause = f"The cards were read from the sheet {quoted(rivals[0])} alone, though {quoted(rivals[1])} fits too."
        notice(f"{cause} {NAME_A_SHEET}")
    return best


def _wanted(kind: type[Card], mapped: Mapped) -> dict[str, list[list[str]]]:
    """By field, the folded titles that fit it: first its own, then any that are usual and that no field claims."""
    own = {field: mapped.get(field, field) for field in columns_of(kind)}
    taken = {fold(title) for title in own.values() if title}
    return {
        field: [[fold(title)], [each for each in USUAL.get(field, ()) if each not in taken and field not in mapped]]
        for field, title in own.items()
        if title
    }


def _best_in(grid: Grid, wanted: Mapping[str, list[list[str]]]) -> Header | None:
    top: list[Row] = []
    rest = grid.rows
    try:
        top.extend(islice(rest, MOST_TITLE_ROWS + 1))
    except BalanceError as error:  # it may be the wrong separator, so the error waits until these rows are read
        rest = map(_raise, [error])
    headers = []
    for index, row in enumerate(top, 1):
        titles = [_title(cell) for cell in row.cells[:MOST_COLUMNS]]
        folded = [fold(title) for title in titles]
        fitting = {
            field: next(filter(None, ([n for n, title in enumerate(folded) if title in each] for each in choices)), [])
            for field, choices in wanted.items()
        }
        below = grid._replace(rows=chain(top[index:], rest))
        headers.append(Header(below, row, titles, {field: found for field, found in fitting.items() if found}))
    return max(headers, key=lambda each: each.fit, default=None)


def _raise(error: BalanceError) -> Row:
    raise error


def _title(cell: Cell) -> str:
    with suppress(BalanceError):
        return "" if isinstance(cell, Unreadable) else " ".join(as_text(cell).split())
    return ""


def columns(header: Header, kind: type[Card], mapped: Mapped) -> dict[str, int]:
    """The column of each field that the sheet has."""
    found = {field: first for field, (first, *_) in header.candidates.items()}
    spare = [title for column, title in enumerate(header.titles) if title and column not in found.values()]
    for field, info in columns_of(kind).items():
        if len(both := header.candidates.get(field, ())[:2]) > 1:
            one, other = (f'{letters(column)} "{header.titles[column]}"' for column in both)
            cause = f"Columns {one} and {other} could both be the cards' {field}."
            raise BalanceError(cause, f"Rename one, or choose with `columns: {{{field}: ...}}`.")
        if field in found or (field in mapped and mapped[field] is None and not info.is_required()):
            continue
        title = mapped.get(field) or field
        near = {each.lower(): each for each in spare}
        like = [near[each] for each in difflib.get_close_matches(title.lower(), near, 1)]
        if field == "copies":
            like = [each for each in spare if LIKE_COPIES.search(fold(each))]
        how = f"`columns: {{{field}: {shortened(like[0]) if like else 'ITS HEADER'}}}`"
        if info.is_required() or field in mapped:
            has = f"The header has {shortened(', '.join(filter(None, header.titles)), 200)}."
            fix = f"Add it, or name the column that holds it beside the scenario's `file:`, with {how}."
            raise BalanceError(f"There is no column {quoted(title)}.", f"{has} {fix}")
        if like or (spare and field != "copies"):
            cause = f"There is no column {quoted(field)}, so every card takes the default."
            notice(f"{cause} Name its column with {how}, or write `columns: {{{field}: none}}`.")
    return found
