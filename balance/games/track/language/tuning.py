"""The values that are worth trying for a race's rules, and the checks on which they bear."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from statistics import fmean
from typing import Protocol, cast

from balance.games.track.language.counters import Counter, Winner
from balance.games.track.language.dice import Die, Entry
from balance.games.track.language.effects import Do, Effect
from balance.games.track.language.phrases import read_words
from balance.games.track.language.reading import KINDS
from balance.games.track.language.roles import Role
from balance.games.track.language.squares import Square
from balance.games.track.language.values import Parsed
from balance.kit import NONE, RuleError
from balance.notation.amounts import Amount, Op, joined, number
from balance.notation.names import Names
from balance.notation.text import tidy
from balance.wording import ranges

# The effects that can end or stall a game, and two milder ones for each.
MILDER = {Do.out: ("go to {home}", "miss 2"), Do.trap: ("miss 2", "miss 1"), Do.stuck_until: ("miss 2", "miss 1")}
MOST_SQUARES, MOST_ROLLS = 12, 4  # entries to make milder, since a search takes only so many settings
MOST_STARTS = 40
MOST_OF_ROLES = 12  # settings, for the same reason


class Race(Protocol):
    """What is read here of the rules, which import this module."""

    players: int
    finish: int
    goal: int
    ring: int
    has_board: bool
    has_finish: bool
    last_round: int
    home: int
    start: tuple[int, ...]
    overshoot: str
    ending: str
    dice: Parsed[Die]
    seat_dice: Parsed[dict[int, Die]]
    squares: Parsed[dict[int, Square]]
    rolls: Parsed[tuple[Entry, ...]]
    passing: Parsed[dict[int, Square]]
    enter: Parsed[Amount | None]
    laps: Parsed[int]
    counters: Parsed[dict[str, Counter]]
    winner: Parsed[Winner]
    marks: Parsed[dict[str, tuple[int, ...]]]
    _every_role: list[Role]
    _every_die: list[Die]
    _every_start: list[int]
    _every_counter_start: dict[str, list[int]]


def finishes(rules: Race) -> list[int]:
    """From a quarter of the board's length to twice it, and beyond every square that has an effect or a mark."""
    squares = (rules.home + round((rules.finish - rules.home) * eighths / 8) for eighths in range(2, 17))
    marked = (each[-1] for each in rules.marks.meaning.values())
    used = max(*rules._every_start, 0, *rules.squares.meaning, *rules.passing.meaning, *marked)
    return [finish for finish in squares if finish > used and rules.has_finish]


def laps(rules: Race) -> list[int]:
    return list(range(2, 2 * rules.laps.meaning + 1)) if rules.ring else []


def last_rounds(rules: Race) -> list[int]:
    return [max(1, round(rules.last_round * eighths / 8)) for eighths in range(2, 17) if rules.last_round != NONE]


def overshoots(rules: Race) -> list[str]:
    return ["win", "stay", "bounce"] if rules.has_finish else []


def endings(rules: Race) -> list[str]:
    return ["first", "round"] if rules.has_finish else []


def clashes(rules: Race) -> list[str]:
    return ["share", "swap", "send home"] if rules.has_board else []


def catch_ups(rules: Race) -> list[str | None]:
    return [None, "forward 1", "forward 2", "forward 3", "roll again"] if rules.has_board else []


def head_starts(rules: Race) -> list[int]:
    """A roll either side of the present ones, and of where the slowest dice keep up with the fastest."""
    by_role = any(role.dice for role in rules._every_role)  # no seat is then slower than another
    return _starts(rules, rules.start, keeps_up=not by_role)


def _starts(rules: Race, present: Sequence[int], keeps_up: bool) -> list[int]:
    if not rules.has_board:
        return []
    moves = list(map(_moves, rules._every_die))
    paces, reach = [max(fmean(each), 0.1) for each in moves], max(1, *map(max, moves))
    goal = rules.goal if rules.has_finish else rules.finish
    level = goal - round((goal - rules.home) * min(paces) / max(paces)) if keeps_up else 0
    first, last = max(0, min(rules.home, *present) - reach), min(max(*present, level) + reach, rules.finish - 1)
    squares = range(first, last + 1, 1 + max(0, last - first) // MOST_STARTS)
    return [square for square in squares if square not in rules.squares.meaning]


def _moves(die: Die) -> list[int]:
    return [face.number or 0 for face in die.faces] or list(die.amount.span(lambda _: (0, 0)))


def counter_starts(rules: Race) -> dict[str, list[int]]:
    """Of the counter that decides who wins: a few more for each seat after the first."""
    if not (name := rules.winner.meaning.counter):
        return {}
    counter, written = rules.counters.meaning[name], cast(Mapping[str, object], rules.counters.written).get(name)
    path = f"{name}.start" if isinstance(written, Mapping) else name
    starts = _near(counter, counter.start)
    listed = written is not None and len(starts) <= MOST_STARTS and "." not in name
    return {f"{path}.{seat + 1}": list(starts) for seat in range(1, rules.players) if listed}


def _near(counter: Counter, starts: Sequence[int]) -> range:
    return range(max(counter.min, min(starts) - 3), min(counter.max, max(starts) + 3) + 1)


def role_numbers(rules: Race) -> dict[str, Sequence[object]]:
    """Each role's start, then its start in counters that decide the game or differ by role, then its dice."""
    roles = [role for role in rules._every_role if "." not in role.name and rules._every_role[1:]]
    starts = _starts(rules, rules._every_start, keeps_up=True)
    found: dict[str, Sequence[object]] = {f"{role.name}.start": starts for role in roles}
    for name, counter in rules.counters.meaning.items():
        if "." not in name and (name == rules.winner.meaning.counter or any(name in each.counters for each in roles)):
            near = _near(counter, rules._every_counter_start[name])
            found |= {f"{role.name}.counters.{name}": near[:: 1 + len(near) // MOST_STARTS] for role in roles}
    for role in roles if not rules.seat_dice.meaning else ():
        dice = (role.dice or rules.dice.meaning).amount
        found[f"{role.name}.dice"] = [*_other_sizes(rules, dice), *_other_bonuses(dice)]
    return dict(islice(((path, values) for path, values in found.items() if values), MOST_OF_ROLES))


def _other_bonuses(dice: Amount) -> list[str]:
    """Up to 2 more or less on each roll, as long as every roll still moves forward."""
    if not (pool := dice.ordinary):
        return []
    bonuses = (bonus for bonus in range(dice.apart[1] - 2, dice.apart[1] + 3) if pool.count + bonus > 0)
    return [str(joined(Op.plus, Amount(Op.dice, pool=pool), number(bonus))) for bonus in bonuses]


def other_dice(rules: Race) -> list[str]:
    return [] if all(role.dice for role in rules._every_role) else _other_sizes(rules, rules.dice.meaning.amount)


def _other_sizes(rules: Race, dice: Amount) -> list[str]:
    """As many dice, of each usual size that can show what `rolls` and `enter` ask for. Only for ordinary dice."""
    if not (pool := dice.ordinary):
        return []
    faces = [entry.faces.faces[0] for entry in rules.rolls.meaning if entry.faces and entry.faces.faces]
    tests = filter(None, [rules.enter.meaning, *(entry.condition for entry in rules.rolls.meaning)])
    totals = [each.number for test in tests if test.reads == {Op.roll} for each in test.walk() if each.op == Op.number]
    least = max([0, *faces, *((total - dice.apart[1]) / pool.count for total in totals)])
    return [str(dice).replace(f"d{len(pool.faces)}", f"d{sides}") for sides in (4, 6, 8, 10, 12) if sides >= least]


def pace_checks(rules: Race) -> list[str]:
    """A shorter race mends unfinished games, but not those that `out` or `trap` leaves with no winner."""
    effects = [each.effect for each in rules.squares.meaning.values()] + [each.effect for each in rules.rolls.meaning]
    fatal = any(part.do in (Do.out, Do.trap) for effect in effects for part in effect.walk())
    return ["length", "leader", *["endings"] * (not fatal)]


def overshoot_checks(rules: Race) -> list[str]:
    return ["length", "leader", *["endings"] * (rules.overshoot != "win")]


def ending_checks(rules: Race) -> list[str]:
    return ["seats", *["endings"] * (rules.ending == "round")]


def milder_squares(rules: Race) -> dict[str, list[object]]:
    """Squares that are written alike change together."""
    alike: dict[str, tuple[object, list[int]]] = {}
    for square, (effect, where) in rules.squares.meaning.items():
        if _is_harsh(effect):
            written = cast(Mapping[object, object], rules.squares.written)[where[1]]
            alike.setdefault(repr(written), (written, []))[1].append(square)
    groups = islice(alike.values(), MOST_SQUARES)
    return dict(_milder(rules, ranges(squares), written) for written, squares in groups)


def milder_rolls(rules: Race) -> dict[str, list[object]]:
    """A path reaches a roll by its number in the list."""
    entries = rules.rolls.written if isinstance(rules.rolls.written, list) else []
    listed = [number for number, entry in enumerate(entries) if any(_effect_keys(entry))]
    harsh = [number for number in listed if _is_harsh(rules.rolls.meaning[number].effect)]
    return dict(_milder(rules, str(number + 1), entries[number]) for number in harsh[:MOST_ROLLS])


def _is_harsh(effect: Effect) -> bool:
    return any(part.do in MILDER for part in effect.walk())


def _milder(rules: Race, path: str, written: object) -> tuple[str, list[object]]:
    """The path to an entry's effect, which leaves its name alone, and the milder effects."""
    if isinstance(written, Mapping):
        key = next(_effect_keys(written))
        path, written = f"{path}.{key}", written[key]
    return path, [_softened(written, which, rules.home) for which in range(2)]


def _effect_keys(written: Mapping[str, object]) -> Iterator[str]:
    return (key for key in written if tidy(str(key)) in KINDS)


def _softened(written: object, which: int, home: int) -> object:
    if isinstance(written, list | tuple):
        return [_softened(each, which, home) for each in written]
    if isinstance(written, Mapping):
        return {**written, **{key: _softened(written[key], which, home) for key in _effect_keys(written)}}
    with suppress(RuleError):  # words that name a counter, a mark or a deck are left alone
        if (do := read_words(str(written), Names(), ()).do) in MILDER:
            return MILDER[do][which].format(home=home)
    return written
