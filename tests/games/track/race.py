"""Plays a race step by step through the protocol alone, on dice that the test chooses."""

from collections import Counter

from balance import games
from balance.kit import CHANCE, Note, Step, View
from tests.tabletop import Script

TRACK = games.load("track")
NAMES = "Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"


class Notes(list):
    def note(self, event, seat=-1, value=0, when=True):
        if when:
            self.append(Note(int(event), seat, value))


class Race:
    def __init__(self, players=1, finish=20, **rules):
        self.rules = TRACK.Rules(players=players, finish=finish, **rules)
        self.state = TRACK.State._blank(self.rules)
        TRACK.start(self.state, self.rules, Script())
        self.steps, self.round = [], 1

    def copy_of_state(self):
        return TRACK.State(self.state._shape, self.state._cells.copy())

    def step(self, dice, action=0):
        assert not self.over
        seat, before, notes = self.mover, self.copy_of_state(), Notes()
        legal = 0 if seat == CHANCE else self.legal
        assert seat == CHANCE or legal >> action & 1
        TRACK.apply(self.state, self.rules, seat, action, dice, notes)
        self.steps.append(Step(self.round, seat, legal, action, before, self.copy_of_state(), notes))
        self.round += not self.over and TRACK.round_over(self.state, self.rules, seat)

    def turn(self, *faces, choose=None):
        """One whole turn, which must use up just these dice. Greedy makes any choice that is not given."""
        dice = Script(*faces)
        self.step(dice)
        while self.state.at:
            self.step(dice, 0 if self.mover == CHANCE else self.greedy if choose is None else choose)
        assert not dice.faces
        return self

    def turns(self, *rolls):
        """A turn for each roll: a number, a tuple of them, or () for a turn that is missed."""
        for roll in rolls:
            self.turn(*(roll if isinstance(roll, tuple) else [roll]))
        return self

    @property
    def mover(self):
        return TRACK.mover(self.state, self.rules)

    @property
    def legal(self):
        return TRACK.legal(self.state, self.rules, self.mover)

    @property
    def greedy(self):
        return TRACK.bots[0].function(View(self.state, self.rules, self.mover), self.legal, Script())

    @property
    def squares(self):
        return list(self.state.square)

    @property
    def over(self):
        return TRACK.over(self.state, self.rules)

    @property
    def winners(self):
        """Seats from 1, once the race is over."""
        assert self.over
        return [seat + 1 for seat in range(8) if TRACK.winners(self.state, self.rules) >> seat & 1]

    @property
    def events(self):
        known = self.rules.events(TRACK.Event)
        noted = (known[note.event] for step in self.steps for note in step.notes)
        return Counter(event.name for event in noted if event.counted)

    @property
    def story(self):
        return [TRACK.describe(step, self.rules, NAMES) for step in self.steps]
