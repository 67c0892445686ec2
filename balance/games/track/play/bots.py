"""The race's own bot. A player decides only where the board says `choose`."""

from balance.games.track.board.moves import choice_key
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import State
from balance.kit import Dice, View, can, lowest


def greedy(view: View[State, Rules], legal: int, dice: Dice) -> int:
    """At a choice, takes the option after which the move ends furthest on, on average."""
    state, rules, seat = view
    wanted = choice_key(rules, state.at, state.square[seat], state.stride, state.due)
    low, high = 0, len(rules.choices) // 3
    while low < high:
        middle = (low + high) // 2
        key = rules.choices[3 * middle], rules.choices[3 * middle + 1]
        if key == wanted:
            best = rules.choices[3 * middle + 2]
            return best if can(legal, best) else lowest(legal)
        low, high = (middle + 1, high) if key < wanted else (low, middle)
    return lowest(legal)  # not at a choice
