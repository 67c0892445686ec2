"""A copy of a sheet that holds other cards, as text. All that the game does not read stays as it is."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from balance.kit.cards import Card, Value, Values, columns_of
from balance.scenario.cards.sheet import header
from balance.scenario.cards.sheet.table import Reader, Sheet
from balance.scenario.notices import collecting
from balance.scenario.spreadsheets import cells, files
from balance.scenario.spreadsheets.grid import Cell, Unreadable
from balance.scenario.syntax import text

BOM = "\ufeff"  # without it, Excel would not read UTF-8

Record = list[str]
Inert = Callable[[str], str]  # keeps a spreadsheet from taking text for a formula


class Layout(NamedTuple):
    """How a text file is written."""

    start: str = BOM  # all that comes before the first row
    separator: str = ","
    newline: str = "\r\n"

    def line(self, record: Record) -> str:
        written = io.StringIO()
        csv.writer(written, delimiter=self.separator).writerow(record)
        return written.getvalue().removesuffix("\r\n") + self.newline


def new_sheet(kind: type[Card], cards: Iterable[Values]) -> str:
    """For cards that have no sheet."""
    layout, columns = Layout(), list(columns_of(kind))
    records = [columns, *([_typed(card[column], ".") for column in columns] for card in cards)]
    return layout.start + "".join(map(layout.line, records))


def copy_of(sheet: Sheet, kind: type[Card], cards: Mapping[str, Values], inert: Inert) -> str:
    """It reads the file afresh, and rewrites only the rows that differ from these cards."""
    with collecting():  # they were given when the scenario loaded
        found = header.find(files.grids(sheet.path, sheet.name), kind, sheet.columns)
        columns = dict(header.columns(found, kind, sheet.columns))
        reader = Reader(str(sheet.path), found, dict(columns), kind)
        old = {str(card["name"]): (row.number, card) for row, card in zip(reader.rows, reader.cards(), strict=True)}
        if separator := found.grid.separator:
            layout, records, lines = _of_text(sheet.path, separator)
        else:
            layout, lines = Layout(), {}
            records = _of_workbook(sheet.path, found, set(columns.values()), inert)
    before = {number: list(record) for number, record in records.items()}
    titles = records[found.row.number]
    numbers = [old[name][0] if name in old else max(records) + 1 + place for place, name in enumerate(cards)]
    # The cards' order decides the games, so the rows take it.
    rows = {place: list(records.get(number, [])) for place, number in zip(sorted(numbers), numbers, strict=True)}
    for record, (name, card) in zip(rows.values(), cards.items(), strict=True):
        for field, info in columns_of(kind).items():
            if field not in columns and any(each[field] != info.default for each in cards.values()):
                columns[field] = len(titles)
                titles.append(field)
            if field in columns and not (
                name in old and field in reader.columns and old[name][1][field] == card[field]
            ):
                record += [""] * (len(titles) - len(record))
                record[columns[field]] = _typed(card[field], reader.mark or ".")
    gone = {number for name, (number, _) in old.items() if name not in cards}
    return layout.start + "".join(
        lines[number] if number in lines and record == before[number] else layout.line(record)
        for number, record in sorted((records | rows).items())
        if number not in gone
    )


def _of_text(path: Path, separator: str) -> tuple[Layout, dict[int, Record], dict[int, str]]:
    """Each row by its number, as cells and as it was written."""
    raw = path.read_bytes()
    content = text.decoded(raw, "sheet").rstrip("\x1a\x00")
    stated = found[0] if (found := files.STATED.match(content)) else ""
    newline = found[0] if (found := re.search("\r\n|\r|\n", content)) else "\r\n"
    mark = "" if raw.startswith(content.encode("utf-8", "replace")) else BOM
    physical = io.StringIO(content[len(stated) :], newline="").readlines()
    reader = csv.reader(physical, delimiter=separator, skipinitialspace=True)
    records, lines, done = {}, {}, 0
    for number, record in enumerate(reader, 1):
        line, done = "".join(physical[done : reader.line_num]), reader.line_num
        records[number], lines[number] = record, line if line.endswith(("\r", "\n")) else line + newline
    return Layout(mark + stated, separator, newline), records, lines


def _of_workbook(path: Path, found: header.Header, read: set[int], inert: Inert) -> dict[int, Record]:
    """Its values. Text that the game reads must stay exactly as it is."""

    def typed(cell: Cell, is_read: bool) -> str:
        if isinstance(cell, str):
            return cell if is_read else inert(cell)
        return "" if isinstance(cell, Unreadable) else _typed(cell, ".")

    [grid] = files.grids(path, found.grid.name)
    records = {}
    for number, row in grid.rows:
        below_titles = number >= found.row.number
        records[number] = [typed(cell, below_titles and column in read) for column, cell in enumerate(row)]
    return records


def _typed(value: Value, mark: str) -> str:
    if isinstance(value, str):
        return value
    shown = cells.as_text(value) if isinstance(value, bool) else repr(value).removesuffix(".0")
    return (shown + "0" * bool(re.search(r"\.\d{3}$", shown))).replace(".", mark)  # 1.250 could be 1,250
