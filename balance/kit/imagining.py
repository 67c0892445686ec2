"""Deals again all that a seat cannot see. What it deals follows from the dice and from what that seat knows, alone."""

from balance.kit import entries
from balance.kit.actions import count, each, lowest
from balance.kit.cells import Cells, layout_of, part, room, rows_of
from balance.kit.dice import Dice
from balance.kit.entries import (
    COUNT_SHIFT,
    ENTRIES,
    EVERYONE,
    FIRST,
    HEAD,
    KEY,
    KIND_SHIFT,
    LENGTH,
    LOOSE,
    MIXED,
    NUMBER,
    ONE,
    ORIGIN,
    ORIGINS,
    PLAN_CELLS,
    SEERS,
    SIZE,
    copies_of,
    least_of,
)
from balance.kit.layout import CARDS, PLANS, RUN_CELLS, RUN_FIRST, RUN_LENGTH, RUN_SEERS, RUN_SIDES, RUNS
from balance.kit.rows import Row

# A slot is the origin that its card must have, or 0; where its pile's plan lies; and 0 or its place from the top.
ORIGIN_SHIFT, PILE_SHIFT = 48, 17
HOME_SHIFT = 10  # a card that waits to be dealt is its origin, and then its kind


def redeal_numbers(whole: Row, layout: Row, seat: int, dice: Dice) -> None:
    """Secret dice are rolled again, and other secret numbers become 0. A cell at 0 holds no die."""
    for run in range(layout[RUNS], layout[CARDS], RUN_CELLS):
        if not layout[run + RUN_SEERS] & seat:
            first, sides = layout[run + RUN_FIRST], layout[run + RUN_SIDES]
            for cell in range(first, first + layout[run + RUN_LENGTH]):
                whole[cell] = dice.roll(sides) if sides and whole[cell] else 0


def redeal_cards(state: Cells, seat: int, dice: Dice, freely: bool) -> bool:
    """Returns whether the deal agrees with all that the seat knows, which it does unless it was made `freely`.

    A deck that held five of a card still holds three after two unseen draws, but any of the five may have been drawn.
    So a free deal takes in the known cards of the pile that is their origin too.
    """
    layout, hidden, piles = layout_of(state), 0, 0
    for at in range(layout[PLANS], layout[RUNS], PLAN_CELLS):
        hidden += _cells(state, at)[SIZE] if layout[at + NUMBER] else 0
    cards, slots, counters = room(hidden), room(hidden), room(entries.MOST_HIDDEN + 1)
    lifted = 0
    for at in range(layout[PLANS], layout[RUNS], PLAN_CELLS):
        if layout[at + NUMBER]:
            counting = entries.counting(_cells(state, at), _plan(state, at))
            if not counting & seat:
                counters[layout[at + NUMBER]] = counting
                piles |= 1 << layout[at + NUMBER]
                lifted = _lift(state, at, seat, freely, cards, slots, lifted)
    _deal(state, part(cards, 0, lifted), part(slots, 0, lifted), piles, dice)
    agrees = True
    for at in range(layout[PLANS], layout[RUNS], PLAN_CELLS):
        if piles >> layout[at + NUMBER] & 1:
            cells, plan = _cells(state, at), _plan(state, at)
            for index in range(HEAD, HEAD + cells[LOOSE]):
                agrees &= copies_of(cells[index]) >= least_of(cells[index], seat, plan)
            # A seat that could count the pile still can.
            if counters[plan[NUMBER]] & ~plan[SEERS]:
                entries.show(cells, plan, counters[plan[NUMBER]])
    return agrees


def _plan(state: Cells, at: int) -> Row:
    return part(layout_of(state), at, PLAN_CELLS)


def _cells(state: Cells, at: int) -> Row:
    return part(rows_of(state), layout_of(state)[at + FIRST], layout_of(state)[at + LENGTH])


def _lift(state: Cells, at: int, seat: int, freely: bool, cards: Row, slots: Row, lifted: int) -> int:
    """Takes a pile's unknown cards out, and lists the slots that they leave. Returns how many are out by then."""
    cells, plan, kept = _cells(state, at), _plan(state, at), 0
    total, loose = cells[ENTRIES], cells[LOOSE]
    for index in range(total):
        entry, cells[HEAD + index] = cells[HEAD + index], 0
        least = least_of(entry, seat, plan)
        stay = 0 if freely and index < loose and entry & ORIGIN == plan[NUMBER] else least
        for _ in range(copies_of(entry) - stay):
            _insert(cards, lifted, (entry & ORIGIN) << HOME_SHIFT | entries.kind_of(entry))
            origin = 0 if cells[ORIGINS] & MIXED else entry & ORIGIN
            _insert(slots, lifted, origin << ORIGIN_SHIFT | at << PILE_SHIFT | (0 if index < loose else total - index))
            lifted += 1
        if least or index >= loose:
            known = entry & ~(KEY | ONE) if index >= loose else _still_known(entry, least, seat, plan)
            cells[HEAD + kept] = entry & KEY | stay << COUNT_SHIFT | known
            kept += 1
    cells[ENTRIES], cells[LOOSE] = kept, loose - (total - kept)
    return lifted


def _still_known(entry: int, least: int, seat: int, plan: Row) -> int:
    """The least counts of a loose entry. What the others know of a deck would give their own cards away."""
    known, others = 0, plan[EVERYONE] if plan[SEERS] else seat
    while others:
        other = others & -others
        others -= other
        known += other * min(least, least_of(entry, other, plan))
    return known


def _insert(cards: Row, length: int, card: int) -> None:
    """In order, so that nothing is left of where each came from."""
    while length and cards[length - 1] > card:
        cards[length] = cards[length - 1]
        length -= 1
    cards[length] = card


def _deal(state: Cells, cards: Row, slots: Row, piles: int, dice: Dice) -> None:
    """Origin by origin, first those whose cards could have reached the fewest piles."""
    left = dealt = 0
    for card in cards:
        left |= 1 << (card >> HOME_SHIFT)
    while left:
        origin = _narrowest(state, left, piles) if left & left - 1 else lowest(left)
        left -= 1 << origin
        first = number = 0
        for card in cards:
            first += card >> HOME_SHIFT < origin
            number += card >> HOME_SHIFT == origin
        end = _choose_slots(state, slots, dealt, number, origin, left, dice) if left else len(slots)
        for card in part(cards, first, number):
            slot = _pick(slots, dealt, end, dice)
            _place(state, slot, (card & (1 << HOME_SHIFT) - 1) << KIND_SHIFT | origin)
            dealt += 1


def _narrowest(state: Cells, origins: int, piles: int) -> int:
    layout, best, fewest = layout_of(state), 0, entries.MOST_HIDDEN + 1
    for origin in each(origins):
        reached = 0
        for at in range(layout[PLANS], layout[RUNS], PLAN_CELLS):
            reached |= (_cells(state, at)[ORIGINS] >> origin & 1) << layout[at + NUMBER]
        if count(reached & piles) < fewest:
            best, fewest = origin, count(reached & piles)
    return best


def _choose_slots(state: Cells, slots: Row, first: int, number: int, origin: int, later: int, dice: Dice) -> int:
    """Brings so many of the open slots to the front, and returns where they end.

    It takes those that no later origin could fill, then others that this one could have reached, and only then any.
    """
    end = first + number
    for rank in range(3):
        found = first
        for index in range(first, len(slots)):
            fixed = slots[index] >> ORIGIN_SHIFT
            origins = 1 << fixed if fixed else _cells(state, _pile_of(slots[index]))[ORIGINS]
            if rank == 2 or (origins >> origin & 1 and (rank == 1 or not origins & later)):
                slots[found], slots[index] = slots[index], slots[found]
                found += 1
        if found >= end:
            for index in range(first, end if found > end else first):
                _pick(slots, index, found, dice)
            break
        first = found
    return end


def _pick(slots: Row, first: int, end: int, dice: Dice) -> int:
    """Brings one of these slots, at random, to the front."""
    other = first + dice.roll(end - first) - 1 if end - first > 1 else first
    slots[first], slots[other] = slots[other], slots[first]
    return slots[first]


def _pile_of(slot: int) -> int:
    return (slot & (1 << ORIGIN_SHIFT) - 1) >> PILE_SHIFT


def _place(state: Cells, slot: int, key: int) -> None:
    cells, from_top = _cells(state, _pile_of(slot)), slot & (1 << PILE_SHIFT) - 1
    if from_top:
        at = HEAD + cells[ENTRIES] - from_top
        cells[at] = cells[at] & ~KEY | key | ONE  # whoever knew the card in this place still does
    else:
        cells[HEAD + entries.loose_entry(cells, _plan(state, _pile_of(slot)), key)] += ONE


def unseen(state: Cells, seat: int, kind: int) -> int:
    """The copies of a card in the piles that the seat can neither see nor count."""
    layout, found = layout_of(state), 0
    for at in range(layout[PLANS], layout[RUNS], PLAN_CELLS):
        cells = _cells(state, at)
        if seat and layout[at + NUMBER] and not entries.counting(cells, _plan(state, at)) & seat:
            for entry in part(cells, HEAD, cells[ENTRIES]):
                found += copies_of(entry) if entries.kind_of(entry) == kind else 0
    return found
