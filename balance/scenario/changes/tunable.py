"""The rules that a game declares worth trying, with `kit.Tunable`, and the settings that they give a scenario."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import get_args

from balance.errors import BalanceError, suggest
from balance.kit import Tunable
from balance.kit.cards import cost_column
from balance.kit.game import Game
from balance.model import Scenario, TunableSetting
from balance.results import CheckName
from balance.results.figures import Setting
from balance.results.settings import EACH_CARD
from balance.scenario.cards.table import Table
from balance.scenario.cards.typed import cards_rule, find_name
from balance.scenario.changes.each_card import having
from balance.scenario.changes.patches import expanded_rule
from balance.scenario.changes.paths import dotted, resolve, rule_of_cards, shape_at, table_of
from balance.scenario.changes.variants import MOST_POINTS, MOST_VALUES
from balance.scenario.context import Context
from balance.scenario.errors import SettingError, as_written, escaped, quoted
from balance.scenario.syntax import document
from balance.scenario.syntax.shapes import JSON_TYPES, Shape
from balance.usercode.frames import TEXT, catching_users_errors, short_path

CHECKS: tuple[CheckName, ...] = get_args(CheckName)
COST_CHECKS: tuple[CheckName, ...] = "roles", "cards"
REACH = 2  # how far a declared cost may move
EXAMPLE = "Annotated[int, kit.Tunable(range(1, 6))]"


def declared(game: Game) -> dict[str, Tunable]:
    """By each rule's name in a scenario. Raises BalanceError at the line of one that is not well formed."""
    found = {}
    for name, field in game.Rules.model_fields.items():
        marks = [mark for mark in field.metadata if isinstance(mark, Tunable)]
        with _at_field(game, name):
            if marks[1:] or any(map(_holds_mark, [field.annotation, field.default])):
                raise SettingError("it must stand once, beside the rule's whole type.", f"Write `{name}: {EXAMPLE}`.")
            if any(mark is Tunable for mark in field.metadata):
                raise SettingError("it has no values.", f"Write `{name}: {EXAMPLE}`.")
            for mark in marks:
                _check(mark)
                found[field.alias or name] = mark
    return found


def _holds_mark(hint: object) -> bool:
    return isinstance(hint, Tunable) or any(map(_holds_mark, get_args(hint)))


def _check(mark: Tunable) -> None:
    if not callable(mark.values):
        _listed(mark.values)
    if not callable(mark.checks):
        _checks(mark.checks)


def _checks(named: object) -> tuple[CheckName, ...]:
    if not isinstance(named, list | tuple):
        raise SettingError("its checks must be a list.", 'Write checks=["length"].')
    for check in named:
        if check not in CHECKS:
            raise SettingError(f"there is no check {quoted(check)}.", suggest(str(check), CHECKS))
    return tuple(check for check in CHECKS if check in named or not named)


def _listed(values: object) -> list[Setting]:
    if not isinstance(values, list | tuple | range):
        raise SettingError(f"its values must be a list or a range, not {quoted(values)}.", "Write range(1, 6).")
    if values[MOST_VALUES:]:
        raise SettingError(f"it has more than {MOST_VALUES:,} values.", "Take fewer, or larger steps.")
    return list(document.from_python(values))


def read_tunable(context: Context, scenario: Scenario, marks: Mapping[str, Tunable]) -> dict[str, TunableSetting]:
    """The declared rules as they apply to this scenario, by path. One with no values here is left out."""
    settings: dict[str, TunableSetting] = {}
    for rule, mark in marks.items():
        with _at_field(scenario.game, rule):
            with catching_users_errors("its function"):
                given = mark.values(scenario.rules) if callable(mark.values) else mark.values
                named = mark.checks(scenario.rules) if callable(mark.checks) else mark.checks
            if isinstance(given, Mapping):
                parts: dict[str, object] = {f"rules.{rule}.{part}": values for part, values in given.items()}
            else:
                paths = _seat_paths(context, scenario, rule) if mark.per_seat else [f"rules.{rule}"]
                parts = dict.fromkeys(paths, given)
            if isinstance(given, Mapping) and (cards := rule_of_cards(scenario.game, ("rules", rule))):
                parts = _of_present_cards(scenario.game, table_of(context, scenario.written, cards), parts)
            for path, listed in parts.items():
                if values := _values(scenario.game, path, listed):
                    settings[path] = TunableSetting(values, _checks(named))
    if (each := each_cost(scenario.game)) and (costs := _costs(scenario)):
        every = {cost for near in costs.values() for cost in near}
        settings[each] = TunableSetting(tuple(sorted(every)), COST_CHECKS)
    return settings


def to_tune(scenario: Scenario, paths: Iterable[str], suggested: Mapping[str, int]) -> dict[str, Sequence[Setting]]:
    """These declared settings as a `tune` block. The cards' costs are one until now, which keeps a run small."""
    found: dict[str, Sequence[Setting]] = {}
    for path in paths:
        costs = _costs(scenario) if path == each_cost(scenario.game) else {}
        for card in suggested.keys() & costs.keys():  # which may lie further off
            ends = *costs[card], max(1, suggested[card] - 1), suggested[card], suggested[card] + 1
            costs[card] = sorted({*ends, *range(min(ends), max(ends))[: MOST_VALUES // 2]})
        found.update(_for_choice_worth(scenario, costs) if costs else {path: scenario.tunable[path].values})
    return found


def _for_choice_worth(scenario: Scenario, costs: dict[str, Sequence[Setting]]) -> dict[str, Sequence[Setting]]:
    """A card whose choice worth has a target may take any cost, since none is suggested for it.

    With no other targets, the other cards stay as they are: making them all cheaper is not what was meant.
    """
    named = [each.path[1] for each in scenario.targets if each.path[::2] == ("cards", "choice_worth")]
    if not (costs and named and (every := each_cost(scenario.game))):
        return costs
    dearest = 2 * max(max(near) - REACH for near in costs.values())
    values: Sequence[Setting] = list(range(1, max(dearest, REACH) + 1, 1 + max(dearest, 0) // MOST_POINTS))
    wide = {path: values for name in named if (path := every.replace(EACH_CARD, str(name))) in costs}
    return wide if wide and len(named) == len(scenario.targets) else costs | wide


def each_cost(game: Game) -> str | None:
    """A game that marks a column as the cost declares this path, unless it says which of its cards to try."""
    if (rule := cards_rule(game)) and (column := cost_column(rule.kind)) and rule.name not in declared(game):
        return f"rules.{rule.name}.{EACH_CARD}.{column}"
    return None


def _costs(scenario: Scenario) -> dict[str, Sequence[Setting]]:
    """By path, the costs near each card's own. None becomes free, since that is another kind of card."""
    rule = cards_rule(scenario.game)
    if not (rule and (column := cost_column(rule.kind))):
        return {}
    return {
        f"rules.{rule.name}.{name}.{column}": [
            near for near in range(int(cost) - REACH, int(cost) + REACH + 1) if near >= min(cost, 1)
        ]
        for name, cost in having(rule, scenario.settings["rules"][rule.name], column).items()
    }


def _of_present_cards(game: Game, table: Table, parts: Mapping[str, object]) -> dict[str, object]:
    """Under the cards' proper names. A scenario may play a sheet that lacks some of the game's own cards."""
    found = {}
    for typed, values in parts.items():
        path = resolve(game, typed)
        if len(path) < 4:
            raise SettingError(f"{quoted(path[-1])} is not a card and its column.", "Write it like Ember Drake.cost.")
        if name := find_name(path[2], table.cards):
            found[dotted((*path[:2], name, path[3]))] = values
    return found


def _seat_paths(context: Context, scenario: Scenario, rule: str) -> list[str]:
    present, seats = expanded_rule(context, scenario.written, rule, as_list=True), len(scenario.players)
    if not isinstance(present, list) or len(present) < seats:
        raise SettingError(f"per_seat needs a list with a value for each seat, and {rule} is {quoted(present)}.")
    return [f"rules.{rule}.{seat + 1}" for seat in range(seats)]


def _values(game: Game, path: str, given: object) -> tuple[Setting, ...]:
    whole = resolve(game, path)
    rule, shape = whole[1], shape_at(game, whole)
    read = [shape.read(value, ("rules", rule)) for value in _listed(given)]
    if wrong := [value for value in read if not _has_shape(value, shape)]:
        fix = "For a value for each seat, add per_seat=True." if "array" in shape.types else ""
        raise SettingError(f"{rule} cannot be {quoted(wrong[0])}.", fix)
    return tuple({as_written(value): value for value in read}.values())


def _has_shape(value: object, shape: Shape) -> bool:
    """Whether it is of the right kind. One that is only out of bounds is skipped by the search."""
    kind = {**JSON_TYPES, str: "string", list: "array", dict: "object"}[type(value)]
    return value in shape.words or bool(shape.types & {kind, "any", "number" if kind == "integer" else kind})


@contextmanager
def _at_field(game: Game, rule: str) -> Iterator[None]:
    """Points an error at the rule's line in the game's file."""
    try:
        yield
    except BalanceError as error:
        if error.file:
            raise
        module = sys.modules[game.Rules.__module__]
        lines = enumerate(getattr(module, TEXT, "").splitlines(), 1)
        line = next((number for number, text in lines if re.match(rf"\s+{re.escape(rule)}\s*:", text)), None)
        file = short_path((module.__spec__ and module.__spec__.origin) or game.name)
        raise BalanceError(escaped(f"In the Tunable of {rule}: {error.cause}"), error.fix, file, line) from None
