"""The chance that a player takes each action: `engine.step.decide`, for every way that its dice can fall."""

from numpy import float64
from numpy.typing import NDArray

from balance.engine import step
from balance.engine.players import CERTAIN, Seats
from balance.engine.records import Ints
from balance.engine.setup import MatchValues
from balance.engine.step import GameCode, view_of
from balance.exact.dice import LENGTH, LIKELIHOOD, PATH_CELLS, Endless, EveryRoll, advance, as_bits, as_float, rewind
from balance.exact.policy import first_of
from balance.kit import CHANCE, Row, Rules, State, View, bit, can, count, each
from balance.kit.actions import MOST_ACTIONS
from balance.kit.cells import part
from balance.kit.moves import LISTED, MOVES
from balance.kit.primitives import cells, copy_row, scratch, spare_state

MOST_OUTCOMES = 10_000  # of a bot's own dice, in one decision


class TooManyMoves(Exception):
    """A position has more moves than the solver's sets of actions hold."""


def options(game: GameCode, state: State, rules: Rules, seat: int, barred: int, listed: Row | None) -> int:
    """The allowed actions. In a game of moves those are places in the list, which it fills."""
    found = step.allowed(step.legal_actions(game, state, rules, seat, listed), barred)
    if listed is None:
        return found
    if len(step.moves_among(listed, found)) > MOST_ACTIONS:
        raise TooManyMoves
    return first_of(listed[LISTED])


def code_of(
    game: GameCode, state: State, rules: Rules, seat: int, action: int, players: Seats, listed: Row | None
) -> int:
    """An action as the game takes it."""
    if listed is None:
        return action
    if seat != CHANCE:
        options(game, state, rules, seat, players.barred(seat), listed)
    return 0 if seat == CHANCE else listed[MOVES + action]


def _ask(players: Seats, view: View, allowed: int, dice: EveryRoll, listed: Row | None) -> int:
    if listed is None:
        return players.ask(view, allowed, dice)
    code, index = players.ask(view, part(listed, MOVES, listed[LISTED]), dice), 0
    while listed[MOVES + index] != code:
        index += 1
    return index


def weigh(players: Seats, view: View, allowed: int, odds: Row, path: Row, listed: Row | None = None) -> int:
    """The actions that the player in the view's seat may take. `odds` gets the chance of each."""
    taken, outcomes, going = 0, 0, True
    path[LENGTH] = 0
    while going:
        rewind(path)
        action = _ask(players, view, allowed, EveryRoll(path), listed)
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
    state = spare_state(layout)
    odds, path = scratch(layout, MOST_ACTIONS), scratch(layout, PATH_CELLS)
    for case in range(len(seats)):
        copy_row(cells(state), states[case])
        view = view_of(state, rules, int(seats[case]))
        for action in each(weigh(Seats(values.players), view, int(legals[case]), odds, path)):
            chances[case, action] = as_float(odds[action])
