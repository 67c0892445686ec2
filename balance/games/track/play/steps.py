"""How a race is played. A step makes at most one throw or choice, and the state carries a turn on to the next."""

from balance.games.track.board import known_rolls as known
from balance.games.track.board.events import Detail, Event, note_detail
from balance.games.track.board.program import DICE, DO, END, KNOCK_BACK, PLUS, SIDES
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import FREE, NOTHING, OUT, OVER, TRAPPED, State
from balance.games.track.board.tables import TRAP
from balance.games.track.board.turn import follow_effects, take_roll
from balance.games.track.language.effects import Do
from balance.games.track.language.reading import Occupied
from balance.games.track.play.rivals import alone_in_last, is_blocked, is_trapped, make_room, nobody_can_move, rivals_on
from balance.kit import CHANCE, NOBODY, NONE, Dice, Log, bit
from balance.kit.lanes import where
from balance.kit.primitives import add_row, clear


def start(state: State, rules: Rules, dice: Dice, log: Log) -> None:
    for seat in range(rules.players):
        state.square[seat] = rules.start[seat]
    state.last = alone_in_last(state, rules)


def mover(state: State, rules: Rules) -> int:
    return state.turn if state.at == END or rules.code[state.at + DO] == Do.choose else CHANCE


def legal(state: State, rules: Rules, seat: int) -> int:
    """Action 0 takes the turn. At a choice, action n takes option n, counted from 0."""
    # This is bit(options) - 1, but does not overflow at 63 options.
    return 1 if state.at == END else (bit(rules.code[state.at + SIDES] - 1) - 1) * 2 + 1


def apply(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
    seat, at, knock = state.turn, state.at, NONE
    state.begun = 1
    if at == END and sits_out(state, rules, seat):
        log.note(Event.missed_turn, seat)
        # No piece has moved since the end of some earlier turn, so there is nothing new to see to.
        if rules.catch_up == END and state.square[seat] != rules.start[seat]:
            pass_turn(state, rules, seat, 0, log)
            return
    elif at == END and len(log.only_counts()) and is_known(state, rules, seat):
        if take_known_roll(state, rules, seat, dice, log):
            return
    else:
        knock = take_step(state, rules, seat, action, dice, log)
    if state.at == END and settle(state, rules, seat, knock, log):
        end_turn(state, rules, seat, log)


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
    """Does what `take_step` would. Most rolls leave nothing to see to: then it passes the turn on, and says so."""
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
    if state.at == END and state.last == seat:
        follow_effects(state, rules, seat, NONE, log)
    return False


def take_step(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> int:
    """Throws or chooses, and moves as far as that allows. Returns the throw, if it was for a knock back, or NONE."""
    at, outcome = state.at, NONE
    do, count, sides = rules.code[at + DO], rules.code[at + DICE], rules.code[at + SIDES]
    noted = do != Do.draw
    if at == END:
        count, sides, noted = rules.dice_count[seat], rules.dice_sides[seat], rules.first_face[seat] == NONE
    if do == Do.choose:
        outcome = action
    elif sides:
        thrown = throw(state, seat, count, sides, noted, dice, log)
        if at != END:
            outcome = thrown - 1 if do == Do.draw else thrown
        plays = at != END or take_roll(state, rules, seat, thrown, log)
        clear(state.pool)  # so that the state holds no dice between steps
        if not plays:
            log.note(Event.missed_turn, seat)
            return NONE
    if at == KNOCK_BACK:
        state.at = END
        return outcome
    follow_effects(state, rules, seat, outcome, log)
    return NONE


def throw(state: State, seat: int, count: int, sides: int, noted: bool, dice: Dice, log: Log) -> int:
    """Rolls dice into the pool, and sums them."""
    faces, total = state.pool[:count], 0
    if count == 1:
        faces[0] = dice.roll(sides)
    else:
        dice.pool(faces, sides)
    for face in faces:
        total += face
        if noted:
            note_detail(log, seat, Detail.die, face)
    return total


def settle(state: State, rules: Rules, seat: int, knock: int, log: Log) -> bool:
    """Applies `occupied` once a move has ended. False if that must wait for `knock`, the throw for a knock back."""
    square = state.square[seat]
    if state.moved and rules.clash != Occupied.share and square != OUT and is_blocked(state, rules, seat, square):
        if knock == NONE and rules.code[KNOCK_BACK + SIDES]:
            state.at, state.stride = KNOCK_BACK, 0
            return False
        distance = rules.code[KNOCK_BACK + PLUS] + (0 if knock == NONE else knock)
        make_room(state, rules, seat, state.origin, distance, log)
    return True


def end_turn(state: State, rules: Rules, seat: int, log: Log) -> None:
    square = state.square[seat]
    state.misses[seat] += state.forfeit
    again = 0 if state.misses[seat] else state.again
    if square == OUT or square == rules.finish:
        state.misses[seat], state.held[seat], again = 0, FREE, 0
        if square == OUT:
            log.note(Event.out, seat)
    elif state.held[seat] == TRAPPED and rules.marks[square] & TRAP:
        state.held[seat] = FREE  # the square itself holds it, so the state need not
    state.due, state.stride, state.origin = NOTHING, 0, 0
    state.moved = state.again = state.forfeit = 0
    if state.last == seat:
        state.last = NOBODY

    if (square == rules.finish and rules.ending == "first") or (
        rules.can_stall and nobody_can_move(state, rules) and winners(state, rules) == 0
    ):
        end_game(state)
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
            if rules.ending == "round" and winners(state, rules) != 0:
                end_game(state)
                return
            seat = state.begun = 0
            state.last = alone_in_last(state, rules)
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
