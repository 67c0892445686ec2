"""Finds a sheet's file, and reads it as grids: a workbook's sheets, or text split by each usual separator."""

import csv
import difflib
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from pathlib import Path

from balance.errors import BalanceError
from balance.scenario.errors import SettingError, escaped, quoted
from balance.scenario.files import beside
from balance.scenario.spreadsheets.grid import Grid, Row
from balance.scenario.syntax import text
from balance.usercode.frames import short_path

ENDINGS = ".csv", ".tsv", ".txt", ".xlsx", ".ods"  # only for suggestions: a file's content says how to read it
MOST_TEXT_MB = 5
MOST_WORKBOOK_MB = 50  # it may hold the cards' pictures
SEPARATORS = ",;\t|"
STATED = re.compile(r'"?sep=([^"\r\n]).*\n', re.IGNORECASE)  # Excel obeys this line, and does not show it


def sheet_path(folder: Path, file: object) -> Path:
    if not isinstance(file, str):
        raise SettingError(f"A file's name must be text, not {quoted(file)}.", "Write it like cards.csv.")
    return Path(os.path.abspath(beside(folder.resolve(), file)))


def existing_sheet(folder: Path, file: str) -> Path:
    path = sheet_path(folder, file)
    if not os.path.isfile(path):
        files = path.parent.glob("*") if os.path.isdir(path.parent) else ()
        others = {each.name.lower(): each.name for each in files if each.suffix.lower() in ENDINGS}
        near = difflib.get_close_matches(path.name.lower(), others, 1, 0.7)
        fix = f"Did you mean {others[near[0]]}?" if near else "A sheet's path starts beside the file that names it."
        raise SettingError(f"There is no file {short_path(path)}.", fix)
    return path


@contextmanager
def in_sheet(place: str) -> Iterator[None]:
    """Names this place in any error that names no file yet."""
    try:
        yield
    except BalanceError as error:
        if error.file:
            raise
        raise BalanceError(escaped(error.cause), escaped(error.fix), escaped(place), error.line) from None


def grids(path: Path, name: str | None) -> Iterator[Grid]:
    """Those in which the table may be. `name` picks one sheet of a workbook."""
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_WORKBOOK_MB * 2**20 + 1)
    except OSError as error:
        raise BalanceError(f"The file cannot be read: {error.strerror}.") from None
    zipped = raw.startswith(b"PK\x03\x04")
    if len(raw) > (most := MOST_WORKBOOK_MB if zipped else MOST_TEXT_MB) * 2**20:
        raise BalanceError(f"The file is larger than {most} MB, the limit.", "Save the cards in a file of their own.")
    if zipped:
        from balance.scenario.spreadsheets import workbook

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
