"""What a game keeps of its uncertain draws, from which their worth follows. Not public.

The tally is one row, which the game's dice carry as their key. A bot's dice never do, so no imagined draw counts.
It has a part for each route: a pile that is drawn from, and a field of piles that belong to seats.

A draw adds one chance, 1 over the pile's size, for every card in it. So that a large pile costs no more, the tally
keeps a copy of the pile, and the sum of the chances since it was made. A card is credited with that as it leaves.
"""

from balance.kit.cells import part
from balance.kit.dice import Dice
from balance.kit.entries import HEAD, LOOSE, OWNER, RECEIVER, SIZE, SOURCE, TALLIED, copies_of, kind_of
from balance.kit.rows import Row

KEY_CELLS = 8  # of any dice: two words, which on lanes take four cells each
# After the key. LATEST starts a chain of the routes that this game has used.
LATEST, KINDS, SEATS, ROUTES = range(KEY_CELLS, KEY_CELLS + 4)
NO_ROUTE = 1
# The first cells of a route. Then each seat has a row of the cards that it could expect, and one of those that it got.
EARLIER, EMPTIED, GAMES, GAMES_EMPTIED, BY_SEAT = range(5)
# Next is a copy of each seat's own pile: the kinds that it spans, each seat's chances, and the count of each kind.
LOWEST, END, CHANCES = range(3)
# Last come these sums over games, for each card. LUCK is what was drawn minus what was EXPECTED, and WON is that times
# the drawer's share of the win. DRAWERS is a set of seats. The PRODUCTS are of the first three, in pairs.
WON, LUCK, EXPECTED, DRAWERS, PRODUCTS = range(5)
SUMS = PRODUCTS + 6
ONE_DRAW = 1 << 20
FEW = 8  # entries; a pile with no more is quicker to credit card by card
NO_KEY: Row = ()  # type: ignore[assignment]


def route_cells(kinds: int, seats: int) -> int:
    return BY_SEAT + seats * (2 * kinds + CHANCES + seats + kinds) + SUMS * kinds


def key_of(dice: Dice) -> Row:
    """Empty for the dice of the solver and of tests."""
    return getattr(dice, "key", NO_KEY)


def note(tally: Row, cells: Row, plan: Row, to: Row, index: int) -> None:
    """Before this loose entry of a pile is drawn. `to` is the plan of the pile that gets it."""
    if len(tally) > KEY_CELLS and to[RECEIVER] >= 0:
        route = plan[SOURCE] + to[RECEIVER]
        if kind_of(cells[HEAD]) != kind_of(cells[HEAD + cells[LOOSE] - 1]):  # they are sorted, so some differ
            _note(tally, route, cells, plan[OWNER], to[OWNER], kind_of(cells[HEAD + index]))
        elif cells[SIZE] == 1:
            tally[route + EMPTIED] = tally[route + EARLIER]


def _note(tally: Row, route: int, cells: Row, owner: int, seat: int, drawn: int) -> None:
    if not tally[route + EARLIER]:
        tally[route + EARLIER], tally[LATEST] = tally[LATEST], route
    kinds, chance = tally[KINDS], int(ONE_DRAW / cells[SIZE])
    own = part(tally, route + BY_SEAT + 2 * kinds * seat, 2 * kinds)
    own[kinds + drawn] += chance * cells[SIZE]  # not ONE_DRAW, so that rounding is no bias
    if cells[LOOSE] > FEW:
        _note_by_copy(tally, route, cells, owner, seat, drawn, chance)
        return
    for entry in part(cells, HEAD, cells[LOOSE]):
        own[kind_of(entry)] += chance * copies_of(entry)


def _note_by_copy(tally: Row, route: int, cells: Row, owner: int, seat: int, drawn: int, chance: int) -> None:
    kinds, seats, size, copy = tally[KINDS], tally[SEATS], cells[SIZE], _copy(tally, route, owner)
    if cells[TALLIED] != size << 32 | route:  # the pile has changed in some other way
        settle(tally, route, owner)
        copy[LOWEST], copy[END] = kind_of(cells[HEAD]), kind_of(cells[HEAD + cells[LOOSE] - 1]) + 1
        for entry in part(cells, HEAD, cells[LOOSE]):
            copy[CHANCES + seats + kind_of(entry)] += copies_of(entry)
    cells[TALLIED] = size - 1 << 32 | route
    copy[CHANCES + seat] += chance
    copy[CHANCES + seats + drawn] -= 1
    for each in range(seats):
        tally[route + BY_SEAT + 2 * kinds * each + drawn] += copy[CHANCES + each]


def _copy(tally: Row, route: int, owner: int) -> Row:
    length = CHANCES + tally[SEATS] + tally[KINDS]
    return part(tally, route + BY_SEAT + 2 * tally[SEATS] * tally[KINDS] + owner * length, length)


def settle(tally: Row, route: int, owner: int) -> None:
    """Credits the cards that are left in the copy of a pile, and empties it."""
    copy, kinds, seats = _copy(tally, route, owner), tally[KINDS], tally[SEATS]
    if copy[END]:
        left = part(copy, CHANCES + seats + copy[LOWEST], copy[END] - copy[LOWEST])
        for seat in range(seats):
            expected, chances = (
                part(tally, route + BY_SEAT + 2 * kinds * seat + copy[LOWEST], kinds),
                copy[CHANCES + seat],
            )
            for kind in range(len(left) if chances else 0):
                expected[kind] += left[kind] * chances
            copy[CHANCES + seat] = 0
        for kind in range(len(left)):
            left[kind] = 0
        copy[END] = 0
