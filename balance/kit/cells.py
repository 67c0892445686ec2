"""How grids, piles and secrets reach a state's cells. Not public.

These are the interpreted meanings. `compiler.cells` gives the compiled ones.
"""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from balance.kit.cards import Cards
from balance.kit.rows import Row, StateRow


class Shape(np.ndarray[tuple[int], np.dtype[np.int64]]):
    """A state's shape that ends with a layout. Plain Python also finds the game's cards on it."""

    cards: Cards | None = None

    def __array_finalize__(self, copied: NDArray[np.int64] | None) -> None:
        self.cards = getattr(copied, "cards", None)


class Cells(Protocol):
    """A state."""

    _shape: NDArray[np.int64]
    _view: memoryview
    _layout: memoryview


def part(row: Row, first: int, length: int) -> Row:
    """A slice that is known to lie inside the row."""
    return row[first : first + length]


def rows_of(state: Cells) -> Row:
    """All of its cells, to reach any but the single numbers."""
    return state._view


def layout_of(state: Cells) -> Row:
    """What `kit.layout` puts at the end of its shape."""
    return state._layout


def cards_of(state: Cells) -> Cards:
    """The game's cards, if it has any."""
    return getattr(state._shape, "cards", None)  # type: ignore[return-value]


def field(state: Cells, name: str) -> Row:
    """A single number or a plain row, by a constant name."""
    found: Row = getattr(state, name)
    return found


def as_list(row: Row) -> Row:
    """The row as users' code knows one."""
    return StateRow(row)  # type: ignore[arg-type]


def thawed(state: Cells) -> Cells:
    """The state of which this is the read-only view."""
    return getattr(state, "_thawed", state)


def room(size: int) -> Row:
    """Any number of uncleared cells, which last until the caller returns."""
    return np.zeros(size, np.int64).data


def borrow(loans: Row, size: int) -> Row:
    """Uncleared cells that last until `give_back`. `loans` is one cell, which starts at 0."""
    return np.zeros(size, np.int64).data


def give_back(loans: Row) -> None:
    """Frees all that was borrowed."""
