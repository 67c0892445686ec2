"""How a race is played. A step makes at most one throw or choice, and the state carries a turn on to the next."""

from balance.games.track.board.events import Event
from balance.games.track.board.program import DO, END, KNOCK_BACK, PLUS, SIDES
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import FREE, NOTHING, OUT, OVER, TRAPPED, State
from balance.games.track.board.tables import TRAP, effect_size, roll_size, waits
from balance.games.track.language.effects import Do
from balance.games.track.language.reading import Occupied
from balance.games.track.play.rivals import alone_in_last, is_blocked, make_room, nobody_can_move
from balance.games.track.play.shortcut import plain_turn
from balance.games.track.play.turn import follow_effects, pick_up, sits_out, take_roll, throw
from balance.kit import CHANCE, NOBODY, NONE, Dice, Log, bit
from balance.kit.lanes import where


def start(state: State, rules: Rules, dice: Dice) -> None:
    for seat in range(rules.players):
        state.square[seat] = rules.start[seat]
    state.last = alone_in_last(state, rules) if rules.catch_up != END else NOBODY


def mover(state: State, rules: Rules) -> int:
    return state.turn if state.at == END or rules.code[state.at + DO] == Do.choose else CHANCE


def legal(state: State, rules: Rules, seat: int) -> int:
    """Action 0 takes the turn. At a choice, action n takes option n, counted from 0."""
    # This is bit(options) - 1, but does not overflow at 63 options.
    return 1 if state.at == END else (bit(rules.code[state.at + SIDES] - 1) - 1) * 2 + 1


def apply(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
    if rules.plain_die:
        plain_turn(state, rules, seat, action, dice, log)
    else:
        take_step(state, rules, action, dice, log)


def take_step(state: State, rules: Rules, action: int, dice: Dice, log: Log) -> None:
    seat, at, outcome = state.turn, state.at, NONE
    state.begun = 1
    plays = at != END or not sits_out(state, rules, seat)
    if rules.code[at + DO] == Do.choose:
        outcome = action
    elif plays and (at == END or waits(rules, at)):
        count, sides = roll_size(rules, seat) if at == END else effect_size(rules, at)
        thrown = throw(state, count, sides, dice)
        if at == END:
            plays = take_roll(state, rules, seat, thrown, log)
        else:
            draws = rules.code[at + DO] == Do.draw
            pick_up(state, count, seat, not draws, log)
            outcome = thrown - 1 if draws else thrown

    if not plays:
        log.note(Event.missed_turn, seat)
    elif at != KNOCK_BACK and not follow_effects(state, rules, seat, outcome, log):
        return
    elif rules.clash != Occupied.share and meets_rival(state, rules, seat):
        if at != KNOCK_BACK and waits(rules, KNOCK_BACK):
            state.at, state.stride = KNOCK_BACK, 0
            return
        make_room(state, rules, seat, rules.code[KNOCK_BACK + PLUS] + (outcome if at == KNOCK_BACK else 0), log)
    end_turn(state, rules, seat, log)


def meets_rival(state: State, rules: Rules, seat: int) -> bool:
    square = state.square[seat]
    return state.moved != 0 and square != OUT and is_blocked(state, rules, seat, square)


def end_turn(state: State, rules: Rules, seat: int, log: Log) -> None:
    square = state.square[seat]
    state.misses[seat] += state.forfeit
    again = state.again != 0 and state.misses[seat] == 0
    if square == OUT or square == rules.finish:
        state.misses[seat], state.held[seat], again = 0, FREE, False
        if square == OUT:
            log.note(Event.out, seat)
    elif state.held[seat] == TRAPPED and rules.marks[square] & TRAP:
        state.held[seat] = FREE  # the square itself holds it, so the state need not
    state.at, state.due, state.stride, state.origin = END, NOTHING, 0, 0
    state.moved = state.again = state.forfeit = 0
    if state.last == seat:
        state.last = NOBODY

    if (square == rules.finish and rules.ending == "first") or (
        rules.can_stall and nobody_can_move(state, rules) and winners(state, rules) == 0
    ):
        end_game(state)
    elif again:
        log.note(Event.extra_turn, seat)
    else:
        pass_turn(state, rules, seat)


def pass_turn(state: State, rules: Rules, seat: int) -> None:
    while True:
        seat += 1
        if seat == rules.players:
            if rules.ending == "round" and winners(state, rules) != 0:
                end_game(state)
                return
            seat = state.begun = 0
            state.last = alone_in_last(state, rules) if rules.catch_up != END else NOBODY
        if state.square[seat] != OUT:
            state.turn = seat
            return


def end_game(state: State) -> None:
    state.turn, state.begun, state.last = OVER, 0, NOBODY


def round_over(state: State, rules: Rules, seat: int) -> bool:
    return state.begun == 0


def over(state: State, rules: Rules) -> bool:
    return state.turn == OVER


def winners(state: State, rules: Rules) -> int:
    finished = 0
    for seat in range(rules.players):
        finished |= where(state.square[seat] == rules.finish, bit(seat), 0)
    return finished


def place(state: State, rules: Rules, seat: int) -> int:
    return state.square[seat]
