"""A small game with many kinds of action: each player buys three of thirty goods, whose worth is partly luck."""

from balance import kit
from balance.kit import bit

TITLE = "Market"
PLAYERS = 2, 2, 4
GOODS, PURCHASES = 30, 3
KINDS = {f"good {good + 1}": bit(good) for good in range(GOODS)}


class Rules(kit.Rules):
    pass


class State(kit.State):
    turns: int
    sold: int  # a set of goods
    worth: kit.Row = kit.row("players")


def start(state, rules, dice):
    """Everything starts at 0."""


def mover(state, rules):
    return state.turns % rules.players


def legal(state, rules, seat):
    return (bit(GOODS) - 1) & ~state.sold


def apply(state, rules, seat, action, dice, log):
    state.sold |= bit(action)
    state.worth[seat] += action + dice.roll(20)
    state.turns += 1


def over(state, rules):
    return state.turns == PURCHASES * rules.players


def score(state, rules, seat):
    return state.worth[seat]
