"""Roles: the factions, characters or sides that belong to players, and not to seats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import overload

from pydantic import BaseModel, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from balance.errors import suggest
from balance.kit.cards import Cards, columns_of, values_of

MOST_ROLES = 50
LONGEST_NAME = 60
LINEUP = "lineup"  # the key of the seats' roles, in the context in which rules are validated

Lineup = tuple[str, ...]  # a role for each seat


class Roles(Sequence[str]):
    """A rule that lists the game's roles, or names the column of the cards that does. `of(seat)` gives a seat's."""

    def __init__(self, names: Sequence[str], lineup: Lineup, column: str = "") -> None:
        self._names, self._lineup, self._column = tuple(names), lineup, column

    def of(self, seat: int) -> str:
        """The role of the player in this seat."""
        return self._lineup[seat]

    def __len__(self) -> int:
        return len(self._names)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        return self._names[index]

    def __repr__(self) -> str:
        return repr(list(self._names))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        written = core_schema.union_schema(
            [core_schema.list_schema(core_schema.str_schema()), core_schema.str_schema()]
        )
        return core_schema.with_info_plain_validator_function(
            _read,
            json_schema_input_schema=written,
            serialization=core_schema.plain_serializer_function_ser_schema(lambda each: each._column or list(each)),
        )


def lineup_for(names: Sequence[str], players: int, info: core_schema.ValidationInfo) -> Lineup:
    """That for which the rules are being validated. Before there is one, the seats take the roles in order."""
    given: Lineup | None = (info.context or {}).get(LINEUP)
    return given or tuple(names[seat % len(names)] for seat in range(players))


def _read(given: object, info: core_schema.ValidationInfo) -> Roles:
    column = ""
    if isinstance(given, str):
        column, given = _in_column(given, next((each for each in info.data.values() if isinstance(each, Cards)), None))
    if not (isinstance(given, Sequence) and given and all(isinstance(name, str | int) for name in given)):
        raise ValueError("The roles must be a list of names, or the name of a column of the cards.")
    names = [str(name).strip() for name in given]
    check_names(names)
    return Roles(names, lineup_for(names, info.data.get("players", 1), info), column)


def _in_column(typed: str, cards: Cards | None) -> tuple[str, list[str]]:
    """The column, and the words in it. A card whose cell is blank belongs to no role."""
    if cards is None:
        fix = "List the roles in [ ], or declare them below the cards."
        raise ValueError(f"'{typed}' would be a column of the cards, but none come before this rule. {fix}")
    rows = list(map(values_of, cards))
    columns = [name for name in columns_of(cards._kind) if isinstance(rows[0][name], str)]
    if not (column := next((name for name in columns if name.casefold() == typed.strip().casefold()), "")):
        raise ValueError(f"The cards have no column of words '{typed}'. {suggest(typed, columns)} Or list the roles.")
    if not (names := [str(word) for word in dict.fromkeys(row[column] for row in rows) if word]):
        raise ValueError(f"No card has a {column}, so there are no roles.")
    return column, names


def check_names(names: Sequence[str]) -> None:
    if len(names) > MOST_ROLES:
        raise ValueError(f"There are {len(names):,} roles, and the limit is {MOST_ROLES}.")
    if not all(0 < len(name) <= LONGEST_NAME for name in names):
        raise ValueError(f"A role's name has 1 to {LONGEST_NAME} characters.")
    [(name, times)] = Counter(map(str.casefold, names)).most_common(1)
    if times > 1:
        raise ValueError(f"Two roles are called '{name}', in some mix of capitals. Spell it one way, once.")


def roles_of(rules: BaseModel) -> Roles | None:
    """The rule that holds the game's roles. A built-in game may work them out, as `_roles`."""
    held = (*vars(rules).values(), getattr(rules, "_roles", None))
    return next((each for each in held if isinstance(each, Roles)), None)
