"""The rules of a race that a scenario can change."""

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema, ValidationInfo, WithJsonSchema, field_validator
from pydantic_core import core_schema

from balance import kit
from balance.games.track.language import reading, tuning
from balance.games.track.language.amounts import MOST_SQUARES
from balance.games.track.language.effects import Effect
from balance.games.track.language.reading import Clash, Die, Entry, Parsed, Square
from balance.kit.rules import NotNegative, PerSeat, Tunable


def _read_by(read: Callable[[object], object]) -> GetPydanticSchema:
    def validate(value: object) -> Parsed[object]:
        return value if isinstance(value, Parsed) else Parsed(read(value), deepcopy(value))

    written = core_schema.plain_serializer_function_ser_schema(lambda parsed: parsed.written)
    return GetPydanticSchema(lambda *_: core_schema.no_info_plain_validator_function(validate, serialization=written))


def _rule(default: object, description: str) -> Any:
    return Field(default, validate_default=True, description=description)


_TEXT = {"type": "string"}
_LIST = {"type": "array", "items": {}}
_MAP = {"type": "object", "additionalProperties": {"description": "An effect, such as 'go to 12' or 'miss 1'."}}
_DICE = {"anyOf": [_TEXT, _LIST]}


class WrittenRules(kit.Rules):
    finish: Annotated[int, Tunable(tuning.finishes, checks=tuning.pace_checks)] = Field(
        ge=1, le=MOST_SQUARES, description="The winning square."
    )
    start: Annotated[PerSeat, Tunable(tuning.head_starts, checks=["seats"], per_seat=True)] = _rule(
        0, "The starting square, or a list with one for each seat. The lowest is home."
    )
    dice: Annotated[
        Parsed[Die],
        _read_by(reading.read_die),
        WithJsonSchema(_DICE),
        Tunable(tuning.other_dice, checks=tuning.pace_checks),
    ] = _rule("d6", "Dice to sum, such as 2d6 or d6+1, or one die's faces, such as [1, 2, 3, -2, miss 1].")
    seat_dice: Annotated[
        Parsed[dict[int, Die]],
        _read_by(reading.read_seat_dice),
        WithJsonSchema({"type": "object", "additionalProperties": _DICE}),
    ] = _rule({}, "Other dice for some seats, such as {2: 2d6}.")
    overshoot: Annotated[
        Literal["win", "stay", "bounce", "wrap", "restart", "lose"],
        Tunable(["win", "stay", "bounce"], checks=tuning.overshoot_checks),
    ] = Field("win", description="What a move past the finish does.")
    occupied: Annotated[
        Parsed[Clash],
        _read_by(reading.read_occupied),
        WithJsonSchema(_TEXT),
        Tunable(["share", "swap", "send home"], checks=["length", "leader"]),
    ] = _rule(
        "share", "What ending on a rival's square does: share, go back, swap, next free, send home or knock back N."
    )
    shared: tuple[int, ...] = _rule("home", "The squares where occupied does not apply.")
    squares: Annotated[
        Parsed[dict[int, Square]],
        _read_by(reading.read_squares),
        WithJsonSchema(_MAP),
        Tunable(tuning.milder_squares, checks=["endings"]),
    ] = _rule(
        {},
        "Squares and their effects: go to N, forward N, back N, miss N, roll again, repeat move, trap, "
        "stuck until N, out, a list of those, {draw: [...]} or {choose: [...]}.",
    )
    rolls: Annotated[
        Parsed[tuple[Entry, ...]],
        _read_by(reading.read_rolls),
        WithJsonSchema({"type": "array", "items": _MAP}),
        Tunable(tuning.milder_rolls, checks=["endings"]),
    ] = _rule([], "Effects of particular rolls, such as [{faces: doubles, do: roll again}].")
    last_place: Annotated[
        Parsed[Effect | None],
        _read_by(reading.read_last_place),
        WithJsonSchema({"anyOf": [_TEXT, _LIST, _MAP, {"type": "null"}]}),
        Tunable([None, "forward 1", "forward 2", "forward 3", "roll again"], checks=["leader"]),
    ] = _rule(None, "An effect for whoever begins a round alone in last place, after their move.")
    chain: bool = Field(True, description="Whether a square reached through an effect fires its own.")
    ending: Annotated[Literal["first", "round"], Tunable(["first", "round"], checks=tuning.ending_checks)] = Field(
        "first", description="Whether the first to finish wins, or all who finish in that round."
    )

    @field_validator("shared", mode="before", json_schema_input_type=NotNegative | str | list[NotNegative | str])
    @classmethod
    def _each_square(cls, shared: object, info: ValidationInfo) -> tuple[int, ...]:
        return reading.read_shared(shared, min(info.data.get("start", ()), default=0))

    @cached_property
    def home(self) -> int:
        return min(self.start)

    @cached_property
    def clash(self) -> int:
        """`occupied`, as a number that play can read."""
        return int(self.occupied.meaning.rule)
