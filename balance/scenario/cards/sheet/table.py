"""A sheet's rows as valid cards, with errors that name the file, the row and the column."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from math import isclose
from pathlib import Path
from typing import NamedTuple

from balance.errors import BalanceError
from balance.kit.cards import MOST_COPIES, MOST_KINDS, Card, Value, Values, columns_of
from balance.scenario.cards.card import checked_card
from balance.scenario.cards.sheet import header
from balance.scenario.cards.sheet.header import Header, Mapped
from balance.scenario.errors import SettingError, escaped, quoted
from balance.scenario.notices import collecting, notice
from balance.scenario.spreadsheets import cells, files
from balance.scenario.spreadsheets.files import in_sheet
from balance.scenario.spreadsheets.grid import Row
from balance.scenario.syntax.values import is_number
from balance.usercode.frames import short_path

TOTAL = re.compile(r"(grand |sub-?)?(totals?|totaux|totale|sum|summe|somme|gesamt|insgesamt)( cards)? ?:?", re.I)


class Sheet(NamedTuple):
    """Where a table of cards is kept."""

    path: Path
    name: str | None  # of one sheet in a workbook
    columns: Mapped


def read(sheet: Sheet, kind: type[Card]) -> list[Values]:
    """Reads the file afresh."""
    file = escaped(short_path(sheet.path))
    with in_sheet(file), collecting() as notices:
        found = header.find(files.grids(sheet.path, sheet.name), kind, sheet.columns)
        with in_sheet(f"{file}, {found.place(found.row.number)}"):
            columns = header.columns(found, kind, sheet.columns)
        cards = Reader(file, found, columns, kind).cards()
    for each in notices:
        notice(str(BalanceError(each.text, "", file, each.line)))
    return cards


class Reader:
    def __init__(self, file: str, found: Header, columns: Mapping[str, int], kind: type[Card]) -> None:
        self.file, self.header, self.columns, self.kind = file, found, columns, kind
        self.fields = columns_of(kind)
        self.rows = list(islice(filter(self._holds_a_card, found.grid.rows), MOST_KINDS + 1))
        self.numeric = [field for field in columns if self.fields[field].annotation in (int, float)]
        self.mark = cells.decimal_mark(row.cell(columns[field]) for row in self.rows for field in self.numeric)

    def _error(self, row: Row, field: str | None, cause: str, fix: str) -> BalanceError:
        place = self.header.place(row.number, self.columns.get(field or ""))
        return BalanceError(escaped(cause), escaped(fix), escaped(f"{self.file}, {place}"))

    def _holds_a_card(self, row: Row) -> bool:
        """A note, a repeat of the header, or a row of unticked boxes holds none."""
        held = {field: str(row.cell(column)).strip().casefold() for field, column in self.columns.items()}
        unticked = {field for field in held if self.fields[field].annotation is bool and held[field] in cells.UNTICKED}
        return any(held[field] for field in held.keys() - unticked) and row.cells != self.header.row.cells

    def cards(self) -> list[Values]:
        if not self.rows:
            raise self._error(self.header.row, None, "There are no cards below the header.", "Give each a row.")
        if len(self.rows) > MOST_KINDS:
            cause = f"The sheet passes {MOST_KINDS:,} kinds of card here, the limit."
            raise self._error(self.rows[-1], None, cause, "Give each kind one row, with its number of copies.")
        cards: list[Values] = []
        rows_by_name: dict[str, int] = {}
        copies = 0
        for row in self.rows:
            cards.append(card := self._card(row, cards))
            if (first := rows_by_name.setdefault(str(card["name"]).casefold(), row.number)) != row.number:
                cause = f"{quoted(card['name'])} is in row {first} too."
                raise self._error(row, "name", cause, "Rename one, or keep one and add up their copies.")
            if (copies := copies + int(card["copies"])) > MOST_COPIES:
                cause = f"The sheet passes {MOST_COPIES:,} cards in all here, the limit."
                raise self._error(row, "copies", cause, "Use fewer copies.")
        *above, last = cards
        if len(above) > 2 and len(self.numeric) > 1 and all(_is_sum(last[each], each, above) for each in self.numeric):
            cause = f"{quoted(last['name'])} was read as a card, though its numbers are the totals of those above."
            notice(f"{cause} If it is no card, remove it. If it is one, move it up.")
        return cards

    def _card(self, row: Row, above: Sequence[Values]) -> Values:
        extra = row.cells[len(self.header.row.cells) :]
        if (separator := self.header.grid.separator) and any(str(cell).strip() for cell in extra):
            fix = f"Put quotes around a cell that holds {separator!r}, or give the last column a header."
            raise self._error(row, None, "The row has more cells than the header.", fix)
        if not str(row.cell(self.columns["name"])).strip():
            raise self._error(
                row, "name", "The card has no name.", "Give it one. If this is a row of totals, remove it."
            )
        if TOTAL.fullmatch(name := str(self._value(row, "name"))) and self._may_be_totals(row, above):
            raise self._error(row, "name", f"{quoted(name)} is a row of totals, not a card.", "Remove the row.")
        if "copies" in self.columns and not str(row.cell(self.columns["copies"])).strip():
            cause = "The number of copies is blank, which some tools take for 1 and others for 0."
            raise self._error(row, "copies", cause, "Write the number.")
        given = {field: value for field in self.columns if (value := self._value(row, field)) is not None}
        try:
            return checked_card(self.kind, given)
        except SettingError as error:
            raise self._error(row, str(error.where[0]) if error.where else None, error.cause, error.fix) from None

    def _value(self, row: Row, field: str) -> Value | None:
        try:
            cell = row.cell(self.columns[field])
            return cells.meaning(cell, self.fields[field], self.mark, self.header.grid.separator)
        except BalanceError as error:
            raise self._error(row, field, error.cause, error.fix) from None

    def _may_be_totals(self, row: Row, above: Sequence[Values]) -> bool:
        """A card may be called Sum, if it stands among the others and adds up none of them."""
        try:
            sums = (_is_sum(self._value(row, field), field, above) for field in self.numeric)
            return row is self.rows[-1] or (len(above) > 1 and any(sums))
        except BalanceError:
            return True


def _is_sum(value: Value | None, field: str, above: Sequence[Values]) -> bool:
    return is_number(value) and value != 0 and isclose(value, sum(float(card[field]) for card in above))
