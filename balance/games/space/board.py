"""What is on a space, and what it does to a ship."""

from balance.games.space.rules import HOLE, Rules
from balance.games.space.ships import FLEET, is_captain, seat_of
from balance.games.space.state import LOST, Event, State
from balance.kit import Log


def leader(state: State, rules: Rules) -> int:
    """The team that leads this round."""
    return 1 if rules.alternate and state.round & 1 == 0 else 0


def tile(state: State, rules: Rules, space: int) -> int:
    return rules.tiles[state.shift + space - 1]


def fleet_on(state: State, captain: int, space: int) -> int:
    """How many ships of this captain's team are on the space."""
    ships = 0
    for member in range(FLEET):
        ships += state.space[captain + member] == space
    return ships


def destroy(state: State, ship: int, cause: int, space: int, log: Log) -> None:
    state.space[ship], state.disabled[ship] = LOST, 0
    log.note(Event.captain_lost if is_captain(ship) else Event.drone_lost, seat_of(ship), space - 1)
    log.note(cause, seat_of(ship), space - 1)


def fall_if_on_hole(state: State, rules: Rules, ship: int, log: Log) -> None:
    space = state.space[ship]
    if tile(state, rules, space) == HOLE:
        destroy(state, ship, Event.captain_black_hole if is_captain(ship) else Event.drone_black_hole, space, log)
