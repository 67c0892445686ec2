"""Alone, draw until you have 5 points, which wins, or have drawn 8 cards."""

from balance import kit

PLAYERS = 1


class Card(kit.Card):
    points: int = 0


class Rules(kit.Rules):
    cards: kit.Cards[Card] = [  # noqa: RUF012
        Card(name="Two", copies=6, points=2),
        Card(name="One", points=1),
        Card(name="Blank", copies=13),
    ]
    goal: int = 5


class State(kit.State):
    points: int
    deck: kit.Pile = kit.pile(seen_by="nobody")
    drawn: kit.Pile = kit.pile()


class Draw(kit.Move):
    pass


def start(state, rules, dice):
    state.deck.fill(rules.cards)


def mover(state, rules):
    return 0


def moves(state, rules, seat):
    yield Draw()


def apply(state, rules, seat, move, dice, log):
    state.points += state.deck.draw(dice, to=state.drawn).points


def over(state, rules):
    return state.points >= rules.goal or len(state.drawn) == 8


def winners(state, rules):
    return kit.bit(0) if state.points >= rules.goal else 0
