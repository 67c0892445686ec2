"""A game's state: named whole numbers and rows of them, in one flat array of cells."""

import inspect
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, cast, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from balance.errors import BalanceError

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


class State:
    """Subclass it, with `name: int` for a number and `name: Row = row(...)` for a row. All start at 0."""

    _cells: NDArray[np.int64]
    _shape: NDArray[np.int64]  # the number of cells, then each row's first cell and length
    _view: memoryview

    def __init__(self, shape: NDArray[np.int64], cells: NDArray[np.int64]) -> None:
        # A memoryview yields Python's own integers, and refuses floats and numbers past 64 bits.
        view = cells.data
        vars(self).update(_shape=shape, _cells=cells, _view=view)
        spans = shape[1:].reshape(-1, 2).tolist()
        for name, (first, length) in zip(fields(type(self))[1], spans, strict=True):
            vars(self)[name] = view[first : first + length]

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

    def _index(self, name: str) -> int:
        numbers = fields(type(self))[0]
        if name not in numbers:
            raise AttributeError(f"the state has no single number called '{name}'")
        return numbers.index(name)

    if not TYPE_CHECKING:  # a type checker that saw these would accept any misspelt field

        def __getattr__(self, name):
            return self._view[self._index(name)]

        def __setattr__(self, name, value):
            self._view[self._index(name)] = value

    def __repr__(self) -> str:
        numbers, rows = fields(type(self))
        parts = [f"{name}={getattr(self, name)}" for name in numbers]
        parts += [f"{name}={list(getattr(self, name))}" for name in rows]
        return f"State({', '.join(parts)})"


GameState = TypeVar("GameState", bound=State, covariant=True, default=Any)
