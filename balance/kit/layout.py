"""Where a state's grids, piles and secrets lie under one set of rules, and how to reach them. Not public.

A state's shape is its size, and then the first cell and the length of each plain row. A game that has more than those
adds a layout: the cells named below, then some for each field, each pile and each run of secret numbers, and then the
cards. It is all data, so a change to the rules or the sheet compiles nothing.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.errors import BalanceError
from balance.kit import draws, entries
from balance.kit.actions import bit
from balance.kit.cards import Cards
from balance.kit.cells import Cells, Shape, cards_of, layout_of, part, rows_of
from balance.kit.columns import card_table, packed
from balance.kit.declarations import Declared, Size
from balance.kit.entries import HEAD, MOST_HIDDEN, PLAN_CELLS
from balance.kit.grids import Grid
from balance.kit.piles import piles_with
from balance.kit.rules import MOST_PLAYERS

MOST_CELLS = 65_536
SIZE_BITS = 2 * MOST_CELLS - 1  # masking a size tells LLVM that no index into it can overflow
MANY_CARDS = 2000
SPARE_ENTRIES = 16  # for the cards that are put on top of a pile
# CHOSEN is the first cell for a simultaneous step. PLANS, RUNS and CARDS say where those parts of the layout begin.
PLAYERS, WIDTH, CHOSEN, PLANS, RUNS, CARDS, TEAMS = range(7)
FIELDS = TEAMS + MOST_PLAYERS  # after each seat's team, as a set
FIRST, ROWS, COLUMNS, FIELD_CELLS = range(4)  # of a grid. For piles: the first one's plan, and how many there are
RUN_FIRST, RUN_LENGTH, RUN_SEERS, RUN_SIDES, RUN_CELLS = range(5)
CHOSEN_SEATS, WAS_TOGETHER, CHOICES = range(3)  # the cells for a simultaneous step, which end with each seat's move
SEES_ALL = -1  # in place of the seat that reads a state


class Structure(NamedTuple):
    """The fields of a `State`. Its single numbers fill the first cells, and its plain rows the next."""

    numbers: tuple[str, ...]
    declared: tuple[tuple[str, Declared], ...]  # every other field, and each secret number

    def named(self, *sorts: str) -> dict[str, Declared]:
        return {name: each for name, each in self.declared if each.sort in sorts}

    @property
    def laid_out(self) -> dict[str, Declared]:
        return self.named("grid", "memory", "pile", "piles")

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.numbers, *dict(self.declared)]))

    @property
    def has_piles(self) -> bool:
        return any(each.holds_cards for _, each in self.declared)

    @property
    def secrets(self) -> dict[str, Declared]:
        return {name: each for name, each in self.declared if each.is_secret}

    @property
    def counters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for _, each in self.declared for name in each.counters))


class Route(NamedTuple):
    """Where a card is drawn from, and to."""

    source: str  # a field of piles
    number: int | None  # which of them, if there are several and they are not the seats'
    target: str  # a field of piles whose cards a known seat gets


def routes(structure: Structure, rules: object, teams: Iterable[Sequence[int]]) -> list[Route]:
    """In the order of their tallies."""
    return _Builder(structure, rules, teams).routes


def shape_of(structure: Structure, rules: object, teams: Iterable[Sequence[int]], together: bool) -> NDArray[np.int64]:
    """`together` makes room for simultaneous steps."""
    builder = _Builder(structure, rules, teams)
    shape = [cell for each in structure.named("row").values() for cell in builder.row(each)]
    cards = card_table(rules)
    if not (structure.laid_out or structure.secrets or together or cards is not None):
        return np.array([builder.checked_size(), *shape], np.int64)
    layout = builder.layout(cards, together)
    whole = np.array([builder.checked_size(), *shape, *layout], np.int64).view(Shape)
    whole.cards = cards
    return whole


class _Builder:
    def __init__(self, structure: Structure, rules: object, teams: Iterable[Sequence[int]]) -> None:
        self.structure, self.rules, self.teams = structure, rules, list(teams)
        self.size, self.hidden = len(structure.numbers), 0
        self.plans: list[int] = []
        self.runs: list[int] = []

    def number(self, size: Size) -> int:
        return int(getattr(self.rules, size)) if isinstance(size, str) else size

    @cached_property
    def routes(self) -> list[Route]:
        """Where all are on one side, any card is drawn for it."""
        piles, one_side = self.structure.named("pile", "piles"), len(self.team(0)) == self.number("players")
        targets = [name for name, each in piles.items() if one_side or each.by_seat]
        return [Route(name, number, to) for name in piles for number in self.places(piles[name]) for to in targets]

    def places(self, piles: Declared) -> Sequence[int | None]:
        return range(self.number(piles.sizes[0])) if piles.sizes and not piles.by_seat else [None]

    def take(self, cells: int) -> int:
        self.size += cells
        return self.size - cells

    def checked_size(self) -> int:
        if self.size > MOST_CELLS:
            piles = " A pile takes less if it is declared with `most`." if self.plans else ""
            raise BalanceError(f"The state holds {self.size:,} numbers.", f"Keep it to {MOST_CELLS:,}.{piles}")
        return self.size

    def team(self, seat: int) -> list[int]:
        members = next((team for team in self.teams if seat in team), [seat])
        return [each for each in members if each < self.number("players")]

    def seers(self, field: Declared, owner: int) -> int:
        players = self.number("players")
        seats = {"everyone": range(players), "owner": [owner], "team": self.team(owner), "nobody": []}[field.seen_by]
        return sum(entries.seat_bit(seat, entries.least_width(players)) for seat in seats)

    def hide(self, field: Declared, first: int, rows: int, columns: int) -> None:
        if field.seen_by == "nobody":
            rows, columns = 1, rows * columns
        for owner in range(rows if field.seen_by != "everyone" else 0):
            self.runs += [first + owner * columns, columns, self.seers(field, owner), self.number(field.sides)]

    def row(self, field: Declared) -> tuple[int, int]:
        length = self.number(field.sizes[0])
        self.hide(field, self.size, length, 1)
        return self.take(length), length

    def grid(self, field: Declared) -> list[int]:
        rows, columns = map(self.number, field.sizes)
        self.hide(field, self.size, rows, columns)
        return [self.take(rows * columns), rows, columns]

    def piles(self, name: str, field: Declared, cards: Cards | None, plans_at: int) -> list[int]:
        if cards is None:
            fix = 'Give its Rules a field like `cards: kit.Cards[Card] = "cards.csv"`.'
            raise BalanceError("The game has piles, but no cards.", fix)
        players, count = self.number("players"), self.number(field.sizes[0]) if field.sizes else 1
        counters, first = len(self.structure.counters) if field.counters else 0, plans_at + len(self.plans)
        # Each player may have a whole set of the cards, and a pile in the middle may get them all.
        total = sum(card.copies for card in cards)
        most = self.number(field.most) or max(
            SPARE_ENTRIES, total, 0 if field.sizes else min(total * players, MANY_CARDS)
        )
        room = most if field.ordered else 2 * most if field.most else min(2 * most, 2 * len(cards) + SPARE_ENTRIES)
        for owner in range(count):
            seers, everyone = self.seers(field, owner), self.seers(Declared("pile"), owner)
            self.hidden += seers != everyone
            length, number = HEAD + room * (1 + counters), self.hidden if seers != everyone else 0
            self.plans += [self.take(length), length, room, number, seers, everyone, entries.least_width(players)]
            self.plans += [field.ordered, counters, *self.tallied_at(name, field, owner, len(cards))]
            self.checked_size()
        if self.hidden > MOST_HIDDEN:
            raise BalanceError(f"The state has {self.hidden:,} hidden piles.", f"Keep to {MOST_HIDDEN}.")
        return [first, count, 0]

    def tallied_at(self, name: str, field: Declared, index: int, kinds: int) -> list[int]:
        """A pile's SOURCE, RECEIVER and OWNER."""
        size, place = draws.route_cells(kinds, self.number("players")), index if self.places(field) != [None] else None
        source = next((n for n, route in enumerate(self.routes) if route[:2] == (name, place)), 0)
        receiver = next((n for n, route in enumerate(self.routes) if route.target == name), -1)
        return [draws.ROUTES + source * size, receiver * size, index if field.by_seat else 0]

    def layout(self, cards: Cards | None, together: bool) -> list[int]:
        structure, players = self.structure, self.number("players")
        for name, each in structure.named("number").items():
            self.hide(each, structure.numbers.index(name), 1, 1)
        plans_at, fields = FIELDS + FIELD_CELLS * len(structure.laid_out), []
        for name, each in structure.laid_out.items():
            fields += self.piles(name, each, cards, plans_at) if each.holds_cards else self.grid(each)
        runs_at, chosen = plans_at + len(self.plans), self.take(CHOICES + players if together else 0)
        self.take(cards is not None)  # the last cell, for a ban: see `turns`
        head = [players, entries.least_width(players), chosen, plans_at, runs_at, runs_at + len(self.runs)]
        teams = [sum(map(bit, self.team(seat))) for seat in range(MOST_PLAYERS)]
        return [*head, *teams, *fields, *self.plans, *self.runs, *(packed(cards) if cards is not None else ())]


def reader(state: Cells, seat: int) -> int:
    """The seat as piles and runs write a set of seats."""
    return 0 if seat == SEES_ALL else entries.seat_bit(seat, layout_of(state)[WIDTH])


def hidden_from(state: Cells, seat: int, owner_sees: bool, team_sees: bool) -> int:
    """The set of indexes at which this seat cannot read a secret row or grid."""
    if seat == SEES_ALL:
        return 0
    return ~layout_of(state)[TEAMS + seat] if team_sees else ~bit(seat) if owner_sees else -1


Accessor = Callable[[Cells, int], object]  # takes a state, and the seat that reads it


@cache
def accessors(structure: Structure) -> Mapping[str, Accessor]:
    """For each field that is laid out."""
    fields = enumerate(structure.laid_out.items())
    return {name: _accessor(each, FIELDS + FIELD_CELLS * n, structure.counters) for n, (name, each) in fields}


def _accessor(declared: Declared, at: int, counters: tuple[str, ...]) -> Accessor:
    secret, owner_sees, team_sees = declared.seen_by != "everyone", *(declared.seen_by == w for w in ("owner", "team"))
    own_piles = piles_with(counters)

    def grid(state: Cells, seat: int) -> object:
        first, rows, columns = layout_of(state)[at + FIRST], layout_of(state)[at + ROWS], layout_of(state)[at + COLUMNS]
        rows, columns = rows & SIZE_BITS, columns & SIZE_BITS
        hidden = hidden_from(state, seat, owner_sees, team_sees) if secret else 0
        return Grid(part(rows_of(state), first, rows * columns), rows, columns, hidden)

    def piles(state: Cells, seat: int) -> object:
        layout = layout_of(state)
        plans = part(layout, layout[at + FIRST], layout[at + ROWS] * PLAN_CELLS)
        return own_piles(rows_of(state), plans, cards_of(state), reader(state, seat) if secret else 0)

    def pile(state: Cells, seat: int) -> object:
        return piles(state, seat)[0]  # type: ignore[index]

    return {"pile": pile, "piles": piles}.get(declared.sort, grid)
