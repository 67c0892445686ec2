"""A quicker turn for the commonest boards: one plain die, and squares that only jump.

It plays the very same games as the general turn, which the tests check. It is branch-free, so that
small boards can play on lanes.
"""

from typing import TYPE_CHECKING

from balance.games.track.events import NAMED, Event, Told, tell
from balance.games.track.reading import Occupied
from balance.games.track.state import OVER, State
from balance.games.track.tables import Tables
from balance.kit import NOBODY, Dice, Log
from balance.kit.lanes import not_, where

if TYPE_CHECKING:
    from balance.games.track.rules import Rules


UNNAMED = 0
MOST_NAMES = 16  # each is tested for on every turn


def jumps(rules: "Rules", tables: Tables) -> list[tuple[int, int]]:
    """For each square, where it leads and its name's event, or UNNAMED. Empty unless the board is plain."""
    die = tables.dice[0]
    plain_die = len(set(tables.dice)) == 1 and not die.faces and die.amount.dice == 1 and not die.amount.plus
    alone = rules.players == 1 or rules.clash == Occupied.share
    extras = rules.rolls.meaning or rules.last_place.meaning or rules.can_stall or rules.ending != "first"
    if extras or not (plain_die and alone and rules.overshoot in ("win", "stay", "bounce")):
        return []
    table = [(square, UNNAMED) for square in range(rules.finish + 1)]
    for square, (effect, _) in rules.squares.meaning.items():
        target, names = effect.leads_to(square), [part.name for part in effect.walk() if part.name]
        if target is None or target == square or not rules.home <= target <= rules.finish:
            return []
        if len(effect.certain) > 1 or len(names) > 1 or (rules.chain and target in rules.squares.meaning):
            return []
        table[square] = target, NAMED + tables.program.number(names[0]) if names else UNNAMED
    return table if max(name for _, name in table) < NAMED + MOST_NAMES else []


def plain_turn(state: State, rules: "Rules", seat: int, action: int, dice: Dice, log: Log) -> None:
    origin, roll = state.square[seat], dice.roll(rules.plain_die)
    tell(log, seat, Told.die, roll)
    past = origin + roll > rules.finish
    log.note(Event.overshoot, seat, roll, when=past)
    instead = where(rules.overshoot == "win", rules.finish, origin)
    if rules.overshoot == "bounce":
        back = rules.finish - (origin + roll - rules.finish)
        instead = where(back > rules.home, back, rules.home)
    reach, moved = where(past, instead, origin + roll), not_(past & (rules.overshoot == "stay"))

    square = where(moved, rules.jump_to[reach], reach)
    log.note(Event.landed, seat, reach, when=moved)
    if rules.last_name != UNNAMED:
        name = where(moved, rules.jump_name[reach], UNNAMED)
        for event in range(NAMED, rules.last_name + 1):
            log.note(event, seat, when=name == event)
    log.note(Event.jump_forward, seat, square - reach, when=square > reach)
    log.note(Event.jump_back, seat, square - reach, when=square < reach)
    log.note(Event.landed, seat, square, when=square != reach)

    state.square[seat] = square
    state.turn = where(square == rules.finish, OVER, where(seat + 1 < rules.players, seat + 1, 0))
    state.begun = where(state.turn > 0, 1, 0)


def _start(state: State, rules: "Rules", dice: Dice) -> None:
    for seat in range(rules.players):
        state.square[seat] = rules.start[seat]
    state.last = NOBODY


def _mover(state: State, rules: "Rules") -> int:
    return state.turn


def _legal(state: State, rules: "Rules", seat: int) -> int:
    return 1


ON_LANES = {"start": _start, "mover": _mover, "legal": _legal, "apply": plain_turn}
