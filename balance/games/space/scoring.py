"""Points, and who is ahead."""

from balance.games.space.rules import Rules
from balance.games.space.ships import FLEET, SHIPS, seat_of, team_of
from balance.games.space.state import BERTHS, DOCKED, LOST, OVER, PAIR, State
from balance.kit import bit

ROUNDING = 1e-9  # so that multipliers such as 0.1 can still tie


def score(state: State, rules: Rules, seat: int) -> float:
    """The points of this seat's own ships."""
    captain = FLEET * (seat >> 1)
    if seat == seat_of(captain):
        return rules.captain_points * state.berth[captain]
    return rules.drone_points * sum(state.berth[captain + 1 : captain + FLEET])


def team_score(state: State, rules: Rules, team: int) -> float:
    return score(state, rules, 2 * team) + score(state, rules, 2 * team + 1)


def tied(state: State, rules: Rules) -> bool:
    return abs(team_score(state, rules, 0) - team_score(state, rules, 1)) < ROUNDING


def winners(state: State, rules: Rules) -> int:
    if not tied(state, rules):
        return seats_of(0 if team_score(state, rules, 0) > team_score(state, rules, 1) else 1)
    for ship in range(SHIPS):
        if state.berth[ship] == BERTHS:
            return seats_of(team_of(ship))
    return 0


def seats_of(team: int) -> int:
    return bit(2 * team) | bit(2 * team + 1)


def standing(state: State, rules: Rules, seat: int) -> float:
    """The team's points, plus for each ship on the track the best free berth's, in proportion to its progress."""
    points, captain = team_score(state, rules, seat >> 1), FLEET * (seat >> 1)
    for ship in range(captain, captain + FLEET):
        if state.space[ship] > DOCKED and state.phase != OVER:
            multiplier = rules.captain_points if ship == captain else rules.drone_points
            points += multiplier * (BERTHS - state.docked) * state.space[ship] / rules.colony
    return points


def place(state: State, rules: Rules, seat: int) -> int:
    """The space of the ship that the seat is deciding for, or else of its foremost one."""
    if state.phase < PAIR and seat_of(state.ship) == seat:
        return state.space[state.ship]
    foremost = LOST
    for ship in range(SHIPS):
        if seat_of(ship) == seat:
            foremost = max(foremost, rules.colony if state.space[ship] == DOCKED else state.space[ship])
    return foremost
