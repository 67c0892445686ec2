"""How a race is played. A step makes at most one throw or choice, and the state carries a turn on to the next."""

from balance.games.track.board import known_rolls as known
from balance.games.track.board.events import Event
from balance.games.track.board.program import CHOICE, DO, END, HANG, OTHER, WAITS
from balance.games.track.board.rivals import (
    alone_in_last,
    choosable,
    is_blocked,
    is_trapped,
    make_room,
    pieces_on,
    rivals_on,
)
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import FREE, NOTHING, OUT, OVER, TRAPPED, State
from balance.games.track.board.tables import BY_FINISH, BY_LAST_ROUND, BY_STANDSTILL, TRAP
from balance.games.track.board.turn import acting, follow_effects
from balance.games.track.language.effects import Do
from balance.games.track.language.squares import Occupied
from balance.games.track.play.endings import nobody_can_play
from balance.games.track.play.throws import throw
from balance.kit import CHANCE, NOBODY, NONE, Dice, Log, bit
from balance.kit.primitives import add_row, copy_row, scratch
from balance.notation.amounts import MOST_DICE

MOST_SPENT = 40  # steps of one turn that only follow effects. After that it is taken to have no end


def start(state: State, rules: Rules, dice: Dice, log: Log) -> None:
    for seat in range(rules.players):
        state.square[seat] = rules.starts[seat]
    copy_row(state.counters, rules.counter_starts)
    copy_row(state.cards, rules.copies)
    state.last = alone_in_last(state, rules)


def mover(state: State, rules: Rules) -> int:
    if state.at == END:
        return state.turn
    return acting(state) if rules.code[state.at + WAITS] == CHOICE else CHANCE


def legal(state: State, rules: Rules, seat: int) -> int:
    """Action 0 takes the turn. At a choice, action n takes option n, or picks seat n, counted from 0."""
    if state.at == END:
        return 1
    if rules.code[state.at + DO] != Do.choose:
        return choosable(state, rules, seat) or bit(seat)
    return (bit(rules.code[state.at + OTHER] - 1) - 1) * 2 + 1  # bit(options) - 1 would overflow at 63 options


def apply(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
    seat, goes_on = state.turn, True
    state.begun = 1
    if state.at == END and sits_out(state, rules, seat):
        log.note(Event.missed_turn, seat)
        # No piece has moved since the end of some earlier turn, so there is nothing new to see to.
        if rules.catch_up == END and state.square[seat] != rules.starts[seat]:
            pass_turn(state, rules, seat, 0, log)
            return
        goes_on = False
    elif state.at == END and len(log.only_counts()) and is_known(state, rules, seat):
        if take_known_roll(state, rules, seat, dice, log) or state.at != END:
            return
        goes_on = state.last == seat or rivals_on(state, rules, seat, state.square[seat]) != 0
    else:
        state.at = state.at or rules.throw_at[seat]
    if goes_on:
        take_step(state, rules, action, dice, log)
    if state.at == END:
        end_turn(state, rules, seat, log)


def take_step(state: State, rules: Rules, action: int, dice: Dice, log: Log) -> None:
    """Throws or chooses, if that is what the turn waits for, and goes on as far as it then can."""
    thrown, at = scratch(state, MOST_DICE), state.at
    waiting = rules.first_throw[state.turn] if rules.code[at + DO] == Do.throw else at
    waits = rules.code[waiting + WAITS]
    if waits == CHOICE:
        thrown[0] = action
    elif waits:
        throw(state, rules, waiting, thrown, dice, log)
    elif at != END:
        state.spent += 1
        state.at = at if state.spent < MOST_SPENT else HANG
    follow_effects(state, rules, thrown, waits != 0, log)
    if state.at == END or not rules.remembers_roll:
        forget_roll(state)


def forget_roll(state: State) -> None:
    state.roll = 0
    for die in range(len(state.hand)):
        if state.hand[die]:  # or LLVM would call memset, which is slow for so few
            state.hand[die] = 0


def sits_out(state: State, rules: Rules, seat: int) -> bool:
    if state.misses[seat] > 0:
        state.misses[seat] -= 1
        return True
    if is_trapped(state, rules, seat):
        return True
    if state.held[seat] == TRAPPED:
        state.held[seat] = FREE  # company has freed it
    return False


def is_known(state: State, rules: Rules, seat: int) -> bool:
    return state.held[seat] == FREE and state.square[seat] < rules.known_squares


def take_known_roll(state: State, rules: Rules, seat: int, dice: Dice, log: Log) -> bool:
    """Does what a throw would. Most rolls leave nothing to see to: then it passes the turn on, and says so."""
    origin, cells = state.square[seat], rules.known_cells
    hand = rules.first_hand[seat] + dice.roll(rules.seat_hands[seat]) - 1
    roll = rules.known_at[origin * rules.known_hands + hand]
    square, again = cells[roll + known.SQUARE], cells[roll + known.AGAIN]
    add_row(log.only_counts(), rules.known_counts, cells[roll + known.COUNTS], rules.known_blocks)
    meets = rules.clash != Occupied.share and rivals_on(state, rules, seat, square) != 0
    displaces = rules.clash == Occupied.swap or rules.clash == Occupied.send_home  # which needs no more dice
    state.square[seat] = square
    if cells[roll + known.ORDINARY] and state.last != seat and (displaces or not meets):
        if meets and cells[roll + known.MOVED] and is_blocked(state, rules, seat, square):
            make_room(state, rules, seat, origin, 0, log)
        pass_turn(state, rules, seat, again, log)
        return True
    state.misses[seat], state.held[seat] = cells[roll + known.MISSES], cells[roll + known.HELD]
    state.at, state.due, state.stride = cells[roll + known.AT], cells[roll + known.DUE], cells[roll + known.STRIDE]
    state.moved, state.forfeit = cells[roll + known.MOVED], cells[roll + known.FORFEIT]
    state.origin, state.again = origin, again
    return False


def end_turn(state: State, rules: Rules, seat: int, log: Log) -> None:
    square = state.square[seat]
    state.misses[seat] += state.forfeit
    again = 0 if state.misses[seat] else state.again
    if square == OUT or square == rules.end:
        state.misses[seat], state.held[seat], again = 0, FREE, 0
    elif state.held[seat] == TRAPPED and rules.flags[square] & TRAP:
        state.held[seat] = FREE  # the square itself holds it, so the state need not
    state.due, state.stride, state.origin = NOTHING, 0, 0
    state.moved = state.again = state.forfeit = state.spent = 0
    if state.last == seat:
        state.last = NOBODY

    finished = pieces_on(state, rules, rules.end) != 0
    if state.won:
        end_game(state, NONE, log)
    elif finished and rules.ending == "first":
        end_game(state, rules.ending_events[BY_FINISH], log)
    elif rules.can_stall and not finished and nobody_can_play(state, rules):
        end_game(state, rules.ending_events[BY_STANDSTILL], log)
    else:
        pass_turn(state, rules, seat, again, log)


def pass_turn(state: State, rules: Rules, seat: int, again: int, log: Log) -> None:
    """To the next piece on the board, or if `again` is 1 to the same. Dice decide that, so it takes no branch."""
    if again:
        log.note(Event.extra_turn, seat)
        return
    while True:
        seat += 1
        if seat == rules.players:
            if rules.ending == "round" and pieces_on(state, rules, rules.end):
                end_game(state, rules.ending_events[BY_FINISH], log)
                return
            if rules.counts_rounds:
                state.rounds += 1
                if state.rounds == rules.last_round:
                    end_game(state, rules.ending_events[BY_LAST_ROUND], log)
                    return
            seat = state.begun = 0
            state.last = alone_in_last(state, rules)
        if state.square[seat] != OUT and state.square[seat] != rules.end:
            state.turn = seat
            return


def end_game(state: State, event: int, log: Log) -> None:
    state.turn, state.begun, state.last = OVER, 0, NOBODY
    if event != NONE:
        log.note(event)


def round_over(state: State, rules: Rules, seat: int) -> bool:
    return state.begun == 0


def over(state: State, rules: Rules) -> bool:
    return state.turn == OVER
