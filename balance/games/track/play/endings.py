"""Who is ahead, who has won, and when nobody can go on."""

from balance.games.track.board.evaluation import counter_cell
from balance.games.track.board.moves import place
from balance.games.track.board.rivals import alone_in_last, is_trapped, pieces_on
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import ENDED, OUT, State
from balance.games.track.board.survey import CATCH_UP, STALLED
from balance.games.track.board.tables import COUNTER_WIDTH, LEAST, MOST
from balance.kit import NONE, bit, can, each

FAR = 10_000  # squares; what a win is worth on a ring that has no finish


def standing(state: State, rules: Rules, seat: int) -> int:
    """The place, or the counter that decides the game; higher is better."""
    if rules.decider == NONE:
        return place(state, rules, seat)
    sign, table = rules.counter_signs[rules.decider], rules.decider * COUNTER_WIDTH
    if state.square[seat] == OUT:
        return sign * rules.counter_table[table + (LEAST if sign > 0 else MOST)] - 1
    return sign * state.counters[counter_cell(rules, rules.decider, seat)]


def widest_lead(rules: Rules) -> int:
    """More than any standing, and any difference of two."""
    if rules.decider == NONE:
        return (rules.goal if rules.has_finish else FAR) + 2
    table = rules.decider * COUNTER_WIDTH
    return abs(rules.counter_table[table + MOST]) + abs(rules.counter_table[table + LEAST]) + 2


def winners(state: State, rules: Rules) -> int:
    finished = pieces_on(state, rules, rules.end)
    found = state.won & ~ENDED if state.won else finished
    judged = rules.by_counter if finished else state.rounds == rules.last_round and not rules.cooperative
    if judged and not state.won:
        found = best = 0
        for seat in each(~pieces_on(state, rules, OUT) & (bit(rules.players) - 1)):
            own = standing(state, rules, seat) if rules.by_counter else place(state, rules, seat)
            if not found or own > best:
                found, best = 0, own
            found |= int(own == best) << seat
    for seat in range(rules.players):
        found |= rules.sides[seat] * can(found, seat)
    return found


def nobody_can_play(state: State, rules: Rules) -> bool:
    """Only a piece that moves can free another, so if none can move now, none ever will."""
    for seat in range(rules.players):
        if state.square[seat] == OUT:
            continue
        if rules.last_round != NONE:  # which will end the game, with a winner
            return False
        if is_trapped(state, rules, seat) or (state.held[seat] > 0 and state.held[seat] + seat in rules.vain_waits):
            continue
        at = place(state, rules, seat)
        stalls = rules.stalls[at if at < len(rules.stalls) - 1 or rules.has_finish else rules.ring + state.square[seat]]
        if stalls & STALLED << seat == 0:
            return False
        if stalls & CATCH_UP << seat and (state.last == seat or alone_in_last(state, rules) == seat):
            return False
    return True
