"""Reduces games to whole-number tallies that add up, so memory is flat and any chunk can run anywhere."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.compiler import compiled
from balance.engine.match import Match, fastest_way, match
from balance.engine.records import EVENTS, OUTCOME, OUTCOMES, ROUNDS, TURNS
from balance.engine.setup import Way
from balance.model import Scenario

SUM, SQUARES, GAMES_WITH_ANY, CHANGE, CHANGE_SQUARES = range(5)  # the rows of `Tally.sums`
BLOCK = 16384  # games whose records stay in the processor's cache
SHORT = 2048  # games with fewer rounds and turns than this are counted in an array


class Pair(NamedTuple):
    """How one game went, and the same game of the base. Without a base, the game is its own."""

    seating: int
    outcome: int
    base_seating: int
    base_outcome: int


@dataclass
class Tally:
    outcomes: Counter[Pair] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    sums: Any = 0  # Python's integers, which cannot overflow, with a column for each of the records'

    @property
    def games(self) -> int:
        return self.rounds.total()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


class TalliedMatch(NamedTuple):
    scenario: Scenario
    base: int | None = None  # an earlier entry, to compare with game by game
    until: int | None = None  # it sits out the games from this index, a multiple of the job's cycle


@dataclass(frozen=True)
class Tallies:
    """The job that plays scenarios side by side, on the same dice. It gives a `Tally` for each."""

    entries: Sequence[TalliedMatch]

    @property
    def cycle(self) -> int:
        return lcm(*(len(entry.scenario.seatings) for entry in self.entries))

    def cost(self, games: int) -> float:
        return sum(min(games, entry.until or games) for entry in self.entries)

    def merge(self, earlier: list[Tally], later: list[Tally]) -> list[Tally]:
        return [one + other for one, other in zip(earlier, later, strict=True)]

    def work(self, first: int, games: int, interpreted: bool) -> list[Tally]:
        ways: list[Way] = ["interpreted" if interpreted else fastest_way(e.scenario) for e in self.entries]
        matches = [match(entry.scenario, way) for entry, way in zip(self.entries, ways, strict=True)]
        cycle = self.cycle
        counters = [
            _Counter(one, one if entry.base is None else matches[entry.base], min(games // cycle, BLOCK))
            for entry, one in zip(self.entries, matches, strict=True)
        ]
        # One seating at a time, because the games on lanes must share their lineup.
        for seating in range(cycle):
            for start in range(first + seating, first + max(games, 1), BLOCK * cycle):
                for number, entry in enumerate(self.entries):
                    left = len(range(start, min(first + games, entry.until or first + games), cycle))
                    if left or not games:  # no games at all is the runner asking for the compiling
                        base = counters[number if entry.base is None else entry.base]
                        counters[number].play(start, cycle, min(left, BLOCK), base)
        return [counter.finish() for counter in counters]


class _Counter:
    """One entry's tally over one chunk."""

    def __init__(self, played: Match, base: Match, block: int) -> None:
        self.match, self.tally = played, Tally()
        self.records = played.blank_records(block)
        self.lengths = np.zeros((2, SHORT), np.int64)
        self.sums = np.zeros((5, len(self.records)), np.int64)
        self.pairs = np.empty((block + 1, 3), np.int64)
        columns = {event.name: EVENTS + number for number, event in enumerate(base.events)}
        self.partners = np.array([*range(EVENTS), *(columns.get(event.name, -1) for event in played.events)])

    def play(self, first: int, stride: int, games: int, base: "_Counter") -> None:
        records = self.match.records(first, stride, games, self.records)
        paired = base is not self
        found = compiled(count)(
            self.records, base.records, games, paired, self.partners, self.sums, self.lengths, self.pairs
        )
        seating, base_seating = (first % len(each.match.scenario.seatings) for each in (self, base))
        for outcome, base_outcome, times in self.pairs[:found].tolist():
            self.tally.outcomes[Pair(seating, outcome, base_seating, base_outcome)] += times
        if self.lengths[:, -1].any():
            for counts, lengths in (self.tally.rounds, records[ROUNDS]), (self.tally.turns, records[TURNS]):
                counts.update(lengths[lengths >= SHORT - 1].tolist())

    def finish(self) -> Tally:
        for counts, lengths in zip((self.tally.rounds, self.tally.turns), self.lengths[:, :-1], strict=True):
            counts.update({int(length): int(lengths[length]) for length in np.flatnonzero(lengths)})
        self.tally.sums = self.sums.astype(object)
        return self.tally


def moments(values: NDArray[np.int32], others: NDArray[np.int32], minus: int, games: int) -> tuple[int, int, int]:
    """The sum of the values, less the others if `minus` is 1; the sum of their squares; and how many are not 0."""
    # Nearly all counts are small, and 32-bit sums are several times quicker.
    total = squares = nonzero = bits = np.int32(0)
    for game in range(games):
        value = np.int32(values[game] - (others[game] if minus else 0))
        total, squares = np.int32(total + value), np.int32(squares + value * value)
        nonzero, bits = np.int32(nonzero + (value != 0)), np.int32(bits | abs(value))
    if bits < 256:
        return int(total), int(squares), int(nonzero)
    whole = whole_squares = 0
    for game in range(games):
        change = values[game] - minus * others[game]
        whole, whole_squares = whole + change, whole_squares + change * change
    return whole, whole_squares, int(nonzero)


def count(
    records: NDArray[np.int32],
    base: NDArray[np.int32],
    games: int,
    paired: bool,
    partners: NDArray[np.int64],
    sums: NDArray[np.int64],
    lengths: NDArray[np.int64],
    pairs: NDArray[np.int64],
) -> int:
    """Adds to `sums` and `lengths`, and lists the pairs of outcomes. Returns how many."""
    found = 0
    for column in range(ROUNDS, len(records)):
        total, squares, with_any = moments(records[column], records[column], 0, games)
        sums[SUM, column] += total
        sums[SQUARES, column] += squares
        sums[GAMES_WITH_ANY, column] += with_any
        if paired:
            if partners[column] >= 0:
                total, squares, _ = moments(records[column], base[partners[column]], 1, games)
            sums[CHANGE, column] += total
            sums[CHANGE_SQUARES, column] += squares

    # Few of the possible pairs ever occur, so they are listed as they are first met.
    times = np.zeros(OUTCOMES * OUTCOMES if paired else OUTCOMES, np.uint16)
    outcomes, base_outcomes, rounds, turns = records[OUTCOME], base[OUTCOME], records[ROUNDS], records[TURNS]
    scale, last = np.uint64(OUTCOMES if paired else 0), np.uint32(SHORT - 1)
    for game in range(games):
        key = np.uint32(base_outcomes[game]) * scale + np.uint32(outcomes[game])
        if not times[key]:
            pairs[found, 0], pairs[found, 1], pairs[found, 2] = outcomes[game], base_outcomes[game], key
            found += 1
        times[key] += 1
        lengths[0, min(np.uint32(rounds[game]), last)] += 1
        lengths[1, min(np.uint32(turns[game]), last)] += 1
    for pair in range(found):
        pairs[pair, 2] = times[pairs[pair, 2]]
    return found
