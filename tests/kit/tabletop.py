"""A state with one of each kind of pile, for the tests of piles and of imagining."""

from copy import deepcopy
from types import SimpleNamespace

import numpy as np

from balance import kit
from balance.engine.imagined import imagination
from balance.engine.sight import sight_of
from balance.kit.game import Game
from balance.kit.primitives import frozen


class State(kit.State):
    deck: kit.Pile = kit.pile(seen_by="nobody")
    own: kit.Piles = kit.pile(per="player", seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")
    shared: kit.Piles = kit.pile(per="player", seen_by="team")
    face_down: kit.Pile = kit.pile(seen_by="nobody", ordered=True)
    discard: kit.Pile = kit.pile(ordered=True)
    table: kit.Pile = kit.pile(counters=["damage", "shield"])
    dice: kit.Grid = kit.grid("players", 2, seen_by="owner", sides=4)


class Rules(kit.Rules):
    cards: kit.Cards[kit.PlayingCard]


GAME = Game("tabletop", Rules, State, *[None] * 7)


def blank(ranks=4, copies=2, players=2, teams=()):
    rules = Rules(players=players, cards=kit.deck(ranks, copies=copies))
    return State._blank(rules, teams), rules.cards


def piles(state):
    return [state.deck, *state.own, *state.hand, *state.shared, state.face_down, state.discard, state.table]


def rolled(seed):
    return kit.Dice(np.array([seed, 7]).data, np.zeros(1, np.int64).data, 0, 1)


def showing(*names):
    """Dice that draw these cards."""
    left = list(names)
    return SimpleNamespace(card=lambda cards: cards.index(left.pop(0)))


def seen(state, seat):
    return sight_of(State._structure)(frozen(state), seat, seat, None, None)


def imagined(state, seat, seed):
    other = deepcopy(state)
    imagination(GAME)(other, state, None, seat, rolled(seed))
    return other


def names(pile):
    return "".join(card.name for card in pile)
