"""Makes changes to a scenario's settings as they were written, and reads the parts that a path leads to."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

from pydantic_core import to_jsonable_python

from balance.kit.bot import PEEKS
from balance.kit.game import Game
from balance.kit.rules import RuleError
from balance.model import ROLE, Written
from balance.scenario.cards.sources import replacement, with_table
from balance.scenario.cards.table import Table, edited
from balance.scenario.cards.typed import CardsRule, find_name
from balance.scenario.changes.paths import Change, Path, dotted, in_order, index_in, part_of, rule_of_cards, table_of
from balance.scenario.context import Context
from balance.scenario.errors import Forbidden, Key, SettingError, inside, quoted
from balance.scenario.notices import notice
from balance.scenario.settings import (
    BLOCKS,
    checked_rules,
    dumped,
)
from balance.scenario.settings.lineup import check_count, listed, read_player
from balance.scenario.syntax.shapes import Shape, shape_of
from balance.scenario.syntax.values import fold, is_none, is_number, mapping, match
from balance.scenario.track import boards, effects
from balance.scenario.track import roles as track_roles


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
    moves: dict[Path, Path] = {}
    for found, value in changes:
        entry, held = found.entry, part_of_rule(context, written, found.entry[1:])
        if not effects.in_key(found, held):
            patch = effects.in_place_of(held, effects.with_number(found, held, value))
            written = patched(context, written, [Change(entry, patch)])
            continue
        key = effects.with_number(found._replace(entry=moves.get(entry, entry)), held, value)
        if isinstance(part_of_rule(context, written, entry[1:-1]), list):
            raise SettingError("An entry of a list has no position.", "To change one of its numbers, write number.")
        moves[entry] = (*entry[:-1], cast(Key, key))
    moved = [Change(new, part_of_rule(context, written, old[1:])) for old, new in moves.items()]
    written = patched(context, written, [Change(old, None) for old in moves])
    for change in moved:
        if part_of_rule(context, written, change.path[1:]) is not None:
            raise Forbidden(f"{dotted(change.path)} is taken.", "", *change.path[:2])
        written = patched(context, written, [change])
    return written


def _changed_lineup(context: Context, written: Written, path: Path, value: Any) -> Any:
    if not path:
        lineup = written.get("players")
        if isinstance(value, list) or not isinstance(lineup, list):
            return value
        # A new count keeps the bots, or a sweep over the count would change two things at once.
        check_count(context.game, value)
        nameless = [
            {key: item for key, item in entry.items() if key not in ("name", *_general(context, [ROLE], entry["bot"]))}
            for entry in lineup
        ]
        return (lineup + nameless * value)[:value]
    entries = listed(context, written)
    index = index_in(entries, path[0], "players")
    if path[1:]:
        value = {path[1]: value}
    patch: dict[Any, Any] = value if isinstance(value, dict) else {"bot": value}
    entry = entries[index]
    with inside(index):
        bot = next((context.bot(patch[key]).name for key in patch if match(key, ["bot"])), entry["bot"])
        if bot != entry["bot"]:
            shared = _general(context, [PEEKS, ROLE], bot, entry["bot"])
            entry = {key: entry[key] for key in ("name", "mistakes", *shared) if key in entry}
        kept = {key: item for key, item in entry.items() if not match(key, map(str, patch))}
        given = {k: v for k, v in patch.items() if not (v is None or (is_none(v) and fold(k) != "name"))}
        entries[index] = read_player(context, kept | given)
    return entries


def _general(context: Context, settings: list[str], *bots: str) -> list[str]:
    """Those settings that are the player's, since none of these bots has a parameter of the name."""
    return [key for key in settings if all(key not in context.bot(each).defaults for each in bots)]


@contextmanager
def _at_rule() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise Forbidden(str(error), "", "rules", *error.path) from None


def _ungrouped(game: Game, rule: str, value: object) -> Any:
    """A rule's value with grouped keys expanded, in a game that has such keys."""
    with _at_rule():
        return game.ungroup({rule: value})[rule] if isinstance(value, dict) else value


def _with_squares(context: Context, written: Written, rule: str, keys: Iterable[Key]) -> Written:
    """In a race, the settings with these squares under `squares`, though a sheet or `snakes` listed them."""
    if not (context.game.regroup and rule == boards.RULE):
        return written
    written, squares = boards.with_board(context, written), _ungrouped(context.game, rule, dict.fromkeys(keys))
    with _at_rule():
        return {**written, "rules": context.game.regroup(written["rules"], squares)}


def _changed_rules(context: Context, written: Written, path: Path, value: Any) -> dict[str, Any]:
    game, shape = context.game, shape_of(context.game.Rules)
    rules = dict(boards.with_board(context, written)["rules"])
    edits = [(path, value)] if path else [((name,), item) for name, item in value.items()]
    for (name, *below), item in edits:
        rule = str(name)
        if track_roles.reaches(game, rule):
            (_, *below), item = track_roles.spelt(rules.get(rule), (rule, *below), item)
        if cards := rule_of_cards(game, ("rules", rule)):
            rules[rule] = _changed_cards(context, {**written, "rules": rules}, cards, below, item)
        elif below or isinstance(item, dict):
            old = rules.get(rule)
            if game.regroup:  # an earlier edit may have moved a square from one rule to another
                written = _with_squares(context, {**written, "rules": rules}, rule, below[:1] or item)
                rules = dict(written["rules"])
            # A role's new dice replace the race's, and do not merge with them.
            whole = track_roles.reaches(game, rule) and below[1:] == ["dice"]
            current = _reachable(context, written, (rule,) if whole else (rule, *below))
            patch = _ungrouped(game, rule, _patch_at(current, below, item, rule, shape.child(rule)))
            rules[rule] = _merged(current, patch, shape.child(rule))
            if isinstance(old, boards.SheetSquares):
                rules[rule] = old.edited(rules[rule], patch)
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


def _reachable(context: Context, written: Written, path: Path) -> Any:
    """The rule with which a path starts, in a form in which the rest of the path can be followed."""
    whole = expanded_rule(context, written, str(path[0]), as_list=bool(path[1:]))
    if track_roles.reaches(context.game, path[0]):
        return track_roles.with_default(whole, path, partial(expanded_rule, context, written, as_list=False))
    return effects.by_seat(whole, path, len(listed(context, written))) if context.game.course else whole


def part_of_rule(context: Context, written: Written, path: Path) -> Any:
    """What a path leads to, from the rule's name on. A key for a group leads to what all its members hold, if alike."""
    if found := effects.inside_of(context.game, ("rules", *path)):
        return effects.number_in(found, part_of_rule(context, written, found.entry[1:]))[1]
    if not path[1:]:
        return expanded_rule(context, written, str(path[0]), as_list=False)
    if track_roles.reaches(context.game, path[0]):
        path, _ = track_roles.spelt(written["rules"].get(path[0]), path, {})
    rule, key, *below = path
    if cards := rule_of_cards(context.game, ("rules", rule)):
        table = table_of(context, written, cards).cards
        return part_of(table, (rule, find_name(key, table) or key, *below))
    whole = _reachable(context, _with_squares(context, written, str(rule), [key]), path)
    members = _ungrouped(context.game, str(rule), {key: None}) if isinstance(whole, dict) else [key]
    first, *others = (part_of(whole, (rule, member, *below)) for member in members)
    return first if all(other == first for other in others) else None


def _patch_at(current: object, path: list[Key], value: object, name: Key, shape: Shape) -> Any:
    """The patch that puts a value at a path: maps hold just that key, and lists are given whole."""
    if not path:
        return value
    part, *below = path
    if isinstance(current, list):
        index = index_in(current, part, name)
        patch = _patch_at(current[index], below, value, name, shape.child(index))
        item = [] if patch is None else [_merged(current[index], patch, shape.child(index))]
        return [*current[:index], *item, *current[index + 1 :]]
    if isinstance(current, dict) or (current is None and shape.types & {"object", "any"}):
        return {part: _patch_at((current or {}).get(part), below, value, part, shape.child(part))}
    raise SettingError(f"{name} is a single value, so it has no part {quoted(part)}.", f"Set {name} itself.")


def _merged(base: object, patch: object, shape: Shape) -> Any:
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


def as_patch(game: Game, changes: Iterable[Change], result: object) -> dict[str, Any]:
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
