"""A row of a state. In plain Python it is a list of a fixed length, whose items are the state's own cells."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, SupportsIndex, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray


class Row(Protocol):
    """A fixed number of whole numbers: index it, slice it, loop over it."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[int]: ...
    def __setitem__(self, index: int, value: int) -> None: ...
    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> "Row": ...


class PlayError(Exception):
    """Play asked the kit for what it cannot do. Its arguments complete "apply ...", and give the fix."""


def store(cells: memoryview, index: SupportsIndex, value: int | np.bool_) -> None:
    """numpy's True is no whole number to a memoryview, as it is to compiled play."""
    cells[index] = bool(value) if isinstance(value, np.bool_) else value


class StateRow(Sequence[int]):
    __slots__ = ("_view",)

    def __init__(self, view: memoryview) -> None:
        self._view = view

    def __getitem__(self, index: Any) -> Any:
        found = self._view[index]
        return found if type(found) is int else StateRow(found)

    def __setitem__(self, index: Any, value: Any) -> None:
        if type(index) is slice:
            StateRow(self._view[index])._fill(value)
        elif type(value) is int:
            self._view[index] = value
        else:
            store(self._view, index, value)

    def _fill(self, values: Iterable[int]) -> None:
        if isinstance(values, StateRow):  # `state.a, state.b = state.b, state.a` would lose a row
            raise PlayError("assigned one row to another.", "Assign a copy: list(row).")
        given = list(values)
        if len(given) != len(self):
            fix = "A row's length is fixed. Fill the spare cells with 0, or keep a count of each kind of thing."
            raise PlayError(f"assigned {len(given):,} numbers to a row of {len(self):,}.", fix)
        for index, value in enumerate(given):
            store(self._view, index, value)

    def __len__(self) -> int:
        return len(self._view)

    def __iter__(self) -> Iterator[int]:
        return iter(self._view)

    def __contains__(self, value: object) -> bool:
        return value in self._view

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StateRow | list | tuple) and self.tolist() == list(other)

    def __add__(self, other: Iterable[int]) -> list[int]:
        return [*self, *other]

    def __radd__(self, other: Iterable[int]) -> list[int]:
        return [*other, *self]

    def tolist(self) -> list[int]:
        return self._view.tolist()

    copy = tolist

    def __reduce__(self) -> tuple[type[list[int]], tuple[list[int]]]:
        """A copy, deep or not, is a list."""
        return list, (self.tolist(),)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[np.int64]:
        return np.array(self._view, dtype, copy=copy)

    def __repr__(self) -> str:
        return repr(self.tolist())
