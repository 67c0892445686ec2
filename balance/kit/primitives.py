"""What kernels need beyond plain Python. These are the interpreted meanings, for one game at a time;
`compiler.primitives` gives the compiled ones, lanes included."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np

from balance.kit import Row, State
from balance.kit.state import MOST_CELLS

Cells = TypeVar("Cells")
SCRATCH_CELLS = 2 * MOST_CELLS


def scratch(like: Any) -> Row:
    """Uncleared cells, for as many games as this state holds. They last until the calling function returns."""
    return np.zeros(SCRATCH_CELLS, np.int64).data


def state_in(memory: Row, like: Any) -> Any:
    """A state of the same shape that lives at the start of this row."""
    return type(like)(like._shape, np.asarray(memory)[: len(like._cells)])


def cells(state: State) -> Row:
    return state._view


def words(memory: Row) -> Row:
    """The row as 32-bit numbers. On lanes each takes the room of four cells."""
    return memory


def clear(row: Row) -> None:
    """Zeroes the row for every game, whatever its mask."""
    np.asarray(row)[:] = 0


def only(owner: Cells, games: bool) -> Cells:
    """The same state or row, with stores that reach only these games."""
    return owner


def frozen(state: Any) -> Any:
    """The same state, read-only."""
    view = state._cells.view()
    view.flags.writeable = False
    return type(state)(state._shape, view)


def width(state: Any) -> int:
    """How many games it holds."""
    return 1


def lane_numbers(state: Any) -> int:
    """0, 1, 2 and so on, as words."""
    return 0


def first(values: int, games: bool) -> int:
    """The value in the first of these games."""
    return values


def each_lane(state: Any) -> Iterator[int]:
    """The lanes in its mask."""
    yield 0


def one_lane(owner: Cells, lane: int) -> Cells:
    """One game of a state or row."""
    return owner


def record(records: Any, column: int, game: int, value: int, add: bool) -> None:
    """Writes, or adds, each lane's value, unsigned, to the records of consecutive games."""
    records[column, game] = value + (records[column, game] if add else 0)


def ask(bot: Any, shape: Any, parameters: Any, view: Any, legal: int, dice: Any) -> int:
    """Calls a bot's entry. Compiled, the first three arguments are addresses."""
    return bot(parameters, view, legal, dice)  # type: ignore[no-any-return]


def arguments(parameters: Any, names: Any) -> tuple[Any, ...]:
    """The parameters with these names, which `names` gives as one constant string, split at spaces."""
    return tuple(parameters[name] for name in names.split())


def hash_step(so_far: int, word: int, factor: int) -> int:
    """Keeps 63 bits. Compiled arithmetic assumes that it never overflows, and would drop the mask."""
    return ((so_far + word) * factor + 1) & (2**63 - 1)
