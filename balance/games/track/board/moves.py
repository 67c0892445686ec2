"""Where a move ends. Play and the survey of a board share it."""

from balance.games.track.board.program import END, MOVE_ROLL
from balance.games.track.board.state import CARRIED_THERE, NOTHING, OUT, ROLL_OWED, ROLLED_THERE
from balance.games.track.board.tables import TabulatedRules
from balance.games.track.language.amounts import LARGEST
from balance.games.track.language.effects import Do

STRIDES = 4 * LARGEST  # more than there can be, forward and back


def destination(rules: TabulatedRules, square: int, distance: int) -> tuple[int, bool]:
    """Where a move of so many squares ends, and whether the piece moves at all."""
    reach = square + distance
    if reach <= rules.finish:
        reach = max(reach, rules.home)
        return reach, reach != square
    if rules.overshoot == "bounce":
        return max(2 * rules.finish - reach, rules.home), True
    if rules.overshoot == "wrap":
        return rules.home + (reach - rules.home) % (rules.finish + 1 - rules.home), True
    if rules.overshoot == "restart":
        return rules.home, True
    if rules.overshoot == "lose":
        return OUT, True
    if rules.overshoot == "win":
        return rules.finish, square != rules.finish
    return square, False


def distance_of(do: int, amount: int, square: int, stride: int) -> int:
    if do == Do.go_to:
        return amount - square
    if do == Do.forward:
        return amount
    return -amount if do == Do.back else stride


def stride_after(rules: TabulatedRules, do: int, square: int, distance: int, stride: int) -> int:
    """What `repeat move` would repeat. It is 0 on boards that have none, so that positions merge."""
    if not rules.repeats:
        return 0
    if do == Do.go_to:
        return stride
    return -distance if rules.overshoot == "bounce" and square + distance > rules.finish else distance


def due_after(do: int, moved: bool, due: int) -> int:
    """What is left to do after an instruction that can move the piece."""
    if moved:
        return ROLLED_THERE if do == Do.roll else CARRIED_THERE
    return NOTHING if due == ROLL_OWED else due


def next_effect(rules: TabulatedRules, square: int, due: int) -> int:
    """The address of what is due once an effect has ended."""
    if due == ROLL_OWED:
        return MOVE_ROLL
    if due == ROLLED_THERE or (due == CARRIED_THERE and rules.chain):
        return rules.effect_at[square]
    return END


def choice_key(rules: TabulatedRules, at: int, square: int, stride: int, due: int) -> int:
    """All that the outcome of a choice depends on, as one number."""
    return ((at * (rules.finish + 1) + square) * 4 + due) * STRIDES + stride
