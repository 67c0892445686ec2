"""Paths to settings, such as `rules.start.4`, and changing what they lead to."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from balance.kit.bot import PEEKS, PLAYER_SETTINGS
from balance.kit.game import Game
from balance.kit.rules import RuleError
from balance.model import Written
from balance.scenario import boards, effects
from balance.scenario.cards.sources import replacement, with_table
from balance.scenario.cards.table import Table, by_name, edited
from balance.scenario.cards.typed import CardsRule, cards_rule, find_name, read_part, split_path
from balance.scenario.document import Map
from balance.scenario.errors import Forbidden, Key, NoSuchItem, SettingError, Where, inside, quoted
from balance.scenario.lineup import Context, check_count, listed, read_lineup, read_player
from balance.scenario.notices import notice
from balance.scenario.settings import (
    BLOCKS,
    KEYS,
    OPTIONS,
    checked_rules,
    dumped,
    read_option,
    read_rules,
    refuse_guess,
    rule_names,
)
from balance.scenario.shapes import ANYTHING, Shape, shape_of
from balance.scenario.values import as_key, choose, fold, is_none, is_number, mapping, match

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


def read_change(context: Context, path: Path, value: Any) -> Change:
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


def _refuse_blanks(value: Any) -> None:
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


def patched(context: Context, written: Written, changes: Iterable[Change]) -> Written:
    """A copy with the changes made."""
    written, insides = dict(written), []
    for path, value in in_order(changes):
        key = str(path[0])
        if found := effects.inside_of(context.game, path):
            insides.append((found, value))
        elif value is None and len(path) == 1:
            written.pop(key, None)
            written.setdefault("rules", {})
        elif key == "rules":
            written[key] = _changed_rules(context, written, path[1:], value)
        elif key == "players":
            with inside(key):
                written[key] = _changed_lineup(context, written, path[1:], value)
        elif key in BLOCKS:
            entries = mapping(value, key, "{name: ...}") if len(path) == 1 else {path[1]: value}
            kept = mapping(written.get(key), key, "{name: ...}") if entries else {}
            for name in (name for name, item in entries.items() if is_none(item) and name not in kept):
                notice(f"{key} has no {quoted(name)} to remove. Spell it as the scenario does.", key, name)
            written[key] = {name: item for name, item in (kept | entries).items() if not is_none(item)}
        else:
            written[key] = value
    return _changed_inside(context, written, insides) if insides else written


def _changed_inside(context: Context, written: Written, changes: list[tuple[effects.Inside, Any]]) -> Written:
    """Numbers change first. Then keys all change at once, so that one square can take the place that another leaves."""
    keys: dict[Path, Any] = {}
    for found, value in changes:
        entry, held = found.entry, part_of_rule(context, written, found.entry[1:])
        if not effects.in_key(found, held):
            written = patched(
                context, written, [Change(entry, _in_place_of(held, effects.with_number(found, held, value)))]
            )
        elif entry[1:2] == ("rolls",) and isinstance(part_of(written, ("", *entry[:-1])), list):
            raise SettingError("An entry of a list has no position.", "To change one of its numbers, write number.")
        else:
            keys[entry] = effects.with_number(
                found._replace(entry=(*entry[:-1], keys.get(entry, entry[-1]))), held, value
            )
    moved = [Change((*entry[:-1], key), part_of_rule(context, written, entry[1:])) for entry, key in keys.items()]
    for entry in keys:
        written = patched(context, written, [Change(entry, None)])
    for change in moved:
        if part_of_rule(context, written, change.path[1:]) is not None:
            raise Forbidden(f"{dotted(change.path)} is taken.", "", *change.path[:2])
        written = patched(context, written, [change])
    return written


def _in_place_of(old: Any, new: Any) -> Any:
    """The patch that leaves `new` where `old` was, though maps merge."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return dict.fromkeys(old) | {key: _in_place_of(old.get(key), item) for key, item in new.items()}


def _changed_lineup(context: Context, written: Written, path: Path, value: Any) -> Any:
    if not path:
        lineup = written.get("players")
        if isinstance(value, list) or not isinstance(lineup, list):
            return value
        # A new count keeps the bots, or a sweep over the count would change two things at once.
        check_count(context.game, value)
        nameless = [{key: item for key, item in entry.items() if key != "name"} for entry in lineup]
        return (lineup + nameless * value)[:value]
    entries = listed(context, written)
    index = _index(entries, path[0], "players")
    if path[1:]:
        value = {path[1]: value}
    patch: dict[Any, Any] = value if isinstance(value, dict) else {"bot": value}
    entry = entries[index]
    with inside(index):
        bot = next((context.bot(patch[key]).name for key in patch if match(key, ["bot"])), entry["bot"])
        if bot != entry["bot"]:
            shared = [PEEKS] * all(PEEKS not in context.bot(each).defaults for each in (bot, entry["bot"]))
            entry = {key: entry[key] for key in ("name", "mistakes", *shared) if key in entry}
        kept = {key: item for key, item in entry.items() if not match(key, map(str, patch))}
        given = {k: v for k, v in patch.items() if not (v is None or (is_none(v) and fold(k) != "name"))}
        entries[index] = read_player(context, kept | given)
    return entries


def _index(items: list[Any], part: Key, name: Key) -> int:
    if not isinstance(part, int):
        raise SettingError(f"{name} is a list, so it has no {quoted(part)}.", f"Write it like {name}.1.")
    if not 1 <= part <= len(items):
        raise NoSuchItem(f"{name} has no number {part}.", f"It has {len(items)}, counted from 1.")
    return part - 1


def _ungrouped(game: Game, rule: str, value: Any) -> Any:
    """A rule's value with grouped keys expanded, in a game that has such keys."""
    try:
        return game.ungroup({rule: value})[rule] if isinstance(value, dict) else value
    except RuleError as error:
        raise Forbidden(str(error), "", "rules", *error.path) from None


def _regrouped(game: Game, rules: dict[str, Any], squares: Collection[object]) -> dict[str, Any]:
    try:
        return game.regroup(rules, squares) if game.regroup and squares else rules
    except RuleError as error:
        raise Forbidden(str(error), "", "rules", *error.path) from None


def _changed_rules(context: Context, written: Written, path: Path, value: Any) -> dict[str, Any]:
    game, shape = context.game, shape_of(context.game.Rules)
    rules = dict(boards.with_board(context, written)["rules"])
    edits = [(path, value)] if path else [((name,), item) for name, item in value.items()]
    for (name, *below), item in edits:
        rule = str(name)
        if cards := rule_of_cards(game, ("rules", rule)):
            rules[rule] = _changed_cards(context, {**written, "rules": rules}, cards, below, item)
        elif below or isinstance(item, dict):
            keys = _ungrouped(game, rule, {below[0]: None} if below else item) if rule == boards.RULE else ()
            sheet, rules = rules.get(rule), _regrouped(game, rules, keys)
            current = expanded_rule(context, {**written, "rules": rules} if game.course else written, rule, bool(below))
            patch = _patch_at(current, below, item, rule, shape.child(rule))
            rules[rule] = _merged(current, _ungrouped(game, rule, patch), shape.child(rule))
            if isinstance(sheet, boards.Board):
                rows = {key: row for key, row in sheet.rows.items() if key not in keys}
                rules[rule] = boards.Board(rules[rule], sheet.path, rows)
        else:
            rules = _merged(rules, {rule: item}, shape)
    return rules


def _changed_cards(context: Context, written: Written, rule: CardsRule, path: list[Key], value: Any) -> Table | None:
    """None asks for the game's own. A path to one column never adds a card."""
    for part in reversed(path):
        value = {part: value}
    if value is None:
        return None
    with inside("rules", rule.name):
        if table := replacement(context, rule, written["rules"].get(rule.name), value):
            return table
    present = table_of(context, written, rule)
    with inside("rules", rule.name):
        return edited(rule, present, value, adds=len(path) < 2)


def expanded_rule(context: Context, written: Written, rule: str, as_list: bool) -> Any:
    """A rule's value in a form whose parts can be reached: its default if not given, and nothing grouped."""
    game, shape = context.game, shape_of(context.game.Rules).child(rule)
    with inside("players"):
        players = len(listed(context, written))
    if rule in written["rules"]:
        value = written["rules"][rule]
    else:
        field = game.Rules.model_fields.get(rule)
        if field and not field.default_factory_takes_validated_data:
            value = None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True))
        else:  # its default follows from other rules, or it goes by an alias
            value = dumped(checked_rules(game, players, with_table(context, written)["rules"]))[rule]
        value = shape.read(value, ("rules", rule))
    if as_list and is_number(value) and shape.types & {"array", "any"}:
        return [value] * players
    return _ungrouped(game, rule, value)


def part_of_rule(context: Context, written: Written, path: Path) -> Any:
    """What a path leads to, from the rule's name on. A key for a group leads to what all its members hold, if alike."""
    if found := effects.inside_of(context.game, ("rules", *path)):
        return effects.number_in(found, part_of_rule(context, written, found.entry[1:]))[1]
    if not path[1:]:
        return expanded_rule(context, written, str(path[0]), as_list=False)
    rule, key, *below = path
    if cards := rule_of_cards(context.game, ("rules", rule)):
        table = table_of(context, written, cards).cards
        return part_of(table, (rule, find_name(key, table) or key, *below))
    written = boards.with_board(context, written)
    if rule == boards.RULE:
        written = {
            **written,
            "rules": _regrouped(context.game, written["rules"], _ungrouped(context.game, rule, {key: None})),
        }
    whole = expanded_rule(context, written, str(rule), as_list=True)
    members = _ungrouped(context.game, str(rule), {key: None}) if isinstance(whole, dict) else [key]
    first, *others = (part_of(whole, (rule, member, *below)) for member in members)
    return first if all(other == first for other in others) else None


def _patch_at(current: Any, path: list[Key], value: Any, name: Key, shape: Shape) -> Any:
    """The patch that puts a value at a path: maps hold just that key, and lists are given whole."""
    if not path:
        return value
    part, *below = path
    if isinstance(current, list):
        index = _index(current, part, name)
        patch = _patch_at(current[index], below, value, name, shape.child(index))
        item = [] if patch is None else [_merged(current[index], patch, shape.child(index))]
        return [*current[:index], *item, *current[index + 1 :]]
    if isinstance(current, dict) or (current is None and shape.types & {"object", "any"}):
        return {part: _patch_at((current or {}).get(part), below, value, part, shape.child(part))}
    raise SettingError(f"{name} is a single value, so it has no part {quoted(part)}.", f"Set {name} itself.")


def _merged(base: Any, patch: Any, shape: Shape) -> Any:
    """Maps merge key by key, and none removes a key. Anything else replaces what was there."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(base) if isinstance(base, dict) else {}
    for key, value in patch.items():
        declared = key in shape.keys or key == "name"
        removes = value is None if declared else is_none(value)
        if removes and not (key in shape.keys and "null" in shape.child(key).types):
            merged.pop(key, None)
        else:
            merged[key] = _merged(merged.get(key), value, shape.child(key))
    return merged


def as_patch(game: Game, changes: Iterable[Change], result: Any) -> dict[str, Any]:
    """The changes that led to these written settings, as a variant would give them: lists are given whole."""
    patch: dict[Any, Any] = {}
    for path, value in changes:
        if effects.inside_of(game, path):
            patch[dotted(path)] = value
            continue
        into, held = patch, result
        for depth, part in enumerate(path, 1):
            held = held.get(part) if isinstance(held, Mapping) else None
            earlier = into[part] if isinstance(into.get(part), dict) else {}
            if isinstance(held, list):
                into[part] = held
                break
            if depth == len(path):
                into[part] = earlier | value if isinstance(value, dict) else value
            else:
                into[part] = dict(earlier)
                into = into[part]
    return patch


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


def part_of(value: Any, path: Path) -> Any:
    """What a path leads to within a value; None where a map lacks the key."""
    for part in path[1:]:
        if isinstance(value, list):
            value = value[_index(value, part, path[0])]
        elif isinstance(value, dict):
            value = value.get(part)
        elif value is not None:
            raise SettingError(f"{path[0]} has no part {quoted(part)}.")
    return value
