"""Solves scenarios, and each distinct lineup only once."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from balance.exact.decisions import Decisions, sample
from balance.exact.endings import Solution, solution
from balance.exact.graph import Graph
from balance.exact.perfect import BOTH, free_seats, perfected, walker_for
from balance.exact.policy import Perfect
from balance.exact.resources import Resources
from balance.exact.seating import check_bot, essence, seated
from balance.model import Scenario

SAMPLE = 100_000  # decisions, over all of a scenario's lineups


class Solved(NamedTuple):
    solution: Solution
    sample: Decisions | None
    positions: int
    choices: bool  # whether any player ever has one
    details: bool


def lineups(scenario: Scenario) -> list[Scenario]:
    return [seated(scenario, seating) for seating in scenario.seatings]


def check(scenario: Scenario) -> None:
    """Refuses, before any work is done, the bots that cannot be solved here."""
    for seat, player in enumerate(scenario.players):
        check_bot(scenario, player)
        if isinstance(player.bot, Perfect):
            free_seats(scenario, seat)


def _free(lineup: Scenario) -> int:
    """The seats whose perfect play can be found and followed in one graph. Other perfect players use a table."""
    players = lineup.players
    flawless = [seat for seat, player in enumerate(players) if isinstance(player.bot, Perfect) and not player.mistakes]
    wanted = [free_seats(lineup, seat) for seat in flawless]
    if wanted == [BOTH, BOTH] and not any(player.barred for player in players):
        return BOTH
    return next((free for free in wanted if free != BOTH), 0)


class Solver:
    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._solved: dict[Any, Solved] = {}

    def unsolved(self, scenarios: Iterable[Scenario]) -> int:
        return len({_key(lineup) for scenario in scenarios for lineup in lineups(scenario)} - set(self._solved))

    def solve(self, scenario: Scenario, label: str, details: bool = False, sampled: bool = False) -> list[Solved]:
        """One for each seating. With `sampled`, each holds the decisions of a perfect player, if it has one."""
        each = lineups(scenario)
        distinct = {_key(lineup): lineup for lineup in each}
        for number, (key, lineup) in enumerate(distinct.items(), 1):
            known, free = self._solved.get(key), _free(lineup)
            if not known or details > known.details or (sampled and free and not known.sample):
                self.resources.label = label if len(distinct) == 1 else f"{label}, lineup {number} of {len(distinct)}"
                size = SAMPLE // len(distinct) if sampled else 0
                self._solved[key] = self._solve(lineup, free, details or bool(known and known.details), size)
        return [self._solved[_key(lineup)] for lineup in each]

    def _solve(self, lineup: Scenario, free: int, details: bool, size: int) -> Solved:
        if free:
            graph, values = perfected(lineup, free, self.resources)
        else:
            graph = Graph(walker_for(lineup, 0, self.resources), self.resources)
        found, visits = solution(graph, lineup.max_rounds, details)
        decisions = sample(graph, values, visits, size) if free and size else None
        return Solved(found, decisions, graph.positions - 1, graph.choices > 0, details)


def _key(lineup: Scenario) -> Any:
    return essence(lineup), lineup.max_rounds
