"""Rows of rows, and rows of which a bot may read only a part."""

from dataclasses import dataclass

from balance.kit.cells import as_list, part
from balance.kit.rows import PlayError, Row
from balance.kit.structs import Looped, position

LAST_BIT = 62  # of a set of hidden indexes, which stands for all the later ones too
PEEKED = "read what its seat cannot see."
INSTEAD = "Use view.imagine(dice), which guesses at all that is hidden, or give the player peeks: true."


def check_open(hidden: int, index: int) -> None:
    if hidden and hidden >> min(index, LAST_BIT) & 1:
        raise PlayError(PEEKED, INSTEAD)


@dataclass(slots=True, eq=False, repr=False)
class Grid(Looped[Row]):
    """Rows of one length. Read and set a cell as `grid[row][column]`."""

    _cells: Row
    _rows: int
    _columns: int
    _hidden: int  # the set of rows that whoever holds it cannot see

    def __len__(self) -> int:
        return self._rows

    def __getitem__(self, index: int) -> Row:
        row = position(index, self._rows)
        check_open(self._hidden, row)
        return as_list(part(self._cells, row * self._columns, self._columns))

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(slots=True, eq=False, repr=False)
class SecretRow(Looped[int]):
    """A row in a bot's view."""

    _cells: Row
    _hidden: int

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, index: int) -> int:
        cell = position(index, len(self._cells))
        check_open(self._hidden, cell)
        return self._cells[cell]

    def __repr__(self) -> str:
        return repr(list(self))
