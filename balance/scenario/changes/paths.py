"""Paths to settings, such as `rules.start.4`, and the changes that they name."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from balance.kit.bot import PLAYER_SETTINGS
from balance.kit.game import Game
from balance.model import Written
from balance.scenario.cards.sources import with_table
from balance.scenario.cards.table import Table, by_name
from balance.scenario.cards.typed import CardsRule, cards_rule, find_name, read_part, split_path
from balance.scenario.context import Context
from balance.scenario.errors import Key, NoSuchItem, SettingError, Where, inside, quoted
from balance.scenario.settings import (
    BLOCKS,
    KEYS,
    OPTIONS,
    checked_rules,
    read_option,
    read_rules,
    refuse_guess,
    rule_names,
)
from balance.scenario.settings.lineup import listed, read_lineup
from balance.scenario.syntax.document import Map
from balance.scenario.syntax.shapes import ANYTHING, Shape, shape_of
from balance.scenario.syntax.values import as_key, choose, is_none, match

Path = tuple[Key, ...]  # as a scenario writes it: lists count from 1


class Change(NamedTuple):
    path: Path
    value: Any


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def resolve(game: Game, text: Key) -> Path:
    """The path in full, under its proper names."""
    if to_a_card := _path_to_a_card(game, str(text)):
        return to_a_card
    first, *rest = [as_key(part.strip()) for part in str(text).split(".")]
    if "" in rest or len(rest) > 16:
        raise SettingError(f"{quoted(text)} is not a path.", "Write it like rules.start.4.")
    rules = rule_names(game)
    for guess in [first] if not match(first, KEYS) else rest[:1] if match(first, ["rules"]) else []:
        refuse_guess(game, guess)
    key = choose(first, [*KEYS, *rules], "setting or rule")
    if key not in KEYS:
        key, rest = "rules", [key, *rest]
    if not rest:
        return (key,)
    if key in BLOCKS:
        return key, str(text).partition(".")[2]
    if key == "rules":
        path: list[Key] = [key, choose(rest[0], rules, "rule")]
        shape = shape_of(game.Rules).child(path[1])
        for part in rest[1:]:
            path.append(shape.key(part))
            shape = shape.child(path[-1])
        return tuple(path)
    if key != "players":
        raise SettingError(f"{key} has no parts.", f"Write just {key}.")
    if not isinstance(rest[0], int) or len(rest) > 2:
        raise SettingError(f"{quoted(text)} is not a player's setting.", "Write it like players.2.mistakes.")
    return (key, rest[0], *(match(part, PLAYER_SETTINGS) or part for part in rest[1:]))


def _path_to_a_card(game: Game, text: str) -> Path | None:
    """It holds the card's name as typed, until `with_proper_name` has a table in which to look."""
    if not (rule := cards_rule(game)):
        return None
    first, _, rest = text.partition(".")
    if match(first, KEYS) == "rules":
        first, _, rest = rest.partition(".")
    elif match(first, KEYS):
        return None
    return ("rules", rule.name, *split_path(rule.kind, rest)) if match(first, [rule.name]) and rest.strip() else None


def rule_of_cards(game: Game, path: Path) -> CardsRule | None:
    """If the path leads to the game's cards, or into them."""
    rule = cards_rule(game)
    return rule if rule and path[:2] == ("rules", rule.name) else None


def table_of(context: Context, written: Written, rule: CardsRule) -> Table:
    written = with_table(context, written)
    if isinstance(table := written["rules"].get(rule.name), Table):
        return table
    with inside("players"):
        players = len(listed(context, written))
    return Table(by_name(getattr(checked_rules(context.game, players, written["rules"]), rule.field)._values()))


def with_proper_name(context: Context, written: Written, path: Path) -> Path:
    """The path with its card, if it has one that these settings have, spelt as their table spells it."""
    if not (path[2:] and (rule := rule_of_cards(context.game, path))):
        return path
    return (*path[:2], find_name(path[2], table_of(context, written, rule).cards) or path[2], *path[3:])


def read_change(context: Context, path: Path, value: object) -> Change:
    """The value, as typed, turned into what the path expects. None asks for the default, or removes."""
    key = str(path[0])
    _refuse_blanks(value)
    if key in BLOCKS or (path[0] == "players" and path[2:] == ("name",)):
        return Change(path, value)
    if is_none(value) and len(path) == 1 and (value is None or key not in ("title", "analyses")):
        return Change(path, None)
    if key in OPTIONS:
        return Change(path, read_option(key, value))
    if path == ("rules",):
        return Change(path, read_rules(context.game, value))
    if path == ("players",):
        with inside(key):
            return Change(path, read_lineup(context, value))
    if key == "players":
        if len(path) == 2 and isinstance(value, dict):
            return Change(path, value)
        if len(path) == 2 or path[2] == "bot":
            return Change(path, context.bot(value).name)
        return Change(path, ANYTHING.read(value, path))
    if rule := rule_of_cards(context.game, path):
        with inside(*path[:2]):
            return Change(path, read_part(rule.kind, path[2:], value))
    return Change(path, shape_at(context.game, path).read(value, path))


def shape_at(game: Game, path: Path) -> Shape:
    """Of a rule, or a part of one."""
    if path[2:] and (rule := rule_of_cards(game, path)):
        return shape_of(rule.kind).child(path[3]) if path[3:] else ANYTHING
    shape = shape_of(game.Rules)
    for part in path[1:]:
        shape = shape.child(part - 1 if isinstance(part, int) and "array" in shape.types else part)
    return shape


def _refuse_blanks(value: object) -> None:
    """`{5, 9: trap}` leaves 5 blank, which must not quietly remove it."""
    if isinstance(value, Map):
        for key, item in value.items():
            if item is None:
                fix = "Give it one, or write none to remove it. Put a key that holds commas in quotes."
                raise SettingError(f"{quoted(key)} has no value.", fix)
            _refuse_blanks(item)


def in_order(changes: Iterable[Change]) -> list[Change]:
    """As they are made: the lineup first, because lists of seats follow it, and a whole before its parts."""
    return sorted(changes, key=lambda c: (c.path[0] != "players", len(c.path), c.path[-1] != "bot"))


def index_in(items: list[Any], part: Key, name: Key) -> int:
    if not isinstance(part, int):
        raise SettingError(f"{name} is a list, so it has no {quoted(part)}.", f"Write it like {name}.1.")
    if not 1 <= part <= len(items):
        raise NoSuchItem(f"{name} has no number {part}.", f"It has {len(items)}, counted from 1.")
    return part - 1


def leads_to(path: Path, where: Where, written: Written) -> bool:
    """Whether a change at this path set what is at `where`, or a part of it."""
    held: Any = written
    for part, key in zip(path, where, strict=False):
        if isinstance(held, list) and isinstance(part, int):
            part, held = part - 1, dict(enumerate(held))
        if part != key:
            return False
        held = held.get(part) if isinstance(held, dict) else None
    return True


def part_of(value: object, path: Path) -> Any:
    """What a path leads to within a value; None where a map lacks the key."""
    for part in path[1:]:
        if isinstance(value, list):
            value = value[index_in(value, part, path[0])]
        elif isinstance(value, dict):
            value = value.get(part)
        elif value is not None:
            raise SettingError(f"{path[0]} has no part {quoted(part)}.")
    return value
