"""One card's values: read as they were typed, and checked by the game's class of card."""

from collections.abc import Mapping
from functools import lru_cache

from pydantic import ValidationError

from balance.kit.cards import MOST_KINDS, Card, Value, Values, columns_of, values_of
from balance.scenario.errors import Key, SettingError, inside, quoted
from balance.scenario.syntax.shapes import explained, shape_of
from balance.scenario.syntax.values import LARGEST, MOST_NAME, keyed, label
from balance.usercode.frames import at_users_line


def card_name(typed: object) -> str:
    return label(typed, "card's name", MOST_NAME)


def read_card(kind: type[Card], typed: Mapping[Key, object]) -> dict[str, object]:
    """Some or all of a card's values, under their columns' proper names. None asks for the default."""
    shape = shape_of(kind)
    given = keyed(dict(typed), columns_of(kind), "column")
    return {column: shape.child(column).read(value, (column,)) for column, value in given.items()}


@lru_cache(maxsize=4 * MOST_KINDS)
def shared_card(kind: type[Card], *values: tuple[str, Value]) -> Card:
    """From checked values. The points of a sweep share the cards that they leave alone, to save memory."""
    return kind.model_validate(dict(values))


def checked_card(kind: type[Card], given: Mapping[str, object]) -> Values:
    """All of a card's values. An error's path is the column at fault."""
    with inside("name"):
        given = {column: value for column, value in given.items() if value is not None}
        given["name"] = card_name(given.get("name"))
    if missing := [column for column, field in columns_of(kind).items() if field.is_required() and column not in given]:
        raise SettingError(f"The card has no {missing[0]}.", "Give it one.")
    try:
        values = values_of(kind.model_validate(given))
    except ValidationError as failure:
        raise explained(failure, given, shape_of(kind)) from None
    except Exception as error:  # a bug in the validators of a user's game
        raise at_users_line(error, f"Checking the card {quoted(given['name'])}") from None
    for column, value in values.items():
        if isinstance(value, int) and abs(value) > LARGEST:
            raise SettingError(f"{column} cannot be {quoted(value)}.", "Numbers must fit in 64 bits.", column)
    return values
