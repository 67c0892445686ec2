"""A game's cards: one class that says what a card has on it, and a table of them among the rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, overload

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypeVar

from balance.errors import BalanceError, suggest

MOST_KINDS = 1000
MOST_COPIES = 10_000  # of all the cards of a table together
SUITS = "♠♥♦♣"


class Card(BaseModel):
    """Subclass it with a field for each column that play reads: an int, float, bool, str or `Literal` of words."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: str
    copies: int = Field(1, ge=0, le=MOST_COPIES)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name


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
