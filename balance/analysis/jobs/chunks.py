"""Keeps many scenarios quick to play side by side, where each seating of each costs a call from Python."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import lcm

from balance.analysis.jobs.tallies import TalliedMatch, Tallies, Tally
from balance.engine.match import fastest_way
from balance.model import Scenario

FEW_CALLS = 300  # a chunk with no more than these is short enough for the runner to grow it by itself
GAMES_A_CALL = {"lanes": 4096, "compiled": 256}  # enough to outweigh the call
FEWEST_CHUNKS = 8  # so that threads share the work, and an interrupted run has something to show


def whole_cycles(games: int, cycle: int) -> int:
    return -(-games // cycle) * cycle


def common_cycle(scenarios: Sequence[Scenario]) -> int:
    return lcm(*(len(scenario.seatings) for scenario in scenarios))


def least_chunk(scenarios: Sequence[Scenario], games: int, interpreted: bool) -> int:
    """The fewest games worth handing to a thread: whole cycles of every scenario."""
    cycle, calls = common_cycle(scenarios), [len(scenario.seatings) for scenario in scenarios]
    if interpreted or sum(calls) <= FEW_CALLS:
        return cycle
    each = min(GAMES_A_CALL[fastest_way(scenario)] // scenario.cost for scenario in scenarios)
    return whole_cycles(max(1, min(each * max(calls), games // FEWEST_CHUNKS)), cycle)


@dataclass(frozen=True)
class SideBySide:
    """`Tallies` for entries that are paired with the first or with none, in chunks of at least `cycle` games.

    Entries are grouped by their seatings: two to eight players share a cycle of 5,040, but most pairs a short one.
    """

    entries: Sequence[TalliedMatch]
    cycle: int

    @cached_property
    def _groups(self) -> list[list[int]]:
        groups: dict[int, list[int]] = {len(self.entries[0].scenario.seatings): [0]}
        for number, entry in enumerate(self.entries[1:], 1):
            groups.setdefault(common_cycle([self.entries[0].scenario, entry.scenario]), [0]).append(number)
        return list(groups.values())

    def cost(self, games: int) -> float:
        return sum(min(games, entry.until or games) * entry.scenario.cost for entry in self.entries)

    def merge(self, earlier: list[Tally], later: list[Tally]) -> list[Tally]:
        return Tallies(self.entries).merge(earlier, later)

    def work(self, first: int, games: int, interpreted: bool) -> list[Tally]:
        found: dict[int, Tally] = {}
        for group in self._groups:
            tallies = Tallies([self.entries[number] for number in group]).work(first, games, interpreted)
            found.update(zip(group, tallies, strict=True))
        return [found[number] for number in range(len(self.entries))]
