"""Moves in compiled play. All of a game's classes of them share one type, which holds a code and the table of cards."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from balance.compiler.cards import NUMBER, Card, Cards, cards_with
from balance.compiler.cells import no_cells
from balance.compiler.native import compiled_form
from balance.compiler.text import as_text, code_of
from balance.kit import Row
from balance.kit.columns import text_code
from balance.kit.moves import ACTION, MOST_CLASSES, NO_MOVE, Codes, Field, Form, MoveClass, classes_beside
from balance.kit.primitives import Code
from balance.kit.structs import Looped, Struct, position

Forms = tuple[Form, ...]


@dataclass(slots=True, eq=False)
class Move(Struct):
    _code: int
    _table: Row

    def __eq__(self, other: Any) -> bool:
        return bool(self._code == other._code)

    def __bool__(self) -> bool:
        return self._code != NO_MOVE


@dataclass(slots=True, eq=False)
class Moves(Looped[Move]):
    _codes: Row
    _table: Row

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, index: int) -> Move:
        return self._item(position(index, len(self._codes)))

    def __contains__(self, move: Move) -> bool:
        found = False
        for code in self._codes:
            found |= code == move._code
        return found


@cache
def _move_class(forms: Forms) -> type[Move]:
    """It has `_is_Play` for a class `Play`, and each field that means the same in every class that has it."""
    members = {f"_is_{form.name}": _is_action(2 * number) for number, form in enumerate(forms)}
    for name in dict.fromkeys(field.name for form in forms for field in form.fields):
        having = [next((field for field in form.fields if field.name == name), None) for form in forms]
        if len({(each.sort.replace("seat", "int"), each.words) for each in having if each}) == 1:
            members[name] = _reader(having, forms)
    properties = {name: property(read) for name, read in members.items()}
    return type("Move", (Move,), {"__slots__": (), "_key": forms, **properties})


def _is_action(action: int) -> Callable[[Move], object]:
    def is_action(self: Move) -> object:
        return self._code & ACTION == action

    return is_action


def _reader(having: list[Field | None], forms: Forms) -> Callable[[Move], object]:
    """`having` is the field in each class."""
    usual = next(filter(None, having))
    actions = sum(1 << 2 * number for number, each in enumerate(having) if each)
    fields = [each or usual for each in [*having, None][: MOST_CLASSES + 1]]
    places = tuple((each.shift, (1 << each.bits) - 1, each.lowest) for each in fields)
    alike, words = len(set(places)) == 1, tuple(map(text_code, usual.words)) or (0,)
    cards = cards_with(max((form.columns for form in forms), key=len))

    def number(self: Move) -> int:
        action = self._code & ACTION
        if not actions >> action & 1:
            raise AttributeError("this class of move has no such field")
        shift, mask, lowest = places[0] if alike else places[action >> 1]
        return (self._code >> shift & mask) + lowest

    def truth(self: Move) -> object:
        return number(self) != 0

    def text(self: Move) -> object:
        return as_text(words[number(self)])

    def card(self: Move) -> object:
        return cards(self._table)._at(number(self))

    return {"bool": truth, "text": text, "card": card}.get(usual.sort, number)


def _writer(field: Field) -> Callable[[Any], int]:
    """Gives a value's part of a code."""
    shift, lowest, end, words = field.shift, field.lowest, 1 << field.bits, tuple(map(text_code, field.words)) or (0,)

    def number(value: int) -> int:
        if not lowest <= value < lowest + end:
            raise ValueError("this number does not fit in a move")
        return value - lowest << shift

    def text(value: str) -> int:
        for index, word in enumerate(words):
            if word == code_of(value):
                return index << shift
        raise ValueError("this word is not one of the move's")

    def card(value: Card) -> int:
        return value._record[NUMBER] << shift

    writers: dict[str, Callable[[Any], int]] = {"text": text, "card": card}
    return writers.get(field.sort, number)


@compiled_form.register(MoveClass)
@cache
def _constructor(kind: Any) -> Callable[..., Move]:
    """It is made from text, so that its parameters have the fields' names."""
    classes = classes_beside(kind.__module__)
    fields, action = kind._form.fields, 2 * classes.index(kind)
    scope: dict[str, Any] = {f"_write_{each.name}": _writer(each) for each in fields}
    scope |= {"_move": _move_class(tuple(each._form for each in classes)), "_no_cells": no_cells, "__name__": __name__}
    code = " | ".join([str(action), *(f"_write_{each.name}({each.name})" for each in fields)])
    table = next((f"{each.name}._table()" for each in fields if each.sort == "card"), "_no_cells()")
    exec(f"def make({', '.join(each.name for each in fields)}): return _move({code}, {table})", scope)
    defaults = [each.default for each in dataclasses.fields(kind) if each.default is not dataclasses.MISSING]
    scope["make"].__defaults__ = tuple(defaults) or None
    return scope["make"]  # type: ignore[no-any-return]


@compiled_form.register(Codes)
def _codes(codes: Codes) -> Code:
    return _code_of(codes.forms)


@cache
def _code_of(forms: Forms) -> Code:
    move = _move_class(forms)

    def item(self: Moves, cursor: int) -> Move:
        return move(self._codes[cursor], self._table)

    moves = type("Moves", (Moves,), {"__slots__": (), "_key": forms, "_item": item})

    def decode(code: int, cards: Cards | None) -> Move:
        return move(code, _table(cards))

    def decode_all(codes: Row, cards: Cards | None) -> object:
        return moves(codes, _table(cards))

    return Code(encode=_encode, decode=decode, decode_all=decode_all, holds=_holds)


def _table(cards: Cards | None) -> Row:
    if cards is None:
        return no_cells()
    return cards._cells


def _encode(move: Move, cards: Cards | None) -> int:
    return move._code


def _holds(move: Move) -> bool:
    return move._code != NO_MOVE
