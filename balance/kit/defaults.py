"""The functions that `kit.game` supplies where a game leaves one out."""

import math
from collections.abc import Callable

from balance.kit.actions import CHANCE, NOBODY, bit, each
from balance.kit.checks import Defined
from balance.kit.rules import MOST_PLAYERS, Rules
from balance.kit.state import State


def highest_score_wins(defined: Defined) -> Callable[[State, Rules], int] | None:
    """`winners`, for a game that has `score`: the sides with the highest total."""
    if not (score := defined.get("score")):
        return None
    teams = defined.get("TEAMS", {}).values()
    sides = tuple(sum(map(bit, next((team for team in teams if s in team), [s]))) for s in range(MOST_PLAYERS))

    def winners(state: State, rules: Rules) -> int:
        best, found = -math.inf, 0
        for seat in range(rules.players):
            total = 0.0
            for member in each(sides[seat] & (bit(rules.players) - 1)):
                total += score(state, rules, member)
            if total > best:
                best, found = total, 0
            if total == best:
                found |= bit(seat)
        return found

    return winners


def turn_goes_back(defined: Defined) -> Callable[[State, Rules, int], bool]:
    """`round_over`: the turn passes to an earlier seat or to CHANCE."""
    mover, over = defined["mover"], defined["over"]

    def round_over(state: State, rules: Rules, seat: int) -> bool:
        # `over` is asked first, because a finished game need not have a mover.
        return seat != CHANCE and (over(state, rules) or mover(state, rules) < seat or rules.players == 1)

    return round_over


def score_so_far(defined: Defined) -> Callable[[State, Rules, int], float] | None:
    """`standing`, for a game that has `score`."""
    return defined.get("score")


def nobody(state: State, rules: Rules) -> int:
    return NOBODY


def zero(state: State, rules: Rules, seat: int) -> int:
    return 0


def no_notices(rules: Rules) -> tuple[()]:
    return ()
