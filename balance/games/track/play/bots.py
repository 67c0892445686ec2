"""The race's own bot. A player decides only where the board says `choose` or `chosen`."""

from balance.games.track.board.choices import choice_key
from balance.games.track.board.program import DO
from balance.games.track.board.rivals import first_after, furthest
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import State
from balance.games.track.language.effects import Do
from balance.games.track.play.endings import standing
from balance.games.track.play.prospects import ROUNDING, prospect
from balance.kit import NONE, Dice, View, bit, can, each, lowest


def greedy(view: View[State, Rules], legal: int, dice: Dice) -> int:
    """At a choice, takes the option after which it is best placed, on average, and picks on the leading rival."""
    state, rules, seat = view
    if not rules.searches:
        return _looked_up(state, rules, seat, legal)
    if rules.code[state.at + DO] != Do.choose:
        return _leading_rival(state, rules, seat, legal)
    best, most = NONE, 0
    for option in each(legal):
        worth = prospect(state, rules, seat, option)
        if best == NONE or worth > most + ROUNDING:
            best, most = option, worth
    return best


def _leading_rival(state: State, rules: Rules, seat: int, rivals: int) -> int:
    level, ahead, most = furthest(state, rules, rivals, 1), 0, 0
    for rival in each(level):
        if not ahead or standing(state, rules, rival) > most:
            ahead, most = 0, standing(state, rules, rival)
        ahead |= bit(rival) if standing(state, rules, rival) == most else 0
    return first_after(ahead, seat)


def _looked_up(state: State, rules: Rules, seat: int, legal: int) -> int:
    wanted = choice_key(rules, state.at, state.square[seat], state.stride, state.due)
    low, high = 0, len(rules.choice_keys)
    while low < high:
        middle = (low + high) >> 1
        if rules.choice_keys[middle] < wanted:
            low = middle + 1
        elif rules.choice_keys[middle] > wanted:
            high = middle
        elif can(legal, rules.best_option[middle]):
            return rules.best_option[middle]
        else:
            break
    return lowest(legal)
