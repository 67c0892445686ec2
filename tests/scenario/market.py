"""A small game that reads its cards, and a folder to play it in."""

import pytest

from balance.errors import BalanceError
from balance.scenario import load

CARD = """\
    cost: int = Field(ge=0)
    power: float = 1.0
    flying: bool = False
    kind: Literal["", "Beast", "spell"] = ""
    text: str = ""
"""
GAME = '''\
"""Each seat draws a card, and the dearer one wins. The first seat adds the first card's cost."""
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from balance import kit


class Card(kit.Card):
{card}

class Rules(kit.Rules):
    {rules}


class State(kit.State):
    turn: int
    points: kit.Row = kit.row(2)


def start(state, rules, dice):
    state.points[0] = rules.cards[0].cost


def mover(state, rules):
    return state.turn


def legal(state, rules, seat):
    return 1


def apply(state, rules, seat, action, dice, log):
    state.points[seat] += rules.cards[dice.roll(len(rules.cards)) - 1].cost
    state.turn += 1


def over(state, rules):
    return state.turn == 2


def score(state, rules, seat):
    return state.points[seat]
'''
RULES = 'cards: kit.Cards[Card] = "cards.csv"'
SHEET = """\
Name,Qty,Cost,Power,Flying,Kind,Text,Art
Ember Drake,2,4,2.5,yes,beast,"Burns, twice",drake.png
Café Owl,3,1,,no,,,owl.png
Dr. No Jr.,1,2,0.5,,SPELL,none,
007,4,3,1,x,Beast,007,
"""
COLUMNS = "name", "copies", "cost", "power", "flying", "kind", "text"
TABLE = [
    dict(zip(COLUMNS, card, strict=True))
    for card in [
        ("Ember Drake", 2, 4, 2.5, True, "Beast", "Burns, twice"),
        ("Café Owl", 3, 1, 1.0, False, "", ""),
        ("Dr. No Jr.", 1, 2, 0.5, False, "spell", "none"),
        ("007", 4, 3, 1.0, True, "Beast", "007"),
    ]
]


class Market:
    """The game and its sheet lie in `game/`, and the scenario a folder above, which is the working one."""

    def __init__(self, folder):
        self.folder = folder
        (folder / "game").mkdir()
        self.game()
        self.write("game/cards.csv", SHEET)

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def game(self, rules=RULES, card=CARD):
        self.write("game/market.py", GAME.format(rules=rules, card=card))

    def load(self, text="", overrides=None):
        self.write("market.yaml", f"game: game/market.py\n{text}")
        return load("market.yaml", overrides or {})

    def refusal(self, text="", overrides=None):
        with pytest.raises(BalanceError) as caught:
            self.load(text, overrides)
        return str(caught.value).replace("\\", "/")


def table(scenario):
    return [card.model_dump() for card in scenario.rules.cards]


def column(scenario, name):
    return [getattr(card, name) for card in scenario.rules.cards]
