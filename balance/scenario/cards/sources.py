"""Where a table of cards comes from: the game's default, a sheet that a scenario names, or a list in it."""

import inspect
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from balance.errors import BalanceError
from balance.kit.cards import Values, columns_of
from balance.kit.game import Game
from balance.model import Written
from balance.scenario.cards import sheet
from balance.scenario.cards.card import checked_card
from balance.scenario.cards.sheet import Sheet
from balance.scenario.cards.table import Table, by_name, edited, in_card
from balance.scenario.cards.typed import CardsRule, cards_rule, find_name, of_sheet, read_cards
from balance.scenario.context import Context
from balance.scenario.errors import Key, SettingError, inside
from balance.scenario.notices import collecting, notice
from balance.scenario.spreadsheets.files import existing_sheet, sheet_path
from balance.scenario.syntax import document
from balance.scenario.syntax.values import fold, is_none, keyed, label, mapping, match
from balance.usercode.cards import NAMES_A_SHEET, at_field


def with_table(context: Context, written: Written) -> Written:
    """The settings with their cards read, unless those are a list of the game's own, or it has none."""
    if not (rule := cards_rule(context.game)) or isinstance(given := written["rules"].get(rule.name), Table):
        return written
    with inside("rules", rule.name):
        table = _default(context, rule) if given is None else _given(context, rule, given)
    others = {name: value for name, value in written["rules"].items() if name != rule.name}
    return {**written, "rules": {**written["rules"], rule.name: table} if table else others}


def replacement(context: Context, rule: CardsRule, present: object, value: object) -> Table | None:
    """The table that a change puts in place of the present one. None if it only changes some cards."""
    if isinstance(value, dict) and not any(of_sheet(*entry) for entry in value.items()):
        return None
    return _whole(rule, value, _sheet(rule, value, context.folder, _present_sheet(context, rule, present)))


def _game_default(game: Game, rule: CardsRule) -> tuple[object, Path]:
    """The game's default if it may name a sheet, and the folder in which that lies."""
    default = game.Rules.model_fields[rule.field].default
    if not isinstance(default, NAMES_A_SHEET):
        return None, Path()
    return read_cards(rule.kind, document.from_python(default)), Path(inspect.getfile(game.Rules)).parent


def _default(context: Context, rule: CardsRule) -> Table | None:
    try:
        default, folder = _game_default(context.game, rule)
        return None if default is None else _whole(rule, default, _sheet(rule, default, folder, None))
    except SettingError as error:
        raise at_field(context.game.Rules, rule.field, error.cause, error.fix) from None


def _given(context: Context, rule: CardsRule, given: object) -> Table:
    source = _present_sheet(context, rule, given)
    if isinstance(given, dict) and not source:
        _notice_not_a_change(context, rule, given)
    return _whole(rule, given, source)


def _notice_not_a_change(context: Context, rule: CardsRule, given: Mapping[str, object]) -> None:
    own = context.game.Rules.model_fields[rule.field].default
    names = (
        [str(each["name"] if isinstance(each, dict) else each) for each in own] if isinstance(own, list | tuple) else []
    )
    with suppress(BalanceError), collecting():
        names = list(table.cards) if (table := _default(context, rule)) else names
    if len(given) < len(names) and all(find_name(name, names) for name in given):
        cause = f"This map is the whole table, so it leaves out {len(names) - len(given):,} of the game's cards."
        notice(f"{cause} To change cards, add `file:` with the sheet's name. To play only these, write a list.")


def _present_sheet(context: Context, rule: CardsRule, present: object) -> Sheet | None:
    """The sheet that the rule's value names, without opening it."""
    if isinstance(present, Table):
        return present.sheet
    default = _sheet(rule, *_game_default(context.game, rule), None)
    if present is None:
        return default
    has_file = isinstance(present, dict) and any(match(key, ["file"]) for key in present)
    return _sheet(rule, present, context.folder, None if has_file else default)


def _sheet(rule: CardsRule, given: object, folder: Path, old: Sheet | None) -> Sheet | None:
    """The sheet that a value names, if any. What a map leaves out is as it was."""
    if isinstance(given, str):
        return Sheet(sheet_path(folder, given), None, {})
    entries = given.items() if isinstance(given, dict) else ()
    if not (said := {fold(key): value for key, value in entries if of_sheet(key, value)}):
        return None
    if "file" in said:
        with inside("file"):
            old = Sheet(sheet_path(folder, said["file"]), None, old.columns if old else {})
    if old is None:
        raise SettingError("The cards come from no sheet.", "Name one with `file:`.")
    with inside("sheet"):
        name = label(said["sheet"], "sheet's name", 200) if "sheet" in said else old.name
    with inside("columns"):
        typed = mapping(said.get("columns"), "columns", "{cost: Mana}")
        titles = keyed(typed, columns_of(rule.kind), "field of a card")
        columns = {column: None if is_none(each) else label(each, "header", 200) for column, each in titles.items()}
    return Sheet(old.path, name, {**old.columns, **columns})


def _read(rule: CardsRule, source: Sheet) -> Table:
    existing_sheet(source.path.parent, source.path.name)
    cards = by_name(sheet.read(source, rule.kind))
    return Table(cards, source, cards)


def _whole(rule: CardsRule, given: object, source: Sheet | None) -> Table:
    """The table that a value gives by itself."""
    if source:
        return edited(rule, _read(rule, source), given if isinstance(given, dict) else {})
    entries: Iterable[tuple[Key, dict[str, object] | None]]
    entries = given.items() if isinstance(given, dict) else enumerate(given if isinstance(given, list) else ())
    cards: dict[str, Values] = {}
    for key, values in entries:
        values = ({"name": key} if isinstance(key, str) else {}) | (values or {})
        with in_card(key, values.get("name")):
            card = checked_card(rule.kind, values)
            if cards.setdefault(str(card["name"]).casefold(), card) is not card:
                raise SettingError("Another card has this name.", "Rename one, or keep one and add up their copies.")
    return Table(by_name(cards.values()))
