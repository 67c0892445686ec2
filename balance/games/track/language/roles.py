"""The rule `roles`: each one's name, and the dice, start and counters that are its own."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from balance.games.track.language.dice import Die, read_die
from balance.games.track.language.phrases import read_who
from balance.games.track.language.reading import keyed
from balance.games.track.language.values import as_map, read_name
from balance.kit import NONE, RuleError
from balance.kit.roles import MOST_ROLES, Lineup
from balance.notation.names import Names, find, known
from balance.notation.parser import KEYWORDS
from balance.notation.text import Where, quoted, tidy, whole

KEYS = "dice", "start", "counters"


class Role(NamedTuple):
    """The defaults are those of a race that has no roles."""

    name: str = ""
    number: int = NONE
    dice: Die | None = None
    start: int | None = None
    counters: Mapping[str, int] = {}
    where: Where = ()


class Cast(NamedTuple):
    roles: Mapping[str, Role]
    lineup: Lineup


def start_in_seat(own: int | None, by_seat: Sequence[int], seat: int) -> int:
    """A role's own start stands in for the lowest, so a seat keeps its head start whoever sits there."""
    usual = by_seat[seat % len(by_seat)]
    return usual if own is None else own + usual - min(by_seat)


def declared_roles(value: object) -> dict[str, tuple[object, Where]]:
    """Their names, each with what was written for it."""
    given: list[tuple[object, object, Where]]
    if isinstance(value, list | tuple):
        given = [(name, None, ("roles", index)) for index, name in enumerate(value)]
    else:
        of = "names and what differs for each, such as {Hare: {dice: 2d6}}, or a list of names"
        given = [(name, own, ("roles", name)) for name, own in as_map(value, ("roles",), of).items()]
    if len(given) > MOST_ROLES:
        raise RuleError(f"There are {len(given):,} roles. Keep to {MOST_ROLES}.", "roles")
    found: dict[str, tuple[object, Where]] = {}
    for key, own, where in given:
        if isinstance(key, dict):
            raise RuleError("A list of roles holds only names. Make it a map, as in {Hare: {dice: 2d6}}.", *where)
        _check_name(name := read_name(key, where), where)
        if tidy(name).casefold() in (tidy(each).casefold() for each in found):
            raise RuleError(f"The role {quoted(name)} is given twice. Keep one.", *where)
        found[name] = own, where
    return found


def _check_name(name: str, where: Where) -> None:
    """`role is` and `who` must be able to read it only one way."""
    word = tidy(name)
    if word in KEYS:
        raise RuleError(f"{word} belongs under a role's name. Indent it, as in {{Hare: {{{word}: ...}}}}.", *where)
    if re.search(r":\S", word):
        raise RuleError(f"{quoted(name)} is no role. Put a space after each colon.", *where)
    if not re.search(r"[^-+\d ,.]", word):
        raise RuleError(f"A role needs a name, not {quoted(name)}. For a seat's own dice, use seat_dice.", *where)
    taken = word in (*KEYWORDS, "double") or word.startswith("not ")
    with suppress(RuleError):
        taken |= bool(read_who(name, Names(), where))
    if taken:
        raise RuleError(f"A role cannot be called {quoted(name)}, which already means something. Rename it.", *where)


def read_roles(value: object, names: Names) -> dict[str, Role]:
    declared = declared_roles(value)
    if declared and (counter := find("role", names.counters)):
        raise RuleError(f"A counter cannot be called {quoted(counter)} beside roles. Rename it.", "counters", counter)
    return {name: _role(name, number, *given, names) for number, (name, given) in enumerate(declared.items())}


def _role(name: str, number: int, value: object, where: Where, names: Names) -> Role:
    given = as_map(value, where, "what differs for this role, such as {dice: 2d6, start: 3}")
    own = {key: (given[typed], (*where, typed)) for key, typed in keyed(given, KEYS, where).items()}
    own = {key: each for key, each in own.items() if each[0] is not None}
    return Role(
        name,
        number,
        read_die(own["dice"][0], names, own["dice"][1]) if "dice" in own else None,
        _start(*own["start"]) if "start" in own else None,
        _counters(*own["counters"], names) if "counters" in own else {},
        where,
    )


def _start(value: object, where: Where) -> int:
    if (square := whole(value, where)) is None or square < 0:
        raise RuleError(f"A role's start is one square, not {quoted(value)}. Write it like start: 3.", *where)
    if str(value).lstrip().startswith("+"):
        raise RuleError(f"A role's start is a square, and not a distance. Write start: {square}.", *where)
    return square


def _counters(value: object, where: Where, names: Names) -> dict[str, int]:
    starts: dict[str, int] = {}
    for key, written in as_map(value, where, "counters and their starts, such as {coins: 2}").items():
        counter = known(tidy(str(key)), names.counters, "counter", (*where, key))
        if counter in starts:
            raise RuleError(f"{quoted(counter)} is given twice. Keep one.", *where, key)
        if (start := whole(written, (*where, key))) is None:
            fix = f"Write it like {counter}: 2, and set the rest under the rule counters."
            raise RuleError(f"A role gives a counter only a number to start on. {fix}", *where, key)
        starts[counter] = start
    return starts
