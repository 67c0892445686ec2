"""Plays a game step by step through the protocol alone, on dice that the test chooses."""

from collections import Counter

from balance import bots, games
from balance.analysis.run import run
from balance.kit import CHANCE, View
from balance.running.threads import Threads
from balance.scenario import load


def results(threads=2, **settings):
    with Threads(threads) as runner:
        return run(load({"game": "space-race", "analyses": [], **settings}), runner)


class Script:
    """Dice that show what they are told to."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides, when=True):
        return self.faces.pop(0) if when else 0

    def pool(self, row, sides):
        for die, face in enumerate(sorted((self.roll(sides) for _ in row), reverse=True)):
            row[die] = face


class Notes(Counter):
    def note(self, event, seat=-1, value=0, when=True):
        if when:
            self[event.info.name] += 1


class Tabletop:
    def __init__(self, game="space-race", players=4, **rules):
        self.game = games.load(game)
        self.rules = self.game.Rules(players=players, **rules)
        self.state, self.notes = self.game.State._blank(self.rules), Notes()
        self.game.start(self.state, self.rules, Script())

    @property
    def seat(self):
        return self.game.mover(self.state, self.rules)

    @property
    def legal(self):
        return self.game.legal(self.state, self.rules, self.seat)

    @property
    def over(self):
        return self.game.over(self.state, self.rules)

    @property
    def winners(self):
        return self.game.winners(self.state, self.rules)

    def step(self, action=0, dice=None):
        assert self.seat == CHANCE or self.legal >> action & 1
        self.game.apply(self.state, self.rules, self.seat, action, dice or Script(), self.notes)

    def ask(self, bot, legal=None, **parameters):
        view = View(self.state, self.rules, self.seat)
        return bots.load(self.game, bot).function(view, legal or self.legal, Script(), **parameters)
