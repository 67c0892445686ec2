"""The rules that look at other pieces: traps, `occupied`, last place, and whom `who` and `swap` name."""

from balance.games.track.board.events import Detail, Event, note_detail
from balance.games.track.board.moves import place, put
from balance.games.track.board.program import CHOSEN, END, EVERYONE, LAST, NEXT_PLAYER, OTHERS, SEATS
from balance.games.track.board.state import FREE, OUT, TRAPPED, State
from balance.games.track.board.tables import SHARED, TRAP, TabulatedRules
from balance.games.track.language.squares import Occupied
from balance.kit import NOBODY, Log, bit, each, lowest


def pieces_on(state: State, rules: TabulatedRules, square: int) -> int:
    """The set of the seats whose pieces are there."""
    found = 0
    for seat in range(rules.players):
        found |= int(state.square[seat] == square) << seat
    return found


def rivals_on(state: State, rules: TabulatedRules, seat: int, square: int) -> int:
    return pieces_on(state, rules, square) & ~bit(seat)


def is_trapped(state: State, rules: TabulatedRules, seat: int) -> bool:
    square = state.square[seat]
    in_trap = state.held[seat] == TRAPPED or rules.flags[square] & TRAP != 0
    return in_trap and not rivals_on(state, rules, seat, square)


def is_blocked(state: State, rules: TabulatedRules, seat: int, square: int) -> bool:
    """Whether `occupied` applies to this seat on this square. Where a rival is trapped, it does not."""
    rivals = rivals_on(state, rules, seat, square)
    for rival in each(rivals):
        if state.held[rival] == TRAPPED:
            return False
    return rivals != 0 and rules.flags[square] & SHARED == 0


def make_room(state: State, rules: TabulatedRules, seat: int, origin: int, knock: int, log: Log) -> None:
    """Applies `occupied` to a piece that came from `origin`. `knock` is the distance, if the rule is to knock back."""
    square, here = state.square[seat], place(state, rules, seat)
    shift = -knock if rules.clash == Occupied.knock_back else origin - here
    if rules.clash == Occupied.next_free:
        shift, ahead = 1, square + 1 if square + 1 != rules.ring else 0
        while shift < rules.players and is_blocked(state, rules, seat, ahead):
            shift, ahead = shift + 1, ahead + 1 if ahead + 1 != rules.ring else 0
    elif rules.clash == Occupied.swap and rules.ring:  # a rival keeps to its own lap, as nearly as it can
        shift = -(-shift % rules.ring) if shift < 0 else shift % rules.ring
    log.note(Event.bump, seat, square)
    gives_way = rules.clash == Occupied.go_back or rules.clash == Occupied.next_free
    for piece in each(bit(seat) if gives_way else rivals_on(state, rules, seat, square)):
        reach = min(max(place(state, rules, piece) + shift, rules.home), rules.goal)
        put(state, rules, piece, rules.home if rules.clash == Occupied.send_home else reach)
        state.held[piece] = FREE
        note_detail(log, piece, Detail.put, state.square[piece])
        if gives_way:
            state.forfeit = 0
        else:
            state.misses[piece] = 0


def racing(state: State, rules: TabulatedRules) -> int:
    """The set of those who are neither out nor finished."""
    found = 0
    for seat in range(rules.players):
        found |= int(state.square[seat] != OUT and state.square[seat] != rules.end) << seat
    return found


def furthest(state: State, rules: TabulatedRules, seats: int, way: int) -> int:
    """Those of these seats that are level in front, or if `way` is -1 at the back."""
    found = best = 0
    for seat in each(seats):
        far = way * place(state, rules, seat)
        if not found or far > best:
            found, best = 0, far
        found |= int(far == best) << seat
    return found


def alone_in_last(state: State, rules: TabulatedRules) -> int:
    """The seat whose piece is behind every other on the board, if there is an effect for that; or NOBODY."""
    if rules.catch_up == END:
        return NOBODY
    seats = racing(state, rules)
    last = furthest(state, rules, seats, -1)
    return lowest(last) if last != seats and last & (last - 1) == 0 else NOBODY


def first_after(seats: int, seat: int) -> int:
    """The first of these after this seat in turn order, which may be itself. There must be one."""
    later = seats >> (seat + 1) << (seat + 1)
    return lowest(later or seats)


def choosable(state: State, rules: TabulatedRules, seat: int) -> int:
    """The rivals, or where all are on one side the other players, that `chosen` can be."""
    spared = bit(seat) if rules.sides[seat] == bit(rules.players) - 1 else rules.sides[seat]
    return racing(state, rules) & ~spared


def named(state: State, rules: TabulatedRules, seat: int, who: int, choice: int) -> int:
    """The set of seats that this player's `who` stands for."""
    seats = racing(state, rules)
    others = seats & ~bit(seat)
    if who <= LAST:
        return furthest(state, rules, seats, -1 if who == LAST else 1)
    if who == NEXT_PLAYER:
        return bit(first_after(others, seat)) if others else 0
    if who == CHOSEN:
        return others & bit(choice)
    return others if who == OTHERS else seats if who == EVERYONE else seats & (who - SEATS)
