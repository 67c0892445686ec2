"""The rules that have a language of their own: dice, squares, rolls and `occupied`."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

from balance.errors import suggest
from balance.games.track.language.amounts import (
    MOST_SIDES,
    Amount,
    Where,
    amount,
    listed,
    quoted,
    squares_in,
    tidy,
    whole,
)
from balance.games.track.language.effects import Effect, keyed, read_effect
from balance.kit import NONE, RuleError

MOST_ROLLS = 500

T = TypeVar("T")


@dataclass(frozen=True)
class Parsed(Generic[T]):
    """A rule as it was understood, and as it was written, which is how results show it."""

    meaning: T = field(hash=False)
    written: object = field(compare=False)


class Face(NamedTuple):
    effect: Effect
    number: int | None  # None where the face is an effect


class Die(NamedTuple):
    """What a seat rolls: dice that are summed, or one die with faces of its own."""

    amount: Amount
    faces: tuple[Face, ...] = ()

    def shows(self, faces: tuple[int, ...]) -> bool:
        if self.faces:
            return len(faces) == 1 and any(face.number == faces[0] for face in self.faces)
        return len(faces) == self.amount.dice and all(1 <= face <= self.amount.sides for face in faces)

    def can_total(self, total: int) -> bool:
        return self.shows((total,)) if self.faces else total in self.amount.totals


class Entry(NamedTuple):
    """One of `rolls`."""

    faces: tuple[int, ...]  # largest first; empty for doubles
    origin: int  # or NONE
    effect: Effect

    def matches(self, faces: tuple[int, ...]) -> bool:
        return faces == self.faces if self.faces else len(faces) > 1 and len(set(faces)) == 1


class Square(NamedTuple):
    effect: Effect
    key: str | int  # the key under which it was listed


class Occupied(IntEnum):
    share = 0
    go_back = 1
    swap = 2
    next_free = 3
    send_home = 4
    knock_back = 5


class Clash(NamedTuple):
    """The rule `occupied`."""

    rule: Occupied
    distance: Amount = Amount()  # of a knock back


def read_die(value: object, where: Where = ("dice",)) -> Die:
    if isinstance(value, str) and "," in value:
        value = value.split(",")
    if isinstance(value, list | tuple):
        if not 1 <= len(value) <= MOST_SIDES:
            raise RuleError(f"A die needs 1 to {MOST_SIDES:,} faces, such as [1, 2, 3].", *where)
        return Die(Amount(1, len(value)), tuple(_face(face, (*where, index)) for index, face in enumerate(value)))
    size = amount(str(value), where) if isinstance(value, str | int) else None
    if size and size.dice:
        return Die(size)
    fix = "Write d6, 2d6, 2d6+1 or a list of faces, such as [1, 2, 3, miss 1]."
    if size and size.plus > 0:
        fix = f"Write d{size} for one die of {size} sides, or {size}d6 for {size} ordinary dice."
    raise RuleError(f"The dice cannot be {quoted(value)}. {fix}", *where)


def _face(value: object, where: Where) -> Face:
    effect = read_effect(value, "face", where)
    if isinstance(value, dict):  # a number with a name is still a number
        value = next((inner for key, inner in value.items() if tidy(str(key)) == "do"), None)
    return Face(effect, whole(value, where))


def read_seat_dice(value: object) -> dict[int, Die]:
    dice: dict[int, Die] = {}
    for key, die in _map(value, "seat_dice", "seats and their dice, such as {2: 2d6}").items():
        where = "seat_dice", key
        seats = re.sub(r"^seats? ?", "", tidy(str(key)))
        if not re.fullmatch(r"[1-8]( ?[,-] ?[1-8])*", seats):
            raise RuleError(f"{quoted(key)} is no seat. Seats count from 1.", *where)
        for seat in squares_in(seats, where):
            if seat in dice:
                raise RuleError(f"Seat {seat} is given dice twice. Keep one.", *where)
            dice[seat] = read_die(die, where)
    return dice


def _map(value: object, rule: str, of: str) -> dict[Any, Any]:
    if value is not None and not isinstance(value, dict) and value != []:
        raise RuleError(f"{rule} must be a map of {of}, not {quoted(value)}.", rule)
    return value if isinstance(value, dict) else {}


def keys_by_square(value: object) -> dict[int, Any]:
    """The key under which each square is listed."""
    keys: dict[int, Any] = {}
    for key in _map(value, "squares", "squares and their effects, such as {6: go to 12}"):
        twice = []
        for square in squares_in(key, ("squares", key)):
            if square in keys:
                twice.append(square)
            keys[square] = key
        if twice:
            cause = f"{listed(twice).capitalize()} {'are' if twice[1:] else 'is'} listed twice."
            fix = "List each once; a square with several effects takes a list, such as [forward 2, miss 1]."
            raise RuleError(f"{cause} {fix}", "squares", key)
    return keys


def ungroup(rules: dict[str, Any]) -> dict[str, Any]:
    """These rules with a key for each single square, so that a change can reach one of a group."""
    if not isinstance(squares := rules.get("squares"), dict):
        return rules
    return {**rules, "squares": {square: squares[key] for square, key in keys_by_square(squares).items()}}


def read_squares(value: Any) -> dict[int, Square]:
    keys, effects = keys_by_square(value), {}
    for key, written in (value or {}).items():
        if written is None or written in ("", [], {}):
            squares = squares_in(key, ())
            cause = f"{listed(squares).capitalize()} {'have' if squares[1:] else 'has'} no effect."
            fix = 'Give one, or remove it. Inside { }, put a list of squares in quotes: {"5, 9": trap}.'
            raise RuleError(f"{cause} {fix}", "squares", key)
        effects[key] = Square(read_effect(written, "square", ("squares", key)), key)
    return {square: effects[key] for square, key in sorted(keys.items())}


def read_rolls(value: Any) -> tuple[Entry, ...]:
    if isinstance(value, dict) and value:
        return (_entry(value, ("rolls",)),)
    if value and (not isinstance(value, list | tuple) or len(value) > MOST_ROLLS):
        fix = "such as [{faces: doubles, do: roll again}]"
        raise RuleError(f"rolls must be a list of at most {MOST_ROLLS} entries, {fix}.", "rolls")
    return tuple(_entry(entry, ("rolls", index)) for index, entry in enumerate(value or ()))


def _entry(value: Any, where: Where) -> Entry:
    typed = keyed(value, ("faces", "from", "name", "do", "draw", "choose"), where) if isinstance(value, dict) else {}
    if "faces" not in typed:
        raise RuleError("Each of rolls needs faces and do, as in {faces: [6, 6], do: roll again}.", *where)
    given, origin = value[typed["faces"]], NONE
    faces: list[int] = []
    if not (isinstance(given, str) and tidy(given) in ("doubles", "double")):
        parts = given.split(",") if isinstance(given, str) else given if isinstance(given, list | tuple) else [given]
        faces = [face for part in parts if (face := whole(part, where)) is not None]
        if not faces or len(faces) < len(parts):
            fix = "Give the number on each die, such as [4, 5], or doubles."
            raise RuleError(f"These faces cannot be read. {fix}", *where, typed["faces"])
    if "from" in typed and value[typed["from"]] is not None:
        square = whole(value[typed["from"]], where)
        if square is None or square < 0:
            raise RuleError(f"from must be one square, not {quoted(value[typed['from']])}.", *where, typed["from"])
        origin = square
    effect = {key: value[key] for proper, key in typed.items() if proper not in ("faces", "from")}
    return Entry(tuple(sorted(faces, reverse=True)), origin, read_effect(effect, "elsewhere", where))


def read_last_place(value: object) -> Effect | None:
    return None if value is None else read_effect(value, "elsewhere", ("last_place",))


def read_occupied(value: object) -> Clash:
    text = tidy(value).replace("_", " ") if isinstance(value, str) else ""
    for rule in Occupied:
        found = re.fullmatch(rule.name.replace("_", "[ -]?") + r" ?(.*?)(?: squares?| spaces?)?", text)
        if found and rule != Occupied.knock_back and not found[1]:
            return Clash(rule)
        if found and rule == Occupied.knock_back:
            distance = amount(found[1], ("occupied",))
            if not distance or distance.totals[0] < 0 or distance.totals[-1] < 1:
                raise RuleError("knock back needs a distance, as in 'knock back 3' or 'knock back d6'.", "occupied")
            return Clash(rule, distance)
    valid = ["share", "go back", "swap", "next free", "send home", "knock back N"]
    raise RuleError(f"occupied cannot be {quoted(value)}. {suggest(text, valid)}", "occupied")


def read_shared(value: object, home: int) -> tuple[int, ...]:
    squares: set[int] = set()
    for group in value if isinstance(value, list | tuple) else [] if value is None else [value]:
        squares.update([home] if isinstance(group, str) and tidy(group) == "home" else squares_in(group, ("shared",)))
    return tuple(sorted(squares))
