"""A game's state: named whole numbers, rows, grids and piles, in one flat array of cells."""

import ctypes
import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from balance.kit.declarations import Declared
from balance.kit.layout import SEES_ALL, Structure, accessors, shape_of
from balance.kit.rows import StateRow, store


def _structure(kind: type) -> Structure:
    declared = {name: value for name, value in vars(kind).items() if isinstance(value, Declared)}
    named = dict.fromkeys([*inspect.get_annotations(kind), *declared])
    numbers = (name for name in named if name not in declared or declared[name].sort == "number")
    return Structure(tuple(numbers), tuple(declared.items()))


def _fields(kind: "type[State]") -> tuple[tuple[str, ...], dict[str, int | str]]:
    """The names of the single numbers, which fill the first cells, and the plain rows that follow them."""
    return kind._structure.numbers, {name: each.sizes[0] for name, each in kind._structure.named("row").items()}


fields: Callable[[type], tuple[tuple[str, ...], dict[str, int | str]]] = cache(_fields)


if TYPE_CHECKING:  # to a type checker, a Structure has every attribute
    _Structure = object
else:

    class _Layout(type(ctypes.Structure)):
        """Makes a state's single numbers the fields of a C structure, which Python reads without running a function."""

        def __init__(cls, name, bases, members):
            super().__init__(name, bases, members)
            cls._structure = structure = Structure((), ()) if cls.__module__ == __name__ else _structure(cls)
            cls._numbers = {number: cell for cell, number in enumerate(structure.numbers)}
            # One that is given a value keeps it, and is refused on loading.
            valued = members.keys() - structure.secrets.keys()
            cls._fields_ = [(number, ctypes.c_int64) for number in structure.numbers if number not in valued]
            for field, read in accessors(structure).items():
                setattr(cls, field, reader := cached_property(partial(read, seat=SEES_ALL)))
                reader.__set_name__(cls, field)

    class _Structure(ctypes.Structure, metaclass=_Layout):
        __hash__ = object.__hash__

        def __new__(cls, shape, cells):
            return _Layout.from_address(cls, cells.ctypes.data)  # a field may have that name


class State(_Structure):
    """Subclass it, with `name: int` for a number and `name: Row = row(...)` for a row, and so on. All start at 0."""

    _cells: NDArray[np.int64]
    _shape: NDArray[np.int64]  # as `kit.layout` makes it
    _view: memoryview
    _layout: memoryview  # the end of the shape
    _structure: Structure
    _numbers: dict[str, int]  # the cell of each
    _row: Callable[[memoryview], object] = StateRow

    def __init__(self, shape: NDArray[np.int64], cells: NDArray[np.int64]) -> None:
        # A memoryview yields Python's own integers, and refuses floats and numbers past 64 bits.
        view, spans, rows = cells.data, shape.data, fields(type(self))[1]
        vars(self).update(_shape=shape, _cells=cells, _view=view, _layout=spans[1 + 2 * len(rows) :])
        for name, first, length in zip(rows, spans[1::2], spans[2::2], strict=False):
            vars(self)[name] = self._row(view[first : first + length])

    @classmethod
    def _blank(cls, rules: object, teams: Iterable[Sequence[int]] = (), together: bool = False) -> Self:
        shape = shape_of(cls._structure, rules, teams, together)
        return cls(shape, np.zeros(shape[0], np.int64))

    @cached_property
    def _frozen(self) -> Self:
        cells = self._cells.view()
        cells.flags.writeable = False
        frozen = type(self)(self._shape, cells)
        if self._structure.named("memory"):
            vars(frozen)["_thawed"] = getattr(self, "_thawed", self)
        return frozen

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
        parts += [f"{name}={getattr(self, name)!r}" for name in self._structure.laid_out]
        return f"State({', '.join(parts)})"


def span_of(state: State, row: str) -> tuple[int, int]:
    """The first cell of a plain row, and its length."""
    at = 1 + 2 * list(fields(type(state))[1]).index(row)
    return int(state._shape[at]), int(state._shape[at + 1])


GameState = TypeVar("GameState", bound=State, covariant=True, default=Any)
