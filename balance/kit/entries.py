"""How a pile lies in a state's cells, with what each seat knows of it. Not public.

A pile is a list of entries. First come the loose ones, in the sheet's order, each for all the copies of a card. Then
come those whose order is fixed, a card each, with the top one last.

Beside its card and its count, an entry holds a least count for each seat that cannot see the pile: the copies that the
seat knows to be there. It also names the hidden pile in which everyone last saw the card, its origin. A pile keeps the
set of origins whose cards could have reached it, so that a guess at the hidden cards puts none where it cannot be.

A set of seats here has the lowest bit of each one's least count, so that one sum changes them all.
"""

from balance.kit.actions import lowest
from balance.kit.cells import part
from balance.kit.rows import PlayError, Row

# The first cells of a pile. The entries follow, and then a row for each counter.
# TALLIED is 0, but where `draws` has marked a pile to which no card has come since.
SIZE, ENTRIES, LOOSE, ORIGINS, TALLIED, HEAD = range(6)
# A pile's part of the layout. NUMBER is 0 if everyone sees it; ROOM is in entries; WIDTH is that of a least count.
# A draw is tallied at one pile's SOURCE plus the other's RECEIVER, which is negative if no seat is its OWNER.
FIRST, LENGTH, ROOM, NUMBER, SEERS, EVERYONE, WIDTH, ORDERED, COUNTERS, SOURCE, RECEIVER, OWNER, PLAN_CELLS = range(13)

KIND_SHIFT, COUNT_SHIFT, LEAST_SHIFT = 6, 16, 31
ORIGIN, KEY, ONE = (1 << KIND_SHIFT) - 1, (1 << COUNT_SHIFT) - 1, 1 << COUNT_SHIFT  # a key is a kind and an origin
MOST_ALIKE = (1 << LEAST_SHIFT - COUNT_SHIFT) - 1
MIXED = 1  # among a hidden pile's origins: how many cards it has of each is not public
MOST_HIDDEN = 62  # piles


def least_width(players: int) -> int:
    return min(LEAST_SHIFT - COUNT_SHIFT, (63 - LEAST_SHIFT) // players)


def seat_bit(seat: int, width: int) -> int:
    return 1 << LEAST_SHIFT + width * seat


def kind_of(entry: int) -> int:
    return (entry & KEY) >> KIND_SHIFT


def copies_of(entry: int) -> int:
    return entry >> COUNT_SHIFT & MOST_ALIKE


def least_of(entry: int, seat: int, plan: Row) -> int:
    """`seat` is a set of one."""
    return (entry & seat * ((1 << plan[WIDTH]) - 1)) >> lowest(seat)


def knowing(entry: int, plan: Row) -> int:
    """The seats whose least count is not 0. Adding to the lower bits of each carries into its highest."""
    highest = plan[EVERYONE] << plan[WIDTH] - 1
    lower = highest - plan[EVERYONE]
    return (((entry & lower) + lower | entry) & highest) >> plan[WIDTH] - 1


def counting(cells: Row, plan: Row) -> int:
    """The seats that know all that is in the pile."""
    unsure, most = 0, (1 << plan[WIDTH]) - 1
    for at in range(HEAD, HEAD + cells[ENTRIES]):
        copies = copies_of(cells[at])
        unsure |= knowing(cells[at] ^ copies * plan[EVERYONE], plan) if copies <= most else plan[EVERYONE]
    return plan[EVERYONE] & ~unsure | plan[SEERS]


def learn(entry: int, cards: int, seers: int, plan: Row) -> int:
    """The entry with the least counts of `cards`, another entry, added. The seers know all of those cards."""
    blind, most = plan[EVERYONE] & ~plan[SEERS], (1 << plan[WIDTH]) - 1
    if copies_of(entry) <= most:  # so no least count can overflow
        return entry + (cards & (blind & ~seers) * most) + (blind & seers) * copies_of(cards)
    while blind:
        seat = blind & -blind
        blind -= seat
        more = copies_of(cards) if seers & seat else least_of(cards, seat, plan)
        entry += seat * min(more, most - least_of(entry, seat, plan))
    return entry


def show(cells: Row, plan: Row, seats: int) -> None:
    """These seats learn all that is in the pile. If everyone then knows, it becomes the origin of its cards."""
    if seats | plan[SEERS] == plan[EVERYONE] and cells[SIZE]:
        cells[ORIGINS] = 1 << plan[NUMBER]
        for index in range(cells[ENTRIES] - 1, -1, -1):
            at = HEAD + index
            cells[at] = cells[at] & ~ORIGIN | plan[NUMBER]
            if index + 1 < cells[LOOSE] and kind_of(cells[at]) == kind_of(cells[at + 1]):
                cells[at] += copies_of(cells[at + 1]) * ONE
                _close_up(cells, plan, index + 1)
    for at in range(HEAD, HEAD + cells[ENTRIES]):
        cells[at] = learn(cells[at] & ~(seats * ((1 << plan[WIDTH]) - 1)), cells[at] & 2**LEAST_SHIFT - 1, seats, plan)


def mix(cells: Row, plan: Row, seers: int) -> None:
    """Before a card leaves from no known place. Unless all see it, they may lose count of each origin's cards."""
    if seers != plan[EVERYONE] and cells[ORIGINS] & cells[ORIGINS] - 1:
        cells[ORIGINS] |= MIXED


def lose_track(cells: Row, plan: Row, seers: int) -> None:
    """Before a card is picked out of the ordered ones. Those who do not see which no longer know any of them."""
    mix(cells, plan, seers)
    for at in range(HEAD + cells[LOOSE], HEAD + cells[ENTRIES]):
        cells[at] &= ~(plan[EVERYONE] & ~seers)


def find(cells: Row, kind: int) -> int:
    """The first loose entry of this kind, or else the highest other one, or -1."""
    for index in range(cells[LOOSE]):
        if kind_of(cells[HEAD + index]) == kind:
            return index
    index = cells[ENTRIES] - 1
    while index >= cells[LOOSE] and kind_of(cells[HEAD + index]) != kind:
        index -= 1
    return index if index >= cells[LOOSE] else -1


def entry_at(cells: Row, place: int) -> int:
    """The entry of the card at this place, from 0."""
    from_top = cells[SIZE] - place
    if from_top <= cells[ENTRIES] - cells[LOOSE]:
        return cells[ENTRIES] - from_top
    index = 0
    for entry in part(cells, HEAD, cells[LOOSE]):  # to the end, since a processor cannot foresee where to stop
        place -= copies_of(entry)
        index += place >= 0
    return index


def take(cells: Row, plan: Row, index: int, seers: int) -> int:
    """Takes a card from an entry, in the sight of these seats. Returns it as an entry, with who else knows it."""
    card = cells[HEAD + index]
    if index < cells[LOOSE]:
        if plan[NUMBER]:
            _forget(cells, plan, index, seers)
        card = card & KEY | ONE
    cells[HEAD + index] -= ONE
    cells[SIZE] -= 1
    if not copies_of(cells[HEAD + index]):
        _close_up(cells, plan, index)
    return card


def _forget(cells: Row, plan: Row, index: int, seers: int) -> None:
    """A seat that sees a loose card leave lowers its least count of that card, and any other lowers them all."""
    for at in range(HEAD, HEAD + cells[LOOSE]):
        cells[at] -= knowing(cells[at], plan) & ~seers
    at, kind = HEAD + index, kind_of(cells[HEAD + index])
    lowered = knowing(cells[at], plan) & seers
    cells[at] -= lowered
    if cells[ORIGINS] & cells[ORIGINS] - 1:  # copies of other origins have entries of their own
        for at in range(HEAD, HEAD + cells[LOOSE]):
            seers &= ~lowered
            lowered = knowing(cells[at], plan) & seers if kind_of(cells[at]) == kind else 0
            cells[at] -= lowered


def _close_up(cells: Row, plan: Row, index: int) -> None:
    """Removes an entry. Cells that are not in use stay 0, so that equal piles have equal cells."""
    last = cells[ENTRIES] - 1
    for row in range(1 + plan[COUNTERS]):
        first = HEAD + row * plan[ROOM]
        for at in range(first + index, first + last):
            cells[at] = cells[at + 1]
        cells[first + last] = 0
    cells[ENTRIES] = last
    cells[LOOSE] -= index < cells[LOOSE]
    if not last:
        cells[ORIGINS] = 0


def put(cells: Row, plan: Row, cards: int, seers: int, origins: int, on_top: bool) -> None:
    """Adds an entry's cards in the sight of these seats. They come from a pile that has these origins."""
    key, copies = cards & KEY, copies_of(cards)
    if seers == plan[EVERYONE]:
        key, origins = key & ~ORIGIN | plan[NUMBER], 1 << plan[NUMBER]
    cells[ORIGINS] |= origins
    cells[SIZE] += copies
    cells[TALLIED] = 0
    if not on_top:
        at = HEAD + loose_entry(cells, plan, key)
        if copies_of(cells[at]) + copies > MOST_ALIKE:
            raise PlayError("put more than 32,767 copies of a card in one pile.", "Count such things with a number.")
        cells[at] = learn(cells[at] + copies * ONE, cards, seers, plan)
        return
    for _ in range(copies):
        known = knowing(cards, plan)
        cards -= known
        at = HEAD + _new_entry(cells, plan)
        cells[at] = key | ONE | (known | seers) & ~plan[SEERS]
        for row in range(1, 1 + plan[COUNTERS]):
            cells[at + row * plan[ROOM]] = 0


def loose_entry(cells: Row, plan: Row, key: int) -> int:
    """The one with this key, which is made, with no cards, if there is none."""
    index = cells[LOOSE]
    while index and cells[HEAD + index - 1] & KEY > key:
        index -= 1
    if index and cells[HEAD + index - 1] & KEY == key:
        return index - 1
    at = HEAD + _new_entry(cells, plan)
    while at > HEAD + index:
        cells[at] = cells[at - 1]
        at -= 1
    cells[at] = key
    cells[LOOSE] += 1
    return index


def _new_entry(cells: Row, plan: Row) -> int:
    if cells[ENTRIES] == plan[ROOM]:
        raise PlayError("put more cards in a pile than it has room for.", "Declare it with a larger `most`.")
    cells[ENTRIES] += 1
    return cells[ENTRIES] - 1


def empty(cells: Row, plan: Row) -> None:
    for row in range(1 + plan[COUNTERS]):
        for index in range(cells[ENTRIES]):
            cells[HEAD + row * plan[ROOM] + index] = 0
    cells[SIZE] = cells[ENTRIES] = cells[LOOSE] = cells[ORIGINS] = 0
