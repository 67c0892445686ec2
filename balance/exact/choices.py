"""The chance that a player takes each action: `engine.table.decide`, for every way that its dice can fall."""

from typing import Any

from balance.engine.table import BARRED, BOT, CERTAIN, MISTAKES, PARAMETERS, SHAPE, copy_row
from balance.exact.dice import LENGTH, LIKELIHOOD, PATH_CELLS, Endless, EveryRoll, advance, bits, number, replay
from balance.kit import Row, View, bit, can, count, each, lowest
from balance.kit.actions import MOST_ACTIONS
from balance.kit.primitives import ask, cells, frozen, scratch, state_in

MOST_OUTCOMES = 10_000  # of a bot's own dice, in one decision
PLAYER_CELLS = 5


def allowed(player: Row, legal: int) -> int:
    return legal & ~player[BARRED] or legal


def weigh(player: Row, view: View, legal: int, odds: Row, path: Row) -> int:
    """The actions that the player may take. If there are several, `odds` holds the chance of each."""
    taken, outcomes, going = 0, 0, True
    path[LENGTH] = 0
    while going:
        replay(path)
        action = ask(player[BOT], player[SHAPE], player[PARAMETERS], view, legal, EveryRoll(path))
        odds[action] = bits(number(path[LIKELIHOOD]) + (number(odds[action]) if can(taken, action) else 0.0))
        taken, outcomes, going = taken | bit(action), outcomes + 1, advance(path)
        if outcomes > MOST_OUTCOMES:
            raise Endless
    if not player[MISTAKES]:
        return taken
    slips = player[MISTAKES] / CERTAIN
    for action in each(legal):
        meant = number(odds[action]) if can(taken, action) else 0.0
        odds[action] = bits((1 - slips) * meant + slips / count(legal))
    return legal


def likeliest(actions: int, odds: Row) -> int:
    best = lowest(actions)
    for action in each(actions):
        if number(odds[action]) > number(odds[best]):
            best = action
    return best


def poll(like: Any, rules: Any, seated: Any, seats: Any, legals: Any, states: Any, chances: Any) -> None:
    """Fills in the chance that the first player of the lineup takes each action, in each of these positions."""
    state, memory = state_in(scratch(like), like), scratch(like)
    odds, path = memory[:MOST_ACTIONS], memory[MOST_ACTIONS : MOST_ACTIONS + PATH_CELLS]
    for case in range(len(seats)):
        copy_row(cells(state), states[case])
        view = View(frozen(state), rules, int(seats[case]))
        for action in each(weigh(seated.lineup[:PLAYER_CELLS], view, int(legals[case]), odds, path)):
            chances[case, action] = number(odds[action])
