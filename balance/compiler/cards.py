"""Cards in compiled play. A card is its record in the table that `kit.columns` packs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from balance.compiler.native import TWINS
from balance.compiler.text import as_text, code_of
from balance.kit import Dice, Row, piles
from balance.kit.cells import part
from balance.kit.columns import Columns, Sort
from balance.kit.structs import Looped, Struct, position

NUMBER, NAME = range(2)  # the first cells of a record


@dataclass(slots=True, eq=False)
class Card(Struct):
    _record: Row

    def __eq__(self, other: Any) -> bool:
        return self._is(other, code_of(other))

    def _is(self, card: "Card", name: int | None) -> bool:
        if name is None:
            return self._record[NUMBER] == card._record[NUMBER]
        return self._record[NAME] == name

    def _table(self) -> Row:
        """The cells of the table that it is in."""
        return part(self._record, -1 - self._record[NUMBER] * len(self._record), 0)


@dataclass(slots=True, eq=False)
class Cards(Looped[Card]):
    _cells: Row  # how many there are, and then their records

    def __len__(self) -> int:
        return self._cells[0]

    def __getitem__(self, key: int) -> Card:
        return self._at(self._position(key, code_of(key)))

    def _at(self, number: int) -> Card:
        raise NotImplementedError

    def _item(self, cursor: int) -> Card:
        return self._at(cursor)

    def _position(self, key: int, name: int | None) -> int:
        if name is None:
            return position(key, len(self))
        return self._named(name)

    def _number(self, card: Card, name: int | None) -> int:
        if name is None:
            return card._record[NUMBER]
        return self._named(name)

    def _named(self, name: int) -> int:
        for number in range(len(self)):
            if self._at(number)._record[NAME] == name:
                return number
        raise KeyError("there is no card of this name")


@cache
def cards_with(columns: Columns) -> type[Cards]:
    fields = {name: property(_reader(cell, sort)) for cell, (name, sort) in enumerate(columns, NAME)}
    card, width = type("Card", (Card,), {"__slots__": (), "_key": columns, **fields}), 1 + len(columns)

    def at(self: Cards, number: int) -> Card:
        found: Card = card(part(self._cells, 1 + number * width, width))
        return found

    return type("Cards", (Cards,), {"__slots__": (), "_key": columns, "_at": at})


def _reader(cell: int, sort: Sort) -> Callable[[Card], object]:
    def whole(self: Card) -> object:
        return self._record[cell]

    def truth(self: Card) -> object:
        return self._record[cell] != 0

    def decimal(self: Card) -> object:
        return float(np.int64(self._record[cell]).view(np.float64))

    def text(self: Card) -> object:
        return as_text(self._record[cell])

    return {"int": whole, "bool": truth, "float": decimal, "text": text}[sort]


def _number_of(cards: Cards, card: Card) -> int:
    return cards._number(card, code_of(card))


def _card_at(cards: Cards, number: int) -> Card:
    return cards._at(number)


def _drawn_place(pile: piles.Pile, dice: Dice) -> int:
    return dice.roll(len(pile)) - 1


TWINS.update({piles.number_of: _number_of, piles.card_at: _card_at, piles.drawn_place: _drawn_place})
