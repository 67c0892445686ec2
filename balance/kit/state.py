"""A game's state: named whole numbers and rows of them, in one flat array of cells."""

import ctypes
import inspect
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, cast, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from balance.errors import BalanceError
from balance.kit.rows import StateRow, store

MOST_CELLS = 1024


class Row(Protocol):
    """A fixed number of whole numbers: index it, slice it, loop over it."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[int]: ...
    def __setitem__(self, index: int, value: int) -> None: ...
    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> "Row": ...


class _Length(NamedTuple):
    given: int | str


def row(length: int | str) -> Row:
    """Declares a row of the state. Its length is a number, or the name of a rule: `row("players")`."""
    return cast(Row, _Length(length))  # each state replaces it with a row of its own cells


def _fields(kind: type) -> tuple[tuple[str, ...], dict[str, int | str]]:
    """The names of the single numbers, which fill the first cells, and the rows that follow them."""
    rows = {name: value.given for name, value in vars(kind).items() if isinstance(value, _Length)}
    return tuple(name for name in inspect.get_annotations(kind) if name not in rows), rows


fields: Callable[[type], tuple[tuple[str, ...], dict[str, int | str]]] = cache(_fields)


if TYPE_CHECKING:  # to a type checker, a Structure has every attribute
    _Structure = object
else:

    class _Layout(type(ctypes.Structure)):
        """Makes a state's single numbers the fields of a C structure, which Python reads without running a function."""

        def __init__(cls, name, bases, members):
            super().__init__(name, bases, members)
            numbers = () if cls.__module__ == __name__ else fields(cls)[0]
            cls._numbers = {number: cell for cell, number in enumerate(numbers)}
            # One that is given a value keeps it, and is refused on loading.
            cls._fields_ = [(number, ctypes.c_int64) for number in numbers if number not in members]

    class _Structure(ctypes.Structure, metaclass=_Layout):
        __hash__ = object.__hash__

        def __new__(cls, shape, cells):
            return _Layout.from_address(cls, cells.ctypes.data)  # a field may have that name


class State(_Structure):
    """Subclass it, with `name: int` for a number and `name: Row = row(...)` for a row. All start at 0."""

    _cells: NDArray[np.int64]
    _shape: NDArray[np.int64]  # the number of cells, then each row's first cell and length
    _view: memoryview
    _numbers: dict[str, int]  # the cell of each
    _row: Callable[[memoryview], object] = StateRow

    def __init__(self, shape: NDArray[np.int64], cells: NDArray[np.int64]) -> None:
        # A memoryview yields Python's own integers, and refuses floats and numbers past 64 bits.
        view, spans = cells.data, shape.tolist()
        vars(self).update(_shape=shape, _cells=cells, _view=view)
        for name, first, length in zip(fields(type(self))[1], spans[1::2], spans[2::2], strict=True):
            vars(self)[name] = self._row(view[first : first + length])

    @classmethod
    def _blank(cls, rules: object) -> Self:
        numbers, rows = fields(cls)
        shape, size = [], len(numbers)
        for given in rows.values():
            length = getattr(rules, given) if isinstance(given, str) else given
            shape += [size, length]
            size += length
        if size > MOST_CELLS:
            raise BalanceError(f"The state holds {size:,} numbers.", f"Keep it to {MOST_CELLS:,}.")
        return cls(np.array([size, *shape], np.int64), np.zeros(size, np.int64))

    @cached_property
    def _frozen(self) -> Self:
        cells = self._cells.view()
        cells.flags.writeable = False
        return type(self)(self._shape, cells)

    def __reduce__(self) -> tuple[type[Self], tuple[NDArray[np.int64], NDArray[np.int64]]]:
        """A copy, deep or not, has cells of its own, which may be changed."""
        return type(self), (self._shape, self._cells.copy())

    if not TYPE_CHECKING:  # a type checker that saw it would accept any misspelt field

        def __setattr__(self, name, value):
            cell = self._numbers.get(name)
            if cell is None:
                getattr(self, name)[:] = value
            elif type(value) is int:
                self._view[cell] = value
            else:
                store(self._view, cell, value)

    def __repr__(self) -> str:
        numbers, rows = fields(type(self))
        parts = [f"{name}={getattr(self, name)}" for name in numbers]
        parts += [f"{name}={list(getattr(self, name))}" for name in rows]
        return f"State({', '.join(parts)})"


GameState = TypeVar("GameState", bound=State, covariant=True, default=Any)
