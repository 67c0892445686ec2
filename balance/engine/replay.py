"""One game of a run, as the steps that a game's `describe` and `picture` read."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from balance.engine.records import Ints
from balance.engine.trace import CELLS, OFFERED, OUTCOME, ROUNDS, SCORE, Trace, Tracer
from balance.kit import CHANCE, EVERYONE, Move, Note, Rules, State, Step
from balance.kit.cells import cards_of
from balance.kit.events import STEP
from balance.kit.game import Game
from balance.kit.layout import CHOICES, CHOSEN_SEATS, WAS_TOGETHER
from balance.kit.primitives import frozen
from balance.kit.turns import chosen
from balance.model import Scenario

HELD = 4_000_000  # cells of past positions; a longer game is played again for each stretch of it


class Stretch(NamedTuple):
    """A whole game's trace, and as many of its positions as are held."""

    trace: Trace
    steps: int
    positions: Ints
    fault: Exception | None


def _stretch(scenario: Scenario, index: int, interpreted: bool, skip: int) -> Stretch:
    tracer, fault = Tracer(scenario, interpreted), None
    width = CELLS + tracer.match.size
    positions = np.empty((HELD // width, width), np.int64)
    try:
        tracer.follow(index, 1, 1, positions, skip)
    except Exception as error:
        if not tracer.steps:
            raise
        fault = error
    return Stretch(tracer.trace, tracer.steps, positions[: tracer.steps + 1 - skip], fault)


Call = Callable[[Callable[[], Stretch]], Stretch]


class Replay:
    """Plays the game, by way of `call`. A fault in it is raised by `steps`, after the steps that led up to it."""

    def __init__(self, scenario: Scenario, index: int, interpreted: bool, call: Call = operator.call) -> None:
        scenario = scenario.in_game(index)
        self.scenario, self.index, self._interpreted, self._call = scenario, index, interpreted, call
        self.seating = scenario.seatings[index % len(scenario.seatings)]
        self.players = scenario.seated(index).players
        self._layout = scenario.game.blank_state(scenario.rules)
        trace, self.length, _, self.fault = self._play(0)
        self.start = self._state(0)
        self.outcome, self.rounds = int(trace.games[0, OUTCOME]), int(trace.games[0, ROUNDS])
        self.scores: list[float] = trace.seats[0, :, SCORE].tolist()
        self._notes = np.asfortranarray(trace.notes)  # so that searching a column copies nothing

    def _play(self, skip: int) -> Stretch:
        stretch = self._call(partial(_stretch, self.scenario, self.index, self._interpreted, skip))
        self._skip, self._positions = skip, stretch.positions
        return stretch

    def _state(self, row: int) -> State:
        return frozen(type(self._layout)(self._layout._shape, self._positions[row, CELLS:].copy()))

    def steps(self, first: int = 0, until: int | None = None) -> Iterator[Step]:
        for number in range(first, self.length if until is None else until):
            if not 0 <= number - self._skip < len(self._positions) - 1:
                self._play(number)
            row = number - self._skip
            opening, close = self._notes[:, STEP].searchsorted([number, number + 1])
            notes = [Note(*note) for note in self._notes[opening:close, STEP + 1 :].tolist()]
            round_, seat, legal, action = self._positions[row + 1, :OFFERED].tolist()
            yield Step(round_, seat, legal, action, self._state(row), self._state(row + 1), notes)
        if self.fault:
            raise self.fault


def as_told(game: Game, rules: Rules, step: Step) -> Step | None:
    """A step as a game's own code knows it, with moves for codes. None while a simultaneous one is under way."""
    if not game.codes:
        return step
    cards = cards_of(step.before)
    if step.seat == CHANCE:
        return step._replace(legal=[], action=Move())
    if not (game.apply_together and chosen(step.after)[WAS_TOGETHER]):
        return step._replace(
            legal=game.choices(step.before, rules, step.seat), action=game.codes.decode(step.action, cards)
        )
    if chosen(step.after)[CHOSEN_SEATS]:
        return None
    moves = game.codes.decode_all(chosen(step.before)[CHOICES:], cards)
    return step._replace(seat=EVERYONE, legal=[], action=[*moves[:-1], game.codes.decode(step.action, cards)])
