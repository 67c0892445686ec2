"""Plays many matches that need no pairing, each for its own number of games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from balance.analysis.jobs import EvenJob
from balance.analysis.jobs.checking import check_compiled
from balance.analysis.jobs.chunks import whole_cycles
from balance.analysis.jobs.tallies import TalliedMatch, Tallies, Tally
from balance.model import Scenario
from balance.running.runner import Runner

RANGE_GAMES = 100_000  # plain games: enough to outweigh the calls from Python, and few enough to share among threads


class ScheduledMatch(NamedTuple):
    scenario: Scenario
    games: int
    first: int = 0  # the index of its first game; matches that overlap meet the same dice


class GameRange(NamedTuple):
    match: int  # its number in the schedule
    first: int
    games: int


@dataclass(frozen=True)
class Schedule(EvenJob):
    """A job that counts ranges of games where others count games. Its total is a tally for each match begun."""

    scenarios: Sequence[Scenario]
    ranges: Sequence[GameRange]
    cards: bool  # as in `TalliedMatch`

    def merge(self, earlier: dict[int, Tally], later: dict[int, Tally]) -> dict[int, Tally]:
        return earlier | {number: earlier.get(number, Tally()) + tally for number, tally in later.items()}

    def work(self, first: int, games: int, interpreted: bool) -> dict[int, Tally]:
        if not games:  # compiles for each, since rules as well as bots may call for another kernel
            for scenario in self.scenarios:
                Tallies([TalliedMatch(scenario)]).work(0, 0, interpreted)
        total: dict[int, Tally] = {}
        for match, start, size in self.ranges[first : first + games]:
            [tally] = Tallies([TalliedMatch(self.scenarios[match], cards=self.cards)]).work(start, size, interpreted)
            total[match] = total.get(match, Tally()) + tally
        return total


def tally_all(matches: Sequence[ScheduledMatch], runner: Runner, label: str, cards: bool = False) -> dict[int, Tally]:
    """The tallies by number. All advance together, so an interruption leaves most with some of their games."""
    check_compiled(matches, runner, briefly=True)
    ranges = []
    for number, (scenario, games, first) in enumerate(matches):
        cycle = len(scenario.seatings)
        games, step = whole_cycles(games, cycle), whole_cycles(max(1, RANGE_GAMES // scenario.cost), cycle)
        ranges += [(at / games, GameRange(number, first + at, min(step, games - at))) for at in range(0, games, step)]
    job = Schedule([match.scenario for match in matches], [each for _, each in sorted(ranges)], cards, cycle=1)
    return runner.run(job, len(ranges), label)[0] or {}
