"""Settings to tune that are a column of one card, and `rules.cards.*.cost`, which stands for one for each card."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from balance.kit.cards import Values, columns_of, cost_column
from balance.kit.game import Game
from balance.results.figures import Setting
from balance.results.settings import EACH_CARD
from balance.scenario.cards.typed import CardsRule
from balance.scenario.changes.paths import Path, dotted, resolve, rule_of_cards
from balance.scenario.errors import SettingError, quoted
from balance.scenario.notices import notice
from balance.scenario.syntax.values import is_number


class CardCell(NamedTuple):
    card: str
    column: str


def card_cell(game: Game, path: Path | str) -> CardCell | None:
    """If the path leads to one column of a card."""
    path = resolve(game, path) if isinstance(path, str) else path
    return CardCell(str(path[2]), str(path[3])) if len(path) == 4 and rule_of_cards(game, path) else None


def having(rule: CardsRule, cards: Iterable[Values], column: str) -> dict[str, float]:
    """The number of each card that is dealt and has one. A spell's attack of 0 is none, but a cost of 0 is a cost."""
    is_cost = column == cost_column(rule.kind)
    return {
        str(card["name"]): number
        for card in cards
        if card["copies"] and is_number(number := card[column]) and (number or is_cost)
    }


def each_card(rule: CardsRule, cards: Iterable[Values], column: str, values: Sequence[Setting]) -> list[Path]:
    """The paths that a star stands for. A card that lies outside the values is taken to be special."""
    if columns_of(rule.kind)[column].annotation not in (int, float):
        raise SettingError(f"{EACH_CARD} needs a column of numbers, and {column} is not one.", "Name each card.")
    if wrong := [value for value in values if not is_number(value)]:
        raise SettingError(f"{column} cannot be {quoted(wrong[0])} for every card.", "List only numbers.")
    numbers, least, most = having(rule, cards, column), min(values), max(values)
    outside = [name for name, number in numbers.items() if not least <= number <= most]
    if len(outside) == len(numbers):
        why = "" if numbers else " A card that has 0 there is left alone."
        raise SettingError(f"No card's {column} is from {least} to {most}.{why}", "Widen the range, or name a card.")
    if outside:
        who = quoted(outside[0]) + f" and {len(outside) - 1:,} more" * (len(outside) > 1)
        path = dotted(("rules", rule.name, outside[0], column))
        notice(f"A search leaves out {who}, whose {column} is not from {least} to {most}. To tune one, add {path}.")
    return [("rules", rule.name, name, column) for name, number in numbers.items() if least <= number <= most]
