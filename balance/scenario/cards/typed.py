"""What a scenario types for its cards, and paths to them, as what was meant. Nothing here opens a file."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple

from balance.kit.cards import MOST_KINDS, Card, columns_of, cost_column, kind_of
from balance.kit.game import Game
from balance.scenario.cards.card import read_card
from balance.scenario.errors import Key, SettingError, inside, quoted
from balance.scenario.syntax.values import fold, is_none, match


class CardsRule(NamedTuple):
    name: str  # in a scenario
    field: str  # in the game's Rules
    kind: type[Card]


def cards_rule(game: Game) -> CardsRule | None:
    for name, info in game.Rules.model_fields.items():
        if kind := kind_of(info.annotation):
            return CardsRule(info.alias or name, name, kind)
    return None


def split_path(kind: type[Card], text: str) -> tuple[str, ...]:
    """A card's name, which may hold dots or be a number, and then a column if the path ends in one."""
    name, _, last = (part.strip() for part in text.rpartition("."))
    return (name, column) if name and (column := match(last, columns_of(kind))) else (text.strip(),)


def find_name(typed: Key, names: Iterable[str]) -> str | None:
    """The one card that this names. Among cards, -1 is not 1."""
    text, names = " ".join(str(typed).split()), list(names)
    if text in names:
        return text
    for alike in (str.casefold, fold) if any(map(str.isalpha, text)) else ():
        wanted = alike(text)
        if len(found := [name for name in names if alike(name) == wanted]) == 1:
            return found[0]
    return None


def of_sheet(key: Key, value: object) -> bool:
    """Whether this entry says where the cards are. A card called File has a map, or none."""
    named = match(key, ["file", "sheet"]) and not (isinstance(value, dict) or is_none(value))
    return bool(named) or key == "columns"


def read_cards(kind: type[Card], typed: object) -> object:
    """The rule's value with its text turned into what was meant. It opens no file."""
    if isinstance(typed, list):
        if len(typed) > MOST_KINDS:
            raise SettingError(f"There are {len(typed):,} kinds of card.", f"The limit is {MOST_KINDS:,}.")
        return [
            _read_entry(kind, index, {"name": each} if isinstance(each, str) else each)
            for index, each in enumerate(typed)
        ]
    if isinstance(typed, dict):
        return {
            str(key): value if of_sheet(key, value) else _read_entry(kind, key, value) for key, value in typed.items()
        }
    if not (isinstance(typed, str) or typed is None):
        raise SettingError(f"The cards must be a sheet or a list, not {quoted(typed)}.", "Write it like cards.csv.")
    return None if is_none(typed) else typed


def _read_entry(kind: type[Card], key: Key, typed: object) -> dict[str, object] | None:
    with inside(key):
        if isinstance(typed, dict):
            return read_card(kind, typed)
        if is_none(typed):
            return None
        column = list(columns_of(kind))[-1]
        raise SettingError(f"A card is a map of its columns, not {quoted(typed)}.", f"Write it like {{{column}: ...}}.")


def read_part(kind: type[Card], path: tuple[Key, ...], typed: object) -> object:
    """As `read_cards`, for what a path from the rule leads to."""
    if not path:
        return read_cards(kind, typed)
    if of_sheet(path[0], {} if path[1:] else typed):
        return typed
    if len(path) == 1:
        if not (isinstance(typed, dict) or is_none(typed)):
            raise _no_column(kind, str(path[0]))
        return _read_entry(kind, path[0], typed)
    with inside(path[0]):
        return read_card(kind, {path[1]: typed})[str(path[1])]


def _no_column(kind: type[Card], path: str) -> SettingError:
    columns = [column for column in columns_of(kind) if column != "name"]
    name, _, last = path.rpartition(".")
    cost = [column] if last.strip().lower() == "cost" and (column := cost_column(kind)) else []
    if name and (near := cost or difflib.get_close_matches(last.strip().lower(), columns, 1)):
        return SettingError(f"There is no column {quoted(last)}.", f"Did you mean '{near[0]}'?")
    return SettingError(f"{quoted(path)} does not end in a column.", f"Choose from: {', '.join(columns)}.")
