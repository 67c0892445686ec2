"""Reads the blocks that change the base scenario: named variants, the sweep, and the settings to tune."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import product
from math import isfinite, prod
from typing import Any, NamedTuple

from balance.model import Scenario, Skipped, Variant, Written
from balance.results.settings import EACH_CARD
from balance.scenario.cards.table import by_name, difference
from balance.scenario.cards.typed import cards_rule
from balance.scenario.changes.each_card import card_cell, each_card
from balance.scenario.changes.patches import as_patch, patched
from balance.scenario.changes.paths import Change, Path, dotted, read_change, resolve, table_of, with_proper_name
from balance.scenario.changes.review import notice_lost_bots, notice_plus, notice_repeats
from balance.scenario.context import Context
from balance.scenario.errors import (
    Forbidden,
    Key,
    NoSuchItem,
    SettingError,
    Where,
    as_written,
    inside,
    quoted,
    shortened,
)
from balance.scenario.notices import collecting, notice
from balance.scenario.settings import SHARED, build
from balance.scenario.syntax.document import Map
from balance.scenario.syntax.values import MOST_NAME, keyed, label, mapping, match, number, plus_signed

MOST_VARIANTS = 50
MOST_POINTS = 400
MOST_SWEPT = 2
MOST_TUNED = 32  # apart from those of cards
MOST_CARD_SETTINGS = 1000
MOST_VALUES = 10_000
MOST_TRIED = 20  # of a setting's values to tune, checked before the search


class Axis(NamedTuple):
    """A setting and the values to try."""

    key: Key  # as typed
    path: Path
    values: tuple[Any, ...]
    setting: Any  # the range or list, as JSON data


def read_variants(context: Context, base: Written) -> list[Variant]:
    given = mapping(base.get("variants"), "variants", "{Its name: {rules: {...}}}")
    if len(given) > MOST_VARIANTS:
        raise SettingError(f"There are {len(given):,} variants.", f"The limit is {MOST_VARIANTS}.")
    variants: dict[str, Variant] = {}
    for key, patch in given.items():
        with inside(key):
            name = label(key, "variant's name", MOST_NAME)
            if name in variants:
                raise SettingError(f"Two variants are called {quoted(name)}.", "Rename one.")
        with inside(key, saying=f"In the variant {quoted(name)}: "):
            variants[name] = _variant(context, base, name, patch)
    return list(variants.values())


def _variant(context: Context, base: Written, name: str, given: object) -> Variant:
    changes: dict[Path, Change] = {}
    for key, value in mapping(given, "A variant", "{rules: {...}}").items():
        with _at(key):
            path = _variable_path(context, base, key, "A variant", changes)
            if value is None and isinstance(given, Map):
                raise SettingError(f"{quoted(key)} has no value.", "Give it one, or write none.")
            changes[path] = read_change(context, path, value)
            notice_plus(context, base, changes[path], value)
    notice_repeats(changes.values())
    lineup = changes.get(("players",))  # as in the scenario itself, a count seats the default bot
    kept = {key: value for key, value in base.items() if not (lineup and key == "players")}
    written = patched(context, kept, changes.values())
    patch, scenario = as_patch(context.game, changes.values(), written), build(context, written)
    if (rule := cards_rule(context.game)) and rule.name in (patch.get("rules") or {}):
        # The stored patch must need no sheet. A default may follow the other settings, and is then no fixed base.
        cards = scenario.settings["rules"][rule.name]
        if rule.name in base["rules"] or [*patch, *patch["rules"]] == ["rules", rule.name]:
            cards = difference(table_of(context, base, rule).cards, by_name(cards))
        patch["rules"] = {**patch["rules"], rule.name: cards}
    if lineup and isinstance(lineup.value, int):
        notice_lost_bots(context, base, lineup.value)
    return Variant(name, patch, scenario)


@contextmanager
def _at(key: Key) -> Iterator[None]:
    """Points errors and notices at a key that is itself a path. They keep their own only if it starts with that key."""

    def moved(where: Where) -> Where:
        return where if where and match(key, [str(where[0])]) else (key,)

    try:
        with collecting() as notices, inside():
            yield
    except SettingError as error:
        error.where = moved(error.where)
        raise
    for each in notices:
        notice(each.text, *moved(each.where))


def _variable_path(context: Context, base: Written, key: Key, who: str, earlier: Container[Path]) -> Path:
    path = with_proper_name(context, base, resolve(context.game, key))
    if path[0] in SHARED:
        fix = "It is the same for the whole comparison, so set it at the top of the file."
        raise SettingError(f"{who} cannot change {path[0]}.", fix)
    if path in earlier:
        raise SettingError(f"{dotted(path)} is given twice.", "Keep one.")
    return path


def read_axes(context: Context, base: Written, block: str) -> list[Axis]:
    given = mapping(base.get(block), block, "{rules.NAME: {from: 1, to: 5}}")
    if block == "sweep" and len(given) > MOST_SWEPT:
        raise SettingError(f"sweep has {len(given)} settings.", f"The limit is {MOST_SWEPT}.")
    _check_count(context, given)
    axes: dict[Path, Axis] = {}
    for key, values in given.items():
        with _at(key):
            path = _variable_path(context, base, key, block, axes)
            if path in (("rules",), ("title",)):
                raise SettingError(f"{block} cannot change {path[0]} as a whole.", "Name one rule: rules.NAME.")
            most = MOST_POINTS if block == "sweep" or card_cell(context.game, path) else MOST_VALUES
            axes[path] = _axis(context, base, key, path, values, most)
    notice_repeats(Change(axis.path, axis.values[0]) for axis in axes.values())
    return list(axes.values())


def _check_count(context: Context, paths: Iterable[Key | Path]) -> None:
    of_cards = []
    for path in paths:
        with suppress(SettingError):  # a wrong path is refused at its own line
            of_cards.append(bool(card_cell(context.game, path if isinstance(path, tuple) else str(path))))
    if (count := of_cards.count(False)) > MOST_TUNED:
        raise SettingError(f"tune has {count} settings.", f"The limit is {MOST_TUNED}, apart from those of cards.")
    if (count := of_cards.count(True)) > MOST_CARD_SETTINGS:
        fix = f"The limit is {MOST_CARD_SETTINGS:,}. Tune fewer columns at once."
        raise SettingError(f"tune has {count:,} settings of cards.", fix)


def with_each_card(context: Context, base: Written, axes: list[Axis]) -> list[Axis]:
    """With a setting for each card in place of a star. A card that is also named keeps its own values."""
    if not (rule := cards_rule(context.game)) or not axes:
        return axes
    cards, named, found = table_of(context, base, rule).cards, {axis.path for axis in axes}, []
    for axis in axes:
        if (cell := card_cell(context.game, axis.path)) and cell.card == EACH_CARD and EACH_CARD not in cards:
            others = [card for name, card in cards.items() if (*axis.path[:2], name, cell.column) not in named]
            with _at(axis.key):
                found += [axis._replace(path=path) for path in each_card(rule, others, cell.column, axis.values)]
        else:
            found.append(axis)
    _check_count(context, [axis.path for axis in found])
    return found


def _axis(context: Context, base: Written, key: Key, path: Path, given: Any, most: int) -> Axis:
    span = _read_range(given) if isinstance(given, dict) else None
    values: Iterable[Any]
    if span:
        size, values = _steps(span)
        if signed := _signed(context, path, given, span):
            values = (f"{value:+}" for value in values)
    elif isinstance(given, list) and given:
        size, values = len(given), given
    else:
        raise SettingError(f"{quoted(given)} is not a range or a list.", "Write {from: 1, to: 5} or [1, 3, 5].")
    if size > most:
        raise SettingError(f"This gives {size:,} values, and the limit is {most:,}.", "Take fewer, or larger steps.")
    read = [read_change(context, path, value).value for value in values]
    if len(set(map(repr, read))) < len(read):
        raise SettingError(f"{dotted(path)} lists a value twice.", "Keep one.")
    if typed := next(filter(plus_signed, _ends(given) if span else given), None):
        notice_plus(context, base, read_change(context, path, typed), typed)
    if span and signed and any(map(plus_signed, read)):
        span |= {end: f"{span[end]:+}" for end in ("from", "to")}
    return Axis(key, path, tuple(read), span or read)


def _ends(span: dict[Any, Any]) -> list[Any]:
    return [value for key, value in span.items() if not match(key, ["step"])]


def _signed(context: Context, path: Path, given: dict[Key, Any], span: dict[str, Any]) -> bool:
    """Whether a range's values keep their signs, for a rule that may tell +3 from 3.

    A user's rule that takes anything may want plain numbers, so only a plus sign says so there.
    """
    negative = context.game.trusted and min(_ends(span)) < 0
    return path[0] == "rules" and (negative or any(map(plus_signed, _ends(given))))


def _read_range(given: dict[Key, Any]) -> dict[str, Any]:
    """A range's from, to and step, checked."""
    typed = keyed(given, ("from", "to", "step"), "range key")
    span: dict[str, Any] = {key: number(value) for key, value in typed.items()}
    if "from" not in span or "to" not in span:
        raise SettingError("A range needs both ends.", "Write it like {from: 1, to: 5}.")
    for key, value in span.items():
        if value is None or not isfinite(value) or abs(value) > 10**18:
            raise SettingError(f"{key} must be a number, not {quoted(typed[key])}.", "List other values in [ ].")
    if "step" not in span and any(end % 1 or "%" in str(typed[key]) for key, end in span.items()):
        raise SettingError("A range of fractions needs a step.", "Write it like {from: 0%, to: 20%, step: 5%}.")
    step = span.get("step", 1)
    if step == 0 or (step < 0 and span["from"] < span["to"]):
        raise SettingError(f"A step of {step} never gets from {span['from']} to {span['to']}.")
    return span


def _steps(span: dict[str, Any]) -> tuple[int, Iterable[int | float]]:
    """How many values a range has, and those values. It counts in decimals, so that three steps of 0.1 reach 0.3."""
    first, last, step = (Decimal(str(span.get(key, 1))) for key in ("from", "to", "step"))
    step = step.copy_sign(last - first)
    size = int((last - first) / step) + 1
    kind = float if first != int(first) or step != int(step) else int
    return size, (kind(first + count * step) for count in range(size))


def sweep_points(context: Context, base: Written, axes: list[Axis]) -> tuple[list[Variant], list[Skipped]]:
    """Every combination, with the last setting changing fastest."""
    size = prod(len(axis.values) for axis in axes)
    if size > MOST_POINTS:
        raise SettingError(f"The sweep has {size:,} points, and the limit is {MOST_POINTS}.", "Take fewer values.")
    points, skipped = [], []
    for values in product(*(axis.values for axis in axes)) if axes else ():
        changes = [Change(axis.path, value) for axis, value in zip(axes, values, strict=True)]
        point = {dotted(path): value for path, value in changes}
        name = ", ".join(f"{key.removeprefix('rules.')} = {as_written(value)}" for key, value in point.items())
        try:
            written = patched(context, base, changes)
            points.append(Variant(name, as_patch(context.game, changes, written), build(context, written), point))
        except Forbidden as error:
            skipped.append(Skipped(name, point, str(error)))
        except SettingError as error:
            culprit = next((axis for axis in axes if axis.path[:2] == error.where[:2]), axes[0])
            raise SettingError(f"At {shortened(name)}: {error.cause}", error.fix, culprit.key) from None
    if skipped and not points:
        raise SettingError(f"No point of the sweep is allowed. At {shortened(skipped[0].name)}: {skipped[0].reason}")
    return points, skipped


def try_tuning_values(context: Context, base: Written, axes: list[Axis]) -> list[Scenario]:
    """Tries values to tune, one at a time, to find errors early. The rules may allow some only together."""
    allowed = []
    resized = any(axis.path == ("players",) for axis in axes)
    built: set[str] = set()
    for axis in axes:
        # Building a scenario for each of a thousand cards would take long, and one shows what its column does.
        cell = card_cell(context.game, axis.path)
        ends = axis.values[0], axis.values[-1]
        for value in ends if isinstance(axis.setting, dict) else axis.values[:MOST_TRIED]:
            try:
                written = patched(context, base, [Change(axis.path, value)])
                allowed += [] if cell and cell.column in built else [build(context, written)]
            except SettingError as error:
                if not isinstance(error, Forbidden) or (isinstance(error, NoSuchItem) and not resized):
                    raise SettingError(error.cause, error.fix, axis.key) from None
        built |= {cell.column} if cell else set()
    return allowed
