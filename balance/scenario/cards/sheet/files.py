"""A file as grids: a workbook's sheets, or text split by each usual separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path

from balance.errors import BalanceError
from balance.scenario import text
from balance.scenario.cards.sheet.grid import Grid, Row
from balance.scenario.errors import quoted

MOST_TEXT_MB = 5
MOST_WORKBOOK_MB = 50  # it may hold the cards' pictures
SEPARATORS = ",;\t|"
STATED = re.compile(r'"?sep=([^"\r\n]).*\n', re.IGNORECASE)  # Excel obeys this line, and does not show it


def grids(path: Path, name: str | None) -> Iterator[Grid]:
    """Those in which the cards may be. `name` picks one sheet of a workbook."""
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_WORKBOOK_MB * 2**20 + 1)
    except OSError as error:
        raise BalanceError(f"The file cannot be read: {error.strerror}.") from None
    zipped = raw.startswith(b"PK\x03\x04")
    if len(raw) > (most := MOST_WORKBOOK_MB if zipped else MOST_TEXT_MB) * 2**20:
        raise BalanceError(f"The file is larger than {most} MB, the limit.", "Save the cards in a file of their own.")
    if zipped:
        from balance.scenario.cards.sheet import workbook

        return workbook.grids(raw, name)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise BalanceError("This is an old Excel file, or one with a password.", "Save it as plain .xlsx or .csv.")
    if name is not None:
        raise BalanceError(f"A text file has no sheet {quoted(name)}.", "Remove `sheet`, or name the workbook.")
    content = text.decoded(raw, "sheet").rstrip("\x1a\x00") if raw else ""
    stated = STATED.match(content)
    content, separators = (content[stated.end() :], stated[1]) if stated else (content, SEPARATORS)
    return (Grid(_rows(content, separator), separator=separator) for separator in separators)


def _rows(content: str, separator: str) -> Iterator[Row]:
    # A quote that is never closed takes in all that follows, even the empty line that is added here.
    lines = chain(io.StringIO(content, newline=""), ["\n"])
    records = chain(csv.reader(lines, delimiter=separator, skipinitialspace=True), [None])
    number = 0
    try:
        for number, (cells, following) in enumerate(pairwise(records), 1):
            if cells and following is None:
                raise BalanceError(f"A quote opens in row {number}, and is never closed.", "Close it.")
            if cells and any(cells):
                yield Row(number, cells)
    except csv.Error:
        raise BalanceError(f"A cell after row {number} is far too long.", "Is a quote left open?") from None
