"""The ways that each instruction's dice can fall, as a table, for the greedy bot to go through during play."""

from bisect import bisect
from itertools import accumulate, product
from math import prod

from balance.games.track.board.possible import chances
from balance.games.track.board.program import DICE, WAITS, WIDTH, Program
from balance.games.track.language.effects import Do
from balance.notation.amounts import Pool

MOST_OUTCOMES = 216  # of one instruction. Dice that have more are stood for by evenly spaced ones
CERTAIN = 2**9 * 3**4 * 5**2  # the weight of all outcomes together, which divides evenly for the usual dice


def outcome_table(program: Program) -> list[int]:
    """It starts with an index for each instruction.

    That leads to the number of its outcomes and of its pools. Each outcome is then a weight, and each pool's total.
    """
    table, known = [0] * (len(program.code) // WIDTH), dict[object, int]()
    for at, effect in program.effects.items():
        if program.code[at + WAITS] == DICE and effect.do not in (Do.throw, Do.draw_card):
            weights, pools = tuple(program.weights.get(at, ())), tuple(effect.amount.pools)
            if (weights, pools) not in known:
                rows = [[weight, option] for option, weight in enumerate(weights)] or _rows(pools)
                known[weights, pools] = len(table)
                table += [len(rows), len(rows[0]) - 1, *(cell for row in rows for cell in row)]
            table[at // WIDTH] = known[weights, pools]
    return table


def _rows(pools: tuple[Pool, ...]) -> list[list[int]]:
    each = [list(chances(pool).items()) for pool in pools]
    if prod(map(len, each)) > MOST_OUTCOMES:
        each = [_thinned(totals, max(1, int(MOST_OUTCOMES ** (1 / len(pools)) + 1e-9))) for totals in each]
    return [[round(CERTAIN * prod(share for _, share in row)), *(total for total, _ in row)] for row in product(*each)]


def _thinned(totals: list[tuple[int, float]], most: int) -> list[tuple[int, float]]:
    if len(totals) <= most:
        return totals
    reached = list(accumulate(share for _, share in totals))
    places = (bisect(reached, (part + 0.5) / most) for part in range(most))
    return [(totals[place][0], 1 / most) for place in places]
