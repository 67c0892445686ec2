"""Piles of cards. Each keeps count of what every seat knows of it, so that no game has to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from balance.kit import draws, entries
from balance.kit.actions import count
from balance.kit.cards import Card, Cards, GameCard
from balance.kit.cells import as_list, part
from balance.kit.dice import Dice
from balance.kit.entries import (
    COUNT_SHIFT,
    COUNTERS,
    ENTRIES,
    EVERYONE,
    FIRST,
    HEAD,
    KIND_SHIFT,
    LENGTH,
    LOOSE,
    MOST_ALIKE,
    ORDERED,
    ORIGINS,
    PLAN_CELLS,
    ROOM,
    SEERS,
    SIZE,
    WIDTH,
    copies_of,
    kind_of,
)
from balance.kit.grids import PEEKED
from balance.kit.rows import PlayError, Row
from balance.kit.structs import Looped, position

INSTEAD = "It can use len(pile), pile.known(card), view.unseen(card) and view.imagine(dice)."
CURSOR_BITS = 16  # for each of a cursor's entry and copy, below the size that the pile had at first


def number_of(cards: Cards, card: Card | str) -> int:
    """The row of a card, or of its name."""
    if not isinstance(card, Card | str):
        raise PlayError(f"used {card!r:.40} as a card.", "Give a card, or its name.")
    return cards._number(cards[card] if isinstance(card, str) else card)


def card_at(cards: Cards[GameCard], number: int) -> GameCard:
    """Compiled, the number is not checked."""
    return cards[number]


def drawn_place(pile: "Pile", dice: Dice) -> int:
    """Of a loose card taken at random. A test's dice may name the card."""
    if named := getattr(dice, "card", None):
        return int(named([pile._card(entries.entry_at(pile._cells, place)).name for place in range(len(pile))]))
    return dice.roll(len(pile)) - 1


@dataclass(slots=True, eq=False, repr=False)
class Pile(Looped[GameCard], Generic[GameCard]):
    """Cards in no order, under any that were put on top. Loop over it, or use `len`, `in` and an index."""

    _cells: Row
    _plan: Row
    _cards: Cards[GameCard]
    _reader: int  # the seat whose bot holds it, as `entries` writes a set; 0 for one that sees everything

    def __len__(self) -> int:
        return self._cells[SIZE]

    def __contains__(self, card: Card | str) -> bool:
        self._check_open()
        return entries.find(self._cells, number_of(self._cards, card)) >= 0

    def __getitem__(self, place: int) -> GameCard:
        index = entries.entry_at(self._cells, position(place, len(self)))
        if index < self._cells[LOOSE] or not self._cells[HEAD + index] & self._reader:
            self._check_open()
        return self._card(index)

    @property
    def top(self) -> GameCard:
        """The card that was last put on top."""
        if self._cells[ENTRIES] == self._cells[LOOSE]:
            fix = "Check that it is not empty, and declare a discard pile with ordered=True."
            raise PlayError("asked for the top card of a pile that has none.", fix)
        return self[-1]

    def count(self, card: Card | str) -> int:
        """How many copies of the card it holds."""
        self._check_open()
        return self._copies(number_of(self._cards, card), 0)

    def known(self, card: Card | str) -> int:
        """How many copies of the card a bot knows to be there, at the least."""
        return self._copies(number_of(self._cards, card), self._reader & ~self._plan[SEERS])

    def kinds(self) -> "Kinds[GameCard]":
        """Its different cards, each once."""
        return Kinds(self)

    def fill(self, cards: Iterable[Card]) -> None:
        """Brings every copy of these cards into the game, shuffled."""
        for card in cards:
            self._create(number_of(self._cards, card), card.copies, self._plan[COUNTERS] > 0)

    def add(self, card: Card | str, copies: int = 1) -> None:
        """Brings new copies of a card into the game, in everyone's sight."""
        self._create(number_of(self._cards, card), copies, self._plan[ORDERED] > 0)

    def draw(self, dice: Dice, to: "Pile") -> GameCard:
        """Moves its top card, or if it has none a card at random, to another pile. Returns the card."""
        if not len(self):
            raise PlayError("drew from an empty pile.", "Check `if pile:` first, or pour the discards back in.")
        index = self._cells[ENTRIES] - 1
        if index < self._cells[LOOSE]:
            index = entries.entry_at(self._cells, drawn_place(self, dice))
            draws.note(draws.key_of(dice), self._cells, self._plan, to._plan, index)
        return self._move(index, to, False)

    def give(self, card: Card | str, to: "Pile", on_top: bool = False) -> None:
        """Moves a copy of the card to another pile."""
        index = entries.find(self._cells, number_of(self._cards, card))
        if index < 0:
            raise PlayError("gave a card that the pile does not hold.", "Check `if card in pile:` first.")
        if index >= self._cells[LOOSE]:
            entries.lose_track(self._cells, self._plan, self._plan[SEERS] | to._plan[SEERS])
        self._move(index, to, on_top)

    def give_at(self, place: int, to: "Pile", on_top: bool = False) -> None:
        """Moves the card at this index to another pile. Those after it move down."""
        self._move(entries.entry_at(self._cells, position(place, len(self))), to, on_top)

    def pour(self, to: "Pile") -> None:
        """Moves all of its cards to another pile."""
        cells, plan = self._cells, self._plan
        if plan[FIRST] != to._plan[FIRST]:
            seers = plan[SEERS] | to._plan[SEERS]
            for at in range(HEAD, HEAD + cells[ENTRIES]):
                entries.put(to._cells, to._plan, cells[at], seers, cells[ORIGINS], to._plan[ORDERED] > 0)
            entries.empty(cells, plan)

    def shuffle(self) -> None:
        """Undoes any order."""
        cells, plan = self._cells, self._plan
        if plan[COUNTERS]:
            raise PlayError("shuffled cards that carry counters.", "Pour them into a pile without counters.")
        while cells[ENTRIES] > cells[LOOSE]:
            origins = cells[ORIGINS]
            entries.put(cells, plan, entries.take(cells, plan, cells[ENTRIES] - 1, 0), plan[SEERS], origins, False)

    def show(self, card: Card | str | None = None, to: int | None = None) -> None:
        """Shows one copy of a card, or else the whole pile, to one seat, or else to everyone."""
        seats = self._plan[EVERYONE]
        if to is not None:
            seats &= entries.seat_bit(to, self._plan[WIDTH]) if 0 <= to < count(seats) else 0
        if not seats:
            raise PlayError("showed cards to a seat that is not at the table.", "Seats count from 0.")
        if card is None:
            entries.show(self._cells, self._plan, seats)
        else:
            self._show_one(number_of(self._cards, card), seats)

    def _show_one(self, kind: int, seats: int) -> None:
        cells, index = self._cells, entries.find(self._cells, kind)
        if index < 0:
            raise PlayError("showed a card that the pile does not hold.", "Check `if card in pile:` first.")
        for at in range(HEAD, HEAD + cells[ENTRIES]):
            if kind_of(cells[at]) == kind:
                seats &= ~entries.knowing(cells[at], self._plan)
        cells[HEAD + index] += seats & ~self._plan[SEERS]

    def _create(self, kind: int, copies: int, on_top: bool) -> None:
        if not 0 <= copies <= MOST_ALIKE:
            raise PlayError("added a number of copies that a pile cannot take.", "Keep it from 0 to 32,767.")
        if copies:
            cards = kind << KIND_SHIFT | copies << COUNT_SHIFT
            entries.put(self._cells, self._plan, cards, self._plan[EVERYONE], 0, on_top)

    def _move(self, index: int, to: "Pile", on_top: bool) -> GameCard:
        seers = self._plan[SEERS] | to._plan[SEERS]
        if index < self._cells[LOOSE]:
            entries.mix(self._cells, self._plan, seers)
        origins = self._cells[ORIGINS]
        card = entries.take(self._cells, self._plan, index, seers)
        entries.put(to._cells, to._plan, card, seers, origins, on_top or to._plan[ORDERED] > 0)
        return card_at(self._cards, kind_of(card))

    def _card(self, index: int) -> GameCard:
        return card_at(self._cards, kind_of(self._cells[HEAD + index]))

    def _copies(self, kind: int, known_by: int) -> int:
        found = 0
        for entry in part(self._cells, HEAD, self._cells[ENTRIES]):
            if kind_of(entry) == kind:
                found += entries.least_of(entry, known_by, self._plan) if known_by else copies_of(entry)
        return found

    def _counter(self, number: int) -> Row:
        if not self._plan[COUNTERS]:
            raise PlayError("used a counter of a pile that has none.", "Declare it with counters=[...].")
        return as_list(part(self._cells, HEAD + (1 + number) * self._plan[ROOM], len(self)))

    def _is_open(self) -> bool:
        return not self._reader & ~self._plan[SEERS] or entries.counting(self._cells, self._plan) & self._reader != 0

    def _check_open(self) -> None:
        if not self._is_open():
            raise PlayError(PEEKED, INSTEAD)

    def _first(self) -> int:
        self._check_open()
        return len(self) << 2 * CURSOR_BITS

    def _more(self, cursor: int) -> bool:
        if cursor >> 2 * CURSOR_BITS != len(self):
            raise PlayError("changed a pile while it was looping over it.", "Loop over a copy: list(pile).")
        return _entry(cursor) < self._cells[ENTRIES]

    def _item(self, cursor: int) -> GameCard:
        return self._card(_entry(cursor))

    def _next(self, cursor: int) -> int:
        copy = cursor & (1 << CURSOR_BITS) - 1
        more = copy + 1 < copies_of(self._cells[HEAD + _entry(cursor)])
        return cursor + 1 if more else cursor - copy + (1 << CURSOR_BITS)

    def __eq__(self, other: object) -> bool:
        """For tests: `hand == ["Imp", "Imp"]`."""
        return isinstance(other, Pile | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"[{', '.join(map(str, self))}]" if self._is_open() else f"<{len(self)} hidden>"


def _entry(cursor: int) -> int:
    return cursor >> CURSOR_BITS & (1 << CURSOR_BITS) - 1


@dataclass(slots=True, eq=False)
class Kinds(Looped[GameCard], Generic[GameCard]):
    """The different cards of a pile."""

    _pile: Pile[GameCard]

    def __len__(self) -> int:
        self._pile._check_open()
        found = 0
        for index in range(self._pile._cells[ENTRIES]):
            found += index == 0 or not self._repeats(index)
        return found

    def _first(self) -> int:
        return self._pile._first()

    def _more(self, cursor: int) -> bool:
        return self._pile._more(cursor)

    def _item(self, cursor: int) -> GameCard:
        return self._pile._item(cursor)

    def _next(self, cursor: int) -> int:
        cursor, cells = cursor + (1 << CURSOR_BITS), self._pile._cells
        if cells[ENTRIES] > cells[LOOSE] or cells[ORIGINS] & cells[ORIGINS] - 1:  # otherwise no card has two entries
            while _entry(cursor) < cells[ENTRIES] and self._repeats(_entry(cursor)):
                cursor += 1 << CURSOR_BITS
        return cursor

    def _repeats(self, index: int) -> bool:
        cells = self._pile._cells
        for earlier in range(index - 1 if index < cells[LOOSE] else 0, index):  # loose cards are sorted
            if kind_of(cells[HEAD + earlier]) == kind_of(cells[HEAD + index]):
                return True
        return False


@dataclass(slots=True, eq=False, repr=False)
class Piles(Looped[Pile[GameCard]], Generic[GameCard]):
    """A pile for each seat, or some other number of them."""

    _cells: Row  # all of the state's
    _plans: Row
    _cards: Cards[GameCard]
    _reader: int

    def __len__(self) -> int:
        return len(self._plans) // PLAN_CELLS

    def __repr__(self) -> str:
        return repr(list(self))


@cache
def piles_with(counters: tuple[str, ...]) -> type[Piles]:
    """The class of a game's piles, whose cards have these counters. Each is a row, by the card's index."""

    def counter(number: int) -> Callable[[Pile], Row]:
        def row(self: Pile) -> Row:
            return self._counter(number)

        return row

    members: dict[str, Any] = {"__slots__": (), "_key": counters}
    own = type("Pile", (Pile,), members | {name: property(counter(n)) for n, name in enumerate(counters)})

    def pile(self: Piles, index: int) -> Pile:
        plan = part(self._plans, position(index, len(self)) * PLAN_CELLS, PLAN_CELLS)
        found: Pile = own(part(self._cells, plan[FIRST], plan[LENGTH]), plan, self._cards, self._reader)
        return found

    return type("Piles", (Piles,), members | {"__getitem__": pile})
