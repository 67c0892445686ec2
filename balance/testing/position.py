"""A state and its events as a test reads them, so that a slip fails where it could have passed unnoticed."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from balance.errors import BalanceError, suggest
from balance.kit import Event, State
from balance.kit.primitives import frozen
from balance.kit.state import fields


class Position:
    """A state's fields, to read and set. Its rows compare, print and are assigned as lists."""

    _state: State

    def __init__(self, state: State) -> None:
        vars(self)["_state"] = state

    def __getattr__(self, name: str) -> object:
        value = getattr(self._state, name)
        return _Row(value, self, name) if name in fields(type(self._state))[1] else value

    def __setattr__(self, name: str, value: Any) -> None:
        numbers, rows = fields(type(self._state))
        if name in self._state._structure.laid_out:
            raise BalanceError(f"The state's {name} cannot be assigned.", "Set a grid's cells, or move a pile's cards.")
        if name not in (*numbers, *rows):
            raise BalanceError(f"The state has no field '{name}'.", suggest(name, [*numbers, *rows]))
        given, shape = np.asarray(value), np.shape(getattr(self._state, name))
        if given.shape != shape or given.dtype.kind not in "ib":
            wanted = f"a list of {shape[0]} whole numbers" if shape else "a whole number"
            raise BalanceError(f"The state's {name} cannot be {value!r}.", f"Give {wanted}.")
        if shape:
            np.asarray(getattr(self._state, name))[:] = given
        else:
            setattr(self._state, name, int(given))

    def __repr__(self) -> str:
        return repr(self._state)


class _Row(list[int]):
    """A row as a list, which passes on to the state whatever is stored in it."""

    def __init__(self, cells: Iterable[int], position: Position, name: str) -> None:
        super().__init__(cells)
        self._position, self._name = position, name

    def __setitem__(self, index: Any, value: Any) -> None:
        cells = list(getattr(self._position, self._name))
        cells[index] = value
        setattr(self._position, self._name, cells)
        super().__setitem__(slice(None), cells)


def snapshot(state: State) -> State:
    """The state read-only, with its rows as lists."""
    still = frozen(state)
    vars(still).update({name: list(getattr(state, name)) for name in fields(type(state))[1]})
    return still


class EventCounts(Counter[str]):
    """Counts by an event's name, or by its member of the game's `Event`. An unknown one is an error, not 0."""

    names: Collection[str] = ()

    def __missing__(self, event: str | Event) -> int:
        name = event.info.name if isinstance(event, Event) else event
        if name not in self.names:
            raise BalanceError(f"The game counts no event {name!r}.", suggest(str(name), self.names))
        return self.get(name, 0)
