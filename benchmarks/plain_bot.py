"""`greedy` as a user would write it."""

from balance.games.space_race import ABSTAIN, LOST
from balance.kit import can, each


def plain(view, legal, dice):
    state, rules, seat = view
    space, smallest = state.space[seat], ABSTAIN
    for die in each(legal):
        if die != ABSTAIN:
            if space == LOST or space + state.table[die] <= rules.mars:
                return die
            smallest = die
    return ABSTAIN if can(legal, ABSTAIN) else smallest
