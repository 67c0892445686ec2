"""Where a piece stands, and where a move takes it. A place is a square, counted on from lap to lap."""

from balance.games.track.board.events import Detail, Event, note_detail
from balance.games.track.board.program import END, HANG, PASSING, SUBJECT
from balance.games.track.board.state import (
    ACTORS,
    CARRIED_THERE,
    FREE,
    NOTHING,
    OUT,
    PASSED,
    ROLL_OWED,
    ROLLED_THERE,
    TO_PASS,
    State,
)
from balance.games.track.board.tables import TabulatedRules
from balance.games.track.language.effects import Do
from balance.kit import Log


def place(state: State, rules: TabulatedRules, seat: int) -> int:
    """Or OUT."""
    return state.square[seat] + state.lap[seat] * rules.ring if rules.ring else state.square[seat]


def put(state: State, rules: TabulatedRules, seat: int, reach: int) -> None:
    if rules.ring:
        lap = state.lap[seat]
        if not 0 <= reach - lap * rules.ring < rules.ring:
            lap = max(min(reach, rules.goal - 1), 0) // rules.ring
        state.lap[seat], reach = lap * rules.counts_laps, reach - lap * rules.ring
    state.square[seat] = reach


def leave(state: State, rules: TabulatedRules, seat: int, log: Log) -> None:
    put(state, rules, seat, OUT)
    state.misses[seat], state.held[seat] = 0, FREE
    if rules.passing_cells and seat == state.turn:
        state.passing[PASSED] = state.passing[TO_PASS] = 0
    log.note(Event.out, seat)


def postpone(state: State, at: int, actor: int) -> None:
    """Has an effect carried out once the current one ends, before any that was postponed earlier."""
    if at == END:
        return
    if state.depth == len(state.pending):
        state.pending[state.depth - 1] = HANG * ACTORS
    else:
        state.pending[state.depth] = at * ACTORS + actor
        state.depth += 1


def destination(rules: TabulatedRules, origin: int, distance: int) -> tuple[int, bool]:
    """Where a move of so many squares ends, and whether the piece moves at all."""
    reach = origin + distance
    if reach <= rules.goal:
        reach = max(reach, rules.home)
        return reach, reach != origin
    if rules.overshoot == "bounce":
        return max(2 * rules.goal - reach, rules.home), True
    if rules.overshoot == "wrap":
        return rules.home + (reach - rules.home) % (rules.goal + 1 - rules.home), True
    if rules.overshoot == "restart":
        return rules.home, True
    if rules.overshoot == "lose":
        return OUT, True
    if rules.overshoot == "win":
        return rules.goal, origin != rules.goal
    return origin, False


def distance_of(state: State, rules: TabulatedRules, seat: int, at: int, do: int, amount: int) -> int:
    if do >= Do.repeat_move:
        return state.stride
    if do >= Do.forward:
        return amount if do == Do.forward else -amount
    if do == Do.go_to:
        return (amount % rules.ring if rules.ring else amount) - state.square[seat]
    origin = place(state, rules, seat)
    if do <= Do.go_to_finish:
        return (rules.home if do == Do.go_home else rules.goal) - origin
    square, table = state.square[seat], rules.code[at + SUBJECT] * (rules.end + 2)
    first, end = rules.marks_below[table], rules.marks_below[table + rules.end + 1]
    ahead = do == Do.go_to_next
    nth = rules.marks_below[table + square + 1] + amount - 1 if ahead else rules.marks_below[table + square] - amount
    laps = 0
    if not first <= nth < end:
        if not rules.ring:
            return rules.goal - origin if ahead else 0
        laps = (nth - first) // (end - first)
    distance = rules.marked[nth - laps * (end - first)] + laps * rules.ring - square
    return 0 if origin + distance < rules.home else min(distance, rules.goal - origin)


def move(state: State, rules: TabulatedRules, seat: int, do: int, distance: int, log: Log) -> None:
    origin, square = place(state, rules, seat), state.square[seat]
    reach, moved = destination(rules, origin, distance)
    overshoots, counted = origin + distance > rules.goal, do >= Do.forward
    if overshoots:
        log.note(Event.overshoot, seat, distance)
    if not state.actor:
        if not rules.repeats:
            state.stride = 0
        elif counted:
            state.stride = -distance if overshoots and rules.overshoot == "bounce" else distance
        if moved:
            state.due, state.moved = ROLLED_THERE if do == Do.roll else CARRIED_THERE, 1
            steps = rules.goal - origin if overshoots and (rules.ring or rules.overshoot != "wrap") else distance
            if counted and steps >= rules.passing_gap[square] and reach != OUT:
                state.passing[PASSED], state.passing[TO_PASS] = square, steps
                postpone(state, state.at, 0)
                state.at = PASSING
        elif state.due == ROLL_OWED:
            state.due = NOTHING
    elif moved:
        carry(state, seat)
    if moved:
        if do != Do.roll:
            log.note(Event.jump_forward if distance > 0 else Event.jump_back, seat, distance)
        if reach == OUT:
            leave(state, rules, seat, log)
        else:
            land(state, rules, seat, reach, log)


def carry(state: State, seat: int) -> None:
    """For a piece that `who` or `swap` moves. If it is the mover's, nothing more comes of its own move."""
    state.held[seat] = FREE
    if seat == state.turn:
        state.due, state.moved = NOTHING, 0


def land(state: State, rules: TabulatedRules, seat: int, reach: int, log: Log) -> None:
    if rules.ring and rules.counts_laps and not 0 <= reach - state.lap[seat] * rules.ring < rules.ring:
        note_detail(log, seat, Detail.lap, reach // rules.ring)
    put(state, rules, seat, reach)
    if state.square[seat] <= rules.last_square:  # a ring's finish is no square
        log.note(Event.landed, seat, state.square[seat])
