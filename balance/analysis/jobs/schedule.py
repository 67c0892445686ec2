"""Plays many matches that need no pairing, each for its own number of games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from balance.analysis.jobs.chunks import whole_cycles
from balance.analysis.jobs.tallies import TalliedMatch, Tallies, Tally
from balance.model import Scenario
from balance.running.runner import Runner

LEG = 100_000  # plain games: enough to outweigh the calls from Python, and few enough to share among threads


class Fixture(NamedTuple):
    scenario: Scenario
    games: int
    first: int = 0  # the index of its first game; fixtures that overlap meet the same dice


class Leg(NamedTuple):
    fixture: int
    first: int
    games: int


@dataclass(frozen=True)
class Schedule:
    """A job that counts legs where others count games. Its total is a tally for each fixture begun."""

    scenarios: Sequence[Scenario]
    legs: Sequence[Leg]
    cycle: int = 1

    def cost(self, games: int) -> float:
        return games

    def merge(self, earlier: dict[int, Tally], later: dict[int, Tally]) -> dict[int, Tally]:
        return earlier | {number: earlier.get(number, Tally()) + tally for number, tally in later.items()}

    def work(self, first: int, games: int, interpreted: bool) -> dict[int, Tally]:
        if not games:
            for scenario in {frozenset(p.bot.name for p in each.players): each for each in self.scenarios}.values():
                Tallies([TalliedMatch(scenario)]).work(0, 0, interpreted)
        total: dict[int, Tally] = {}
        for leg in self.legs[first : first + games]:
            [tally] = Tallies([TalliedMatch(self.scenarios[leg.fixture])]).work(leg.first, leg.games, interpreted)
            total[leg.fixture] = total.get(leg.fixture, Tally()) + tally
        return total


def play(fixtures: Sequence[Fixture], runner: Runner, label: str) -> dict[int, Tally]:
    """The tallies by fixture. All advance together, so an interruption leaves most with some of their games."""
    legs = []
    for number, (scenario, games, first) in enumerate(fixtures):
        cycle = len(scenario.seatings)
        games, step = whole_cycles(games, cycle), whole_cycles(max(1, LEG // scenario.cost), cycle)
        legs += [(done / games, Leg(number, first + done, min(step, games - done))) for done in range(0, games, step)]
    job = Schedule([fixture.scenario for fixture in fixtures], [leg for _, leg in sorted(legs)])
    return runner.run(job, len(legs), label)[0] or {}
