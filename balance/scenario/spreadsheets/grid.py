"""Rows of cells, whichever kind of file they come from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Unreadable(NamedTuple):
    """A cell without a value. It matters only in a column that the game reads."""

    cause: str  # completes "The cell ..."
    fix: str


Cell = bool | float | str | Unreadable  # a blank one is ""


class Row(NamedTuple):
    number: int  # from 1, as a spreadsheet shows it
    cells: Sequence[Cell]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    """One sheet of a workbook, or a text file as one separator splits it."""

    rows: Iterator[Row]  # but for the empty ones
    name: str = ""
    separator: str = ""


UNCOMPUTED = Unreadable("holds a formula that was never computed", "Open the file in a spreadsheet, and save it.")


def error_cell(shown: str) -> Unreadable:
    return Unreadable(f"holds the error {shown}", "Mend its formula.")


def letters(column: int) -> str:
    """A for column 0, and AA for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
