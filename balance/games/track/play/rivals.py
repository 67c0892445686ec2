"""The rules that look at other pieces: traps, `occupied`, last place, and a race that nobody can go on with."""

from balance.games.track.board.events import Detail, Event, note_detail
from balance.games.track.board.program import END
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import FREE, OUT, TRAPPED, State
from balance.games.track.board.tables import CATCH_UP, SHARED, STALLED, TRAP, wait_key
from balance.games.track.language.reading import Occupied
from balance.kit import NOBODY, Log, bit, each


def rivals_on(state: State, rules: Rules, seat: int, square: int) -> int:
    """The set of the other seats whose pieces are there."""
    found = 0
    for rival in range(rules.players):
        found |= int(state.square[rival] == square) << rival
    return found & ~bit(seat)


def is_trapped(state: State, rules: Rules, seat: int) -> bool:
    square = state.square[seat]
    in_trap = state.held[seat] == TRAPPED or rules.marks[square] & TRAP != 0
    return in_trap and not rivals_on(state, rules, seat, square)


def is_blocked(state: State, rules: Rules, seat: int, square: int) -> bool:
    """Whether `occupied` applies to this seat on this square. Where a rival is trapped, it does not."""
    rivals = rivals_on(state, rules, seat, square)
    for rival in each(rivals):
        if state.held[rival] == TRAPPED:
            return False
    return rivals != 0 and rules.marks[square] & SHARED == 0


def make_room(state: State, rules: Rules, seat: int, origin: int, knock: int, log: Log) -> None:
    """Applies `occupied` to a piece that came from `origin`. `knock` is the distance, if the rule is to knock back."""
    square = state.square[seat]
    if rules.clash == Occupied.go_back or rules.clash == Occupied.swap:
        target = origin
    elif rules.clash == Occupied.next_free:
        target = square + 1
        while is_blocked(state, rules, seat, target):
            target += 1
    else:
        target = rules.home if rules.clash == Occupied.send_home else max(square - knock, rules.home)
    log.note(Event.bump, seat, square)
    gives_way = rules.clash == Occupied.go_back or rules.clash == Occupied.next_free
    for piece in each(bit(seat) if gives_way else rivals_on(state, rules, seat, square)):
        state.square[piece], state.held[piece] = target, FREE
        note_detail(log, piece, Detail.put, target)
        if gives_way:
            state.forfeit = 0
        else:
            state.misses[piece] = 0


def alone_in_last(state: State, rules: Rules) -> int:
    """The seat whose piece is behind every other on the board, if there is an effect for that; or NOBODY."""
    if rules.catch_up == END:
        return NOBODY
    last, lowest, pieces = NOBODY, rules.finish + 1, 0
    for seat in range(rules.players):
        square = state.square[seat]
        if square != OUT:
            pieces += 1
            if square <= lowest:
                last, lowest = seat if square < lowest else NOBODY, square
    return last if pieces > 1 else NOBODY


def waits_in_vain(rules: Rules, seat: int, held: int) -> bool:
    found = False
    for key in rules.vain_waits:
        found |= key == wait_key(seat, held)
    return found


def nobody_can_move(state: State, rules: Rules) -> bool:
    """Only a piece that moves can free another, so if none can move now, none ever will."""
    for seat in range(rules.players):
        square, held = state.square[seat], state.held[seat]
        if square == OUT or is_trapped(state, rules, seat) or waits_in_vain(rules, seat, held):
            continue
        marks = rules.marks[square]
        if marks & STALLED << seat == 0:
            return False
        if marks & CATCH_UP and (state.last == seat or alone_in_last(state, rules) == seat):
            return False
    return True
