"""A state as one seat's bot is shown it, in a game with secrets, or for a bot that imagines."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

from balance.kit import Card, Dice, Row, Rules, State
from balance.kit.cells import as_list, borrow, cards_of, field, layout_of, part, rows_of, thawed
from balance.kit.declarations import Declared
from balance.kit.grids import INSTEAD, PEEKED, SecretRow
from balance.kit.imagining import unseen
from balance.kit.layout import COLUMNS, FIELD_CELLS, FIELDS, FIRST, SEES_ALL, Structure, accessors, hidden_from, reader
from balance.kit.piles import number_of
from balance.kit.primitives import Code, cells, state_in
from balance.kit.rows import PlayError
from balance.kit.structs import Struct

LOANS, IMAGINED, LOAN_CELLS = range(3)  # the second counts cells
MOST_IMAGINED = 2**25


@dataclass(slots=True, eq=False, repr=False)
class Sight(Struct):
    """`sight_of` gives it a game's fields."""

    _view: State  # read-only
    _seat: int
    _reader: int  # the same seat, or SEES_ALL if its player peeks
    _game: Code  # `imagine` and `make_move`, if the bot needs them
    _loans: Row  # the memory of the states that it has imagined

    def _imagine(self, rules: Rules, dice: Dice) -> State:
        size, loans = len(cells(self._view)), self._loans
        loans[IMAGINED] += size
        if loans[IMAGINED] > MOST_IMAGINED:
            raise PlayError("imagined too many states for one decision.", "They may hold 33 million numbers in all.")
        state = state_in(borrow(loans, size), self._view)
        self._game.imagine(state, self._view, rules, self._reader, dice)
        return state

    def _after(self, rules: Rules, move: object, dice: Dice) -> State:
        state = self._imagine(rules, dice)
        self._game.make_move(state, rules, self._seat, move, dice)
        return state

    def _unseen(self, card: Card | str) -> int:
        return unseen(self._view, reader(self._view, self._reader), number_of(cards_of(self._view), card))

    def __reduce__(self) -> tuple[Callable[[State], State], tuple[State]]:
        if self._view._structure.secrets and self._reader != SEES_ALL:
            raise PlayError("copied a state that has secrets.", INSTEAD)
        return deepcopy, (self._view,)

    def __repr__(self) -> str:
        names = self._view._structure.names
        return f"State({', '.join(f'{name}={self._shown(name)}' for name in names)})"

    def _shown(self, name: str) -> str:
        try:
            return repr(getattr(self, name))
        except PlayError:
            return "<hidden>"


Reader = Callable[[Sight], object]


@cache
def sight_of(structure: Structure) -> type[Sight]:
    readers = {name: _plain(name) for name in (*structure.numbers, *structure.named("row"))}
    readers |= {name: _secret(name, each) for name, each in structure.secrets.items()}
    readers |= {name: _laid_out(read) for name, read in accessors(structure).items()}
    for number, each in enumerate(structure.laid_out.values()):
        readers |= {"_memory": _memory(FIELDS + FIELD_CELLS * number)} if each.sort == "memory" else {}
    members: dict[str, Any] = {name: property(read) for name, read in readers.items()}
    return type("Sight", (Sight,), {"__slots__": (), "_key": structure, **members})


def _plain(name: str) -> Reader:
    def read(self: Sight) -> object:
        return field(self._view, name)

    return read


def _secret(name: str, declared: Declared) -> Reader:
    owner_sees, team_sees = declared.seen_by == "owner", declared.seen_by == "team"

    def number(self: Sight) -> object:
        if self._reader != SEES_ALL:
            raise PlayError(PEEKED, INSTEAD)
        return field(self._view, name)

    def row(self: Sight) -> object:
        return SecretRow(field(self._view, name), hidden_from(self._view, self._reader, owner_sees, team_sees))

    return number if declared.sort == "number" else row


def _laid_out(accessor: Callable[[State, int], object]) -> Reader:
    def read(self: Sight) -> object:
        return accessor(self._view, self._reader)

    return read


def _memory(at: int) -> Reader:
    def read(self: Sight) -> object:
        first, length = layout_of(self._view)[at + FIRST], layout_of(self._view)[at + COLUMNS]
        return as_list(part(rows_of(thawed(self._view)), first + self._seat * length, length))

    return read
