"""Reduces games to whole-number tallies that add up, so memory is flat and any chunk can run anywhere."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from balance.analysis.jobs.chunks import common_cycle
from balance.compiler import compiled
from balance.engine.draws import Draws, DrawTally
from balance.engine.match import Match, fastest_way, match
from balance.engine.records import EVENTS, OUTCOME, OUTCOMES, ROUNDS, TURNS, Ints, Records
from balance.kit import Row
from balance.kit.lanes import where
from balance.kit.primitives import as_row, int32, recorded
from balance.model import Scenario

SUM, SQUARES, GAMES_WITH_ANY, CHANGE, CHANGE_SQUARES = range(5)  # the rows of `Tally.sums`
BLOCK = 32768  # games to a call: few enough that their records stay in the cache, and that `_moments` cannot overflow
BLOCK_CELLS = 2**22  # which makes a block smaller if the game has a great many events
SHORT = 2048  # games with fewer rounds and turns than this power of 2 are counted in an array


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
    draws: Draws = field(default_factory=Draws)
    card_games: int = 0  # those whose draws were tallied: all of them, or none

    @property
    def games(self) -> int:
        return self.rounds.total()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


class TalliedMatch(NamedTuple):
    scenario: Scenario
    paired: bool = False  # whether to compare it, game by game, with the job's first match: the base
    until: int | None = None  # it sits out the games from this index, a multiple of the job's cycle
    cards: bool = False  # whether its figures are to have the game's cards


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
    widest = max(ready, key=lambda each: len(each.events))
    block = min(games // cycle or 1, BLOCK, BLOCK_CELLS // (EVENTS + len(widest.events)))
    spare, times = widest.blank_records(block), np.zeros(OUTCOMES**2, np.int64)
    counters = [_Counter(ready[0], None, ready[0].blank_records(block), times, matches[0].cards)]
    for each, played in zip(matches[1:], ready[1:], strict=True):
        counters.append(_Counter(played, counters[0] if each.paired else None, spare, times, each.cards))
    # One seating at a time, because the games on lanes must share their lineup.
    for seating in range(cycle):
        for start in range(first + seating, first + max(games, 1), block * cycle):
            for each, counter in zip(matches, counters, strict=True):
                left = len(range(start, min(first + games, each.until or first + games), cycle))
                if left or not games:  # no games at all is the runner asking for the compiling
                    counter.add(start, cycle, min(left, block))
    return [counter.finish() for counter in counters]


class _Counter:
    """One match's tally over one chunk."""

    def __init__(self, played: Match, base: "_Counter | None", records: Records, times: Ints, cards: bool) -> None:
        self.draws = DrawTally(played.scenario) if cards and played.scenario.cards else None
        self.match, self.base, self.tally, self.seatings = played, base, Tally(), len(played.scenario.seatings)
        self.records, self.times = records[: EVENTS + len(played.events)], times
        self.lengths = np.zeros(2 * SHORT + 1, np.int64)  # short games by rounds, then by turns; and how many are long
        self.sums = np.zeros((5, len(self.records)), np.int64)
        self.pairs = np.empty((records.shape[1], 2), np.int64)
        columns = {event.name: EVENTS + number for number, event in enumerate((base or self).match.events)}
        # For each column of the records, the same in the base's, or -1.
        self.partners = np.array([*range(EVENTS), *(columns.get(event.name, -1) for event in played.events)])

    def add(self, first: int, stride: int, games: int) -> None:
        records = self.match.records(first, stride, games, self.records, self.draws)
        if self.draws:
            self.tally.draws += self.draws.taken(first)
            self.tally.card_games += games
        base, paired = self.base or self, self.base is not None
        found = compiled(count)(
            self.records, base.records, games, paired, self.partners, self.sums, self.lengths, self.times, self.pairs
        )
        seating, base_seating = first % self.seatings, first % base.seatings
        for key, times in self.pairs[:found].tolist():
            self.tally.outcomes[Pair(seating, key % OUTCOMES, base_seating, key // OUTCOMES)] += times
        if self.lengths[-1]:
            long = (records[ROUNDS] | records[TURNS]) >= SHORT
            self.tally.rounds.update(records[ROUNDS, long].tolist())
            self.tally.turns.update(records[TURNS, long].tolist())

    def finish(self) -> Tally:
        for counts, lengths in (self.tally.rounds, self.lengths[:SHORT]), (self.tally.turns, self.lengths[SHORT:-1]):
            seen = np.flatnonzero(lengths)
            counts.update(dict(zip(seen.tolist(), lengths[seen].tolist(), strict=True)))
        self.tally.sums = self.sums.astype(object)
        return self.tally


def compile_count() -> None:
    """It needs no game, so another process can do this while the game compiles."""
    narrow, wide = np.zeros((EVENTS, EVENTS), np.int32), np.zeros((CHANGE_SQUARES + 1, EVENTS), np.int64)
    compiled(count)(narrow, narrow, 0, False, wide[0], wide, wide[0], wide[0], wide)


def count(
    records: Records,
    base: Records,
    games: int,
    paired: bool,
    partners: Ints,
    sums: Ints,
    lengths: Ints,
    times: Ints,
    pairs: Ints,
) -> int:
    """Adds to `sums` and `lengths`, and lists each pair of outcomes and its games. Returns how many pairs."""
    _add_sums(records, base, games, paired, as_row(partners), as_row(sums))
    return _add_endings(records, base, games, as_row(lengths), as_row(times), as_row(pairs))


def _add_sums(records: Records, base: Records, games: int, paired: bool, partners: Row, sums: Row) -> None:
    columns = len(partners)
    for column in range(ROUNDS, columns):
        values, partner = recorded(records, column, games), partners[column]
        others = recorded(base, where(partner < 0, 0, partner), games)
        for turn in range(1 + paired):  # one call serves both, since each is slow to compile
            change = turn == 1
            total, squares, with_any = _moments(values, others, change & (partner >= 0))
            sums[columns * where(change, CHANGE, SUM) + column] += total
            sums[columns * where(change, CHANGE_SQUARES, SQUARES) + column] += squares
            sums[columns * GAMES_WITH_ANY + column] += where(change, 0, with_any)


def _moments(values: Row, others: Row, minus: bool) -> tuple[int, int, int]:
    """The sum of the values, less the others if `minus`; the sum of their squares; and how many are not 0."""
    # Nearly all counts are small, and 32-bit sums are several times quicker.
    total = squares = zeros = bits = int32(0)
    for game in range(len(values)):
        other = others[game] if minus else 0
        value, bits = int32(values[game] - other), int32(bits | values[game] | other)
        total, squares, zeros = int32(total + value), int32(squares + value * value), int32(zeros + (value == 0))
    if bits < 256:
        return total, squares, len(values) - zeros
    whole = whole_squares = 0
    for game in range(len(values)):
        change = values[game] - minus * others[game]
        whole, whole_squares = whole + change, whole_squares + change * change
    return whole, whole_squares, len(values) - zeros


def _add_endings(records: Records, base: Records, games: int, lengths: Row, times: Row, pairs: Row) -> int:
    """Few of the possible pairs of outcomes occur, so each is listed as it is first met. `times` is left blank."""
    outcomes, base_outcomes = recorded(records, OUTCOME, games), recorded(base, OUTCOME, games)
    rounds, turns, found = recorded(records, ROUNDS, games), recorded(records, TURNS, games), 0
    for game in range(games):
        key, in_rounds, in_turns = base_outcomes[game] * OUTCOMES + outcomes[game], rounds[game], turns[game]
        earlier = times[key]
        times[key] = earlier + 1
        if not earlier:
            pairs[2 * found], found = key, found + 1
        if in_rounds | in_turns < SHORT:
            lengths[in_rounds] += 1
            lengths[SHORT + in_turns] += 1
        else:
            lengths[2 * SHORT] += 1
    for pair in range(found):
        key = pairs[2 * pair]
        pairs[2 * pair + 1], times[key] = times[key], 0
    return found
