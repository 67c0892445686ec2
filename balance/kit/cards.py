"""A game's cards: one class that says what a card has on it, and a table of them among the rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Generic, get_args, get_origin, overload

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema
from typing_extensions import TypeVar

from balance.errors import BalanceError, suggest

MOST_KINDS = 1000
MOST_COPIES = 10_000  # of all the cards of a table together
SUITS = "♠♥♦♣"

Value = bool | int | float | str
Values = dict[str, Value]  # what is on one card, by column
Cost = Annotated[int, "what a card costs"]
"""For the column of a card that holds its price."""


class Card(BaseModel):
    """Subclass it with a field for each column that play reads: an int, float, bool, str or `Literal` of words."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: str = Field(min_length=1)
    copies: int = Field(1, ge=0, le=MOST_COPIES)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        if len(costs := _cost_columns(cls)) > 1:
            fix = "Mark only the one that prices should be given in, and make the other an int."
            raise BalanceError(f"Both {costs[0]} and {costs[1]} are marked as kit.Cost.", fix)

    def __eq__(self, other: object) -> bool:
        """Its name will do for a card."""
        return self.name == (other.name if isinstance(other, Card) else other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    __repr__ = __str__


GameCard = TypeVar("GameCard", bound=Card, covariant=True, default=Card)


class Cards(Sequence[GameCard], Generic[GameCard]):
    """Each kind of card once, in the sheet's order. Index it by a number or by a name."""

    def __init__(self, kind: type[GameCard], cards: Iterable[GameCard]) -> None:
        self._kind, self._cards = kind, tuple(cards)
        self._numbers = {card.name: number for number, card in enumerate(self._cards)}

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[GameCard]:
        return iter(self._cards)

    @overload
    def __getitem__(self, key: int | str) -> GameCard: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[GameCard]: ...
    def __getitem__(self, key: int | str | slice) -> GameCard | Sequence[GameCard]:
        if not isinstance(key, str):
            return self._cards[key]
        if key not in self._numbers:
            raise BalanceError(f"There is no card '{key}'.", suggest(key, self._numbers))
        return self._cards[self._numbers[key]]

    def _number(self, card: Card) -> int:
        """Its row, from 0, by which piles and moves hold it."""
        return self._numbers[card.name]

    def _values(self) -> list[Values]:
        """The table as data, which validates as the same table again."""
        return [values_of(card) for card in self._cards]

    def __eq__(self, other: object) -> bool:
        """Cards are equal by name, but a table with another cost is another table."""
        return isinstance(other, Cards) and self._kind is other._kind and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._cards)

    def __repr__(self) -> str:
        return f"<{len(self):,} kinds of {self._kind.__name__}>"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        kind = kind_of(source) or Card
        listed = core_schema.list_schema(handler.generate_schema(kind))
        return core_schema.no_info_after_validator_function(
            partial(_table, kind),
            core_schema.no_info_before_validator_function(partial(_listed, kind), listed),
            serialization=core_schema.plain_serializer_function_ser_schema(cls._values),
        )


def values_of(card: Card) -> Values:
    return card.model_dump(by_alias=True, round_trip=True)


def columns_of(kind: type[Card]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in kind.model_fields.items()}


def cost_column(kind: type[Card]) -> str | None:
    return next(iter(_cost_columns(kind)), None)


def _cost_columns(kind: type[Card]) -> list[str]:
    return [name for name, field in columns_of(kind).items() if get_args(Cost)[1] in field.metadata]


def kind_of(annotation: object) -> type[Card] | None:
    """The class of card in `Cards[...]`; None for any other type."""
    if annotation is Cards:
        return Card
    if get_origin(annotation) is not Cards:
        return None
    [kind] = get_args(annotation)
    if not (isinstance(kind, type) and issubclass(kind, Card)):
        raise BalanceError("The class in kit.Cards[...] must build on the kit's.", "Write `class Card(kit.Card):`.")
    return kind


def _listed(kind: type[Card], given: object) -> object:
    """Cards of another class, such as those of `deck`, give the columns that this one has."""
    if not isinstance(given, Cards | list | tuple):
        raise ValueError("The cards must be a list. A sheet is read only when a scenario loads.")
    if len(given) > MOST_KINDS:
        raise ValueError(f"There are {len(given):,} kinds of card, and the limit is {MOST_KINDS:,}.")
    columns = columns_of(kind)
    return [
        {column: value for column, value in values_of(card).items() if column in columns}
        if isinstance(card, Card) and type(card) is not kind
        else card
        for card in given
    ]


def _table(kind: type[Card], cards: list[Card]) -> Cards:
    if not cards:
        raise ValueError("There are no cards. Give at least one.")
    if (copies := sum(card.copies for card in cards)) > MOST_COPIES:
        raise ValueError(f"There are {copies:,} cards in all, and the limit is {MOST_COPIES:,}.")
    [(name, times)] = Counter(card.name.casefold() for card in cards).most_common(1)
    if times > 1:
        raise ValueError(f"Two cards are called '{name}'. Rename one, or keep one and add up their copies.")
    return Cards(kind, cards)


class PlayingCard(Card):
    rank: int  # from 1
    suit: int  # from 0


def deck(ranks: int, suits: int = 1, copies: int = 1) -> Cards[PlayingCard]:
    """So many copies of each rank in each suit."""
    if not (ranks > 0 and suits > 0 and ranks * suits <= MOST_KINDS and 0 < ranks * suits * copies <= MOST_COPIES):
        raise BalanceError(f"A deck has 1 to {MOST_KINDS:,} different cards, and at most {MOST_COPIES:,} in all.")
    marks = (
        [""] if suits == 1 else SUITS[:suits] if suits <= len(SUITS) else [f" of suit {n + 1}" for n in range(suits)]
    )
    every = [(rank, suit, mark) for rank in range(1, ranks + 1) for suit, mark in enumerate(marks)]
    return Cards(PlayingCard, (PlayingCard(name=f"{r}{mark}", copies=copies, rank=r, suit=s) for r, s, mark in every))
