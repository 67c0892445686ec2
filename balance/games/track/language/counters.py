"""The rules for what players have, and for who wins: `counters`, `decks`, `winner`, `teams` and `laps`."""

import re
from collections import Counter as Copies
from typing import NamedTuple

from balance.games.track.language.effects import Effect
from balance.games.track.language.reading import keyed, read_effect, read_parts
from balance.games.track.language.values import Map, as_map, read_name, squares_in
from balance.kit import RuleError
from balance.notation.amounts import NAMED
from balance.notation.names import Names, known
from balance.notation.parser import KEYWORDS
from balance.notation.text import Where, quoted, tidy, whole

MOST_COUNTERS, MOST_DECKS = 20, 20
MOST_TRIGGERS = 20  # of one counter
MOST_CARDS = 10_000  # in one deck
MOST_KINDS = 300  # of card, in all decks
MOST_LAPS = 100
USUAL_MAX = 1000
ENDLESS = 0  # laps
_RESERVED = {*(op.name for op in NAMED), *KEYWORDS, "turn", "turns", "go", "goes", "rounds", "double", "then", "to"}


class Trigger(NamedTuple):
    """An entry of a counter's `at`."""

    value: int
    effect: Effect
    where: Where


class Counter(NamedTuple):
    start: tuple[int, ...]  # one for all, or one for each seat
    min: int
    max: int
    shared: bool
    at: tuple[Trigger, ...]  # from the lowest
    usual_max: bool  # whether `max` was left out


class Card(NamedTuple):
    effect: Effect
    copies: int
    where: Where


class Winner(NamedTuple):
    counter: str = ""  # none for the furthest
    sign: int = 1  # -1 for the fewest


def declared(value: object, rule: str, most: int, of: str) -> dict[str, tuple[object, Where]]:
    """The names of counters or decks, each with what was written for it."""
    given = as_map(value, (rule,), of)
    if len(given) > most:
        raise RuleError(f"There are {len(given):,} {rule}. Keep to {most}.", rule)
    found: dict[str, tuple[object, Where]] = {}
    for key, written in given.items():
        word = tidy(name := read_name(key, (rule, key)))
        if re.search(r"^[0-9]|^d ?([0-9]|%|f$)|[+*%<>=!(),;\[\]]|(^| )-|-( |$)", word):
            fix = "Use words, with no signs. Inside { }, put text that holds a comma in quotes."
            raise RuleError(f"{quoted(key)} cannot be the name of a {rule[:-1]}. {fix}", rule, key)
        if rule == "counters" and word in _RESERVED:
            cause = f"A counter cannot be called {quoted(key)}, which already means something."
            raise RuleError(f"{cause} Rename it, as in '{word} count'.", rule, key)
        if word in map(tidy, found):
            raise RuleError(f"{quoted(key)} is given twice. Keep one.", rule, key)
        found[name] = written, (rule, key)
    return found


def declared_counters(value: object) -> dict[str, tuple[object, Where]]:
    return declared(value, "counters", MOST_COUNTERS, "names and their starts, such as {coins: 0}")


def declared_decks(value: object) -> dict[str, tuple[object, Where]]:
    return declared(value, "decks", MOST_DECKS, "names and their cards, such as {chance: [forward 2, miss 1]}")


def read_counters(value: object, names: Names) -> dict[str, Counter]:
    return {name: _counter(name, *given, names) for name, given in declared_counters(value).items()}


def _counter(name: str, value: object, where: Where, names: Names) -> Counter:
    given: Map = value if isinstance(value, dict) else {"start": value}
    own = {key: given[typed] for key, typed in keyed(given, ("start", "min", "max", "shared", "at"), where).items()}
    starts = own.get("start", 0)
    listed = starts if isinstance(starts, list | tuple) and starts else [starts]
    start = tuple(_number(each, "start", where) for each in listed)
    least, most = (_number(own.get(key, usual), key, where) for key, usual in (("min", 0), ("max", USUAL_MAX)))
    if least >= most or not least <= min(start) <= max(start) <= most:
        cause = f"{name} runs from {least:,} to {most:,}, and starts at {max(start, key=abs):,}."
        raise RuleError(f"{cause} Give it a min and a max that hold its start: {{start: 1500, max: 9000}}.", *where)
    if not isinstance(shared := own.get("shared", False), bool) or (shared and start[1:]):
        raise RuleError("shared is true or false, and a shared counter has one start.", *where, "shared")
    triggers = sorted(_triggers(own.get("at"), names, (*where, "at")), key=lambda each: each.value)
    for trigger in triggers:
        if not least <= trigger.value <= most:
            cause = f"{name} never reaches {trigger.value:,}, since it runs from {least:,} to {most:,}."
            raise RuleError(f"{cause} Change its {'max' if trigger.value > most else 'min'}.", *trigger.where)
    return Counter(start, least, most, shared, tuple(triggers), "max" not in own)


def _number(value: object, key: str, where: Where) -> int:
    if (found := whole(value, where)) is None:
        given = "blank" if value is None else quoted(value)
        raise RuleError(f"A counter's {key} must be a whole number, not {given}. Write it like coins: 0.", *where, key)
    return found


def _triggers(value: object, names: Names, where: Where) -> list[Trigger]:
    given, found = as_map(value, where, "values and their effects, such as {0: out}"), list[Trigger]()
    for key, effect in given.items():
        if (at := whole(key, (*where, key))) is None or at in [each.value for each in found]:
            fix = "Give each value once, as one whole number, and list several effects in [ ]."
            raise RuleError(f"{quoted(key)} cannot be a key of at. {fix}", *where, key)
        if len(found) == MOST_TRIGGERS:
            raise RuleError(f"at has {len(given):,} values. Keep to {MOST_TRIGGERS}.", *where)
        found.append(Trigger(at, read_effect(effect, "elsewhere", names, (*where, key)), (*where, key)))
    return found


def read_decks(value: object, names: Names) -> dict[str, tuple[Card, ...]]:
    decks = {name: _deck(*given, names) for name, given in declared_decks(value).items()}
    if (kinds := sum(map(len, decks.values()))) > MOST_KINDS:
        raise RuleError(f"The decks have {kinds:,} different cards. Keep to {MOST_KINDS}.", "decks")
    return decks


def _deck(value: object, where: Where, names: Names) -> tuple[Card, ...]:
    """Cards that are alike are one kind, with so many copies."""
    written: object
    if isinstance(value, dict):
        keys, counts, written = list(value), list(value.values()), value
    else:
        cards = list(value) if isinstance(value, list | tuple) else []
        keys, counts = list(range(len(cards))), [c.get("copies", 1) if isinstance(c, dict) else 1 for c in cards]
        written = [{k: v for k, v in c.items() if k != "copies"} if isinstance(c, dict) else c for c in cards]
    copies, first = Copies[Effect](), dict[Effect, Where]()
    for key, count, effect in zip(keys, counts, read_parts(written, "elsewhere", names, where), strict=True):
        if (size := whole(count, where)) is None or size < 0:
            fix = "Give a whole number, as in {forward 3: 2}. For chances in place of cards, use {draw: {...}}."
            raise RuleError(f"The card {quoted(str(effect))} needs its number of copies. {fix}", *where, key)
        copies[effect] += size
        first.setdefault(effect, (*where, key))
    if not 1 <= copies.total() <= MOST_CARDS:
        raise RuleError(f"This deck has {copies.total():,} cards. Give it 1 to {MOST_CARDS:,}.", *where)
    return tuple(Card(effect, count, first[effect]) for effect, count in copies.items() if count)


def read_winner(value: object, names: Names) -> Winner:
    text = tidy(value) if isinstance(value, str) else ""
    if text in ("furthest", "farthest"):
        return Winner()
    if found := re.fullmatch("(?:the )?(?:(most|highest)|fewest|least|lowest) (.+)", text):
        return Winner(known(found[2], names.counters, "counter", ("winner",)), 1 if found[1] else -1)
    fix = "Write furthest, or name a counter: most coins, fewest coins. To win at once, use at: {10: win}."
    raise RuleError(f"winner cannot be {quoted(value)}. {fix}", "winner")


def read_teams(value: object) -> dict[str, tuple[int, ...]]:
    """Each team's seats, from 0."""
    if value is not None and not isinstance(value, list | tuple | dict):
        raise RuleError(f"teams must list the seats of each, like [[1, 3], [2, 4]], not {quoted(value)}.", "teams")
    teams: dict[str, tuple[int, ...]] = {}
    for key, listed in value.items() if isinstance(value, dict) else enumerate(value or ()):
        if not isinstance(listed, list | tuple | str) or not re.fullmatch(r"[-\[\](), '1-8]+", str(listed)):
            fix = "List the seats of each in brackets of its own, counting from 1: [[1, 3], [2, 4]]."
            raise RuleError(f"{quoted(listed)} is no team. {fix}", "teams", key)
        seats = [seat - 1 for seat in squares_in(listed, ("teams", key))]
        if twice := [seat for seat, count in Copies([*seats, *sum(teams.values(), ())]).items() if count > 1]:
            raise RuleError(f"Seat {twice[0] + 1} is listed twice. Put it in one team.", "teams", key)
        teams[read_name(key, ("teams", key)) if isinstance(value, dict) else f"Team {key + 1}"] = tuple(sorted(seats))
    return teams


def read_laps(value: object) -> int:
    if isinstance(value, str) and tidy(value) == "endless":
        return ENDLESS
    if (laps := whole(value, ("laps",))) is None or not 1 <= laps <= MOST_LAPS:
        raise RuleError(f"laps must be a number from 1 to {MOST_LAPS}, or endless, not {quoted(value)}.", "laps")
    return laps
