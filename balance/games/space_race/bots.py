"""Space Race's own bots. Each works from its last resort up, so a later `where` outranks an earlier one."""

from balance.games.space_race.play import after
from balance.games.space_race.rules import Rules
from balance.games.space_race.state import ABSTAIN, LOST, State
from balance.kit import NONE, Dice, View, can
from balance.kit.bot import branch_free
from balance.kit.lanes import happens, not_, where

NO_DIE = -1


@branch_free
def greedy(view: View[State, Rules], legal: int, dice: Dice) -> int:
    """Takes the largest safe die, and abstains rather than overshoot."""
    state, rules, seat = view
    space = state.space[seat]
    anything_goes = (space == LOST) | (rules.overshoot == "win")
    limit = where(anything_goes, rules.sides, rules.mars - space)
    action = where(can(legal, ABSTAIN), ABSTAIN, NO_DIE)
    for die in range(len(state.table) - 1, 0, -1):  # smallest first
        face = state.table[die]
        action = where((face > 0) & ((face <= limit) | (action == NO_DIE)), die, action)
    return action


@branch_free
def venus_seeker(view: View[State, Rules], legal: int, dice: Dice, waits: bool = True) -> int:
    """Takes the largest safe die, but aims for Venus when that is one die away. If `waits` is true, it abstains
    until that die comes.
    """
    state, rules, seat = view
    action = greedy(view, legal, dice)
    gap = rules.venus - state.space[seat]
    near = (rules.venus != NONE) & (state.space[seat] != LOST) & (gap >= 1) & (gap <= rules.sides)
    if not happens(state, near):
        return action
    near &= winning_die(view, seat) == NO_DIE
    action = where(near, or_else(largest_die(view, 1, gap - 1), action), action)
    action = where(near & waits & can(legal, ABSTAIN), ABSTAIN, action)
    return where(near, or_else(largest_die(view, gap, gap), action), action)


@branch_free
def saboteur(view: View[State, Rules], legal: int, dice: Dice) -> int:
    """Takes the die that a rival needs, or abstains to force one past Mars. Otherwise takes the largest safe die."""
    state, rules, seat = view
    space, overshoot_wins = state.space[seat], rules.overshoot == "win"
    theft, trap = NO_DIE, False
    rival, to_act = seat, True
    for _ in range(rules.players - 1):
        rival = after(rules, rival)
        to_act &= state.skipper != rival
        target = to_act & (state.space[rival] != LOST)
        gap = rules.mars - state.space[rival]
        if not happens(state, target & (gap <= rules.sides)):
            continue
        needed = lone_winning_die(view, rival)
        face = state.table[where(needed == NO_DIE, ABSTAIN, needed)]
        harmless = (space == LOST) | (face <= rules.mars - space)
        theft = where((theft == NO_DIE) & target & harmless, needed, theft)
        trap |= target & (largest_die(view, 1, gap) == NO_DIE) & not_(overshoot_wins)
    action = where(trap & can(legal, ABSTAIN), ABSTAIN, greedy(view, legal, dice))
    return or_else(winning_die(view, seat), or_else(theft, action))


def or_else(die: int, fallback: int) -> int:
    return where(die == NO_DIE, fallback, die)


def largest_die(view: View[State, Rules], least: int, most: int) -> int:
    """The largest die that shows `least` to `most`, or NO_DIE."""
    found = NO_DIE
    for die in range(len(view.state.table) - 1, 0, -1):
        face = view.state.table[die]
        found = where((face >= least) & (face <= most), die, found)
    return found


def winning_die(view: View[State, Rules], seat: int) -> int:
    space = view.state.space[seat]
    gap = view.rules.mars - space
    most = where(view.rules.overshoot == "win", view.rules.sides, gap)
    return where(space == LOST, NO_DIE, largest_die(view, gap, most))


def lone_winning_die(view: View[State, Rules], seat: int) -> int:
    """The largest die that would win for this seat and whose face no other die shows."""
    table, gap = view.state.table, view.rules.mars - view.state.space[seat]
    found = NO_DIE
    for die in range(len(table) - 1, 0, -1):
        face, showing = table[die], 0
        for other in range(1, len(table)):
            showing += where(table[other] == face, 1, 0)
        wins = (face == gap) | ((face > gap) & (view.rules.overshoot == "win"))
        found = where(wins & (showing == 1), die, found)
    return found
