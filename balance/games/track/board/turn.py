"""What a turn means, from its roll to the square on which the piece ends.

This is its one home. Play, the table of known rolls, the survey of a board and the greedy bot all go through it. It
draws no dice: it stops where some are needed, and goes on when it is given what they show.
"""

from balance.games.track.board.evaluation import counter_cell, evaluate
from balance.games.track.board.events import Detail, Event, note_detail
from balance.games.track.board.moves import carry, distance_of, land, leave, move, place, postpone
from balance.games.track.board.program import (
    DO,
    END,
    MAKE_ROOM,
    MOVE_ROLL,
    NEXT,
    OTHER,
    PASSING,
    PLUS,
    SUBJECT,
    TERMS,
    WAITS,
)
from balance.games.track.board.rivals import first_after, is_blocked, make_room, named
from balance.games.track.board.state import (
    ACTORS,
    CARRIED_THERE,
    ENDED,
    FREE,
    NOTHING,
    OUT,
    PASSED,
    ROLL_OWED,
    TO_PASS,
    TRAPPED,
    State,
)
from balance.games.track.board.tables import (
    COUNTER_WIDTH,
    END_TRIGGER,
    FACE_AT,
    FACE_IS_EFFECT,
    FACE_NUMBER,
    FACE_WIDTH,
    FIRST_TRIGGER,
    LEAST,
    MOST,
    OWN,
    TabulatedRules,
)
from balance.games.track.language.effects import Do
from balance.games.track.language.squares import Occupied
from balance.kit import NOBODY, NONE, Log, Row, bit, can, each
from balance.notation.text import LARGEST

MOST_INSTRUCTIONS = 1000  # in one step, so that no board can hang a game. A roll's tests all fit in its own step


def acting(state: State) -> int:
    """The seat for which the current effect is."""
    return state.actor - 1 if state.actor else state.turn


def follow_effects(state: State, rules: TabulatedRules, thrown: Row, ready: bool, log: Log) -> None:
    """Carries out instructions until the move ends, or one needs dice or a choice.

    If `ready`, the first that does has its dice, or its choice, in `thrown`.
    """
    code, done = rules.code, 0
    while True:
        at, seat = state.at, acting(state)
        if at == END or state.square[seat] == OUT:
            if not go_on(state, rules, log):
                return
            continue
        if done == MOST_INSTRUCTIONS or (code[at + WAITS] and not ready):
            return
        amount = code[at + PLUS]
        if code[at + TERMS]:
            amount = min(max(amount + evaluate(state, rules, seat, code[at + TERMS], thrown), -LARGEST), LARGEST)
        elif code[at + WAITS]:
            amount += thrown[0]
        carry_out(state, rules, seat, amount, log)
        done, ready = done + 1, ready and not code[at + WAITS]


def go_on(state: State, rules: TabulatedRules, log: Log) -> bool:
    """Once an effect has ended, sets the next thing going. False if the move is over."""
    seat, square = state.turn, state.square[state.turn]
    if state.depth:
        state.depth -= 1
        entry, state.pending[state.depth] = state.pending[state.depth], 0
        state.at, state.actor = entry // ACTORS, entry % ACTORS
        return True
    state.at, state.actor = END, 0
    if square == OUT:
        return False
    if state.due == ROLL_OWED:
        state.at, state.due = MOVE_ROLL, NOTHING
    elif state.due != NOTHING:
        state.at, state.due = rules.effect_at[square] if state.due != CARRIED_THERE or rules.chain else END, NOTHING
    elif state.last == seat and square != rules.end:
        state.at, state.last = rules.catch_up, NOBODY
        note_detail(log, seat, Detail.last_place, 0)
    elif state.moved and rules.clash != Occupied.share and is_blocked(state, rules, seat, square):
        state.at, state.moved, state.stride = MAKE_ROOM, 0, 0
    else:
        return False
    return True


def carry_out(state: State, rules: TabulatedRules, seat: int, amount: int, log: Log) -> None:
    """The instruction at `state.at`, for this seat."""
    code, at = rules.code, state.at
    do, subject, other = code[at + DO], code[at + SUBJECT], code[at + OTHER]
    state.at = code[at + NEXT]
    if do < Do.throw and do != Do.all:
        note_detail(log, seat, Detail.instruction, at)
    if code[at + WAITS] or do == Do.when:
        note_detail(log, seat, Detail.amount, amount)
    if do <= Do.roll:
        move(state, rules, seat, do, distance_of(state, rules, seat, at, do, amount), log)
    elif do == Do.throw:
        take_roll(state, rules, subject, amount, log)
    elif do == Do.all:
        log.note(subject, seat)
    elif do == Do.when or do == Do.entry:
        state.at = other if amount else state.at
    elif Do.gain <= do <= Do.set:
        change(state, rules, seat, subject, do, amount, log)
    elif do == Do.draw_card:
        take_card(state, rules, subject, amount)
    elif do == Do.passing:
        pass_squares(state, rules, log)
    elif do == Do.draw or do == Do.choose:
        state.at = rules.branches[subject + amount]
    elif do == Do.miss and other:
        state.forfeit += max(amount, 0)
    elif do == Do.miss:
        state.misses[seat] += max(amount, 0)
    elif do == Do.roll_again:
        state.again |= seat == state.turn
    elif do == Do.trap or do == Do.stuck_until:
        state.held[seat] = TRAPPED if do == Do.trap else other
    elif do == Do.out:
        leave(state, rules, seat, log)
    elif do == Do.who or do == Do.swap:
        involve(state, rules, seat, named(state, rules, seat, subject, amount), other, do == Do.swap, log)
    elif do == Do.until or do == Do.enter:
        pass_test(state, rules, do, amount != 0, log)
    elif do == Do.stand:
        state.due = NOTHING
    elif do == Do.knock_back:
        make_room(state, rules, seat, state.origin, max(amount, 0), log)
    elif do != Do.hang:
        state.won = ENDED | (bit(seat) if do == Do.win else bit(rules.players) - 1 if do == Do.all_win else 0)
        log.note(subject)
        abandon(state)


def abandon(state: State) -> None:
    """Drops all that the turn had still to do."""
    for cell in range(state.depth):
        state.pending[cell] = 0
    state.at, state.due, state.depth, state.moved = END, NOTHING, 0, 0
    if state.last == state.turn:
        state.last = NOBODY


def take_roll(state: State, rules: TabulatedRules, first_face: int, thrown: int, log: Log) -> None:
    """`thrown` is the total, or the index of a listed die's face."""
    seat, total, is_effect = state.turn, thrown, False
    if first_face != NONE:
        face = first_face + FACE_WIDTH * thrown
        total, is_effect = rules.faces[face + FACE_NUMBER], rules.faces[face + FACE_IS_EFFECT] != 0
        state.at, state.hand[0] = rules.faces[face + FACE_AT], total
    state.roll, state.stride, state.origin = total, total, place(state, rules, seat)
    state.due = ROLL_OWED if rules.has_board and not is_effect else NOTHING
    test = state.held[seat] if state.held[seat] > 0 else rules.enter_at if state.origin == rules.home else END
    if test != END:
        postpone(state, state.at, 0)
        state.at = test
        if is_effect:
            pass_test(state, rules, Do.enter, False, log)


def pass_test(state: State, rules: TabulatedRules, do: int, passed: bool, log: Log) -> None:
    """Of `stuck until` or `enter`. A piece that is stuck at home must pass both."""
    if not passed:
        abandon(state)
        log.note(Event.missed_turn, state.turn)
    elif do == Do.until:
        state.held[state.turn], state.at = FREE, rules.enter_at if state.origin == rules.home else END
        note_detail(log, state.turn, Detail.freed, 0)


def change(state: State, rules: TabulatedRules, seat: int, counter: int, do: int, amount: int, log: Log) -> None:
    table, first, cell = rules.counter_table, counter * COUNTER_WIDTH, counter_cell(rules, counter, seat)
    old = state.counters[cell]
    new = amount if do == Do.set else old + amount if do == Do.gain else old - amount
    state.counters[cell] = new = min(max(new, table[first + LEAST]), table[first + MOST])
    note_detail(log, seat, Detail.counter, new)
    # A shared counter's effects are for the mover, as long as it is in the game.
    actor = state.actor if table[first + OWN] or state.square[state.turn] == OUT else 0
    begin, end = table[first + FIRST_TRIGGER], table[first + END_TRIGGER]
    for step in range(0, end - begin, 2):
        trigger = end - 2 - step if new > old else begin + step  # the furthest first, so that the nearest fires first
        if old < rules.triggers[trigger] <= new or new <= rules.triggers[trigger] < old:
            postpone(state, state.at, state.actor)
            state.at, state.actor = rules.triggers[trigger + 1], actor


def take_card(state: State, rules: TabulatedRules, deck: int, card: int) -> None:
    """Putting the cards back as the last is taken is the same as doing so at the next draw."""
    size = len(rules.card_at) + deck
    state.cards[card] -= 1
    state.cards[size] -= 1
    if state.cards[size] == 0:
        state.cards[size] = rules.copies[size]
        for kind in range(rules.first_card[deck], rules.first_card[deck + 1]):
            state.cards[kind] = rules.copies[kind]
    postpone(state, state.at, state.actor)
    state.at = rules.card_at[card]


def pass_squares(state: State, rules: TabulatedRules, log: Log) -> None:
    """Fires the next square of `passing` that the move entered, and comes back if there is another."""
    square = rules.passing_next[state.passing[PASSED]]
    left = state.passing[TO_PASS] - rules.passing_gap[state.passing[PASSED]]
    more = left >= rules.passing_gap[square]
    state.passing[PASSED], state.passing[TO_PASS] = square * more, left * more
    postpone(state, PASSING * more, 0)
    state.at = rules.passing_at[square]
    note_detail(log, state.turn, Detail.passed, square)


def involve(state: State, rules: TabulatedRules, seat: int, seats: int, effect: int, swaps: bool, log: Log) -> None:
    """Has an effect carried out for each of these seats from this one on, or swaps places with the first other."""
    if not swaps:
        postpone(state, state.at, state.actor)
        for step in range(rules.players):
            other = (seat + rules.players - 1 - step) % rules.players
            postpone(state, effect * can(seats, other), other + 1)
        state.at = END
    elif seats & ~bit(seat):
        other = first_after(seats & ~bit(seat), seat)
        both = place(state, rules, seat) + place(state, rules, other)
        for piece in each(bit(seat) | bit(other) if both != 2 * place(state, rules, seat) else 0):
            distance = both - 2 * place(state, rules, piece)
            log.note(Event.jump_forward if distance > 0 else Event.jump_back, piece, distance)
            carry(state, piece)
            land(state, rules, piece, place(state, rules, piece) + distance, log)
