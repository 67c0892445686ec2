"""How Space Race is played. Branch-free, so that the same code plays on lanes and one game at a time."""

from balance.games.space_race.rules import Rules
from balance.games.space_race.state import ABSTAIN, LOST, OVER, Event, State
from balance.kit import CHANCE, NOBODY, Dice, Log, bit
from balance.kit.lanes import happens, not_, where


def start(state: State, rules: Rules, dice: Dice, log: Log) -> None:
    for seat in range(rules.players):
        state.space[seat] = rules.start[seat]
    state.turn = CHANCE
    state.abstainer = NOBODY


def mover(state: State, rules: Rules) -> int:
    return state.turn


def legal(state: State, rules: Rules, seat: int) -> int:
    takes = 0
    for die in range(1, len(state.table)):
        takes |= where(state.table[die] > 0, bit(die), 0)
    return takes | where((takes == 0) | (state.abstained < rules.abstentions), bit(ABSTAIN), 0)


def apply(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
    if seat == CHANCE:
        dice.pool(state.table[1:], rules.sides)
        state.turn = state.skipper
    else:
        state.turn = next_turn(state, rules, seat)
        take_turn(state, rules, seat, action, dice, log)
    if not rules.spoilers:
        for _ in range(rules.players):
            lost = (state.turn >= 0) & (state.space[where(state.turn >= 0, state.turn, 0)] == LOST)
            state.turn = where(lost, next_turn(state, rules, state.turn), state.turn)
    if happens(state, state.turn == CHANCE):
        end_round(state, rules, state.turn == CHANCE)


def take_turn(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
    origin, face, empty = state.space[seat], 0, True
    for die in range(1, len(state.table)):
        showing = state.table[die]
        empty &= showing == 0
        face = where(action == die, showing, face)
        state.table[die] = where(action == die, 0, showing)

    abstains = (action == ABSTAIN) & not_(empty)
    state.abstained += where(abstains, 1, 0)
    state.abstainer = where(abstains, seat, state.abstainer)
    log.note(Event.abstain, seat, when=abstains)
    log.note(Event.pass_, seat, when=empty)

    reach = origin + where(origin == LOST, 0, face)
    state.space[seat] = reach
    if happens(state, (reach != origin) & ((reach > rules.mars) | (reach == rules.venus))):
        venus_or_overshoot(state, rules, seat, origin, reach != origin, dice, log)
    state.turn = where(state.space[seat] == rules.mars, OVER, state.turn)


def venus_or_overshoot(state: State, rules: Rules, seat: int, origin: int, flies: bool, dice: Dice, log: Log) -> None:
    """Settles a rover that its die may have carried to Venus, or past Mars."""
    space = state.space[seat]
    overshoots, forced = space > rules.mars, False
    if happens(state, overshoots):
        forced = overshoots & (state.abstained >= rules.abstentions)
        for die in range(1, len(state.table)):
            forced &= (state.table[die] == 0) | (state.table[die] > rules.mars - origin)
        log.note(Event.overshoot_by_choice, seat, when=overshoots & not_(forced))
        log.note(Event.overshoot_by_force, seat, when=forced)
        space = landing(rules, origin, space)

    # A rover that stays on Venus, because its die overshot, has not arrived there.
    arrives = flies & (space == rules.venus) & (space != LOST)
    if rules.overshoot == "stay":
        arrives &= not_(overshoots)
    if happens(state, arrives):
        space = where(arrives, slingshot(rules, seat, origin, arrives, dice, log), space)
    state.space[seat] = space

    for other in range(rules.players):
        space = where(state.space[other] > space, state.space[other], space)
    if happens(state, space == LOST):  # even the furthest rover
        state.turn = where(space == LOST, OVER, state.turn)
        state.abstainer = where((space == LOST) & not_(forced), NOBODY, state.abstainer)


def slingshot(rules: Rules, seat: int, origin: int, arrives: bool, dice: Dice, log: Log) -> int:
    roll = dice.roll(rules.slingshot, when=arrives)
    reach = rules.venus + roll
    log.note(Event.slingshot, seat, roll, when=arrives)
    log.note(Event.slingshot_flies_on, seat, when=arrives & (reach < rules.mars))
    log.note(Event.slingshot_lands, seat, when=arrives & (reach == rules.mars))
    log.note(Event.slingshot_overshoots, seat, when=arrives & (reach > rules.mars))
    return landing(rules, origin, reach)


def landing(rules: Rules, origin: int, reach: int) -> int:
    """Where a flight ends that would reach this space, in a turn that began on `origin`."""
    past = reach - rules.mars
    if rules.overshoot == "lose":
        return where(past > 0, LOST, reach)
    if rules.overshoot == "stay":
        return where(past > 0, origin, reach)
    if rules.overshoot == "bounce":
        return where(past > 0, where(past > rules.mars, 0, rules.mars - past), reach)
    return where(past > 0, rules.mars, reach)


def after(rules: Rules, seat: int) -> int:
    return where(seat + 1 == rules.players, 0, seat + 1)


def next_turn(state: State, rules: Rules, seat: int) -> int:
    following = after(rules, seat)
    return where(following == state.skipper, CHANCE, following)


def end_round(state: State, rules: Rules, ends: bool) -> None:
    for die in range(1, len(state.table)):
        state.table[die] = where(ends, 0, state.table[die])
    state.abstained = where(ends, 0, state.abstained)
    state.abstainer = where(ends, NOBODY, state.abstainer)
    if rules.skipper == "rotates":
        state.skipper = where(ends, after(rules, state.skipper), state.skipper)
    elif rules.skipper == "last-place":
        state.skipper = where(ends, last_place(state, rules), state.skipper)


def last_place(state: State, rules: Rules) -> int:
    seat, last, lowest = state.skipper, state.skipper, rules.mars
    for _ in range(rules.players):
        seat = after(rules, seat)
        space = state.space[seat]
        behind = (space != LOST) & (space < lowest)
        last, lowest = where(behind, seat, last), where(behind, space, lowest)
    return last


def round_over(state: State, rules: Rules, seat: int) -> bool:
    return state.turn == CHANCE


def over(state: State, rules: Rules) -> bool:
    return state.turn == OVER


def winners(state: State, rules: Rules) -> int:
    landed = 0
    for seat in range(rules.players):
        landed |= where(state.space[seat] == rules.mars, bit(seat), 0)
    return landed


def blame(state: State, rules: Rules) -> int:
    return state.abstainer


def place(state: State, rules: Rules, seat: int) -> int:
    return state.space[seat]
