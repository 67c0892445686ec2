"""The rules of a race, and the tables that play reads. Every board has the same tables, so none compiles."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import (
    Field,
    GetPydanticSchema,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
    model_validator,
)
from pydantic_core import core_schema

from balance import kit
from balance.games.track import reading, shortcut, summary
from balance.games.track.amounts import MOST_SQUARES
from balance.games.track.checks import Findings, check_layout, surveyed
from balance.games.track.effects import Do, Effect
from balance.games.track.reading import Clash, Die, Entry, Square
from balance.games.track.tables import STALLED, TRAP, Tables
from balance.kit.events import EventInfo
from balance.kit.lanes import LARGEST

T = TypeVar("T")
Number = Annotated[int, Field(ge=0)]


@dataclass(frozen=True)
class Given(Generic[T]):
    """A rule as it was understood, and as it was written, which is how results show it."""

    meaning: T = field(hash=False)
    written: Any = field(compare=False)


def _read_by(read: Callable[[Any], Any]) -> GetPydanticSchema:
    def validate(value: Any) -> Given[Any]:
        return value if isinstance(value, Given) else Given(read(value), deepcopy(value))

    written = core_schema.plain_serializer_function_ser_schema(lambda given: given.written)
    return GetPydanticSchema(lambda *_: core_schema.no_info_plain_validator_function(validate, serialization=written))


def _rule(default: Any, description: str) -> Any:
    return Field(default, validate_default=True, description=description)


_TEXT = {"type": "string"}
_LIST = {"type": "array", "items": {}}
_MAP = {"type": "object", "additionalProperties": {"description": "An effect, such as 'go to 12' or 'miss 1'."}}
_DICE = {"anyOf": [_TEXT, _LIST]}


class Rules(kit.Rules):
    finish: int = Field(ge=1, le=MOST_SQUARES, description="The winning square.")
    start: tuple[Number, ...] = _rule(0, "The starting square, or a list with one for each seat. The lowest is home.")
    dice: Annotated[Given[Die], _read_by(reading.read_die), WithJsonSchema(_DICE)] = _rule(
        "d6", "Dice to sum, such as 2d6 or d6+1, or one die's faces, such as [1, 2, 3, -2, miss 1]."
    )
    seat_dice: Annotated[
        Given[dict[int, Die]],
        _read_by(reading.read_seat_dice),
        WithJsonSchema({"type": "object", "additionalProperties": _DICE}),
    ] = _rule({}, "Other dice for some seats, such as {2: 2d6}.")
    overshoot: Literal["win", "stay", "bounce", "wrap", "restart", "lose"] = Field(
        "win", description="What a move past the finish does."
    )
    occupied: Annotated[Given[Clash], _read_by(reading.read_occupied), WithJsonSchema(_TEXT)] = _rule(
        "share", "What ending on a rival's square does: share, go back, swap, next free, send home or knock back N."
    )
    shared: tuple[int, ...] = _rule("home", "The squares where occupied does not apply.")
    squares: Annotated[Given[dict[int, Square]], _read_by(reading.read_squares), WithJsonSchema(_MAP)] = _rule(
        {},
        "Squares and their effects: go to N, forward N, back N, miss N, roll again, repeat move, trap, "
        "stuck until N, out, a list of those, {draw: [...]} or {choose: [...]}.",
    )
    rolls: Annotated[
        Given[tuple[Entry, ...]], _read_by(reading.read_rolls), WithJsonSchema({"type": "array", "items": _MAP})
    ] = _rule([], "Effects of particular rolls, such as [{faces: doubles, do: roll again}].")
    last_place: Annotated[
        Given[Effect | None],
        _read_by(reading.read_last_place),
        WithJsonSchema({"anyOf": [_TEXT, _LIST, _MAP, {"type": "null"}]}),
    ] = _rule(None, "An effect for whoever begins a round alone in last place, after their move.")
    chain: bool = Field(True, description="Whether a square reached through an effect fires its own.")
    ending: Literal["first", "round"] = Field(
        "first", description="Whether the first to finish wins, or all who finish in that round."
    )

    @field_validator("start", mode="before", json_schema_input_type=Number | list[Number])
    @classmethod
    def _one_for_each_seat(cls, start: Any, info: ValidationInfo) -> Any:
        return start if isinstance(start, list | tuple) else (start,) * info.data.get("players", 1)

    @field_validator("shared", mode="before", json_schema_input_type=Number | str | list[Number | str])
    @classmethod
    def _each_square(cls, shared: Any, info: ValidationInfo) -> Any:
        return reading.read_shared(shared, min(info.data.get("start", ()), default=0))

    @model_validator(mode="after")
    def _playable(self) -> Self:
        check_layout(self)
        _ = self._findings
        return self

    def events(self, declared: type[kit.Event]) -> list[EventInfo]:
        return summary.events(self, self._tables)

    def rulings(self) -> list[kit.Ruling]:
        return summary.rulings(self, self._tables, self._findings)

    def landmarks(self) -> dict[int, str]:
        return {self.finish: "Finish"}

    def fit_lanes(self) -> bool:
        return bool(self.plain_die) and self.finish + self.plain_die <= LARGEST

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self)

    @cached_property
    def _findings(self) -> Findings:
        return surveyed(self, self._tables)

    @cached_property
    def _spaces(self) -> list[kit.Space]:
        return summary.spaces(self)

    @cached_property
    def home(self) -> int:
        return min(self.start)

    @cached_property
    def most_dice(self) -> int:
        """The most that are ever rolled together."""
        effects = self._tables.program.effects.values()
        return max(*(die.amount.dice for die in self._tables.dice), *(effect.amount.dice for effect in effects))

    @cached_property
    def repeats(self) -> bool:
        return Do.repeat_move in self._tables.kinds

    @cached_property
    def can_stall(self) -> bool:
        """Whether a piece could ever be unable to move."""
        stops = self.overshoot == "lose" or self._tables.kinds & {Do.trap, Do.stuck_until, Do.out}
        return bool(stops) or any(mark & TRAP or mark >= STALLED for mark in self.marks)

    @cached_property
    def _jumps(self) -> list[tuple[int, int]]:
        return shortcut.jumps(self, self._tables)

    @cached_property
    def jump_to(self) -> list[int]:
        return [square for square, _ in self._jumps]

    @cached_property
    def jump_name(self) -> list[int]:
        return [name for _, name in self._jumps]

    @cached_property
    def last_name(self) -> int:
        return max(self.jump_name, default=shortcut.UNNAMED)

    @cached_property
    def plain_die(self) -> int:
        """The sides of the one die, on a board that allows the shortcut; otherwise 0."""
        return self._tables.dice[0].amount.sides if self._jumps else 0

    @cached_property
    def clash(self) -> int:
        return int(self.occupied.meaning.rule)

    @cached_property
    def catch_up(self) -> int:
        return self._tables.catch_up

    @cached_property
    def code(self) -> list[int]:
        return self._tables.program.code

    @cached_property
    def branches(self) -> list[int]:
        return self._tables.program.branches

    @cached_property
    def effect_at(self) -> list[int]:
        return self._tables.effect_at

    @cached_property
    def seat_table(self) -> list[int]:
        return self._tables.seat_table

    @cached_property
    def face_table(self) -> list[int]:
        return self._tables.face_table

    @cached_property
    def roll_table(self) -> list[int]:
        return self._tables.roll_table

    @cached_property
    def marks(self) -> list[int]:
        return self._findings.marks

    @cached_property
    def choices(self) -> list[int]:
        return self._findings.choices
