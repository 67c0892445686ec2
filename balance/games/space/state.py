"""A position in Space!, and the events that it counts."""

from balance import kit
from balance.games.space.ships import FLEET, SHIPS
from balance.kit import Row, row

BERTHS = 8  # the colony's numbered spaces
LOST, DOCKED = -1, 0  # in place of a space; those on the track count from 1
MOVE, EVADE, PAIR, FIGHT, CIRCULATE, OVER = range(6)  # the phases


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
