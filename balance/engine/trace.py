"""Follows a run's own games step by step, with the same seatings and dice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from balance.engine import step
from balance.engine.match import match
from balance.engine.records import STUCK, Ints
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import MOST_STEPS, Play
from balance.kit import CHANCE, Row, bit, can, count
from balance.kit.events import NOTE_CELLS, NOTES_MADE, STEPS_MADE, NoteLog
from balance.kit.moves import LISTED, MOVES
from balance.kit.primitives import HASH_FACTOR, as_row, cells, frozen, hash_step, scratch
from balance.kit.state import span_of
from balance.model import Scenario

INDEX, OUTCOME, ROUNDS, STEPS, NOTES = range(5)  # of `Trace.games`; a stuck game's ROUNDS are those it played
TURNS, CHOICES, DECISIONS, SCORE = range(4)  # of `Trace.seats`. CHOICES counts the turns that have a decision
STANDING, PLACE = range(2)  # of `Trace.rounds`
# Of the rows of positions, each of which ends with the state. OFFERED is `listed_hash`.
ROUND, MOVER, LEGAL, ACTION, OFFERED, CELLS = range(6)
ROWS_MADE = NOTES_MADE + 1  # one more cell of the log's `so_far`, which counts on when a trace is full
BATCH = 100_000  # steps that are held at once


class Trace(NamedTuple):
    """Some games, one after another."""

    games: Ints
    seats: NDArray[np.float64]  # by game and seat
    rounds: NDArray[np.float64]  # by row and seat. A game has a row for its start, and one for the end of each round
    notes: Ints
    counters: Ints  # by the rows of `rounds`: the cells of a race's counters

    @classmethod
    def join(cls, traces: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*traces, strict=True)))


Output = tuple[Trace, Ints, Ints, int, int]


def listed_hash(listed: Row | None) -> int:
    """Of the moves that the mover was allowed, in their order."""
    total = 0
    if listed is not None:
        for code in listed[MOVES : MOVES + listed[LISTED]]:
            total = hash_step(total ^ total >> 31, code >> 1, HASH_FACTOR)
    return total


@over_games
def follow(play: Play, values: MatchValues, first: int, stride: int, games: int, into: Output) -> None:
    """Fills the trace, and `positions` with those after `skip` steps and onward, as far as each holds them."""
    trace, so_far, positions, skip, first_counter = into
    game, state, rules, seats, rounds = play.game, frozen(play.state), play.rules, trace.seats, trace.rounds
    log = NoteLog(scratch(state, 0), as_row(trace.notes), as_row(so_far))
    for number in range(games):
        earlier_steps, earlier_notes = so_far[STEPS_MADE], so_far[NOTES_MADE]
        step.begin(play, values.seed, first + number * stride, 1, log)
        in_turn = chose = 0  # the seats that have moved in this turn, and those that had a choice
        round_, steps, seat, legal, action, ends = 0, 0, CHANCE, 0, 0, True
        while True:
            row = so_far[STEPS_MADE] - skip
            if 0 <= row < len(positions):
                positions[row, ROUND], positions[row, MOVER] = round_, seat
                positions[row, LEGAL], positions[row, ACTION] = legal, action
                positions[row, OFFERED] = 0 if seat == CHANCE else listed_hash(play.listed)
                for cell, value in enumerate(cells(play.state)):
                    positions[row, CELLS + cell] = value
            over, stuck = step.is_over(play), steps == MOST_STEPS and not ends
            if ends or over or stuck:
                if so_far[ROWS_MADE] < len(rounds):
                    for each in range(rules.players):
                        rounds[so_far[ROWS_MADE], each, STANDING] = game.standing(state, rules, each)
                        rounds[so_far[ROWS_MADE], each, PLACE] = game.place(state, rules, each)
                    for cell in range(trace.counters.shape[1]):
                        trace.counters[so_far[ROWS_MADE], cell] = cells(play.state)[first_counter + cell]
                so_far[ROWS_MADE] += 1
                if over or stuck or round_ == values.max_rounds:
                    break
                step.end_round(play)
                round_, steps = round_ + 1, 0
            seat, legal, action = step.next_move(play, round_)
            if seat != CHANCE:
                seats[number, seat, TURNS] += not can(in_turn, seat)
                seats[number, seat, CHOICES] += count(legal) > 1 and not can(chose, seat)
                seats[number, seat, DECISIONS] += count(legal) > 1
                in_turn, chose = in_turn | bit(seat), chose | (count(legal) > 1) << seat
            ends = step.act(play, round_, seat, action, True, log)
            if step.ends_turn(play, seat, ends or step.is_over(play), play.listed):
                in_turn = chose = 0
            steps += 1
            so_far[STEPS_MADE] += 1
        found = trace.games
        found[number, INDEX], found[number, ROUNDS] = first + number * stride, round_
        found[number, OUTCOME] = STUCK if stuck and not over else step.outcome(game, state, rules, not over)
        found[number, STEPS] = so_far[STEPS_MADE] - earlier_steps
        found[number, NOTES] = so_far[NOTES_MADE] - earlier_notes
        if over:
            for each in range(rules.players):
                seats[number, each, SCORE] = game.score(state, rules, each)


class Tracer:
    """Runs the kernel. If a game meets a fault, `trace` and `steps` still hold all that came before it."""

    def __init__(self, scenario: Scenario, interpreted: bool) -> None:
        self.match = match(scenario, "interpreted" if interpreted else "compiled")
        self._seats = len(scenario.players)
        self._so_far = np.zeros(3, np.int64)
        self._capacity = BATCH, BATCH // self._seats  # for notes and rounds
        self._counters = span_of(scenario.game.blank_state(scenario.rules), "counters") if scenario.course else (0, 0)

    @property
    def steps(self) -> int:
        return int(self._so_far[STEPS_MADE])

    @property
    def trace(self) -> Trace:
        _, notes, rounds = self._so_far
        whole = self._trace
        by_round, counters = whole.rounds[:rounds].copy(), whole.counters[:rounds].copy()
        return whole._replace(rounds=by_round, notes=whole.notes[:notes].copy(), counters=counters)

    def follow(self, first: int, stride: int, games: int, positions: Ints | None = None, skip: int = 0) -> Trace:
        positions = np.empty((0, 0), np.int64) if positions is None else positions
        while True:
            notes, rounds = self._capacity
            self._so_far[:] = 0
            self._trace = Trace(
                np.zeros((games, NOTES + 1), np.int64),
                np.zeros((games, self._seats, SCORE + 1)),
                np.empty((rounds, self._seats, PLACE + 1)),
                np.empty((notes, NOTE_CELLS), np.int64),
                np.empty((rounds, self._counters[1]), np.int64),
            )
            self.match.run(
                follow, first, stride, games, (self._trace, self._so_far, positions, skip, self._counters[0])
            )
            _, notes_made, rows_made = self._so_far.tolist()
            if notes_made <= notes and rows_made <= rounds:
                return self.trace
            self._capacity = max(notes, 2 * notes_made), max(rounds, 2 * rows_made)


def traces(scenario: Scenario, first: int, games: int, length: int, interpreted: bool) -> Iterator[Trace]:
    """Whole cycles of games of about this many steps, a batch at a time and in no set order."""
    tracer, cycle, block = Tracer(scenario, interpreted), len(scenario.seatings), max(1, BATCH // 2 // length)
    held, steps = [tracer.follow(first, cycle, 0)], 0
    for seating in range(first, first + cycle):
        for start in range(seating, first + games, block * cycle):
            if steps > BATCH:
                yield Trace.join(held)
                held, steps = [], 0
            held.append(tracer.follow(start, cycle, min(block, len(range(start, first + games, cycle)))))
            steps += tracer.steps
    yield Trace.join(held)
