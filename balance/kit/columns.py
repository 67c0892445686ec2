"""A table of cards as whole numbers, for compiled play. Not public."""

from functools import cached_property, lru_cache
from typing import Literal, get_args, get_origin

import numpy as np

from balance.kit.cards import Card, Cards

Sort = Literal["int", "float", "bool", "text"]
Columns = tuple[tuple[str, Sort], ...]  # of a card's record, after its first cell, which is its row
SORTS: dict[object, Sort] = {int: "int", float: "float", bool: "bool", str: "text"}
TEXT_FACTOR, TEXT_MASK = 0x2545F4914F6CDD1D, 2**63 - 1


class Words(tuple[str, ...]):
    """A list of text, such as the names of cards, that compiled play can read."""

    __slots__ = ()


def text_code(text: str) -> int:
    """Compiled play holds text as a hash, so it can only compare it. Empty text is 0."""
    code = 0
    for letter in text:
        code = ((code ^ code >> 29) + ord(letter) + 1) * TEXT_FACTOR & TEXT_MASK
    return code


def sort_of(annotation: object) -> Sort | None:
    kinds = set(map(type, get_args(annotation))) if get_origin(annotation) is Literal else {annotation}
    return SORTS.get(kinds.pop()) if len(kinds) == 1 else None


def packed_columns(kind: type[Card]) -> Columns:
    return tuple((name, sort) for name, field in kind.model_fields.items() if (sort := sort_of(field.annotation)))


def _cell(value: float | str, sort: Sort) -> int:
    if isinstance(value, str):
        return text_code(value)
    return int(np.float64(value).view(np.int64)) if sort == "float" else int(value)


def packed(cards: Cards) -> list[int]:
    """How many there are, and then a record for each."""
    return list(_packed(cards._kind, tuple(map(id, cards)), cards._cards))


@lru_cache(maxsize=8)
def _packed(kind: type[Card], identities: tuple[int, ...], cards: tuple[Card, ...]) -> tuple[int, ...]:
    """Hundreds of lineups share the same cards. Those are equal by name alone, so the key needs their identities."""
    columns = packed_columns(kind)
    records = ([number, *(_cell(getattr(card, n), sort) for n, sort in columns)] for number, card in enumerate(cards))
    return len(cards), *(cell for record in records for cell in record)


def card_table(rules: object) -> Cards | None:
    """The rule, or property, that holds the game's cards. No built-in game has any."""
    own = [base for base in type(rules).__mro__ if not base.__module__.startswith(("pydantic", "balance."))]
    derived = [
        name for base in own for name, each in vars(base).items() if isinstance(each, property | cached_property)
    ]
    names = (name for name in (*getattr(type(rules), "model_fields", ()), *derived) if not name.startswith("_"))
    return next((value for name in names if isinstance(value := getattr(rules, name), Cards)), None)
