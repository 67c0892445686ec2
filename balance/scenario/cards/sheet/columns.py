"""Every column of a sheet, for a question that has no class of card to say which matter or what they hold."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple

from pydantic.fields import FieldInfo

from balance.errors import BalanceError
from balance.kit.cards import Card
from balance.scenario.cards.sheet import header
from balance.scenario.cards.sheet.table import Reader
from balance.scenario.errors import escaped, quoted
from balance.scenario.notices import collecting, notice
from balance.scenario.spreadsheets import cells, files
from balance.scenario.spreadsheets.files import in_sheet
from balance.scenario.spreadsheets.grid import Row
from balance.scenario.syntax.values import fold
from balance.usercode.frames import short_path

TEXT, NUMBER = FieldInfo(annotation=str), FieldInfo(annotation=int)


class Entry(NamedTuple):
    """What one card has in one column."""

    text: str
    number: int | None  # if it is a whole one
    place: str = ""  # its file, row and column


class Column(NamedTuple):
    titles: Sequence[str]  # its own, then any that it also answers to
    entries: Callable[[], Sequence[Entry]]  # read on demand, so that a broken cell matters only where it is used


def read_columns(path: Path) -> tuple[list[int], list[Column]]:
    """The copies of each kind of card, and the columns."""
    file = escaped(short_path(path))
    with in_sheet(file), collecting() as notices:
        found = header.find(files.grids(path, None), Card, {})
        if "name" not in found.candidates:
            raise BalanceError("There is no column 'name'.", "Add one, and give each kind of card its own name.")
        with in_sheet(f"{file}, {found.place(found.row.number)}"), collecting():  # its notices speak of scenarios
            fields = header.columns(found, Card, {})
        like = [title for title in found.titles if header.LIKE_COPIES.search(fold(title))]
        if like and "copies" not in fields:
            notice(f"Each card counts once. If {quoted(like[0])} holds the number of copies, head it 'copies'.")
        reader = _WholeReader(file, found, fields, Card)
        copies = [int(card["copies"]) for card in reader.cards()]
    for each in notices:
        notice(f"{file}: {each.text.removesuffix(header.NAME_A_SHEET).strip()}")
    aliases = {column: [field] for field, column in fields.items()}
    return copies, [
        Column([title, *aliases.get(column, [])], cache(partial(reader.entries, column)))
        for column, title in enumerate(found.titles)
        if title
    ]


class _WholeReader(Reader):
    def _holds_a_card(self, row: Row) -> bool:
        """Anything in any column may be a card's, so a row without a name is refused, and not passed over."""
        held = (str(row.cell(column)).strip().casefold() for column, title in enumerate(self.header.titles) if title)
        filled = any(each and each not in cells.UNTICKED for each in held)
        return super()._holds_a_card(row) or (filled and row.cells != self.header.row.cells)

    @cached_property
    def _mark(self) -> str | None:
        return cells.decimal_mark(cell for row in self.rows for cell in row.cells)

    def entries(self, column: int) -> list[Entry]:
        return [self._entry(row, column) for row in self.rows]

    def _entry(self, row: Row, column: int) -> Entry:
        place, cell = escaped(f"{self.file}, {self.header.place(row.number, column)}"), row.cell(column)
        with in_sheet(place):
            text = str(cells.meaning(cell, TEXT, None, ""))
            value = cells.meaning(cell, NUMBER, self._mark, self.header.grid.separator) if text else None
        return Entry(text, value if isinstance(value, int) else None, place)
