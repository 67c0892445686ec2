"""Who fights whom, and rock, paper, scissors."""

from balance.games.space.board import destroy, fleet_on, tile
from balance.games.space.rules import HOLE, STATION, Rules
from balance.games.space.ships import FLEET, NO_SHIP, SHIPS, is_captain, seat_of
from balance.games.space.state import DOCKED, Event, State
from balance.kit import NOBODY, Dice, Log, bit, can

ROCK, PAPER, SCISSORS = range(3)  # each beats the one before it
LINE_UP = 1, 2, 3, 0  # the order in which a fleet pairs off: drones by number, then the captain


def pair_off(state: State, rules: Rules, log: Log) -> None:
    """Disabled drones recover, and all of the round's fights are fixed."""
    for ship in range(SHIPS):
        state.disabled[ship] = 0
    taken, truce = 0, False
    for ship in LINE_UP:
        space = state.space[ship]
        if space <= DOCKED or fleet_on(state, FLEET, space) == 0:
            continue
        if tile(state, rules, space) == STATION:
            truce = True
            continue
        captains_meet = state.space[0] == space and state.space[FLEET] == space
        for member in LINE_UP:
            foe = FLEET + member
            fits = not captains_meet or is_captain(ship) == is_captain(foe)
            if fits and state.space[foe] == space and not can(taken, foe):
                state.foe[ship] = foe
                taken |= bit(foe)
                break
    log.note(Event.truce, NOBODY, when=truce)


def next_fighter(state: State) -> int:
    for ship in range(FLEET):
        if state.foe[ship] != NO_SHIP:
            return ship
    return NO_SHIP


def throw(state: State, rules: Rules, dice: Dice, log: Log) -> None:
    """One throw of the fight under way."""
    ship, foe = state.ship, state.foe[state.ship]
    ours, theirs = dice.pick(rules.hands[:3]), dice.pick(rules.hands[3:])
    log.note(Event.throw, seat_of(ship), ours)
    log.note(Event.throw, seat_of(foe), theirs)
    if ours == theirs:
        log.note(Event.tied_throw, NOBODY)
        return
    team = 0 if (ours + 3 - theirs) % 3 == 1 else 1
    state.throws_won[team] += 1
    captains = is_captain(ship) + is_captain(foe)
    if state.throws_won[team] == (2 if captains else 1):
        state.foe[ship], state.throws_won[0], state.throws_won[1] = NO_SHIP, 0, 0
        log.note(Event.fight, NOBODY)
        log.note((Event.drones_fight, Event.captain_fights_drone, Event.captains_fight)[captains], NOBODY)
        defeat(state, rules, ship if team else foe, log)


def defeat(state: State, rules: Rules, ship: int, log: Log) -> None:
    if not is_captain(ship):
        state.disabled[ship] = 1
        log.note(Event.disabled, seat_of(ship))
        return
    space = state.space[ship] - rules.retreat
    state.space[ship] = space
    log.note(Event.retreat, seat_of(ship))
    if space < 1:
        destroy(state, ship, Event.captain_retreats_off_board, 1, log)
    elif tile(state, rules, space) == HOLE:
        destroy(state, ship, Event.captain_retreats_into_hole, space, log)
