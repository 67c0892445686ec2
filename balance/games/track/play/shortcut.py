"""The turn on lanes, for plain boards, which are the commonest: one die, and squares that only jump.

It plays the very same games as the general turn, which the tests check. It is branch-free, and is used only
on lanes, so it notes nothing for replays.
"""

from balance.games.track.board.events import NAMED, Event
from balance.games.track.board.rules import UNNAMED, Rules
from balance.games.track.board.state import OVER, State
from balance.kit import NOBODY, Dice, Log, bit
from balance.kit.lanes import look_up, not_, where


def plain_turn(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
    origin, roll = state.square[seat], dice.roll(rules.plain_die)
    past = origin + roll > rules.finish
    log.note(Event.overshoot, seat, roll, when=past)
    instead = where(rules.overshoot == "win", rules.finish, origin)
    if rules.overshoot == "bounce":
        back = rules.finish - (origin + roll - rules.finish)
        instead = where(back > rules.home, back, rules.home)
    reach, moved = where(past, instead, origin + roll), not_(past & (rules.overshoot == "stay"))

    square = where(moved, look_up(rules.jump_to, reach), reach)
    if rules.last_name != UNNAMED:
        name = where(moved, look_up(rules.jump_name, reach), UNNAMED)
        for event in range(NAMED, rules.last_name + 1):
            log.note(event, seat, when=name == event)
    log.note(Event.jump_forward, seat, square - reach, when=square > reach)
    log.note(Event.jump_back, seat, square - reach, when=square < reach)

    state.square[seat] = square
    state.turn = where(square == rules.finish, OVER, where(seat + 1 < rules.players, seat + 1, 0))
    state.begun = where(state.turn > 0, 1, 0)


def _start(state: State, rules: Rules, dice: Dice, log: Log) -> None:
    for seat in range(rules.players):
        state.square[seat] = rules.start[seat]
    state.last = NOBODY


def _mover(state: State, rules: Rules) -> int:
    return state.turn


def _legal(state: State, rules: Rules, seat: int) -> int:
    return 1


def _winners(state: State, rules: Rules) -> int:
    finished = 0
    for seat in range(rules.players):
        finished |= where(state.square[seat] == rules.finish, bit(seat), 0)
    return finished


ON_LANES = {"start": _start, "mover": _mover, "legal": _legal, "apply": plain_turn, "winners": _winners}
