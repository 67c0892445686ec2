"""What the model says of a key beyond its type, with `Annotated`, and how to read that back."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, NotRequired, TypeVar, Union, get_args, get_origin

T = TypeVar("T")
Hint = Any  # a type, as an annotation gives it
ROUNDING = 1e-9  # by which a solved figure may stray out of its range


class Unit(NamedTuple):
    """Marks a figure on which a scenario may set a target. A stored one must be in its range."""

    share: bool
    signed: bool = False

    def __get_pydantic_core_schema__(self, source: Hint, handler: Any) -> object:
        from pydantic_core.core_schema import no_info_after_validator_function

        return no_info_after_validator_function(self._in_range, handler(source))

    def _in_range(self, figure: Mapping[str, float] | float) -> Mapping[str, float] | float:
        value = figure["value"] if isinstance(figure, Mapping) else figure
        if (value < -ROUNDING and not self.signed) or (self.share and abs(value) > 1 + ROUNDING):
            raise ValueError
        return figure


class AddedBy(NamedTuple):
    """Marks a key that is filled in only if a scenario lists this analysis."""

    analysis: str


class Limits:
    """Constraints on a stored value, by pydantic's names for them. Unlike its `Field`, this costs no import."""

    def __init__(self, **limits: float | str) -> None:
        self.limits = limits

    def __get_pydantic_core_schema__(self, source: Hint, handler: Any) -> object:
        return handler(source) | self.limits


class Uncopied:
    """Marks a list that may be huge. pydantic's copy of it, with each whole number made a float, is not kept."""

    def __get_pydantic_core_schema__(self, source: Hint, handler: Any) -> object:
        from pydantic_core.core_schema import no_info_wrap_validator_function

        return no_info_wrap_validator_function(lambda given, validated: validated(given) and given, handler(source))


Whole = Annotated[int, Limits(ge=-(2**63), lt=2**63)]
Count = Annotated[int, Limits(ge=0, lt=2**63)]
Positive = Annotated[int, Limits(ge=1, lt=2**63)]
Fraction = Annotated[float, Limits(ge=0, le=1)]
NonEmpty = Annotated[list[T], Limits(min_length=1)]


def unwrapped(hint: Hint) -> tuple[Hint, list[object]]:
    """The type without `NotRequired`, `Annotated` and `| None`, and its marks."""
    origin: object = get_origin(hint)
    parts = get_args(hint)
    if origin in (NotRequired, Annotated) or (origin in (Union, UnionType) and parts[1:] == (NoneType,)):
        bare, marks = unwrapped(parts[0])
        return bare, [*marks, *(parts[1:] if origin is Annotated else ())]
    return hint, []


def mark_of(hint: Hint, kind: type[T]) -> T | None:
    return next((mark for mark in unwrapped(hint)[1] if isinstance(mark, kind)), None)
