"""A turn, from the roll to the square on which the piece ends. Play and the table of known rolls share it."""

from balance.games.track.board.events import NAMED, Detail, Event, note_detail
from balance.games.track.board.moves import destination, distance_of, due_after, next_effect, stride_after
from balance.games.track.board.program import DO, END, MOVE_ROLL, NAME, NEXT, ON_SQUARE, PLUS, SIDES
from balance.games.track.board.state import FREE, NOTHING, OUT, ROLL_OWED, TRAPPED, State
from balance.games.track.board.tables import ROLL_DICE, ROLL_EFFECT, ROLL_FROM, ROLL_WIDTH, TabulatedRules
from balance.games.track.language.effects import Do
from balance.kit import NOBODY, NONE, Log

MOST_INSTRUCTIONS = 500  # in one step, so that no board can hang a game


def take_roll(state: State, rules: TabulatedRules, seat: int, thrown: int, log: Log) -> bool:
    """Sets the turn going with the dice in the pool, whose sum is `thrown`. False if the piece stays stuck."""
    total, at, due, name = thrown + rules.dice_plus[seat], END, NOTHING, NONE
    if rules.first_face[seat] != NONE:
        face = rules.first_face[seat] + thrown - 1
        total, at, name = rules.face_number[face], rules.face_effect[face], rules.face_name[face]
        state.pool[0] = total
        note_detail(log, seat, Detail.face, thrown - 1)
    if state.held[seat] != FREE:
        if total != state.held[seat]:
            return False
        state.held[seat] = FREE
        note_detail(log, seat, Detail.freed, 0)
    if name != NONE:
        log.note(NAMED + name, seat)
    if at == END:
        at, due = matching_entry(state, rules, seat)
    state.at, state.due, state.stride, state.origin = at, due, total, state.square[seat]
    return True


def matching_entry(state: State, rules: TabulatedRules, seat: int) -> tuple[int, int]:
    """What numbers in the pool set off, and what is then due: the first of `rolls` that they match, or their move."""
    rolls, pool, count, entry = rules.roll_table, state.pool, rules.dice_count[seat], 0
    while entry < len(rolls):
        listed, origin = rolls[entry + ROLL_DICE], rolls[entry + ROLL_FROM]
        matches = listed == count or (listed == 0 and count > 1 and pool[0] == pool[count - 1])
        for die in range(listed):
            matches &= pool[die] == rolls[entry + ROLL_WIDTH + die]
        if matches and (origin == NONE or origin == state.square[seat]):
            return rolls[entry + ROLL_EFFECT], ROLL_OWED
        entry += ROLL_WIDTH + listed
    return MOVE_ROLL, NOTHING


def follow_effects(state: State, rules: TabulatedRules, seat: int, outcome: int, log: Log) -> None:
    """Carries out instructions until the move ends, or one needs dice or a choice. The first may have its `outcome`."""
    done = 0
    while state.square[seat] != OUT:
        if state.at != END:
            if done == MOST_INSTRUCTIONS or (outcome == NONE and rules.code[state.at + SIDES]):
                return
            carry_out(state, rules, seat, 0 if outcome == NONE else outcome, log)
            done, outcome = done + 1, NONE
        elif state.due != NOTHING:
            state.at, state.due = next_effect(rules, state.square[seat], state.due), NOTHING
        elif state.last == seat and state.square[seat] != rules.finish:
            state.at, state.last = rules.catch_up, NOBODY
            note_detail(log, seat, Detail.last_place, 0)
        else:
            return
    state.at = END


def carry_out(state: State, rules: TabulatedRules, seat: int, outcome: int, log: Log) -> None:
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


def move(state: State, rules: TabulatedRules, seat: int, do: int, amount: int, log: Log) -> None:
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
