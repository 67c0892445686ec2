"""A small card game as a newcomer might write it, which can be played only as plain Python."""

from dataclasses import dataclass

from balance import kit
from balance.kit import bit, each


@dataclass(frozen=True)
class Card:
    name: str
    power: int


CARDS = [Card("Imp", 1), Card("Wolf", 2), Card("Drake", 4)]
KINDS = {"drake": bit(2)}


class Rules(kit.Rules):
    life: int = 6


class State(kit.State):
    turn: int
    deck: kit.Row = kit.row(3)
    life: kit.Row = kit.row("players")


def start(state, rules, dice):
    state.deck = [9, 9, 2]
    state.life = [rules.life] * rules.players


def mover(state, rules):
    return state.turn % 2


def legal(state, rules, seat):
    left = {number: card for number, card in enumerate(CARDS) if state.deck[number]}
    return sum(bit(number) for number in left)


def apply(state, rules, seat, action, dice, log):
    try:
        state.life[1 - seat] -= CARDS[action].power // (dice.roll(3) - 1)
    except ZeroDivisionError:
        state.life[1 - seat] -= 1
    state.deck[action] -= 1
    state.turn += 1


def over(state, rules):
    return min(state.life) <= 0


def score(state, rules, seat):
    return state.life[seat]


def place(state, rules, seat):
    return max(0, state.life[seat])


def greedy(view, legal, dice):
    print("deciding")
    return max(each(legal), key=lambda action: CARDS[action].power)


def careful(view, legal, dice):
    return max(each(legal), key=lambda action: view.state.deck[action])


BOTS = [greedy, careful]
