"""Paths that reach inside a race's effects: `.number` is a number in their words, and `.position` is their key."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from balance.kit.courses import NUMBER_WORDS
from balance.kit.game import Game
from balance.scenario.errors import Forbidden, Key, SettingError, quoted
from balance.scenario.syntax.values import is_number, match

NUMBER, POSITION = "number", "position"
_OF_NAMES = ("counters",), ("decks",), ("marks",), ("roles",)  # their keys are the designer's, and could be either word
_VERBS = "miss|wait|skip|lose|gain|get|collect|pay|spend|forward|back"
_NUMBER = rf"(?i)^[-+]\d+$|\d+|\b((?:{_VERBS}) +)({'|'.join(NUMBER_WORDS)})\b"


class Inside(NamedTuple):
    entry: tuple[Key, ...]  # the path to what is changed
    part: str  # NUMBER or POSITION
    which: int | None  # of several numbers, from 1


def inside_of(game: Game, path: tuple[Key, ...]) -> Inside | None:
    """If the path ends in one of these words."""
    which = path[-1] if path[1:] and isinstance(path[-1], int) and match(path[-2], [NUMBER]) else None
    *entry, last = path if which is None else path[:-1]
    part = match(last, [NUMBER, POSITION])
    if not (game.course and part and entry[:1] == ["rules"] and entry[1:]) or tuple(entry[1:]) in _OF_NAMES:
        return None
    return Inside(tuple(entry), part, which)


def _numbers(value: object, change: Callable[[int, object], int]) -> object:
    """The value with each number changed, in the order written. `change` is also given the words that hold it."""
    if isinstance(value, dict):
        changed = {
            _numbers(key, change) if _is_wording(str(key)) else key: item
            if match(key, ["name"])
            else _numbers(item, change)
            for key, item in value.items()
        }
        if len(changed) < len(value):
            raise Forbidden("That would make two entries alike.")
        return changed
    if isinstance(value, list):
        return [_numbers(item, change) for item in value]
    if isinstance(value, str):
        return re.sub(_NUMBER, lambda found: _respelt(found, change), value)
    if not is_number(value) or value % 1:
        return value
    if value >= 0:
        return change(int(value), value)
    back = change(-int(value), value)  # -2 is a move back of 2, and no new number makes it a `go to`
    return -back if back > 0 else f"{-back:+}"


def _respelt(found: re.Match[str], change: Callable[[int, object], int]) -> str:
    sign = -1 if found[0].startswith("-") else 1
    old = NUMBER_WORDS[found[2].lower()] if found[2] else abs(int(found[0]))
    if (new := change(old, found.string)) == old:
        return found[0]
    return f"{found[1] or ''}{sign * new:{'+' * (found[0][0] in '+-')}}"


def in_key(inside: Inside, held: object) -> bool:
    """Whether it is the key that changes, as for a card that is written `forward 3: 2`."""
    return inside.part == POSITION or (is_number(held) and _is_wording(str(inside.entry[-1])))


def _is_wording(key: str) -> bool:
    return bool(re.search(_NUMBER, key) and re.search(r"[^\W\d]", key.replace("every", "")))


def number_in(inside: Inside, held: object) -> tuple[int, int]:
    """Its place among the entry's numbers, from 1, and its value."""
    found: list[tuple[int, object]] = []

    def note(number: int, words: object) -> int:
        found.append((number, words))
        return number

    _numbers(inside.entry[-1] if in_key(inside, held) else held, note)
    path = ".".join(map(str, inside.entry))
    if held is None:
        raise SettingError(f"There is nothing at {path}, or its squares differ.", "Name an entry that the rules have.")
    if inside.part == POSITION and not (isinstance(inside.entry[-1], int) and inside.entry[2:]):
        raise SettingError(f"{path} has no position.", "Name one square, like rules.squares.7.position.")
    if not found:
        raise SettingError(f"{quoted(held)} holds no number.", "Name an effect or a condition that has one.")
    if not 1 <= (inside.which or (0 if found[1:] else 1)) <= len(found):
        listed = ", ".join(
            f"number.{at} is the {size} of {quoted(words)}" for at, (size, words) in enumerate(found[:6], 1)
        )
        raise SettingError(f"Say which number of {path} to change.", f"Here {listed}.")
    return inside.which or 1, found[(inside.which or 1) - 1][0]


def with_number(inside: Inside, held: object, new: object) -> object:
    """The entry, or its key, with the number changed."""
    place, _ = number_in(inside, held)
    if isinstance(new, str) and re.fullmatch(r"[-+]\d{1,18}", new):
        new = int(new)
    if not is_number(new) or new % 1:
        raise SettingError(f"The {inside.part} must be a whole number, not {quoted(new)}.")
    places: Iterator[int] = count(1)
    written = inside.entry[-1] if in_key(inside, held) else held
    return _numbers(written, lambda number, _: int(new) if next(places) == place else number)


def in_place_of(old: object, new: object) -> object:
    """The patch that leaves `new` where `old` was, though maps merge."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return dict.fromkeys(old) | {key: in_place_of(old.get(key), item) for key, item in new.items()}


def by_seat(rule: object, path: tuple[Key, ...], players: int) -> object:
    """For a path such as `counters.coins.2`, the counters with that one's start made a list. Otherwise the rule."""
    match path:
        case ("counters", name, int()) | ("counters", name, "start", int()) if isinstance(rule, dict) and name in rule:
            counter = rule[name]
            start = counter.get("start", 0) if isinstance(counter, dict) else counter
            starts = [start] * players if is_number(start) else start
            return {**rule, name: {**counter, "start": starts} if isinstance(counter, dict) else starts}
    return rule
