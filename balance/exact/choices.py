"""The chance that a player takes each action: `engine.step.decide`, for every way that its dice can fall."""

from numpy import float64
from numpy.typing import NDArray

from balance.engine.players import CERTAIN, Seats
from balance.engine.records import Ints
from balance.engine.setup import MatchValues
from balance.engine.step import view_of
from balance.exact.dice import LENGTH, LIKELIHOOD, PATH_CELLS, Endless, EveryRoll, advance, as_bits, as_float, rewind
from balance.kit import Row, Rules, State, View, bit, can, count, each
from balance.kit.actions import MOST_ACTIONS
from balance.kit.primitives import cells, copy_row, scratch, state_in
from balance.kit.state import MOST_CELLS

MOST_OUTCOMES = 10_000  # of a bot's own dice, in one decision


def weigh(players: Seats, view: View, allowed: int, odds: Row, path: Row) -> int:
    """The actions that the player in the view's seat may take. `odds` gets the chance of each."""
    taken, outcomes, going = 0, 0, True
    path[LENGTH] = 0
    while going:
        rewind(path)
        action = players.ask(view, allowed, EveryRoll(path))
        odds[action] = as_bits(as_float(path[LIKELIHOOD]) + (as_float(odds[action]) if can(taken, action) else 0.0))
        taken, outcomes, going = taken | bit(action), outcomes + 1, advance(path)
        if outcomes > MOST_OUTCOMES:
            raise Endless
    if not players.mistakes(view.seat):
        return taken
    mistakes = players.mistakes(view.seat) / CERTAIN
    for action in each(allowed):
        meant = as_float(odds[action]) if can(taken, action) else 0.0
        odds[action] = as_bits((1 - mistakes) * meant + mistakes / count(allowed))
    return allowed


def poll(
    layout: State, rules: Rules, values: MatchValues, seats: Ints, legals: Ints, states: Ints, chances: NDArray[float64]
) -> None:
    """Fills in the chance that the mover takes each action, in each of these positions."""
    state = state_in(scratch(layout, MOST_CELLS), layout)
    odds, path = scratch(layout, MOST_ACTIONS), scratch(layout, PATH_CELLS)
    for case in range(len(seats)):
        copy_row(cells(state), states[case])
        view = view_of(state, rules, int(seats[case]))
        for action in each(weigh(Seats(values.players), view, int(legals[case]), odds, path)):
            chances[case, action] = as_float(odds[action])
