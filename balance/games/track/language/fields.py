"""The rules of a race that a scenario can change."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar, cast

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    PlainSerializer,
    ValidationInfo,
    WithJsonSchema,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic_core import core_schema

from balance import kit
from balance.games.track.language import counters, dice, roles, squares, tuning
from balance.games.track.language.counters import ENDLESS, Card, Counter, Winner
from balance.games.track.language.dice import Die, Entry
from balance.games.track.language.effects import Effect
from balance.games.track.language.reading import read_effect
from balance.games.track.language.roles import Cast, Role, start_in_seat
from balance.games.track.language.squares import JUMPS, Clash, Jump, Square
from balance.games.track.language.values import MOST_SQUARES, Parsed
from balance.kit import NONE
from balance.kit.roles import Lineup, lineup_for
from balance.kit.rules import NotNegative, PerSeat, Tunable
from balance.notation.amounts import Amount
from balance.notation.names import Names
from balance.notation.parser import read_condition
from balance.notation.text import tidy

MOST_ROUNDS = 100_000
NEVER = 2**60  # the goal of a race that has none
OVERSHOOTS = {"exact": "stay", "bounce back": "bounce"}  # other words for them

T = TypeVar("T")
AnyRules = TypeVar("AnyRules", bound="WrittenRules")


class by_lineup(cached_property[T]):
    """A property that depends on which seat has which role. No other may, since all lineups share the rest."""


def with_lineup(rules: AnyRules, lineup: Lineup) -> AnyRules:
    """The same race with other roles in its seats. A run can have hundreds, so the board is not read again."""
    other = rules.model_copy(update={"roles": replace(rules.roles, meaning=Cast(rules.roles.meaning.roles, lineup))})
    for name in [name for name in vars(other) if isinstance(getattr(type(other), name, None), by_lineup)]:
        del vars(other)[name]
    return other


def _meanings(given: Mapping[str, object], info: ValidationInfo) -> dict[str, object]:
    """Of the rules that have a language of their own. Names come first, since any effect may use any of them."""
    jumps = {rule: squares.read_jumps(given[rule], rule) for rule in JUMPS}
    every_jump, marks = [jump for each in jumps.values() for jump in each], squares.read_marks(given["marks"])
    names = Names(
        list(counters.declared_counters(given["counters"])),
        marks | squares.named_squares(given["squares"], every_jump) | marks,
        list(counters.declared_decks(given["decks"])),
        list(roles.declared_roles(given["roles"])),
    )
    lineup = lineup_for(names.roles, cast(int, given["players"]), info) if names.roles else ()
    enter, last_place = given["enter"], given["last_place"]
    return {
        **jumps,
        "marks": marks,
        "laps": counters.read_laps(given["laps"]),
        "dice": dice.read_die(given["dice"], names),
        "seat_dice": dice.read_seat_dice(given["seat_dice"], names),
        "roles": Cast(roles.read_roles(given["roles"], names), lineup),
        "enter": None if enter is None else read_condition(enter, names, ("enter",)),
        "occupied": squares.read_occupied(given["occupied"], names),
        "squares": squares.with_jumps(squares.read_squares(given["squares"], names), every_jump),
        "passing": squares.read_squares(given["passing"], names, "passing"),
        "rolls": dice.read_rolls(given["rolls"], names),
        "last_place": None if last_place is None else read_effect(last_place, "elsewhere", names, ("last_place",)),
        "counters": counters.read_counters(given["counters"], names),
        "decks": counters.read_decks(given["decks"], names),
        "winner": counters.read_winner(given["winner"], names),
        "teams": counters.read_teams(given["teams"]),
    }


def _rule(default: object, description: str) -> Any:
    return Field(default, validate_default=True, description=description)


def _written_as(*shapes: Mapping[str, object]) -> GetPydanticSchema:
    """For a rule that is `Parsed`: it has one of these shapes in a scenario, and is saved as it was written."""
    written = core_schema.plain_serializer_function_ser_schema(lambda parsed: parsed.written)
    schema = {"anyOf": list(shapes)} if shapes[1:] else dict(shapes[0])
    return GetPydanticSchema(lambda *_: core_schema.any_schema(serialization=written), lambda *_: deepcopy(schema))


def _number_or_none(most: int) -> tuple[object, ...]:
    """Play reads `none` as NONE."""
    return (
        Field(ge=1, le=most),
        WrapValidator(lambda value, validate: NONE if value is None else validate(value)),
        PlainSerializer(lambda number: None if number == NONE else number),
        WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 1, "maximum": most}, {"enum": [None, "none"]}]}),
    )


_TEXT, _NUMBER, _NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
_LIST = {"type": "array", "items": {}}
_MAP = {"type": "object", "additionalProperties": {}}
_EFFECTS = {"type": "object", "additionalProperties": {"description": "An effect, such as 'go to 12' or 'miss 1'."}}
_DICE = _TEXT, _LIST, _MAP
_ROLE = {
    "type": "object",
    "properties": {
        "dice": {"anyOf": list(_DICE), "description": "What this role rolls."},
        # As text, `+2` keeps its sign, and so can be refused.
        "start": {"anyOf": [_NUMBER, _TEXT], "description": "The square on which it starts."},
        "counters": {
            "type": "object",
            "additionalProperties": _NUMBER,
            "description": "Its starts, such as {coins: 2}.",
        },
    },
    "additionalProperties": False,
}
_ROLES = {"type": "object", "additionalProperties": {"anyOf": [_ROLE, _NULL]}}, {"type": "array", "items": _TEXT}
_Overshoot = Literal["win", "stay", "bounce", "wrap", "restart", "lose"]
_Jumps = Annotated[Parsed[list[Jump]], _written_as(_MAP, _LIST)]


class WrittenRules(kit.Rules):
    model_config = ConfigDict(ignored_types=(by_lineup,))

    finish: Annotated[int, *_number_or_none(MOST_SQUARES), Tunable(tuning.finishes, checks=tuning.pace_checks)] = _rule(
        None, "The winning square, or the length of a lap. With none there is no board."
    )
    laps: Annotated[
        Parsed[int], _written_as(_NUMBER | {"minimum": 1}, _TEXT), Tunable(tuning.laps, checks=["length"])
    ] = _rule(1, "With more than one, or endless, the board is a ring.")
    start: Annotated[PerSeat, Tunable(tuning.head_starts, checks=["seats"], per_seat=True)] = _rule(
        0, "The starting square, or a list with one for each seat."
    )
    roles: Annotated[Parsed[Cast], _written_as(*_ROLES), Tunable(tuning.role_numbers, checks=["roles"])] = _rule(
        {}, "Roles and what differs for each, such as {Hare: {dice: 2d6}, Tortoise: {start: 5}}, or a list of names."
    )
    home: NotNegative = _rule(None, "The lowest square, to which pieces are sent back; the lowest start unless set.")
    dice: Annotated[Parsed[Die], _written_as(*_DICE), Tunable(tuning.other_dice, checks=tuning.pace_checks)] = _rule(
        "d6", "Dice, such as 2d6+1 or 2d6 keep highest, or one die's faces, such as [1, 2, 3, -2, miss 1]."
    )
    seat_dice: Annotated[
        Parsed[dict[int, Die]], _written_as({"type": "object", "additionalProperties": {"anyOf": list(_DICE)}})
    ] = _rule({}, "Other dice for some seats, such as {2: 2d6}.")
    enter: Annotated[Parsed[Amount | None], _written_as(_TEXT, _NUMBER, _LIST, _NULL)] = _rule(
        None, "The roll that a piece needs to leave home, such as 6."
    )
    overshoot: Annotated[
        _Overshoot,
        BeforeValidator(
            lambda word: OVERSHOOTS.get(tidy(word), word) if isinstance(word, str) else word,
            json_schema_input_type=_Overshoot | Literal["exact", "bounce back"],
        ),
        Tunable(tuning.overshoots, checks=tuning.overshoot_checks),
    ] = Field("win", description="What a move past the finish does.")
    occupied: Annotated[Parsed[Clash], _written_as(_TEXT), Tunable(tuning.clashes, checks=["length", "leader"])] = (
        _rule(
            "share", "What ending on a rival's square does: share, go back, swap, next free, send home or knock back N."
        )
    )
    shared: tuple[int, ...] = _rule("home", "The squares where occupied does not apply.")
    squares: Annotated[
        Parsed[dict[int, Square]], _written_as(_EFFECTS, _TEXT), Tunable(tuning.milder_squares, checks=["endings"])
    ] = _rule({}, "Squares and their effects, such as {4: go to 14, 9: miss 1}, or a sheet that lists them.")
    snakes: _Jumps = _rule({}, "Squares that lead down, such as {16: 6}.")
    chutes: _Jumps = _rule({}, "Another word for snakes.")
    ladders: _Jumps = _rule({}, "Squares that lead up, such as {4: 14}.")
    passing: Annotated[Parsed[dict[int, Square]], _written_as(_EFFECTS)] = _rule(
        {}, "Effects for passing or landing on squares, such as {0: gain 2 coins}."
    )
    marks: Annotated[Parsed[dict[str, tuple[int, ...]]], _written_as(_MAP)] = _rule(
        {}, "Colours or signs, and the squares that have them, such as {red: 2-22 every 4}."
    )
    counters: Annotated[
        Parsed[dict[str, Counter]], _written_as(_MAP), Tunable(tuning.counter_starts, checks=["seats"])
    ] = _rule({}, "Numbers that players keep, such as {coins: 0, lives: {start: 3, at: {0: out}}}.")
    decks: Annotated[Parsed[dict[str, tuple[Card, ...]]], _written_as(_MAP)] = _rule(
        {}, "Decks and their cards, such as {chance: {forward 3: 2, miss 1: 1}}."
    )
    rolls: Annotated[
        Parsed[tuple[Entry, ...]],
        _written_as({"type": "array", "items": _EFFECTS}, _EFFECTS),
        Tunable(tuning.milder_rolls, checks=["endings"]),
    ] = _rule([], "Effects of particular rolls, such as {6: roll again} or [{if: doubles, do: roll again}].")
    last_place: Annotated[
        Parsed[Effect | None], _written_as(_TEXT, _LIST, _EFFECTS, _NULL), Tunable(tuning.catch_ups, checks=["leader"])
    ] = _rule(None, "An effect for whoever begins a round alone in last place, after their move.")
    chain: bool = Field(True, description="Whether a square reached through an effect fires its own.")
    ending: Annotated[Literal["first", "round"], Tunable(tuning.endings, checks=tuning.ending_checks)] = Field(
        "first", description="Whether the first to finish wins, or all who finish in that round."
    )
    last_round: Annotated[int, *_number_or_none(MOST_ROUNDS), Tunable(tuning.last_rounds, checks=["length"])] = _rule(
        None, "The round after which the game ends."
    )
    winner: Annotated[Parsed[Winner], _written_as(_TEXT)] = _rule(
        "furthest", "Who wins when a piece finishes or the last round ends: furthest, most coins or fewest coins."
    )
    teams: Annotated[Parsed[dict[str, tuple[int, ...]]], _written_as(_LIST, _MAP)] = _rule(
        [], "Lists of seats that win together, such as [[1, 3], [2, 4]]."
    )
    cooperative: bool = Field(False, description="Whether all players win or lose together.")

    @model_validator(mode="before")
    @classmethod
    def _parsed(cls, data: Mapping[str, object], info: ValidationInfo) -> dict[str, object]:
        given = {name: each.default for name, each in cls.model_fields.items()} | dict(data)
        given = {name: each.written if isinstance(each, Parsed) else each for name, each in given.items()}
        return {**data, **{name: Parsed(each, deepcopy(given[name])) for name, each in _meanings(given, info).items()}}

    @field_validator("home", mode="before", json_schema_input_type=NotNegative | None)
    @classmethod
    def _lowest_start(cls, home: object, info: ValidationInfo) -> object:
        if home is not None:
            return home
        usual, own = min(info.data.get("start", ()), default=0), info.data["roles"].meaning.roles.values()
        lowest = min((usual if role.start is None else role.start for role in own), default=usual)
        return lowest if info.data["laps"].meaning == 1 else 0

    @field_validator("shared", mode="before", json_schema_input_type=NotNegative | str | list[NotNegative | str])
    @classmethod
    def _each_square(cls, shared: object, info: ValidationInfo) -> tuple[int, ...]:
        return squares.read_shared(shared, info.data.get("home", 0))

    @cached_property
    def has_board(self) -> bool:
        return self.finish != NONE

    @cached_property
    def ring(self) -> int:
        """The squares of a lap, or 0 if the board is no ring."""
        return self.finish if self.has_board and self.laps.meaning != 1 else 0

    @cached_property
    def has_finish(self) -> bool:
        return self.has_board and self.laps.meaning != ENDLESS

    @cached_property
    def goal(self) -> int:
        """The place at which a piece finishes. On a ring, places count on from lap to lap."""
        return self.finish * self.laps.meaning if self.has_finish else NEVER

    def square_of(self, place: int) -> int:
        """On a ring, a place counts the laps too."""
        return place % self.ring if self.ring else place

    @cached_property
    def last_square(self) -> int:
        return self.ring - 1 if self.ring else max(self.finish, 0)

    @cached_property
    def _every_role(self) -> list[Role]:
        """A race without roles has one, with no name and nothing of its own."""
        return list(self.roles.meaning.roles.values()) or [Role()]

    @cached_property
    def _every_seating(self) -> list[tuple[int, Role]]:
        """Each seat with each role."""
        return [(seat, role) for role in self._every_role for seat in range(self.players)]

    @by_lineup
    def _seated(self) -> list[tuple[int, Role]]:
        """Each seat with its role in this lineup."""
        every, lineup = self.roles.meaning
        return list(enumerate([every[name] for name in lineup] or [Role()] * self.players))

    @by_lineup
    def _roles(self) -> kit.Roles | None:
        every, lineup = self.roles.meaning
        return kit.Roles(list(every), lineup) if every else None

    def _die_of(self, seat: int, role: Role) -> Die:
        return (role.dice or self.seat_dice.meaning.get(seat + 1, self.dice.meaning))._replace(role=role.number)

    def _start_of(self, seat: int, role: Role) -> int:
        return start_in_seat(role.start, self.start, seat)

    def _counter_start(self, name: str, seat: int, role: Role) -> int:
        return start_in_seat(role.counters.get(name), self.counters.meaning[name].start, seat)

    @by_lineup
    def _dice(self) -> list[Die]:
        """By seat."""
        return [self._die_of(*each) for each in self._seated]

    @cached_property
    def _every_die(self) -> list[Die]:
        """That is rolled in any lineup."""
        return list(dict.fromkeys(self._die_of(*each) for each in self._every_seating))

    @cached_property
    def _rolls_dice(self) -> bool:
        """Whether anyone goes by the rule `dice`."""
        return any(die._replace(role=NONE) == self.dice.meaning for die in self._every_die)

    @cached_property
    def _every_start(self) -> list[int]:
        return [self._start_of(*each) for each in self._every_seating]

    @cached_property
    def _every_counter_start(self) -> dict[str, list[int]]:
        return {
            name: [self._counter_start(name, *each) for each in self._every_seating] for name in self.counters.meaning
        }

    @cached_property
    def _marks(self) -> dict[str, tuple[int, ...]]:
        """With the names of squares, which serve as marks."""
        jumps = [*self.snakes.meaning, *self.chutes.meaning, *self.ladders.meaning]
        return squares.named_squares(self.squares.written, jumps) | self.marks.meaning

    @cached_property
    def _teams(self) -> dict[str, tuple[int, ...]]:
        return {"Everyone": tuple(range(self.players))} if self.cooperative and self.players > 1 else self.teams.meaning

    @cached_property
    def clash(self) -> int:
        """`occupied`, as a number that play can read."""
        return int(self.occupied.meaning.rule)
