"""Reduces games to whole-number tallies that add up, so memory is flat and any chunk can run anywhere."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.analysis.jobs.chunks import common_cycle
from balance.compiler import compiled
from balance.engine.match import Match, fastest_way, match
from balance.engine.records import EVENTS, OUTCOME, OUTCOMES, ROUNDS, TURNS, Records
from balance.kit.dice import WORD
from balance.kit.lanes import where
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
    paired: bool = False  # whether to compare it, game by game, with the job's first match: the base
    until: int | None = None  # it sits out the games from this index, a multiple of the job's cycle


@dataclass(frozen=True)
class Tallies:
    """The job that plays matches side by side, on the same dice. It gives a `Tally` for each."""

    matches: Sequence[TalliedMatch]
    least_chunk: int = 0

    @cached_property
    def cycle(self) -> int:
        return self.least_chunk or common_cycle([each.scenario for each in self.matches])

    @cached_property
    def _groups(self) -> dict[int, list[int]]:
        """The matches by the cycle that they share with the base, which can be far shorter than that of all."""
        groups: dict[int, list[int]] = {}
        for number, each in enumerate(self.matches):
            groups.setdefault(common_cycle([self.matches[0].scenario, each.scenario]), []).append(number)
        return {cycle: sorted({0, *numbers}) for cycle, numbers in groups.items()}

    def cost(self, games: int) -> float:
        return sum(min(games, each.until or games) * each.scenario.cost for each in self.matches)

    def merge(self, earlier: list[Tally], later: list[Tally]) -> list[Tally]:
        return [one + other for one, other in zip(earlier, later, strict=True)]

    def work(self, first: int, games: int, interpreted: bool) -> list[Tally]:
        found: dict[int, Tally] = {}
        for cycle, group in self._groups.items():
            tallies = tally_together([self.matches[number] for number in group], cycle, first, games, interpreted)
            found.update(zip(group, tallies, strict=True))
        return [found[number] for number in range(len(self.matches))]


def tally_together(
    matches: Sequence[TalliedMatch], cycle: int, first: int, games: int, interpreted: bool
) -> list[Tally]:
    ready = [match(each.scenario, "interpreted" if interpreted else fastest_way(each.scenario)) for each in matches]
    # The base's records are kept for pairing. The other matches take turns with one block, which so stays in the cache.
    block = min(games // cycle, BLOCK)
    spare, times = max(ready, key=lambda each: len(each.events)).blank_records(block), np.zeros(OUTCOMES**2, np.int32)
    counters = [_Counter(ready[0], None, ready[0].blank_records(block), times)]
    for each, played in zip(matches[1:], ready[1:], strict=True):
        counters.append(_Counter(played, counters[0] if each.paired else None, spare, times))
    # One seating at a time, because the games on lanes must share their lineup.
    for seating in range(cycle):
        for start in range(first + seating, first + max(games, 1), BLOCK * cycle):
            for each, counter in zip(matches, counters, strict=True):
                left = len(range(start, min(first + games, each.until or first + games), cycle))
                if left or not games:  # no games at all is the runner asking for the compiling
                    counter.add(start, cycle, min(left, BLOCK))
    return [counter.finish() for counter in counters]


class _Counter:
    """One match's tally over one chunk."""

    def __init__(self, played: Match, base: "_Counter | None", records: Records, times: NDArray[np.int32]) -> None:
        self.match, self.base, self.tally = played, base, Tally()
        self.records, self.times = records[: EVENTS + len(played.events)], times
        self.lengths = np.zeros((2, SHORT), np.int64)
        self.sums = np.zeros((5, len(self.records)), np.int64)
        self.pairs = np.empty((records.shape[1], 3), np.int32)
        columns = {event.name: EVENTS + number for number, event in enumerate((base or self).match.events)}
        # For each column of the records, the same in the base's, or -1.
        self.partners = np.array([*range(EVENTS), *(columns.get(event.name, -1) for event in played.events)])

    def add(self, first: int, stride: int, games: int) -> None:
        records = self.match.records(first, stride, games, self.records)
        base, paired = self.base or self, self.base is not None
        found = compiled(count)(
            self.records, base.records, games, paired, self.partners, self.sums, self.lengths, self.times, self.pairs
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


def compile_count() -> None:
    """It needs no game, so another process can do this while the game compiles."""
    narrow, wide = np.zeros((EVENTS, EVENTS), np.int32), np.zeros((CHANGE_SQUARES + 1, EVENTS), np.int64)
    compiled(count)(narrow, narrow, 0, False, wide[0], wide, wide, narrow[0], narrow)


def moments(values: NDArray[np.int32], others: NDArray[np.int32], minus: int, games: int) -> tuple[int, int, int]:
    """The sum of the values, less the others if `minus` is 1; the sum of their squares; and how many are not 0."""
    # Nearly all counts are small, and 32-bit sums are several times quicker.
    total = squares = zeros = bits = np.int32(0)
    for game in range(games):
        other = others[game] if minus else 0
        value, bits = np.int32(values[game] - other), np.int32(bits | values[game] | other)
        total, squares, zeros = (
            np.int32(total + value),
            np.int32(squares + value * value),
            np.int32(zeros + (value == 0)),
        )
    whole, whole_squares = int(np.int64(total)), int(squares & WORD)
    if bits >= 256:
        whole = whole_squares = 0
        for game in range(games):
            change = values[game] - minus * others[game]
            whole, whole_squares = whole + change, whole_squares + change * change
    return whole, whole_squares, games - int(zeros)


def count(
    records: NDArray[np.int32],
    base: NDArray[np.int32],
    games: int,
    paired: bool,
    partners: NDArray[np.int64],
    sums: NDArray[np.int64],
    lengths: NDArray[np.int64],
    times: NDArray[np.int32],
    pairs: NDArray[np.int32],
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

    for column in range(ROUNDS, EVENTS):
        played, by_length = records[column], lengths[column - ROUNDS]
        for game in range(games):
            length = played[game] & WORD
            by_length[where(length < SHORT, length, SHORT - 1)] += 1

    # Few of the possible pairs ever occur, so they are listed as they are first met.
    outcomes, base_outcomes = records[OUTCOME], base[OUTCOME]
    for game in range(games):
        key = (base_outcomes[game] * OUTCOMES + outcomes[game]) & WORD
        if not times[key]:
            pairs[found, 0], pairs[found, 1] = outcomes[game], base_outcomes[game]
            found += 1
        times[key] += 1
    for pair in range(found):
        key = pairs[pair, 1] * OUTCOMES + pairs[pair, 0]
        pairs[pair, 2], times[key] = times[key], 0
    return found
