"""A turn, from the roll to the square on which the piece ends."""

from balance.games.track.board import tables
from balance.games.track.board.events import NAMED, Detail, Event, note_detail
from balance.games.track.board.moves import destination, distance_of, due_after, next_effect, stride_after
from balance.games.track.board.program import DO, END, MOVE_ROLL, NAME, NEXT, ON_SQUARE, PLUS
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import FREE, NOTHING, OUT, ROLL_OWED, TRAPPED, State
from balance.games.track.language.effects import Do
from balance.games.track.play.rivals import is_trapped
from balance.kit import NOBODY, NONE, Dice, Log

MOST_INSTRUCTIONS = 500  # in one step, so that no board can hang a game


def sits_out(state: State, rules: Rules, seat: int) -> bool:
    if state.misses[seat] > 0:
        state.misses[seat] -= 1
        return True
    if is_trapped(state, rules, seat):
        return True
    state.held[seat] = max(state.held[seat], FREE)  # company has freed it from any trap
    return False


def throw(state: State, count: int, sides: int, dice: Dice) -> int:
    """Rolls dice into the pool, and sums them."""
    if count == 1:
        state.pool[0] = dice.roll(sides)
        return state.pool[0]
    dice.pool(state.pool[:count], sides)
    total = 0
    for face in state.pool[:count]:
        total += face
    return total


def pick_up(state: State, count: int, seat: int, noted: bool, log: Log) -> None:
    """Empties the pool, so that the state holds no dice between steps."""
    for die in range(count):
        if noted:
            note_detail(log, seat, Detail.die, state.pool[die])
        state.pool[die] = 0


def take_roll(state: State, rules: Rules, seat: int, thrown: int, log: Log) -> bool:
    """Sets the turn going with the dice in the pool. False if the piece stays stuck."""
    own = tables.SEAT_WIDTH * seat
    count, first_face = rules.seat_table[own + tables.SEAT_DICE], rules.seat_table[own + tables.FIRST_FACE]
    total, at, due, name = thrown + rules.seat_table[own + tables.SEAT_PLUS], END, NOTHING, NONE
    if first_face != NONE:
        face = first_face + tables.FACE_WIDTH * (thrown - 1)
        total, at = rules.face_table[face + tables.FACE_NUMBER], rules.face_table[face + tables.FACE_EFFECT]
        state.pool[0], name = total, rules.face_table[face + tables.FACE_NAME]
        note_detail(log, seat, Detail.face, thrown - 1)
    if at == END:
        at = matching_entry(state, rules, seat, count)
        at, due = (MOVE_ROLL, NOTHING) if at == END else (at, ROLL_OWED)
    pick_up(state, count, seat, first_face == NONE, log)
    if state.held[seat] != FREE:
        if total != state.held[seat]:
            return False
        state.held[seat] = FREE
        note_detail(log, seat, Detail.freed, 0)
    if name != NONE:
        log.note(NAMED + name, seat)
    state.at, state.due, state.stride, state.origin = at, due, total, state.square[seat]
    return True


def matching_entry(state: State, rules: Rules, seat: int, count: int) -> int:
    """The effect of the first of `rolls` that the pool matches, or END."""
    rolls, entry = rules.roll_table, 0
    while entry < len(rolls):
        listed = rolls[entry + tables.ROLL_DICE]
        matches = listed == count or (listed == 0 and count > 1 and state.pool[0] == state.pool[count - 1])
        for die in range(listed):
            matches = matches and state.pool[die] == rolls[entry + tables.ROLL_WIDTH + die]
        origin = rolls[entry + tables.ROLL_FROM]
        if matches and (origin == NONE or origin == state.square[seat]):
            return rolls[entry + tables.ROLL_EFFECT]
        entry += tables.ROLL_WIDTH + listed
    return END


def follow_effects(state: State, rules: Rules, seat: int, outcome: int, log: Log) -> bool:
    """Carries out instructions, and says whether the move has ended. `outcome` is what the first waited for."""
    done = 0
    while state.square[seat] != OUT:
        if state.at != END:
            if done == MOST_INSTRUCTIONS or (outcome == NONE and tables.waits(rules, state.at)):
                return False
            carry_out(state, rules, seat, max(outcome, 0), log)
            done, outcome = done + 1, NONE
        elif state.due != NOTHING:
            state.at, state.due = next_effect(rules, state.square[seat], state.due), NOTHING
        elif state.last == seat and state.square[seat] != rules.finish:
            state.at, state.last = rules.catch_up, NOBODY
            note_detail(log, seat, Detail.last_place, 0)
        else:
            break
    return True


def carry_out(state: State, rules: Rules, seat: int, outcome: int, log: Log) -> None:
    code, at = rules.code, state.at
    do, amount = code[at + DO], code[at + PLUS] + outcome
    state.at = code[at + NEXT]
    note_detail(log, seat, Detail.instruction, at)
    if do <= Do.roll:
        move(state, rules, seat, do, amount, log)
    elif do == Do.all:
        log.note(NAMED + code[at + NAME], seat)
    elif do == Do.miss and code[at + ON_SQUARE]:
        state.forfeit += amount
    elif do == Do.miss:
        state.misses[seat] += amount
    elif do == Do.roll_again:
        state.again = 1
    elif do == Do.trap:
        state.held[seat] = TRAPPED
    elif do == Do.stuck_until:
        state.held[seat] = amount
    elif do == Do.out:
        state.square[seat] = OUT
    else:  # a draw or a choice
        state.at = rules.branches[amount]
        note_detail(log, seat, Detail.branch, outcome)


def move(state: State, rules: Rules, seat: int, do: int, amount: int, log: Log) -> None:
    square = state.square[seat]
    distance = distance_of(do, amount, square, state.stride)
    reach, moved = destination(rules, square, distance)
    state.stride = stride_after(rules, do, square, distance, state.stride)
    state.due = due_after(do, moved, state.due)
    if square + distance > rules.finish:
        log.note(Event.overshoot, seat, distance)
    if moved:
        state.square[seat], state.moved = reach, 1
        if do != Do.roll:
            log.note(Event.jump_forward if distance > 0 else Event.jump_back, seat, distance)
        if reach != OUT:
            log.note(Event.landed, seat, reach)
