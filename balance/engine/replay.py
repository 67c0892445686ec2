"""One game of a run, as the steps that a game's `describe` and `picture` read."""

from collections.abc import Iterator

import numpy as np

from balance.engine.records import Ints
from balance.engine.trace import CELLS, OUTCOME, ROUNDS, SCORE, STEP, Tracer
from balance.kit import Note, State, Step
from balance.kit.primitives import frozen
from balance.model import Scenario

HELD = 4_000_000  # cells of past positions; a longer game is played again for each stretch of it


class Replay:
    """Plays the game. A fault in it is raised by `steps`, after the steps that led up to it."""

    def __init__(self, scenario: Scenario, index: int, interpreted: bool) -> None:
        self.scenario, self.index = scenario, index
        self.seating = scenario.seatings[index % len(scenario.seatings)]
        self.players = [scenario.players[player] for player in self.seating]
        self._tracer, self._layout = Tracer(scenario, interpreted), scenario.game.State._blank(scenario.rules)
        width = CELLS + len(self._layout._cells)
        self._positions: Ints = np.zeros((HELD // width, width), np.int64)
        self.fault: Exception | None = None
        self._play(0)
        self.start, self.length = self._state(0), self._tracer.steps
        trace = self._tracer.trace
        self.outcome, self.rounds = int(trace.games[0, OUTCOME]), int(trace.games[0, ROUNDS])
        self.scores: list[float] = trace.seats[0, :, SCORE].tolist()
        self._notes = np.asfortranarray(trace.notes)  # so that searching a column copies nothing

    def _play(self, skip: int) -> None:
        self._skip = skip
        try:
            self._tracer.follow(self.index, 1, 1, self._positions, skip)
        except Exception as fault:
            if not self._tracer.steps:
                raise
            self.fault = fault

    def _state(self, row: int) -> State:
        return frozen(type(self._layout)(self._layout._shape, self._positions[row, CELLS:].copy()))

    def steps(self, first: int = 0, until: int | None = None) -> Iterator[Step]:
        for number in range(first, self.length if until is None else until):
            if not 0 <= number - self._skip < len(self._positions) - 1:
                self._play(number)
            row = number - self._skip
            opening, close = self._notes[:, STEP].searchsorted([number, number + 1])
            notes = [Note(*note) for note in self._notes[opening:close, STEP + 1 :].tolist()]
            round_, seat, legal, action = self._positions[row + 1, :CELLS].tolist()
            yield Step(round_, seat, legal, action, self._state(row), self._state(row + 1), notes)
        if self.fault:
            raise self.fault
