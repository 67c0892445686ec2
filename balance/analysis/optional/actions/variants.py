"""What each kind of action is worth in the variants, and how that differs from the scenario.

Such a difference spans four games on the same dice, which a tally of pairs cannot hold, so it has a job of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from balance.analysis.figures import intervals
from balance.analysis.figures.variants import changes_nothing
from balance.analysis.jobs import EvenJob
from balance.analysis.jobs.chunks import common_cycle, least_chunk, whole_cycles
from balance.analysis.lineups import barred_matches, counterparts
from balance.engine.match import fastest_way, match
from balance.engine.records import OUTCOME, OUTCOMES, WHOLE_WIN, Ints, win_shares, winners_of
from balance.model import Scenario
from balance.results import ResultsData
from balance.running.runner import Runner

BUDGET = 50_000_000  # plain games, over all the matches
MOST_MATCHES = 500
FEWEST_GAMES = 100_000  # the budget must give each match this many, or all that the scenario had
BLOCK = 200_000  # games held in memory at once


class BarredMatches:
    """A scenario, with a match for each player and kind of action that may be barred."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.barred = scenario, barred_matches(scenario)
        shares = [win_shares(scenario, winners_of(outcome)) for outcome in range(OUTCOMES)]
        self._shares = np.array(shares, np.int16).T.copy()  # by seat and outcome

    def gains(self, first: int, games: int, interpreted: bool) -> Ints:
        """For each barred match and game, the player's share of the win minus its share when barred."""
        seatings = self.scenario.seatings
        gains = np.empty((len(self.barred), games), np.int64)
        for number, seating in enumerate(seatings):
            free, *barred = (
                match(each, "interpreted" if interpreted else fastest_way(each)).records(
                    first + number, len(seatings), games // len(seatings)
                )[OUTCOME]
                for each in (self.scenario, *self.barred.values())
            )
            for row, ((player, _), outcomes) in enumerate(zip(self.barred, barred, strict=True)):
                shares = self._shares[seating.index(player)]
                gains[row, number :: len(seatings)] = shares.take(free) - shares.take(outcomes)
        return gains


@dataclass(frozen=True)
class ActionGains(EvenJob):
    """For each variant and barred match, it sums the gain, its square, its change from the base, and that squared."""

    base: BarredMatches
    variants: Sequence[BarredMatches]

    def merge(self, earlier: list[Ints], later: list[Ints]) -> list[Ints]:
        return [one + other for one, other in zip(earlier, later, strict=True)]

    def work(self, first: int, games: int, interpreted: bool) -> list[Ints]:
        totals = [np.zeros((4, len(variant.barred)), np.int64) for variant in self.variants]
        block = whole_cycles(BLOCK, self.cycle)
        for start in range(first, first + max(games, 1), block):
            size = min(block, first + games - start)
            before = self.base.gains(start, size, interpreted)
            for variant, sums in zip(self.variants, totals, strict=True):
                gains = variant.gains(start, size, interpreted)
                sums[:2] += _moments(gains)
                if were := counterparts(variant.scenario, self.base.scenario):
                    rows = [list(self.base.barred).index((were[player], kind)) for player, kind in variant.barred]
                    sums[2:] += _moments(gains - before[rows])
        return totals


def _moments(values: Ints) -> Ints:
    return np.array([values.sum(axis=1), np.einsum("ij,ij->i", values, values)])


def value_in_variants(scenario: Scenario, results: ResultsData, runner: Runner) -> None:
    """Gives every variant in the results its action values if that is affordable, or else the named ones, or none."""
    named = [variant for variant in scenario.variants if not variant.point]
    for chosen in scenario.variants, named:
        scenarios = [scenario, *(variant.scenario for variant in chosen)]
        if chosen and (games := _affordable(scenarios, results["action_games"])):
            break
    else:
        return
    base, *variants = map(BarredMatches, scenarios)
    matches = [each for one in (base, *variants) for each in (one.scenario, *one.barred.values())]
    job = ActionGains(base, variants, cycle=least_chunk(matches, games, runner.interpreted))
    totals, games = runner.run(job, games, "Valuing actions in the variants")
    for variant, sums, figures in zip(variants, totals or (), results["variants"], strict=False):
        changes, unchanged = figures["change"]["players"], changes_nothing(variant.scenario, scenario)
        figures["action_games"] = games
        for (player, kind), (gain, gain2, change, change2) in zip(variant.barred, sums.T.tolist(), strict=True):
            value = intervals.share_difference(gain / WHOLE_WIN, gain2 / WHOLE_WIN**2, games)
            figures["players"][player]["action_values"][kind] = value
            if changes:
                moved = intervals.difference(change / WHOLE_WIN, change2 / WHOLE_WIN**2, games)
                changes[player]["action_values"][kind] = intervals.exactly(moved["value"]) if unchanged else moved


def _affordable(scenarios: Sequence[Scenario], wanted: int) -> int:
    """The games for each match, or 0."""
    if any(player.bot.prepare for scenario in scenarios for player in scenario.players):
        return 0  # it would be prepared afresh for every barred match
    matches = [1 + len(scenario.players) * len(scenario.game.kinds) for scenario in scenarios]
    games = min(wanted, BUDGET // sum(n * scenario.cost for n, scenario in zip(matches, scenarios, strict=True)))
    if sum(matches) > MOST_MATCHES or games < min(wanted, FEWEST_GAMES):
        return 0
    return whole_cycles(games, common_cycle(scenarios))
