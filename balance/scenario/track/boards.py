"""A race's squares, read from a sheet that has a square and its effect on each row."""

import os
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from balance.errors import BalanceError
from balance.model import Written
from balance.scenario.context import Context
from balance.scenario.errors import Key, SettingError, escaped, inside, quoted
from balance.scenario.notices import notice
from balance.scenario.spreadsheets import files
from balance.scenario.spreadsheets.cells import as_text
from balance.scenario.spreadsheets.files import existing_sheet, in_sheet
from balance.scenario.spreadsheets.grid import Row, Unreadable
from balance.scenario.syntax import document
from balance.scenario.syntax.shapes import ANYTHING
from balance.scenario.syntax.values import as_key, fold, is_none, is_number
from balance.usercode.frames import short_path

RULE = "squares"
MOST_ROWS = 10_100  # a row for each square of the largest board, and some for titles
TITLES = {
    "square": ("square", "squares", "space", "spaces", "number", "no", "no.", "#", "position", "cell", "tile", "from"),
    "effect": ("effect", "effects", "do", "action", "rule", "instruction", "whathappens", "to"),
    "name": ("name", "label", "title"),
    **{key: (key,) for key in ("if", "else", "who")},
}


class SheetSquares(dict[Key, object]):
    """Squares that came from a sheet."""

    def __init__(self, squares: Mapping[Key, object], path: Path, rows: Mapping[Key, int]) -> None:
        super().__init__(squares)
        self.path, self.rows = path, rows

    def edited(self, squares: Mapping[Key, object], changed: Container[Key]) -> "SheetSquares":
        return SheetSquares(squares, self.path, {key: row for key, row in self.rows.items() if key not in changed})


class _Layout(NamedTuple):
    columns: dict[str, int]
    width: int  # a cell beyond this is a slip
    rows: list[Row]


def with_board(context: Context, written: Written) -> Written:
    """The settings with their squares read, if they name a sheet."""
    given = written["rules"].get(RULE) if context.game.course else None
    if not (isinstance(given, str) and os.path.splitext(given.strip())[1][1:].isalpha()):
        return written
    with inside("rules", RULE):
        return {**written, "rules": {**written["rules"], RULE: _read(existing_sheet(context.folder, given))}}


@contextmanager
def naming_rows(rules: Mapping[str, object]) -> Iterator[None]:
    """Points an error in a square at its row of the sheet."""
    try:
        yield
    except SettingError as error:
        board = rules.get(RULE)
        if (
            isinstance(board, SheetSquares)
            and error.where[1:2] == (RULE,)
            and error.where[2:3]
            and error.where[2] in board.rows
        ):
            place = f"{escaped(short_path(board.path))}, row {board.rows[error.where[2]]}"
            error.cause = f"In {place}: {error.cause}"
        raise


def _read(path: Path) -> SheetSquares:
    file, squares, rows = escaped(short_path(path)), dict[Key, object](), dict[Key, int]()
    with in_sheet(file):
        layouts = (_layout(list(islice(grid.rows, MOST_ROWS + 1))) for grid in files.grids(path, None))
        layout = max(filter(None, layouts), key=_squares_with_effects, default=None)
        if not layout or not _squares_with_effects(layout):
            raise BalanceError("No row has a square and its effect.", "Write each like 7, miss 1, in two columns.")
        if len(layout.rows) >= MOST_ROWS:
            raise BalanceError(f"The sheet has more than {MOST_ROWS:,} rows.", "Give each square one.")
    for row in layout.rows:
        with in_sheet(f"{file}, row {row.number}"):
            square, effect = _entry(row, layout)
            if effect is None:
                continue
            if square in squares:
                raise BalanceError(f"Square {square} is also in row {rows[square]}.", "Keep one, and join with 'and'.")
            squares[square], rows[square] = effect, row.number
    numbers = [effect for effect in squares.values() if is_number(effect)]
    if numbers and min(numbers) < 0 < max(numbers):
        cause = f"In {file}, {max(numbers)} means 'go to {max(numbers)}', and a spreadsheet drops the sign of +3."
        notice(f"{cause} Write 'go to' or 'forward' before each number.")
    return SheetSquares(squares, path, rows)


def _is_square(cell: object) -> bool:
    return isinstance(cell, int | float | str) and bool(re.fullmatch(r"\d[-–\d ,.;a-z]*", as_text(cell)))


def _layout(rows: list[Row]) -> _Layout | None:
    """From a header that names the columns; without one, a square's effect is in the column after it."""
    for at, row in enumerate(rows):
        titles = [fold(cell) if isinstance(cell, str) else "" for cell in row.cells]
        found = {key: next((titles.index(w) for w in words if w in titles), -1) for key, words in TITLES.items()}
        if min(found["square"], found["effect"]) >= 0:
            return _Layout({key: column for key, column in found.items() if column >= 0}, len(titles), rows[at + 1 :])
        first = next((column for column, cell in enumerate(row.cells) if cell != ""), 0)
        if _is_square(row.cell(first)):
            return _Layout({"square": first, "effect": first + 1}, first + 2, rows[at:])
    return None


def _squares_with_effects(layout: _Layout) -> int:
    square, effect = layout.columns["square"], layout.columns["effect"]
    return sum(_is_square(row.cell(square)) and row.cell(effect) != "" for row in layout.rows)


def _entry(row: Row, layout: _Layout) -> tuple[Key, object]:
    """A square and its effect, which is None if the row has none."""
    texts = {}
    for key, column in layout.columns.items():
        if isinstance(cell := row.cell(column), Unreadable):
            raise BalanceError(f"The {key} {cell.cause}.", cell.fix)
        texts[key] = as_text(cell).removeprefix("'")
    if beyond := [cell for cell in row.cells[layout.width :] if str(cell).strip()]:
        fix = "Put an effect that holds a comma in quotes. For more columns, add a header: square, effect, name."
        raise BalanceError(f"{quoted(beyond[0])} is in no column.", fix)
    text = "" if texts["effect"] in ("-", "–", "—") or is_none(texts["effect"]) else texts["effect"]
    if text and not texts["square"]:
        raise BalanceError(f"{quoted(text)} has no square.", "Give it one.")
    keys = {key: _value(texts[key]) for key in ("if", "else", "who") if texts.get(key)}
    keys |= {"name": texts["name"]} if texts.get("name") else {}
    effect = {**keys, "do": _value(text or "nothing")} if keys else _value(text) if text else None
    return as_key(texts["square"]), effect if texts["square"] else None


def _value(text: str) -> object:
    return ANYTHING.read(document.parse(text) if text.startswith(("[", "{")) else text, ())
