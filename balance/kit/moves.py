"""Moves: small classes with named fields, each of which the engine holds as one whole number, its code."""

import dataclasses
import inspect
import re
import string
import sys
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple, dataclass_transform, get_args, get_origin

import numpy as np

from balance.errors import BalanceError, suggest
from balance.kit.cards import MOST_KINDS, Card, Cards, GameCard
from balance.kit.columns import Columns, packed_columns, sort_of
from balance.kit.declarations import Declared
from balance.kit.rows import PlayError, Row

EVERYONE = -2  # the mover of a simultaneous step
Seat = Annotated[int, "a seat"]
"""For a field of a move. A replay gives that player's name."""
Chosen = Annotated[GameCard, "the card chosen"]
"""For the field of a move that holds the card which is bought, drafted or played, and not guessed or aimed at."""

MOST_MOVES = 10_000
MOST_CLASSES = 30
# A code's lowest bits are twice the number of its class. So a set of actions can have two bits for each class, and say
# whether none, one or more of its moves are legal.
ACTION_BITS = 6
ACTION = (1 << ACTION_BITS) - 1
NO_MOVE = 2 * MOST_CLASSES  # of a seat that sits out a simultaneous step
CARD_BITS = (MOST_KINDS - 1).bit_length()
FEWEST_BITS, MOST_BITS = 8, 32  # of a number
# A list of moves starts with how many there are, and with that set of actions.
LISTED, LEGAL, MOVES = range(3)
LIST_CELLS = MOVES + MOST_MOVES


class Field(NamedTuple):
    name: str
    sort: Literal["int", "bool", "text", "card", "seat"]
    shift: int
    bits: int
    secret: bool
    words: tuple[str, ...]  # that text may be
    chosen: bool

    @property
    def lowest(self) -> int:
        """The value that is held as 0."""
        return -(1 << self.bits - 1) if self.sort in ("int", "seat") else 0


class Form(NamedTuple):
    """All that compiled code knows of a class of moves. A file that is loaded twice gives classes of the same form."""

    name: str
    fields: tuple[Field, ...]
    columns: Columns  # of the cards that it names, if it does


class MoveClass(type):
    _form: Form

    def __instancecheck__(cls, move: object) -> bool:
        return super().__instancecheck__(move) or getattr(move, "_form", None) == cls._form


@dataclass_transform(frozen_default=True)
class Move(metaclass=MoveClass):
    """Subclass it with a field for each thing that the player chooses: a card, int, Seat, bool or Literal of words.

    `text = "plays {card} on {target}"` words it for a replay.
    """

    _form: ClassVar[Form] = Form("", (), ())
    _text: ClassVar[str | None] = None

    def __init_subclass__(cls) -> None:
        if cls.__bases__ != (Move,):
            raise BalanceError("A move must list all its fields itself.", f"Write `class {cls.__name__}(kit.Move):`.")
        hints = inspect.get_annotations(cls, eval_str=True)
        secrets = [name for name, value in vars(cls).items() if isinstance(value, Declared)]
        for name in secrets:
            delattr(cls, name)
        cls._form = _form(cls.__name__, hints, secrets)
        cls._text = None if "text" in hints else _checked_text(vars(cls).get("text"), list(hints))
        dataclasses.dataclass(cls, frozen=True, eq=False, repr=False)
        classes_beside(cls.__module__).append(cls)

    def _values(self) -> tuple[object, ...]:
        return tuple(getattr(self, field.name) for field in self._form.fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and (self._form, self._values()) == (other._form, other._values())

    def __hash__(self) -> int:
        return hash((self._form.name, self._values()))

    def __bool__(self) -> bool:
        return bool(self._form.name)

    def __repr__(self) -> str:
        return f"{self._form.name}({', '.join(map(str, self._values()))})" if self else "no move"


def classes_beside(module: str) -> list[type[Move]]:
    """The classes of moves that a user's file and its helpers have defined, in order."""
    found: list[type[Move]] = vars(sys.modules[module.partition(".")[0]]).setdefault("__moves__", [])
    return found


def _form(name: str, hints: dict[str, object], secrets: Sequence[str]) -> Form:
    chosen = [field for field, hint in hints.items() if get_args(hint)[1:] == get_args(Chosen)[1:]]
    hints = hints | {field: get_args(hints[field])[0] for field in chosen}
    if wrong := [field for field in chosen if not (isinstance(hint := hints[field], type) and issubclass(hint, Card))]:
        raise BalanceError(f"The field '{wrong[0]}' is Chosen, but is not a card.", "Write `kit.Chosen[Card]`.")
    sorts = {field: _sort(field, hint) for field, hint in hints.items()}
    words = {field: get_args(hints[field]) if sort == "text" else () for field, sort in sorts.items()}
    fixed = {"card": CARD_BITS, "bool": 1, "seat": 4}
    bits = {f: len(words[f]).bit_length() if sort == "text" else fixed.get(sort, 0) for f, sort in sorts.items()}
    spare, numbers = 63 - ACTION_BITS - sum(bits.values()), list(sorts.values()).count("int")
    if spare < FEWEST_BITS * numbers:
        raise BalanceError(f"The move {name} has too many fields.", "Make it several moves, one after another.")
    fields, shift = [], ACTION_BITS
    for field, sort in sorts.items():
        width = bits[field] or min(MOST_BITS, spare // numbers)
        fields.append(Field(field, sort, shift, width, field in secrets, words[field], field in chosen))
        shift += width
    cards = [hint for hint in hints.values() if isinstance(hint, type) and issubclass(hint, Card)]
    if len(set(cards)) > 1:
        raise BalanceError(f"The move {name} names cards of two classes.", "A game has one class of cards.")
    return Form(name, tuple(fields), packed_columns(cards[0]) if cards else ())


def _sort(name: str, hint: object) -> Literal["int", "bool", "text", "card", "seat"]:
    sort = sort_of(hint)
    if not name.startswith("_"):
        if hint == Seat:
            return "seat"
        if isinstance(hint, type) and issubclass(hint, Card):
            return "card"
        if sort == "int" or sort == "bool" or (sort == "text" and get_origin(hint) is Literal):
            return sort
    fix = "Make it your Card class, an int, a kit.Seat, a bool or a Literal of words. For none, use another class."
    raise BalanceError(f"A move cannot have the field '{name}' of this kind.", fix)


def _checked_text(text: object, fields: list[str]) -> str | None:
    if not isinstance(text, str):
        return None
    for _, used, _, _ in string.Formatter().parse(text):
        if used is not None and used.partition(".")[0] not in fields:
            raise BalanceError(f"The move's text names {{{used}}}, which is not a field.", suggest(used, fields))
    return text


def plain_name(kind: type[Move]) -> str:
    """`EndTurn` is "end turn"."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", " ", kind.__name__).lower().strip()


def in_words(move: Move, names: Sequence[str]) -> str:
    """What follows its player's name in a replay."""
    values = {field.name: getattr(move, field.name) for field in move._form.fields}
    for field in move._form.fields:
        if field.sort == "seat":
            values[field.name] = names[values[field.name]] if 0 <= values[field.name] < len(names) else "nobody"
    if move._text is not None:
        return move._text.format(**values)
    details = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in values.items())
    return f"chooses {plain_name(type(move))}{f' ({details})' if details else ''}"


class Codes:
    """Turns a game's moves into codes and back. `compiler.moves` gives the compiled meaning of its first methods."""

    def __init__(self, classes: Sequence[type[Move]]) -> None:
        self.classes, self.forms = tuple(classes), tuple(each._form for each in classes)
        self._actions = {form.name: 2 * number for number, form in enumerate(self.forms)}

    def encode(self, move: Move, cards: Cards) -> int:
        code = self._actions[move._form.name]
        for field in move._form.fields:
            code |= _held(field, getattr(move, field.name), cards) << field.shift
        return code

    def decode(self, code: int, cards: Cards) -> Move:
        if code == NO_MOVE:
            return Move()
        kind = self.classes[(code & ACTION) // 2]
        return kind(*[_value(field, code, cards) for field in kind._form.fields])

    def decode_all(self, codes: Row, cards: Cards) -> Sequence[Move]:
        return [self.decode(code, cards) for code in codes]

    def holds(self, move: object) -> bool:
        return isinstance(move, Move) and move._form in self.forms

    @property
    def kinds(self) -> dict[str, int]:
        """Each class as a kind of action."""
        return {plain_name(each): 3 << 2 * number for number, each in enumerate(self.classes)}

    @property
    def chosen(self) -> tuple[int, ...]:
        """By action, the set of shifts at which a code holds a card that is chosen."""
        shifts = [sum(1 << field.shift for field in form.fields if field.chosen) for form in self.forms]
        return tuple(each for each in (*shifts, *[0] * ACTION) for _ in range(2))[: ACTION + 1]

    @property
    def public(self) -> list[int]:
        """By action, the bits of a code that everyone sees."""
        secret = [sum((1 << f.bits) - 1 << f.shift for f in form.fields if f.secret) for form in self.forms]
        return [~bits for bits in (*secret, *[0] * (ACTION - len(secret))) for _ in range(2)][: ACTION + 1]


def card_in(code: int, shift: int) -> int:
    return code >> shift & (1 << CARD_BITS) - 1


def _value(field: Field, code: int, cards: Cards) -> object:
    held = (code >> field.shift & (1 << field.bits) - 1) + field.lowest
    if field.sort == "card":
        return cards[held]
    return field.words[held] if field.sort == "text" else bool(held) if field.sort == "bool" else held


def _held(field: Field, value: object, cards: Cards) -> int:
    if field.sort == "card" and isinstance(value, Card):
        return cards._number(value)
    if field.sort == "text" and value in field.words:
        return field.words.index(value)
    is_number = field.sort not in ("card", "text") and isinstance(value, int | np.integer | np.bool_)
    if is_number and 0 <= (held := int(value) - field.lowest) < 1 << field.bits:  # type: ignore[call-overload]
        return int(held)
    numbers = f"a whole number from {field.lowest:,} to {field.lowest + (1 << field.bits) - 1:,}"
    wanted = {"card": "a card", "text": f"one of {field.words}", "bool": "True or False", "seat": "a seat"}
    raise PlayError(f"gave a move the {field.name} {value!r:.40}.", f"It must be {wanted.get(field.sort, numbers)}.")
