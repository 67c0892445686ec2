"""Solves scenarios, and only once for seatings that play alike."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from balance.exact.decisions import Decisions, sample
from balance.exact.endings import Solution, solution
from balance.exact.graph import Graph
from balance.exact.perfect import BOTH, free_seats, perfected, walker_for
from balance.exact.policy import Perfect
from balance.exact.resources import Resources
from balance.exact.walker import check_bot
from balance.model import Scenario

SAMPLE = 100_000  # decisions, over all of a scenario's seatings


class Solved(NamedTuple):
    solution: Solution
    sample: Decisions | None
    positions: int
    choices: bool  # whether any player ever has one
    details: bool
    cut: bool  # whether `max_rounds` kept the graph smaller


def check(scenario: Scenario) -> None:
    """Refuses, before any work is done, the bots that cannot be solved here."""
    for seat, player in enumerate(scenario.players):
        check_bot(scenario, player)
        if isinstance(player.bot, Perfect):
            free_seats(scenario, seat)


def _free(seated: Scenario) -> int:
    """The seats whose perfect play can be found and followed in one graph. Other perfect players follow a policy."""
    players = seated.players
    flawless = [seat for seat, player in enumerate(players) if isinstance(player.bot, Perfect) and not player.mistakes]
    wanted = [free_seats(seated, seat) for seat in flawless]
    if wanted == [BOTH, BOTH] and not any(player.barred for player in players):
        return BOTH
    return next((free for free in wanted if free != BOTH), 0)


class Solver:
    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._solved: dict[Hashable, Solved] = {}

    def unsolved(self, scenarios: Iterable[Scenario]) -> int:
        return len({_key(seated) for each in scenarios for seated in _each_seated(each)} - set(self._solved))

    def solve(self, scenario: Scenario, label: str, details: bool = False, sampled: bool = False) -> list[Solved]:
        """One for each seating. With `sampled`, each holds the decisions of a perfect player, if it has one."""
        each = _each_seated(scenario)
        distinct = {_key(seated): seated for seated in each}
        for number, (key, seated) in enumerate(distinct.items(), 1):
            known, free = self._solved.get(key), _free(seated)
            if not known or details > known.details or (sampled and free and not known.sample):
                self.resources.label = label if len(distinct) == 1 else f"{label}, lineup {number} of {len(distinct)}"
                size = SAMPLE // len(distinct) if sampled else 0
                self._solved[key] = self._solve(seated, free, details or bool(known and known.details), size)
        return [self._solved[_key(seated)] for seated in each]

    def _solve(self, seated: Scenario, free: int, details: bool, size: int) -> Solved:
        if free:
            graph, values = perfected(seated, free, self.resources)
        else:
            graph = Graph(walker_for(seated, 0, self.resources), self.resources)
        found, visits = solution(graph, seated.max_rounds, details)
        decisions = sample(graph, values, visits, size) if free and size else None
        return Solved(found, decisions, graph.positions - 1, graph.choices > 0, details, graph.cut)


def _each_seated(scenario: Scenario) -> list[Scenario]:
    return list(map(scenario.seated, range(len(scenario.seatings))))


def _key(seated: Scenario) -> Hashable:
    return seated.game, seated.match_key, seated.max_rounds
