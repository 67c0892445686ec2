"""The race's own bot. A player decides only where the board says `choose`."""

from balance.games.track.board.moves import choice_key
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import State
from balance.kit import Dice, View, can, lowest


def greedy(view: View[State, Rules], legal: int, dice: Dice) -> int:
    """At a choice, takes the option after which the move ends furthest on, on average."""
    state, rules, seat = view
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
