"""The rules that name squares: `squares`, snakes and ladders, `passing`, `marks`, `shared` and `occupied`."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import NamedTuple

from balance.errors import suggest
from balance.games.track.language.effects import Do, Effect
from balance.games.track.language.reading import Context, keyed, read_effect
from balance.games.track.language.values import Map, as_map, listed, read_name, squares_in
from balance.kit import RuleError
from balance.notation.amounts import Amount, number
from balance.notation.names import Names
from balance.notation.parser import read_amount
from balance.notation.text import Where, quoted, tidy, whole

JUMPS = {"snakes": -1, "chutes": -1, "ladders": 1}  # the way that each must lead
MOST_MARKS = 50
_OTHER_WORDS = {"capture": "send home", "send back to start": "send home"}


class Square(NamedTuple):
    effect: Effect
    where: Where  # of the key under which it was listed


class Jump(NamedTuple):
    """A snake, a chute or a ladder."""

    square: int
    target: int
    name: str
    where: Where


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


def keys_by_square(value: object, rule: str) -> dict[int, str | int]:
    """The key under which each square is listed."""
    keys: dict[int, str | int] = {}
    for key in as_map(value, (rule,), "squares and their effects, such as {6: miss 1}"):
        twice = []
        for square in squares_in(key, (rule, key)):
            if square in keys:
                twice.append(square)
            keys[square] = key
        if twice:
            cause = f"{listed(twice).capitalize()} {'are' if twice[1:] else 'is'} listed twice."
            fix = "List each once; a square with several effects takes a list, such as [forward 2, miss 1]."
            raise RuleError(f"{cause} {fix}", rule, key)
    return keys


def read_squares(value: object, names: Names, rule: str = "squares") -> dict[int, Square]:
    keys, effects = keys_by_square(value, rule), {}
    context: Context = "square" if rule == "squares" else "elsewhere"
    for key, written in as_map(value, (rule,), "").items():
        if written is None or written in ("", [], {}):
            squares = squares_in(key, ())
            cause = f"{listed(squares).capitalize()} {'have' if squares[1:] else 'has'} no effect."
            fix = 'Give one, or remove it. Inside { }, put a list of squares in quotes: {"5, 9": trap}.'
            raise RuleError(f"{cause} {fix}", rule, key)
        effects[key] = Square(read_effect(written, context, names, (rule, key)), (rule, key))
    return {square: effects[key] for square, key in sorted(keys.items())}


def read_jumps(value: object, rule: str) -> list[Jump]:
    jumps = []
    for first, last, name, where in _ends(value, rule):
        square, target = whole(first, where), whole(last, where)
        if square is None or target is None or min(square, target) < 0:
            fix = "Write them like {16: 6}, [[16, 6]] or [{from: 16, to: 6}]."
            raise RuleError(f"Each of {rule} needs two squares: where it starts, and where it leads. {fix}", *where)
        if (target - square) * JUMPS[rule] <= 0:
            way, other = ("up", "snakes") if JUMPS[rule] > 0 else ("down", "ladders")
            cause = f"{rule.capitalize()} lead {way}, but this one leads from {square} to {target}."
            raise RuleError(f"{cause} Put the square where it starts first, or list it under {other}.", *where)
        jumps.append(Jump(square, target, name, where))
    return jumps


def _ends(value: object, rule: str) -> Iterator[tuple[object, object, str, Where]]:
    if not isinstance(value, list | tuple):
        given = as_map(value, (rule,), "squares and where they lead, such as {16: 6}")
        yield from ((key, target, "", (rule, key)) for key, target in given.items())
        return
    for index, entry in enumerate(value):
        where: Where = rule, index
        if isinstance(entry, dict) and len(entry) > 1:
            own = {proper: entry[key] for proper, key in keyed(entry, ("from", "to", "name"), where).items()}
            yield own.get("from"), own.get("to"), read_name(own["name"], where) if "name" in own else "", where
            continue
        pair = re.split(" ?(?:->|→|to|[-:,]) ?", tidy(entry)) if isinstance(entry, str) else entry
        pair = next(iter(pair.items()), ()) if isinstance(pair, dict) else pair
        first, last = pair if isinstance(pair, list | tuple) and len(pair) == 2 else (None, None)
        yield first, last, "", where


def with_jumps(squares: Mapping[int, Square], jumps: list[Jump]) -> dict[int, Square]:
    every = dict(squares)
    for square, target, name, where in jumps:
        if square in every:
            cause = f"Square {square} is listed twice, here and under {every[square].where[0]}."
            raise RuleError(f"{cause} Keep one.", *where)
        effect = Effect(Do.go_to, number(target))
        every[square] = Square(Effect(Do.all, parts=(effect,), name=name) if name else effect, where)
    return dict(sorted(every.items()))


def read_marks(value: object) -> dict[str, tuple[int, ...]]:
    marks: dict[str, tuple[int, ...]] = {}
    given = as_map(value, ("marks",), "names and their squares, such as {red: 2-22 every 4}")
    if len(given) > MOST_MARKS:
        raise RuleError(f"There are {len(given):,} marks. Keep to {MOST_MARKS}.", "marks")
    for key, squares in given.items():
        if re.match("[0-9]", str(key)):
            fix = 'Inside { }, put a list of squares in quotes or brackets: {red: "1, 4, 7"} or {red: [1, 4, 7]}.'
            raise RuleError(f"A mark needs a name, not {quoted(key)}, and then its squares. {fix}", "marks", key)
        if squares is None or squares == []:
            raise RuleError(f"The mark {quoted(key)} has no squares. Write it like 2-22 every 4.", "marks", key)
        if tidy(name := read_name(key, ("marks", key))) in map(tidy, marks):
            raise RuleError(f"The mark {quoted(key)} is given twice. Keep one.", "marks", key)
        marks[name] = tuple(sorted(set(squares_in(squares, ("marks", key)))))
    return marks


def named_squares(squares: object, jumps: list[Jump]) -> dict[str, tuple[int, ...]]:
    """The squares that go by each name. They are needed before any effect can be read."""
    given: Map = squares if isinstance(squares, dict) else {}
    named = [(jump.name, jump.square) for jump in jumps if jump.name]
    for square, key in keys_by_square(squares, "squares").items():
        if isinstance(entry := given[key], dict):
            names = (each for word, each in entry.items() if tidy(str(word)) == "name")
            named += [(read_name(name, ("squares", key, "name")), square) for name in names]
    found: dict[str, tuple[str, list[int]]] = {}
    for name, square in named:
        found.setdefault(tidy(name), (name, []))[1].append(square)
    return {name: tuple(sorted(each)) for name, each in found.values()}


def read_occupied(value: object, names: Names) -> Clash:
    text = tidy(value).replace("_", " ") if isinstance(value, str) else ""
    text = _OTHER_WORDS.get(text, text)
    for rule in Occupied:
        found = re.fullmatch(rule.name.replace("_", "[ -]?") + r" ?(.*?)(?: squares?| spaces?)?", text)
        if found and rule != Occupied.knock_back and not found[1]:
            return Clash(rule)
        if found and rule == Occupied.knock_back:
            distance = read_amount(found[1] or "0", names, ("occupied",))
            if not distance.reads and (distance.span()[0] < 0 or distance.span()[1] < 1):
                raise RuleError("knock back needs a distance, as in 'knock back 3' or 'knock back d6'.", "occupied")
            return Clash(rule, distance)
    valid = ["share", "go back", "swap", "next free", "send home", "knock back N"]
    fix = suggest(text, valid) if len(text.split()) < 2 else f"Choose from: {', '.join(valid)}."
    raise RuleError(f"occupied cannot be {quoted(value)}. {fix}", "occupied")


def read_shared(value: object, home: int) -> tuple[int, ...]:
    squares: set[int] = set()
    for group in value if isinstance(value, list | tuple) else [] if value is None else [value]:
        squares.update([home] if isinstance(group, str) and tidy(group) == "home" else squares_in(group, ("shared",)))
    return tuple(sorted(squares))
