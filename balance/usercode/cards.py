"""Checks how a user's game declares its cards, with errors that point at the field to mend."""

import inspect
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from balance.errors import BalanceError
from balance.kit import Card, Cards, Roles, Rules
from balance.kit.cards import kind_of
from balance.usercode.frames import catching_users_errors, short_path

ONE_TABLE = "Put all the cards in one, with a column that says which deck each is in."
NAMES_A_SHEET = str, os.PathLike, Mapping  # the defaults that only a scenario's reader can make into cards


def at_field(model: type[BaseModel], name: str, cause: str, fix: str = "") -> BalanceError:
    """An error at the line that declares a field or a property."""
    for owner in model.__mro__:
        with suppress(OSError, TypeError):  # a class without source
            lines, first = inspect.getsourcelines(owner)
            for number, line in enumerate(lines, first):
                if re.match(rf"\s+(def {name}\(|{name}\s*:)", line):
                    return BalanceError(cause, fix, short_path(inspect.getfile(owner)), number)
    return BalanceError(cause, fix)


def check_cards(rules: type[Rules]) -> None:
    """What the classes alone show."""
    rules.model_rebuild(raise_errors=False)  # finds a class that is defined further down
    tables: list[str] = []
    _check_roles(rules)
    for name, field in rules.model_fields.items():
        if not (kind := kind_of(field.annotation)):
            if _holds_cards(field.annotation):
                raise at_field(
                    rules, name, f"'{name}' must be one table of cards.", f"Write `{name}: kit.Cards[Card]`."
                )
            continue
        if tables:
            raise at_field(rules, name, f"'{name}' is a second table of cards, after '{tables[0]}'.", ONE_TABLE)
        if not field.validate_default:
            raise at_field(rules, name, f"{kind.__name__} is defined too late.", "Move it above the Rules.")
        tables.append(name)
        _check_columns(kind)
        if not (field.is_required() or field.default_factory or isinstance(field.default, NAMES_A_SHEET)):
            _check_default(rules, name)


def _check_roles(rules: type[Rules]) -> None:
    declared = [name for name, field in rules.model_fields.items() if field.annotation is Roles]
    if declared[1:]:
        cause = f"'{declared[1]}' is a second list of roles, after '{declared[0]}'."
        raise at_field(rules, declared[1], cause, "A player has one role, so list each combination as a role.")


def check_one_table(rules: type[Rules], values: Mapping[str, object]) -> None:
    """What only the values of the rules' fields and properties show. Two may give the same table."""
    tables = [(name, value) for name, value in values.items() if isinstance(value, Cards)]
    for name, table in tables:
        if table is not tables[0][1]:
            raise at_field(rules, name, f"'{name}' is a second table of cards, after '{tables[0][0]}'.", ONE_TABLE)
        _check_columns(table._kind)


def _holds_cards(hint: object) -> bool:
    return kind_of(hint) is not None or any(map(_holds_cards, get_args(hint)))


def _check_columns(kind: type[Card]) -> None:
    for method in "__eq__", "__ne__", "__bool__", "__len__":
        if getattr(kind, method, None) is not getattr(Card, method, None):
            raise at_field(kind, method, f"A card cannot have its own {method}.", "Compare its fields in play.")
    for name, field in kind.model_fields.items():
        hint = field.annotation
        if name in Card.model_fields and hint is not (own := Card.model_fields[name].annotation):
            raise at_field(
                kind, name, f"Every card has '{name}' already, as {own and own.__name__}.", "Remove the line."
            )
        words = get_origin(hint) is Literal and all(isinstance(word, str) for word in get_args(hint))
        if not (words or hint in (int, float, bool, str)):
            cause = f"A card's '{name}' must be an int, a float, a bool, a str or a Literal of words."
            raise at_field(
                kind, name, cause, "For a blank cell, give a default. For a list, use a column for each item."
            )
        if not (field.is_required() or field.default_factory):
            try:
                TypeAdapter(field.rebuild_annotation()).validate_python(field.default, strict=True)
            except ValidationError as failure:
                cause = f"A card's '{name}' cannot have the default {field.default!r:.40}."
                raise at_field(kind, name, cause, f"{failure.errors()[0]['msg']}.") from None


def _check_default(rules: type[Rules], name: str) -> None:
    field = rules.model_fields[name]
    with catching_users_errors("The game's cards"):
        try:
            TypeAdapter(field.rebuild_annotation()).validate_python(field.default)
        except ValidationError as failure:
            error = failure.errors()[0]
            place = "".join(f"card {part + 1}: " if isinstance(part, int) else f"{part}: " for part in error["loc"])
            said = error["msg"].removeprefix("Value error, ").removesuffix(".")
            raise at_field(rules, name, f"In the default of '{name}': {place}{said}.") from None
