"""A game's rules: the settings that a scenario can change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from types import GenericAlias
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, WithJsonSchema, WrapValidator
from pydantic_core.core_schema import ValidationInfo, ValidatorFunctionWrapHandler
from typing_extensions import TypeVar

from balance.kit.cards import Cards, kind_of
from balance.kit.events import Event, EventInfo
from balance.kit.roles import Roles

MOST_PLAYERS = 8
NONE = -1


def _or_none(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    return NONE if value is None else validate(value)


OrNone = Annotated[
    int,
    Field(ge=0),
    WrapValidator(_or_none),
    PlainSerializer(lambda number: None if number == NONE else number),
    WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 0}, {"enum": [None, "none"]}]}),
]
"""A whole number from 0, or `none`, which play reads as NONE."""


def _for_each_seat(value: object, info: ValidationInfo) -> object:
    return value if isinstance(value, list | tuple) else (value,) * info.data.get("players", 1)


NotNegative = Annotated[int, Field(ge=0)]
PerSeat = Annotated[
    tuple[NotNegative, ...], BeforeValidator(_for_each_seat, json_schema_input_type=NotNegative | list[NotNegative])
]
"""A whole number from 0 for each seat, which may be given as one number for all."""


class RuleError(ValueError):
    """Raise it from a validator, with the path of the rule at fault, so that the error names its line."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


class Ruling(NamedTuple):
    """An assumption that the report must show."""

    text: str
    rule: str | None = None  # the rule that changes it, if one does


@dataclass(frozen=True, eq=False)
class Tunable:
    """Marks a rule that `balance tune` may change: `goal: Annotated[int, Tunable(range(50, 201, 25))] = 100`."""

    # Those to try, or a function of the present rules that gives them, or gives some for each part of the rule.
    values: Sequence[object] | Callable[[Any], Sequence[object] | Mapping[str, Sequence[object]]]
    _: KW_ONLY
    # The checks of the scorecard on which it bears, or a function of the rules that gives them; all if none is named.
    checks: Sequence[str] | Callable[[Any], Sequence[str]] = ()
    per_seat: bool = False  # whether the rule is a list with a value for each seat, each to be tried apart


class Rules(BaseModel):
    """Subclass it with a field for each rule.

    Play can read every field and property that is an int, bool, float, `Literal` of words or sequence
    of ints. All are run-time data, so changing one compiles nothing.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    players: int = Field(ge=1, le=MOST_PLAYERS, exclude=True)  # from the scenario's lineup

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        """Has the defaults of cards and of roles validated, as those that are given would be."""
        for field in cls.model_fields.values():
            if kind_of(field.annotation) or field.annotation is Roles:
                if isinstance(field.default, Cards):
                    if field.annotation is Cards:
                        field.annotation = GenericAlias(Cards, field.default._kind)  # type: ignore[assignment]
                    field.default = tuple(field.default)  # which JSON Schema can describe
                field.validate_default = True
                cls.model_rebuild(force=True, raise_errors=False)

    def rulings(self) -> list[Ruling]:
        """What was assumed where the game's text is silent."""
        return []

    def landmarks(self) -> dict[int, str]:
        """The values of `place` that charts should name."""
        return {}

    def events(self, declared: type[Event]) -> list[EventInfo]:
        """The events by number. Override it where the rules add events of their own."""
        return [event.info for event in declared]

    def fit_lanes(self) -> bool:
        """Whether the game is branch-free, and these rules keep its numbers within a lane (`kit.lanes`)."""
        return False


GameRules = TypeVar("GameRules", bound=Rules, covariant=True, default=Any)
