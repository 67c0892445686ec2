"""What kernels need beyond plain Python. Not public.

These are the interpreted meanings, for one game at a time. `compiler.primitives` gives the compiled ones, lanes
included, of all but the plain helpers at the end.
"""

from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from balance.kit import Row, State, each, lowest
from balance.kit.layout import MOST_CELLS
from balance.kit.moves import LIST_CELLS

Cells = TypeVar("Cells")
AnyState = TypeVar("AnyState", bound=State)
Function = TypeVar("Function", bound=Callable[..., object])
SMALL_STATE = 1024  # cells. A kernel keeps such a state where LLVM can see all of it
SCRATCH_CELLS = 2 * SMALL_STATE
_ZEROS = np.zeros(MOST_CELLS, np.int64).data
LANE_SCRATCH_CELLS = 256
HASH_FACTOR = 0x2545F4914F6CDD1D  # for `hash_step`
BLOCK = 4  # the cells that `add_row` adds at once


class Code(SimpleNamespace):
    """Named functions, such as a game's, as one argument for a kernel. It is compiled for each set of them."""

    __slots__ = ("_numba_type_",)  # which the compiler sets


def compiled_as(text: Function) -> Callable[[Function], Function]:
    """Marks a version of `text` that is quicker as plain Python. Compiled code that names it calls `text`."""

    def mark(function: Function) -> Function:
        vars(function)["py_func"] = text  # as on numba's own wrappers, which the compiler looks through
        return function

    return mark


def scratch(state: State | Row, size: int) -> Row:
    """Up to SCRATCH_CELLS uncleared cells, for as many games as the state holds. They last until the caller returns."""
    return np.zeros(size, np.int64).data


def spare_state(layout: AnyState) -> AnyState:
    """An uncleared state of the same shape, which lasts until the caller returns."""
    return type(layout)(layout._shape, np.zeros(len(layout._cells), np.int64))


def move_list(game: object) -> Row | None:
    """Room for a list of moves, until the caller returns, if this game's code has `moves`."""
    return np.zeros(LIST_CELLS, np.int64).data if getattr(game, "moves", None) else None


def state_in(memory: Row, layout: State) -> State:
    """A state of the same shape as `layout`, which lives at the start of this row."""
    return type(layout)(layout._shape, np.asarray(memory)[: len(layout._cells)])


def cells(state: State) -> Row:
    return state._view


def as_row(array: NDArray[np.int64]) -> Row:
    """The same numbers, flat. Compiled, a row is passed on without counting references, which an array is not."""
    return array.reshape(-1).data


def words(memory: Row) -> Row:
    """The row as 32-bit numbers. On lanes each takes the room of four cells."""
    return memory


def clear(row: Row) -> None:
    """Zeroes the row for every game, whatever its mask."""
    row[:] = _ZEROS[: len(row)]  # type: ignore[index, assignment]


def only(owner: Cells, games: bool) -> Cells:
    """The same state or row, with stores that reach only these games."""
    return owner


def frozen(state: State) -> State:
    """The same state, read-only."""
    return state._frozen


def width(state: State | Row) -> int:
    """How many games it holds."""
    return 1


def lane_numbers(state: State | Row) -> int:
    """Each lane's own number, from 0, as a word."""
    return 0


def first(values: int, games: bool) -> int:
    """The value in the first of these games."""
    return values


def how_many(games: bool) -> int:
    return int(games)


def each_lane(state: State | Row) -> Iterator[int]:
    """The lanes that stores to this state reach."""
    yield 0


def one_lane(owner: Cells, lane: int) -> Cells:
    """One game of a state or row."""
    return owner


def record(records: NDArray[np.int32], column: int, game: int, value: int, add: bool) -> None:
    """Writes, or adds, each lane's value, unsigned, to the records of consecutive games."""
    records[column, game] = value + (records[column, game] if add else 0)


def recorded(records: NDArray[np.int32], column: int, games: int) -> Row:
    """One column of the records of the first so many games."""
    return records[column, :games].data


def call_bot(
    bot: Any, number: object, shape: object, parameters: object, view: object, legal: int | Row, dice: object
) -> int:
    """Calls a bot's entry. Compiled, it is at an address or is linked under a number, and two addresses follow."""
    return bot(parameters, view, legal, dice)  # type: ignore[no-any-return]


def arguments(parameters: tuple[object, ...], names: str) -> tuple[object, ...]:
    """The parameters with these names, which `names` gives as one constant string, split at spaces.

    Interpreted, they are in this order already.
    """
    return parameters


def nth(actions: int, skips: int) -> int:
    """The action of a set that has this many below it."""
    for _ in range(skips):
        actions &= actions - 1
    return lowest(actions)


def int32(number: int) -> int:
    """Its low 32 bits, signed. Compiled, a loop over such numbers fits twice as many in a vector."""
    return (number + 2**31) % 2**32 - 2**31


def hash_step(so_far: int, word: int, factor: int) -> int:
    """One round of a 63-bit hash. Plain compiled arithmetic assumes no overflow, and would drop the mask."""
    return ((so_far + word) * factor + 1) & (2**63 - 1)


def copy_row(into: Row, source: Row) -> None:
    for cell in range(len(source)):
        into[cell] = source[cell]


def add_row(into: Row, table: Row, first: int, blocks: int) -> None:
    """Adds so many BLOCKs of a table's cells to some scratch, for one game. Any beyond its end must be 0."""
    for cell, number in enumerate(table[first : first + BLOCK * blocks]):
        if number:
            into[cell] += number


def highest(actions: int, values: Row) -> int:
    """The first of these actions to have the highest value."""
    best = lowest(actions)
    for action in each(actions):
        if values[action] > values[best]:
            best = action
    return best
