"""A hash of all that a seat sees of a state, by which a search tells its information sets apart. Not public.

It is a sum over cells, so what is hidden can be taken off again.
"""

from balance.kit import Row, State
from balance.kit.cells import layout_of, part
from balance.kit.entries import (
    COUNTERS,
    ENTRIES,
    FIRST,
    HEAD,
    LENGTH,
    LOOSE,
    PLAN_CELLS,
    ROOM,
    SEERS,
    SIZE,
    copies_of,
    kind_of,
    least_of,
)
from balance.kit.layout import CARDS, CHOSEN, PLANS, RUN_CELLS, RUN_FIRST, RUN_LENGTH, RUN_SEERS, RUNS, reader
from balance.kit.primitives import HASH_FACTOR, cells, hash_step


def _code(place: int, value: int) -> int:
    """40 bits, so that no sum overflows."""
    word = hash_step(value & 2**48 - 1, place << 32, HASH_FACTOR)
    return hash_step(word ^ word >> 31, 0, HASH_FACTOR) >> 23


def hashed(row: Row, first: int, end: int) -> int:
    total = 0
    for cell in range(first, end):
        total += _code(cell, row[cell])
    return total


def observed(state: State, seat: int) -> int:
    whole, layout, seer = cells(state), layout_of(state), reader(state, seat)
    total = end = 0
    for at in range(layout[PLANS], layout[RUNS], PLAN_CELLS):
        plan = part(layout, at, PLAN_CELLS)
        total += hashed(whole, end, plan[FIRST]) + _pile(whole, plan, seer)
        end = plan[FIRST] + plan[LENGTH]
    total += hashed(whole, end, layout[CHOSEN])
    for run in range(layout[RUNS], layout[CARDS], RUN_CELLS):
        if not layout[run + RUN_SEERS] & seer:
            total -= hashed(whole, layout[run + RUN_FIRST], layout[run + RUN_FIRST] + layout[run + RUN_LENGTH])
    return total


def _pile(whole: Row, plan: Row, seer: int) -> int:
    first, sees = plan[FIRST], plan[SEERS] & seer != 0
    pile = part(whole, first, plan[LENGTH])
    total = _code(first, pile[SIZE])
    for index in range(pile[ENTRIES]):
        entry, from_top = pile[HEAD + index], 0 if index < pile[LOOSE] else pile[ENTRIES] - index
        total += _code(first + HEAD + from_top, kind_of(entry)) * (
            copies_of(entry) if sees else least_of(entry, seer, plan)
        )
    for row in range(1, 1 + plan[COUNTERS]):
        total += hashed(whole, first + HEAD + row * plan[ROOM], first + HEAD + row * plan[ROOM] + pile[SIZE])
    return total
