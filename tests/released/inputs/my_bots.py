"""Your own bots for Space Race. A bot is a plain function that returns one of the legal actions."""

from balance.games.space_race import ABSTAIN
from balance.kit import bit, can, each


# `margin` is a parameter: the scenario can set it, and a sweep can vary it.
def cautious(view, legal, dice, margin=3):
    """Lands on Mars if it can, and otherwise stays `margin` spaces short, where more dice are safe."""
    state, rules, seat = view
    gap = rules.mars - state.space[seat]
    takes = legal & ~bit(ABSTAIN)  # action n takes the die state.table[n], and the largest come first
    for action in each(takes):
        if state.table[action] == gap:
            return action
    for action in each(takes):
        if state.table[action] <= gap - margin:
            return action
    return ABSTAIN if can(legal, ABSTAIN) else max(each(takes))
