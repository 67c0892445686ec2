"""Races in whole turns, on top of `ScriptedGame`."""

from balance import games
from balance.testing import ScriptedGame

TRACK = games.load("track")
NAMES = "Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"


def effects(rules):
    return {square: str(listed.effect) for square, listed in rules.squares.meaning.items()}


class Race(ScriptedGame):
    def __init__(self, players=1, finish=20, **rules):
        super().__init__("track", players=players, rules={"finish": finish, **rules})

    def turn(self, *faces, choose=None):
        """One whole turn, which must use up just these dice. Greedy makes any choice that is not given."""
        left = list(faces)
        self.step(dice=lambda possible: left.pop(0))
        while self.state.at and not self.over:
            action = None if not self.legal else self.ask() if choose is None else choose
            self.step(action, lambda possible: left.pop(0))
        assert not left
        return self

    def turns(self, *rolls):
        """A turn for each roll: a number, a tuple of them, or () for a turn that is missed."""
        for roll in rolls:
            self.turn(*(roll if isinstance(roll, tuple) else [roll]))
        return self

    @property
    def squares(self):
        return list(self.state.square)

    @property
    def counters(self):
        return list(self.state.counters)

    @property
    def laps(self):
        return list(self.state.lap)

    @property
    def sentences(self):
        return [TRACK.describe(step, self.rules, NAMES) for step in self.steps]
