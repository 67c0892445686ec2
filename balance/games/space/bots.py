"""The bots of Space!. Each rates where every legal action would leave its ship, in tenths of a space.

The weights of `admiral` were tuned mostly on the default rules. Small changes to them move team A's share by two
points. Admirals shield their captains so well that holes seldom claim one there, and rarely keep moves for an evasion.
"""

from balance.games.space.board import fleet_on, leader, tile
from balance.games.space.flights import RECALL, distance_of, reach
from balance.games.space.rules import BELT, HOLE, STATION, Rules
from balance.games.space.ships import FLEET, enemy_captain, is_captain, own_captain, seat_of, team_of
from balance.games.space.state import DOCKED, MOVE, State
from balance.kit import Dice, View, bit, can, each, lowest

SPACE = 10
FATAL = -100_000
CAPTAIN_DOCKS = 200
PERIL = 200  # a captain risks a fight whose loss would destroy it
AMBUSH, HARASS = 300, 60  # drones force such a fight on the enemy captain, or one that would only delay it
SHIELD, COVER = 300, 40  # drones spare their own captain the one, or the other
POST = 80  # a drone waits where a captain could be in peril next round
SCRAP = 12  # a drone risks being disabled
# A recall, for each drone: a space gained, a belt skipped, an escape from the front.
LIFT, BELT_SKIPPED, RESCUE = 3, 25, 25
RELUCTANCE = 30  # what those must add up to


def racer(view: View[State, Rules], legal: int, dice: Dice) -> int:
    """Flies as far as it safely can. It never recalls, and evades only to escape the board's own dangers."""
    state, rules, _ = view
    best, top = lowest(legal), 2 * FATAL
    for action in each(legal & ~bit(RECALL)):
        value = progress_worth(state, rules, distance_of(action))
        if action > RECALL:
            value -= 10 * SPACE
        if value > top:
            best, top = action, value
    return best


def progress_worth(state: State, rules: Rules, distance: int) -> int:
    """A flight's worth to a player who looks at the board, and not at the enemy."""
    space = state.space[state.ship] + distance
    if doomed(state, rules, space):
        return FATAL
    return SPACE * distance - 20 * SPACE * stranded(state, rules, distance)


def doomed(state: State, rules: Rules, space: int) -> bool:
    """Whether the board would destroy a ship that ended the round here."""
    if space < 1 or space == rules.colony:
        return space < 1
    if tile(state, rules, space) == HOLE:
        return True
    if rules.conveyor == "slide":
        return tile(state, rules, space + 1) == HOLE
    return rules.conveyor == "ride" and space == 1


def stranded(state: State, rules: Rules, distance: int) -> int:
    """How many drones that have yet to move would be left in danger, without the moves or the belt to get out."""
    ship, lost = state.ship, 0
    if is_captain(ship) or state.phase != MOVE:
        return 0
    moves = state.moves[seat_of(ship)] - distance
    for drone in range(ship + 1, own_captain(ship) + FLEET):
        space = state.space[drone]
        if space > DOCKED and not state.disabled[drone] and doomed(state, rules, space):
            way_out = space + 1
            while doomed(state, rules, way_out):
                way_out += 1
            choked = (
                rules.asteroid == "choke"
                and distance > 0
                and is_belt(state, rules, state.space[ship] + distance)
                and is_belt(state, rules, way_out)
            )
            moves -= way_out - space
            lost += moves < 0 or choked
    return lost


def is_belt(state: State, rules: Rules, space: int) -> bool:
    return space < rules.colony and tile(state, rules, space) == BELT


def admiral(view: View[State, Rules], legal: int, dice: Dice) -> int:
    """Races, but also recalls its drones, evades, shields its captain and ambushes the enemy's."""
    state, rules, seat = view
    moves, best, top = state.moves[seat], lowest(legal), 2 * FATAL
    for action in each(legal & ~bit(RECALL)):
        value = flight_worth(state, rules, distance_of(action), moves)
        if value > top:
            best, top = action, value
    # Drones brought to a doomed space might not get away from it.
    if can(legal, RECALL) and not doomed(state, rules, state.space[state.ship]):
        gain, moves = recall_worth(state, rules), moves - rules.recall_cost
        for distance in range(reach(state, rules, state.ship, moves, 1) + 1):
            if flight_worth(state, rules, distance, moves) + gain > top:
                return RECALL
    return best


def flight_worth(state: State, rules: Rules, distance: int, moves: int) -> int:
    value = progress_worth(state, rules, distance)
    if value == FATAL:
        return FATAL
    space, spare = state.space[state.ship] + distance, moves - abs(distance)
    if is_captain(state.ship):
        return value + captain_tactics(state, rules, space, spare)
    return value + drone_tactics(state, rules, space, spare) + post_worth(state, rules, space)


def recall_worth(state: State, rules: Rules) -> int:
    """What the drones gain by a recall. Those ahead of the captain lose by it."""
    captain, gain = state.ship, -RELUCTANCE
    here = state.space[captain]
    for drone in range(captain + 1, captain + FLEET):
        space = state.space[drone]
        if space > DOCKED:
            gain += LIFT * (here - space) + RESCUE * (near_front(rules, space) - near_front(rules, here))
            if rules.asteroid != "slow":
                for between in range(min(space, here) + 1, max(space, here) + 1):
                    gain += is_belt(state, rules, between) * (BELT_SKIPPED if space < here else -BELT_SKIPPED)
    return gain


def captain_tactics(state: State, rules: Rules, space: int, spare: int) -> int:
    """The captain shuns only a fight that could destroy it. Dodging the others costs more than it saves."""
    captain, enemy = state.ship, enemy_captain(state.ship)
    if space == rules.colony:
        return CAPTAIN_DOCKS
    if tile(state, rules, space) == STATION or not exposed(state, rules, space):
        return 0
    halted = space != state.space[captain] and rules.asteroid != "slow" and is_belt(state, rules, space)
    if can_slip_away(state, rules, spare, halted):
        return 0
    enemy_has_moved = state.phase != MOVE or leader(state, rules) != team_of(captain)
    duel = enemy_has_moved and state.space[enemy] == space
    attackers = drones_in_reach(state, rules, enemy, space, rules.drone_moves)
    return -PERIL if duel or attackers > drones_in_reach(state, rules, captain, space, rules.drone_moves) else 0


def drone_tactics(state: State, rules: Rules, space: int, spare: int) -> int:
    """Drones pair off first, so a captain fights only where its own are outnumbered."""
    captain, enemy, value = own_captain(state.ship), enemy_captain(state.ship), 0
    for target in captain, enemy:
        if pinned(state, rules, target):
            there = state.space[target]
            ours = drones_in_reach(state, rules, captain, there, spare) + (space == there)
            theirs = drones_in_reach(state, rules, enemy, there, state.moves[seat_of(enemy + 1)])
            if target == captain and theirs > ours:
                value -= SHIELD if exposed(state, rules, there) else COVER
            elif target == enemy and ours > theirs:
                value += AMBUSH if exposed(state, rules, there) else HARASS
    return value


def post_worth(state: State, rules: Rules, space: int) -> int:
    """What it is worth to a drone to end the round here."""
    if space == rules.colony or tile(state, rules, space) == STATION:
        return 0
    captain, enemy = own_captain(state.ship), enemy_captain(state.ship)
    value = -SCRAP if fleet_on(state, enemy, space) else 0
    if exposed(state, rules, space):
        for ship in captain, enemy:
            value += POST * (DOCKED < state.space[ship] < space <= state.space[ship] + rules.captain_moves)
    return value


def drones_in_reach(state: State, rules: Rules, captain: int, space: int, moves: int) -> int:
    """How many of this captain's drones, other than the one deciding, are on the space or can still fly there."""
    drones = 0
    for drone in range(captain + 1, captain + FLEET):
        gap = space - state.space[drone]
        if drone == state.ship or state.space[drone] <= DOCKED or not 0 <= gap <= moves:
            continue
        if gap == 0 or (yet_to_fly(state, rules, drone) and gap <= reach(state, rules, drone, moves, 1)):
            drones, moves = drones + 1, moves - gap
    return drones


def yet_to_fly(state: State, rules: Rules, drone: int) -> bool:
    if state.phase != MOVE or state.disabled[drone]:
        return False
    if is_captain(state.ship):
        return True
    return drone > state.ship if team_of(drone) == team_of(state.ship) else team_of(drone) != leader(state, rules)


def pinned(state: State, rules: Rules, captain: int) -> bool:
    """Whether drones can force a fight on a captain that has moved."""
    space = state.space[captain]
    if space <= DOCKED or space == state.space[enemy_captain(captain)] or tile(state, rules, space) == STATION:
        return False
    return not can_slip_away(state, rules, state.moves[seat_of(captain)], state.halted[captain] == 1)


def can_slip_away(state: State, rules: Rules, spare: int, halted: bool) -> bool:
    """Whether a captain will still have an evasion."""
    return rules.evade and state.phase == MOVE and spare > 0 and not halted


def near_front(rules: Rules, space: int) -> bool:
    return rules.conveyor == "ride" and space <= 2


def exposed(state: State, rules: Rules, space: int) -> bool:
    """Whether a captain that lost a fight here would be destroyed."""
    return doomed(state, rules, space - rules.retreat)
