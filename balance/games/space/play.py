"""A round of Space!: move, evade, fight, circulate."""

from balance.games.space.board import destroy, fall_if_on_hole, leader
from balance.games.space.fights import next_fighter, pair_off, throw
from balance.games.space.flights import RECALL, STAY, evade_options, fly, move_options, recall
from balance.games.space.rules import START, Rules
from balance.games.space.scoring import tied
from balance.games.space.ships import FLEET, NO_SHIP, SHIPS, is_captain, seat_of
from balance.games.space.state import CIRCULATE, DOCKED, EVADE, FIGHT, MOVE, OVER, PAIR, Event, State
from balance.kit import CHANCE, NOBODY, Dice, Log, bit

ORDER = 0, 4, 1, 2, 3, 5, 6, 7  # of the ships, when team A leads


def start(state: State, rules: Rules, dice: Dice, log: Log) -> None:
    for ship in range(SHIPS):
        state.space[ship] = START
    for ship in range(FLEET):
        state.foe[ship] = NO_SHIP
    begin_round(state, rules)
    find_decision(state, rules)


def begin_round(state: State, rules: Rules) -> None:
    state.round += 1
    state.phase, state.turn = MOVE, 0
    for ship in range(SHIPS):
        state.halted[ship] = 0
        state.moves[seat_of(ship)] = rules.captain_moves if is_captain(ship) else rules.drone_moves


def find_decision(state: State, rules: Rules) -> None:
    """Goes on through the ship order, past every ship that can only stay."""
    while state.phase < PAIR:
        for turn in range(state.turn, SHIPS):
            ship = ORDER[turn] ^ (FLEET * leader(state, rules))
            options = move_options(state, rules, ship) if state.phase == MOVE else evade_options(state, rules, ship)
            if options != bit(STAY):
                state.turn, state.ship, state.options = turn, ship, options
                return
        state.phase = EVADE if state.phase == MOVE and rules.evade else PAIR
        state.turn, state.ship, state.options = 0, NO_SHIP, 0


def mover(state: State, rules: Rules) -> int:
    return seat_of(state.ship) if state.phase < PAIR else CHANCE


def legal(state: State, rules: Rules, seat: int) -> int:
    return state.options


def apply(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
    if seat == CHANCE:
        resolve(state, rules, dice, log)
    elif action == RECALL:
        recall(state, rules, state.ship, log)
    else:
        if action != STAY:
            fly(state, rules, state.ship, action, log)
        state.turn += 1
    find_decision(state, rules)


def resolve(state: State, rules: Rules, dice: Dice, log: Log) -> None:
    """One step of what follows the decisions. A round without fights takes only one."""
    fighting = state.phase == FIGHT
    if fighting:
        throw(state, rules, dice, log)
    elif state.phase == PAIR:
        pair_off(state, rules, log)
    state.ship = next_fighter(state)
    if state.ship != NO_SHIP:
        state.phase = FIGHT
    elif fighting:
        state.phase = CIRCULATE
    else:
        circulate(state, rules, log)
        end_round(state, rules, log)


def circulate(state: State, rules: Rules, log: Log) -> None:
    if rules.conveyor == "off":
        return
    state.shift = state.shift + 1 if state.shift + 2 < rules.colony else 0
    for ship in range(SHIPS):
        if state.space[ship] <= DOCKED:
            continue
        if rules.conveyor == "slide":
            fall_if_on_hole(state, rules, ship, log)
        elif state.space[ship] > 1:
            state.space[ship] -= 1
        else:
            destroy(state, ship, Event.captain_front if is_captain(ship) else Event.drone_front, 1, log)


def end_round(state: State, rules: Rules, log: Log) -> None:
    flying = max(state.space) > DOCKED
    if flying and state.round < rules.last_round:
        begin_round(state, rules)
        return
    state.phase = OVER
    log.note(Event.out_of_time, NOBODY, when=flying)
    log.note(Event.tie_break, NOBODY, when=state.docked > 0 and tied(state, rules))


def round_over(state: State, rules: Rules, seat: int) -> bool:
    return seat == CHANCE and state.phase != FIGHT and state.phase != CIRCULATE


def over(state: State, rules: Rules) -> bool:
    return state.phase == OVER
