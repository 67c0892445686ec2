"""Walks every way that play can go on from a stored position, as far as the next stored ones.

A position is stored before each step, except after a step that is nobody's turn, such as a shared roll.
That multiplies the positions, so the walk goes on while each seat moves once, or until the round ends.
"""

from typing import Any

from balance.engine.records import BLAMED
from balance.engine.table import copy_row
from balance.exact import stream
from balance.exact.choices import PLAYER_CELLS, allowed, likeliest, weigh
from balance.exact.dice import LENGTH, LIKELIHOOD, ONE, PATH_CELLS, Endless, EveryRoll, Notes, advance, bits, number
from balance.exact.dice import replay as replay_path
from balance.exact.fingerprints import DECISION_KIND, OPENING, ROUND_START, WITHIN_ROUND, fingerprint
from balance.exact.stream import NO_MOVE, SEAT_SHIFT, Desk, put
from balance.kit import CHANCE, NOBODY, Row, View, bit, can, count, lowest
from balance.kit.actions import MOST_ACTIONS
from balance.kit.primitives import cells, clear, frozen, state_in
from balance.kit.rules import MOST_PLAYERS

# Where the walk stands. LEVEL counts its steps, MOVED is the set of movers that end it (each plus 1), REACH is
# the chance of getting here, and NOTED counts the events before this step.
LEVEL, SEAT, ACTION, MOVED, REACH, NOTED = range(6)
# The edge under way, which began at the last fan: its chance, turns and first event, and a perfect player's move.
CHANCE_SO_FAR, TURNS, SINCE, MOVE, ALTERNATIVE = range(6, 11)
# A frame is a copy of those cells at a fork, with its sort, the actions still to try, and whether it opened a fan.
SORT, LEFT, FANS, FRAME_CELLS = range(11, 15)
FREE_CHOICE, BOT_CHOICE, ROLL = range(3)

LEVELS = MOST_PLAYERS + 2
MOST_STEPS = 5_000_000  # of one walk
FULL = 2**17  # words: a stream this long is handed over while it is still in the processor's cache


def walk(game: Any, like: Any, rules: Any, seated: Any, desk: Desk, table: Any, positions: Any, first: int) -> int:
    """Walks from these positions, each a kind and then cells, until the stream is full. Returns the next one."""
    size = len(cells(like))
    desk.written, desk.told = 0, -1
    while first * (size + 1) < len(positions) and desk.written < FULL:
        at, desk.walking = first * (size + 1), first
        for cell in range(size):
            desk.states[cell] = positions[at + 1 + cell]
        _walk_from(game, like, rules, seated, desk, table, positions[at] == OPENING)
        first += 1
    return first


def _walk_from(game: Any, like: Any, rules: Any, seated: Any, desk: Desk, table: Any, opening: bool) -> None:
    size, now, notes, last_step = len(cells(like)), desk.now, desk.notes, desk.steps + MOST_STEPS
    clear(now)
    now[REACH], now[CHANCE_SO_FAR], now[MOVE] = ONE, ONE, NO_MOVE
    desk.opened = forks = 0
    stream.open_fan(desk)
    new_step, new_action = True, True
    while True:
        level = now[LEVEL]
        before, path = desk.states[level * size : (level + 1) * size], desk.paths[(level + 1) * PATH_CELLS :]
        if new_step:
            now[SEAT], now[ACTION] = CHANCE, 0
            if not opening:
                forks = _choose(game, frozen(state_in(before, like)), rules, seated, desk, forks)
        if new_action:
            path[LENGTH] = 0

        state = state_in(desk.states[(level + 1) * size :], like)
        copy_row(cells(state), before)
        replay_path(path)
        notes[0] = now[NOTED]
        if opening:
            game.start(state, rules, EveryRoll(path))
        else:
            game.apply(state, rules, now[SEAT], now[ACTION], EveryRoll(path), Notes(notes, seated.events))
        desk.steps += 1
        if desk.steps > last_step:
            raise Endless
        if path[LENGTH]:
            if new_action:
                forks = _fork(desk, forks, ROLL, 0)
            _branch(desk, _frame(desk, forks - 1), number(path[LIKELIHOOD]))

        seen, new_round = frozen(state), 0
        if game.over(seen, rules):
            target = stream.name_ending(desk, _outcome(game, seen, rules))
        elif opening or game.round_over(seen, rules, now[SEAT]):
            target, new_round = stream.name_position(desk, ROUND_START, cells(state)), 1
        elif can(now[MOVED], game.mover(seen, rules) + 1):
            target = stream.name_position(desk, WITHIN_ROUND, cells(state))
        else:
            now[LEVEL], now[NOTED], new_step, new_action = level + 1, notes[0], True, True
            continue
        _end_edge(desk, target, new_round, notes[0])

        forks = _back_up(desk, table, forks)
        if not forks:
            put(desk, stream.ROOT)
            put(desk, desk.fans[stream.EDGES])
            return
        new_step, new_action = False, _frame(desk, forks - 1)[SORT] != ROLL


def _outcome(game: Any, state: Any, rules: Any) -> int:
    winners: int = game.winners(state, rules)
    seat: int = NOBODY if winners else game.blame(state, rules)
    return BLAMED + seat if seat >= 0 else winners


def _choose(game: Any, state: Any, rules: Any, seated: Any, desk: Desk, forks: int) -> int:
    """Sets the mover and its first action, with a fork if there are more to try. Returns the forks now open."""
    now, seat = desk.now, game.mover(state, rules)
    now[SEAT] = seat
    now[MOVED] |= bit(seat + 1) if now[LEVEL] or seat == CHANCE else -1
    if seat == CHANCE:
        return forks
    now[TURNS] += 1
    player = seated.lineup[PLAYER_CELLS * seat : PLAYER_CELLS * (seat + 1)]
    legal = allowed(player, game.legal(state, rules, seat))
    now[ACTION] = lowest(legal)
    if count(legal) == 1:
        return forks
    odds = desk.odds[now[LEVEL] * MOST_ACTIONS :]
    desk.choices, desk.asking = desk.choices + 1, seat + 1
    taken = weigh(player, View(state, rules, seat), legal, odds, desk.paths[:PATH_CELLS])
    desk.asking = 0
    if can(seated.free, seat):
        # The usual action comes first, and so wins ties. A second free choice would need a fan of its own.
        action = likeliest(taken, odds)
        now[MOVED] |= seated.free << 1
        if seated.telling:
            _tell(desk, state, action if count(taken) == 1 else NO_MOVE, legal)
        forks = _fork(desk, forks, FREE_CHOICE, legal)
    elif count(taken) > 1:
        action, forks = lowest(taken), _fork(desk, forks, BOT_CHOICE, taken)
    else:
        now[ACTION] = lowest(taken)
        return forks
    _take(desk, _frame(desk, forks - 1), action, 0)
    return forks


def _tell(desk: Desk, state: Any, usual: int, legal: int) -> None:
    desk.told = desk.written
    key = fingerprint(cells(state), DECISION_KIND)[0]
    for word in stream.DECISION, key, desk.now[REACH], usual, desk.now[SEAT], legal:
        put(desk, word)
    stream.put_all(desk, cells(state))


def _frame(desk: Desk, fork: int) -> Row:
    return desk.frames[fork * FRAME_CELLS : (fork + 1) * FRAME_CELLS]


def _fork(desk: Desk, forks: int, sort: int, actions: int) -> int:
    """Chance opens a fan, unless it is the first thing to happen, when the position itself serves as one."""
    frame = _frame(desk, forks)
    copy_row(frame, desk.now)
    fans = sort != FREE_CHOICE and (frame[LEVEL] > 0 or frame[MOVE] != NO_MOVE)
    frame[SORT], frame[LEFT], frame[FANS] = sort, actions, fans
    if fans:
        stream.open_fan(desk)
    return forks + 1


def _take(desk: Desk, frame: Row, action: int, alternative: int) -> None:
    now = desk.now
    frame[LEFT] &= ~bit(action)
    now[ACTION] = action
    if frame[SORT] == FREE_CHOICE:
        now[MOVE], now[ALTERNATIVE] = now[SEAT] << SEAT_SHIFT | action, alternative
    else:
        _branch(desk, frame, number(desk.odds[now[LEVEL] * MOST_ACTIONS + action]))


def _branch(desk: Desk, frame: Row, chance: float) -> None:
    now = desk.now
    if frame[FANS]:
        now[CHANCE_SO_FAR], now[TURNS], now[SINCE], now[MOVE], now[ALTERNATIVE] = ONE, 0, now[NOTED], NO_MOVE, 0
    now[CHANCE_SO_FAR], now[REACH] = bits(number(now[CHANCE_SO_FAR]) * chance), bits(number(now[REACH]) * chance)


def _end_edge(desk: Desk, target: tuple[int, int], new_round: int, noted: int) -> None:
    now = desk.now
    label = now[CHANCE_SO_FAR], new_round, now[TURNS], now[MOVE]
    stream.add_edge(desk, target, label, desk.notes[1 + now[SINCE] : 1 + noted], now[ALTERNATIVE])


def _back_up(desk: Desk, table: Any, forks: int) -> int:
    """Returns to the last fork with a branch left, closing the fans on the way. Returns the forks still open."""
    while forks:
        frame = _frame(desk, forks - 1)
        copy_row(desk.now, frame[:SORT])
        if frame[SORT] == ROLL:
            if advance(desk.paths[(frame[LEVEL] + 1) * PATH_CELLS :]):
                break
        elif frame[LEFT]:
            _take(desk, frame, lowest(frame[LEFT]), 1)
            break
        if frame[FANS]:
            _end_edge(desk, stream.close_fan(desk, table), 0, frame[NOTED])
        forks -= 1
    return forks
