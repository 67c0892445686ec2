"""A table of cards as a scenario holds it, and changes to single cards."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from balance.kit.cards import Values, columns_of
from balance.scenario.cards.card import card_name, checked_card
from balance.scenario.cards.sheet import Sheet
from balance.scenario.cards.typed import CardsRule, find_name, of_sheet
from balance.scenario.errors import Key, SettingError, inside, quoted
from balance.scenario.files import as_named_from

MOST_LISTED = 12  # names in a message

ByName = Mapping[str, Values]


@dataclass(frozen=True)
class Table:
    """The rule once it has been read, as `Scenario.written` holds it. So no later change reads the sheet again."""

    cards: ByName
    sheet: Sheet | None = field(default=None, compare=False)
    in_sheet: ByName = field(default_factory=dict, compare=False)  # the cards before any change

    def as_written(self, folder: Path) -> object:
        """As a scenario in this folder would give it."""
        if not self.sheet or isinstance(changes := difference(self.in_sheet, self.cards), list):
            return list(self.cards.values())
        file = as_named_from(folder, self.sheet.path)
        columns = {column: title or "none" for column, title in self.sheet.columns.items()}
        more = {key: value for key, value in [("sheet", self.sheet.name), ("columns", columns)] if value} | changes
        return {"file": file, **more} if more else file


def by_name(cards: Iterable[Values]) -> dict[str, Values]:
    return {str(card["name"]): card for card in cards}


def difference(old: ByName, new: ByName) -> dict[str, object] | list[Values]:
    """The patch that turns one table into the other. It is the whole list if the order differs, or most cards do."""
    kept = [name for name in old if name in new]
    if list(new)[: len(kept)] != kept or 2 * len(kept) < len(old) or "columns" in (*old, *new):
        return list(new.values())
    patch: dict[str, object] = {name: None for name in old if name not in new}
    for name, card in new.items():
        if card != (was := old.get(name, {})):
            patch[name] = {column: value for column, value in card.items() if value != was.get(column)}
    return patch


def edited(rule: CardsRule, table: Table, changes: Mapping[str, dict[str, object] | None], adds: bool = True) -> Table:
    """A copy with cards changed, removed by None, and, if it `adds`, added at the end."""
    cards, seen = dict(table.cards), set()
    for typed, values in changes.items():
        if of_sheet(typed, values):
            continue
        with inside(typed):
            # A card that states its own name is exactly that card, however like another it is spelt.
            stated = card_name(values["name"]) if values and "name" in values else None
            name = find_name(typed, table.cards)
            if stated and stated != name:
                if not adds or stated != card_name(typed):
                    raise SettingError("A card's name cannot change.", "Remove the card with none, and add another.")
                name = stated
            name = name or _new_name(rule, table, typed, values if adds else None)
            if name in seen:
                raise SettingError(f"{quoted(name)} is given twice.", "Keep one.")
        seen.add(name)
        if values is None:
            del cards[name]
        else:
            with in_card(typed, name):
                cards[name] = checked_card(rule.kind, {**cards.get(name, {}), **values, "name": name})
    return replace(table, cards=cards)


def _new_name(rule: CardsRule, table: Table, typed: str, values: Mapping[str, object] | None) -> str:
    """A name that the table lacks is a new card's, if the card is whole and the name is no likely slip."""
    names = {name.casefold(): name for name in table.cards}
    near = difflib.get_close_matches(typed.casefold()[:100], names, 1)
    needed = [name for name, info in columns_of(rule.kind).items() if info.is_required() and name != "name"]
    whole = values is not None and all(column in values for column in needed)
    if whole and not near:
        return card_name(typed)
    some = ", ".join(list(table.cards)[:MOST_LISTED]) + ", …" * (len(names) > MOST_LISTED)
    fix = f"Did you mean {quoted(names[near[0]])}?" if near else f"Choose from: {some}."
    if whole:
        fix += f" To add a new card, give it `name: {typed}` too."
    elif values is not None:
        fix += f" To add a new card, give its {', '.join(needed)}."
    raise SettingError(f"There is no card {quoted(typed)}.", fix)


@contextmanager
def in_card(key: Key, name: object) -> Iterator[None]:
    with inside(key, saying=f"In the card {quoted(name)}: " if name else ""):
        yield
