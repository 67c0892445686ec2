"""Walks every way that play can go on from a stored position, as far as the next stored ones.

A position is stored before each step, except after a step that is nobody's turn, such as a shared roll.
That multiplies the positions, so the walk goes on while each seat moves once, or until the round ends.
"""

from typing import Any, Protocol

from balance.engine.players import Seats
from balance.engine.records import Ints
from balance.engine.step import GameCode, outcome, step, view_of
from balance.exact import choices, dice, tokens
from balance.exact.choices import code_of, weigh
from balance.exact.dice import LENGTH, LIKELIHOOD, ONE, PATH_CELLS, Endless, EventList, EveryRoll, times
from balance.exact.fingerprints import OPENING, ROUND_START, WITHIN_ROUND
from balance.exact.memory import FRAME_CELLS, Memory
from balance.exact.policy import decision_key
from balance.exact.tokens import NO_MOVE, SEAT_SHIFT, put
from balance.kit import CHANCE, Row, Rules, State, bit, can, count, lowest
from balance.kit.actions import MOST_ACTIONS
from balance.kit.primitives import cells, clear, copy_row, frozen, highest, move_list, state_in

# The cells of `now`. LEVEL counts the steps from the stored position, MOVED is the set of movers that end the walk
# (each plus 1), REACH is the chance of getting here, and NOTED counts the events before this step.
LEVEL, SEAT, ACTION, MOVED, REACH, NOTED = range(6)
# The edge under way, which began at the last node: its chance, turns and first event, and a perfect player's move.
CHANCE_SO_FAR, TURNS, SINCE, MOVE, ALTERNATIVE = range(6, 11)
# A frame is a copy of `now` where play branches, then why it does, the actions still to try, and whether it is a node.
CAUSE, UNTRIED, IS_NODE = range(11, FRAME_CELLS)
FREE_CHOICE, BOT_CHOICE, ROLL = range(3)  # the causes

MOST_STEPS = 5_000_000  # of one walk
FULL = 2**17  # words: this many tokens are handed over while they are still in the processor's cache


class WalkValues(Protocol):
    players: Row  # the cells of `Seats`
    free: int  # the seats in which every allowed action is walked, for a perfect player to choose from
    events: int  # how many the game has
    with_decisions: bool  # whether to write down each position in which a free seat chooses


def walk(
    game: GameCode, layout: State, rules: Rules, values: WalkValues, memory: Memory, table: Ints, positions: Ints
) -> None:
    """Walks on from position `memory.walking`, until the tokens are FULL. Each is a tag and then cells."""
    size = len(cells(layout))
    memory.written, memory.last_decision = 0, -1
    while memory.walking * (size + 1) < len(positions) and memory.written < FULL:
        at = memory.walking * (size + 1)
        for cell in range(size):
            memory.states[cell] = positions[at + 1 + cell]
        _walk_from(game, layout, rules, values, memory, table, positions[at] == OPENING)
        memory.walking += 1


def _walk_from(
    game: GameCode, layout: State, rules: Rules, values: WalkValues, memory: Memory, table: Ints, opening: bool
) -> None:
    size, now, notes, last_step = len(cells(layout)), memory.now, memory.notes, memory.steps + MOST_STEPS
    clear(now)
    now[REACH], now[CHANCE_SO_FAR], now[MOVE] = ONE, ONE, NO_MOVE
    memory.opened = depth = 0
    tokens.open_node(memory)
    new_step, new_action, listed = True, True, move_list(game)
    while True:
        level = now[LEVEL]
        before, path = memory.states[level * size : (level + 1) * size], memory.paths[(level + 1) * PATH_CELLS :]
        if new_step:
            now[SEAT], now[ACTION] = CHANCE, 0
            if not opening:
                depth = _choose(game, frozen(state_in(before, layout)), rules, values, memory, depth, listed)
        if new_action:
            path[LENGTH] = 0

        state = state_in(memory.states[(level + 1) * size :], layout)
        copy_row(cells(state), before)
        dice.rewind(path)
        notes[0] = now[NOTED]
        rolls: Any = EveryRoll(path)  # it stands in for `Dice`
        log: Any = EventList(notes, values.events)
        if opening:
            game.start(state, rules, rolls, log)
        else:
            action = code_of(game, frozen(state), rules, now[SEAT], now[ACTION], Seats(values.players), listed)
            step(game, state, rules, now[SEAT], action, rolls, log)
        memory.steps += 1
        if memory.steps > last_step:
            raise Endless
        if path[LENGTH]:
            if new_action:
                depth = _push(memory, depth, ROLL, 0)
            _branch(memory, _top(memory, depth), path[LIKELIHOOD])

        seen, new_round = frozen(state), 0
        now[TURNS] += _ends_turn(game, seen, rules, now[SEAT], listed)
        if game.over(seen, rules):
            target = tokens.name_ending(memory, outcome(game, seen, rules, False))
        elif opening or game.round_over(seen, rules, now[SEAT]):
            target, new_round = tokens.name_position(memory, ROUND_START, cells(state)), 1
        elif can(now[MOVED], game.mover(seen, rules) + 1):
            target = tokens.name_position(memory, WITHIN_ROUND, cells(state))
        else:
            now[LEVEL], now[NOTED], new_step, new_action = level + 1, notes[0], True, True
            continue
        _end_edge(memory, target, new_round, notes[0])

        depth = _back_up(memory, table, depth)
        if not depth:
            put(memory, tokens.ROOT)
            put(memory, memory.open_nodes[tokens.EDGE_COUNT])
            return
        new_step, new_action = False, _top(memory, depth)[CAUSE] != ROLL


def _ends_turn(game: GameCode, state: State, rules: Rules, seat: int, listed: Row | None) -> bool:
    """For a game of moves. In any other a turn is counted as it begins."""
    if listed is None:
        return False
    if seat == CHANCE:
        return False
    return game.over(state, rules) or game.round_over(state, rules, seat) or game.turn_over(state, rules, seat)


def _choose(
    game: GameCode, state: State, rules: Rules, values: WalkValues, memory: Memory, depth: int, listed: Row | None
) -> int:
    """Sets the mover and its first action, with a frame if there are more to try. Returns the new depth of frames."""
    now, seat = memory.now, game.mover(state, rules)
    now[SEAT] = seat
    now[MOVED] |= bit(seat + 1) if now[LEVEL] or seat == CHANCE else -1
    if seat == CHANCE:
        return depth
    now[TURNS] += listed is None
    players = Seats(values.players)
    options = choices.options(game, state, rules, seat, players.barred(seat), listed)
    now[ACTION] = lowest(options)
    if count(options) == 1:
        return depth
    odds = memory.odds[now[LEVEL] * MOST_ACTIONS :]
    memory.choices, memory.asking = memory.choices + 1, seat + 1
    taken = weigh(players, view_of(state, rules, seat), options, odds, memory.paths[:PATH_CELLS], listed)
    memory.asking = 0
    if can(values.free, seat):
        # The default bot's action comes first, and so wins ties. A second free choice would need a node of its own.
        action = highest(taken, odds)  # chances are in the same order as their bits
        now[MOVED] |= values.free << 1
        if values.with_decisions:
            _write_decision(memory, state, action if count(taken) == 1 else NO_MOVE, options)
        depth = _push(memory, depth, FREE_CHOICE, options)
    elif count(taken) > 1:
        action, depth = lowest(taken), _push(memory, depth, BOT_CHOICE, taken)
    else:
        now[ACTION] = lowest(taken)
        return depth
    _take(memory, _top(memory, depth), action, 0)
    return depth


def _write_decision(memory: Memory, state: State, default: int, options: int) -> None:
    memory.last_decision = memory.written
    for word in tokens.DECISION, decision_key(state), memory.now[REACH], default, memory.now[SEAT], options:
        put(memory, word)
    tokens.put_all(memory, cells(state))


def _top(memory: Memory, depth: int) -> Row:
    return memory.frames[(depth - 1) * FRAME_CELLS : depth * FRAME_CELLS]


def _push(memory: Memory, depth: int, cause: int, actions: int) -> int:
    """Adds a frame. Chance opens a node, unless it is the first thing to happen, when the position serves as one."""
    frame = _top(memory, depth + 1)
    copy_row(frame, memory.now[:CAUSE])
    is_node = cause != FREE_CHOICE and (frame[LEVEL] > 0 or frame[MOVE] != NO_MOVE)
    frame[CAUSE], frame[UNTRIED], frame[IS_NODE] = cause, actions, is_node
    if is_node:
        tokens.open_node(memory)
    return depth + 1


def _take(memory: Memory, frame: Row, action: int, alternative: int) -> None:
    """Goes down the frame's branch for this action."""
    now = memory.now
    frame[UNTRIED] &= ~bit(action)
    now[ACTION] = action
    if frame[CAUSE] == FREE_CHOICE:
        now[MOVE], now[ALTERNATIVE] = now[SEAT] << SEAT_SHIFT | action, alternative
    else:
        _branch(memory, frame, memory.odds[now[LEVEL] * MOST_ACTIONS + action])


def _branch(memory: Memory, frame: Row, chance: int) -> None:
    """Goes down a branch that has this chance, as bits. From a node, that starts a new edge."""
    now = memory.now
    if frame[IS_NODE]:
        now[CHANCE_SO_FAR], now[TURNS], now[SINCE], now[MOVE], now[ALTERNATIVE] = ONE, 0, now[NOTED], NO_MOVE, 0
    now[CHANCE_SO_FAR], now[REACH] = times(now[CHANCE_SO_FAR], chance), times(now[REACH], chance)


def _end_edge(memory: Memory, target: tuple[int, int], new_round: int, noted: int) -> None:
    now = memory.now
    label = now[CHANCE_SO_FAR], new_round, now[TURNS], now[MOVE]
    tokens.add_edge(memory, target, label, memory.notes[1 + now[SINCE] : 1 + noted], now[ALTERNATIVE])


def _back_up(memory: Memory, table: Ints, depth: int) -> int:
    """Returns to the last frame with a branch left, closing the nodes on the way. Returns the new depth."""
    while depth:
        frame = _top(memory, depth)
        copy_row(memory.now, frame[:CAUSE])
        if frame[CAUSE] == ROLL:
            if dice.advance(memory.paths[(frame[LEVEL] + 1) * PATH_CELLS :]):
                break
        elif frame[UNTRIED]:
            _take(memory, frame, lowest(frame[UNTRIED]), 1)
            break
        if frame[IS_NODE]:
            _end_edge(memory, tokens.close_node(memory, table), 0, frame[NOTED])
        depth -= 1
    return depth
