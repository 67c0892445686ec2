"""Moving, recalling, evading and docking."""

from balance.games.space.board import fall_if_on_hole, fleet_on, tile
from balance.games.space.rules import BELT, STATION, Rules
from balance.games.space.ships import FLEET, enemy_captain, is_captain, own_captain, seat_of
from balance.games.space.state import BERTHS, DOCKED, Event, State
from balance.kit import Log, bit

LONGEST = 7  # the most spaces that one flight covers
# Actions 1 to 7 fly that far forward. Evasions have numbers of their own, so that they can be barred.
STAY, RECALL = 0, 8
EVADE_BY = 16  # plus the distance, which is negative for a flight backward
EVASIONS = sum(bit(EVADE_BY + distance) for distance in range(-LONGEST, LONGEST + 1) if distance)


def distance_of(action: int) -> int:
    """How far forward an action flies its ship."""
    if action < RECALL:
        return action
    return 0 if action == RECALL else action - EVADE_BY


def reach(state: State, rules: Rules, ship: int, moves: int, direction: int) -> int:
    """The longest flight that the ship can make on these moves. Going forward, it may end in the colony."""
    space = state.space[ship]
    most = min(moves, LONGEST, rules.colony - space if direction > 0 else space - 1)
    if rules.asteroid == "slow":
        return min(most, 1) if tile(state, rules, space) == BELT else most
    for distance in range(1, most + 1):
        ahead = space + direction * distance
        if ahead < rules.colony and tile(state, rules, ahead) == BELT:
            return distance - state.halted[ship]
    return most


def move_options(state: State, rules: Rules, ship: int) -> int:
    if state.space[ship] <= DOCKED or state.disabled[ship]:
        return bit(STAY)
    flights = bit(reach(state, rules, ship, state.moves[seat_of(ship)], 1) + 1) - 1
    return flights | bit(RECALL) if is_captain(ship) and can_recall(state, rules, ship) else flights


def can_recall(state: State, rules: Rules, captain: int) -> bool:
    """A recall gathers every drone, so none is left for a second one in the same round."""
    scattered = False
    for drone in range(captain + 1, captain + FLEET):
        if state.space[drone] == DOCKED:
            return False
        scattered |= state.space[drone] > DOCKED and state.space[drone] != state.space[captain]
    return scattered and state.moves[seat_of(captain)] >= rules.recall_cost


def threatened(state: State, rules: Rules, ship: int, space: int) -> bool:
    """Whether the ship would face a fight on this space of the track."""
    return fleet_on(state, enemy_captain(ship), space) > 0 and tile(state, rules, space) != STATION


def evade_options(state: State, rules: Rules, ship: int) -> int:
    space, moves, options = state.space[ship], state.moves[seat_of(ship)], bit(STAY)
    if moves == 0 or space <= DOCKED or state.disabled[ship] or state.halted[ship]:
        return options
    if threatened(state, rules, ship, space):
        ahead = min(reach(state, rules, ship, moves, 1), rules.colony - 1 - space)
        for distance in range(-reach(state, rules, ship, moves, -1), ahead + 1):
            if not threatened(state, rules, ship, space + distance):
                options |= bit(EVADE_BY + distance)
    return options


def recall(state: State, rules: Rules, captain: int, log: Log) -> None:
    state.moves[seat_of(captain)] -= rules.recall_cost
    for drone in range(captain + 1, captain + FLEET):
        if state.space[drone] > DOCKED:
            state.space[drone] = state.space[captain]
    log.note(Event.recall, seat_of(captain))


def fly(state: State, rules: Rules, ship: int, action: int, log: Log) -> None:
    seat, origin, distance = seat_of(ship), state.space[ship], distance_of(action)
    state.moves[seat] -= abs(distance)
    state.space[ship] = origin + distance
    if action > RECALL:
        log.note(Event.evasion, seat)
        log.note(Event.captain_evades if is_captain(ship) else Event.drone_evades, seat)
    if rules.asteroid == "slow" and tile(state, rules, origin) == BELT:
        log.note(Event.belt, seat)
    if origin + distance == rules.colony:
        dock(state, ship, log)
    elif rules.asteroid != "slow" and tile(state, rules, origin + distance) == BELT:
        halt(state, rules, ship, log)
    else:
        fall_if_on_hole(state, rules, ship, log)


def halt(state: State, rules: Rules, ship: int, log: Log) -> None:
    log.note(Event.belt, seat_of(ship))
    state.halted[ship] = 1
    if rules.asteroid == "choke" and not is_captain(ship):
        for drone in range(own_captain(ship) + 1, own_captain(ship) + FLEET):
            state.halted[drone] = 1


def dock(state: State, ship: int, log: Log) -> None:
    state.space[ship], state.berth[ship] = DOCKED, BERTHS - state.docked
    state.docked += 1
    log.note(Event.captain_docks if is_captain(ship) else Event.drone_docks, seat_of(ship), state.berth[ship])
