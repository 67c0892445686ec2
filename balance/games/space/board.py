"""Where the ships are, and what can happen to them."""

from balance import kit
from balance.games.space.rules import HOLE, Rules
from balance.kit import Log, Row, row

# Ships 0 to 3 are team A's and 4 to 7 team B's: first the captain, then drones 1 to 3.
FLEET, SHIPS = 4, 8
BERTHS = 8  # the colony's numbered spaces
LOST, DOCKED = -1, 0  # in place of a space; those on the track count from 1
NO_SHIP = -1
MOVE, EVADE, PAIR, FIGHT, CIRCULATE, OVER = range(6)


class State(kit.State):
    round: int
    phase: int
    turn: int  # how far through the ship order the phase is
    ship: int  # the one to decide; in a fight, team A's
    options: int  # its legal actions
    shift: int  # how many tiles have gone from the front to the back, less whole laps
    docked: int  # how many ships have
    space: Row = row(SHIPS)
    berth: Row = row(SHIPS)  # its colony number, or 0
    disabled: Row = row(SHIPS)
    halted: Row = row(SHIPS)  # by a belt, for the rest of the round
    moves: Row = row(4)  # each seat's unspent moves
    foe: Row = row(FLEET)  # the ship that each of team A's has yet to fight, or NO_SHIP
    throws_won: Row = row(2)  # by each team, in the fight under way


class Event(kit.Event):
    recall = "A captain recalls its drones"
    evasion = "A ship evades a fight"
    captain_evades = "A captain evades", "evasion"
    drone_evades = "A drone evades", "evasion"
    belt = "An asteroid belt stops or slows a ship"
    truce = "A station keeps enemies from fighting"
    fight = "Two ships fight"
    captains_fight = "The captains fight each other", "fight"
    captain_fights_drone = "A captain fights a drone", "fight"
    drones_fight = "Two drones fight", "fight"
    tied_throw = "A throw is tied and played again"
    retreat = "A captain loses a fight and retreats"
    disabled = "A drone loses a fight and is disabled"
    captain_lost = "A captain is destroyed"
    captain_black_hole = "A captain flies into a black hole, or one slides under it", "captain_lost"
    captain_front = "A captain is caught on the front tile", "captain_lost"
    captain_retreats_into_hole = "A captain retreats into a black hole", "captain_lost"
    captain_retreats_off_board = "A captain retreats off the front of the board", "captain_lost"
    drone_lost = "A drone is destroyed"
    drone_black_hole = "A drone flies into a black hole, or one slides under it", "drone_lost"
    drone_front = "A drone is caught on the front tile", "drone_lost"
    captain_docks = "A captain docks at the colony"
    drone_docks = "A drone docks at the colony"
    tie_break = "The points are level, so the first team to dock wins"
    out_of_time = "The last round ends with ships still on the track"
    throw = "A player throws rock, paper or scissors", None, False


def team_of(ship: int) -> int:
    return ship >> 2


def is_captain(ship: int) -> bool:
    return ship & 3 == 0


def own_captain(ship: int) -> int:
    return ship & FLEET


def enemy_captain(ship: int) -> int:
    return own_captain(ship) ^ FLEET


def seat_of(ship: int) -> int:
    return 2 * team_of(ship) + (0 if is_captain(ship) else 1)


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
