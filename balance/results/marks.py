"""What the model says of a key beyond its type, with `Annotated`, and how to read that back."""

from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, NotRequired, TypeVar, Union, get_args, get_origin

T = TypeVar("T")
Hint = Any  # a type, as an annotation gives it


class Unit(NamedTuple):
    """Marks a figure on which a scenario may set a target."""

    share: bool
    signed: bool = False


class AddedBy(NamedTuple):
    """Marks a key that is filled in only if a scenario lists this analysis."""

    analysis: str


class Limits:
    """Constraints on a stored value, by pydantic's names for them. Unlike its `Field`, this costs no import."""

    def __init__(self, **limits: float | str) -> None:
        self.limits = limits

    def __get_pydantic_core_schema__(self, source: Hint, handler: Any) -> object:
        return handler(source) | self.limits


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
