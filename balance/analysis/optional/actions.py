"""What each kind of action is worth in the variants, and how that differs from the scenario.

A change in worth spans four games on the same dice, which a tally of pairs cannot hold, so it has a job of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.analysis.figures import counterparts, intervals
from balance.analysis.jobs.chunks import common_cycle, least_chunk, whole_cycles
from balance.engine.match import fastest_way, match
from balance.engine.records import OUTCOME, OUTCOMES, UNFINISHED, WHOLE_WIN, win_shares
from balance.model import Scenario
from balance.running.runner import Runner

BUDGET = 50_000_000  # plain games, over all the matches
MOST_MATCHES = 500
FEWEST_GAMES = 100_000  # the budget must give each match this many, or all that the scenario had
BLOCK = 200_000  # games held in memory at once

Sums = NDArray[np.int64]  # rows: gain, its square, its change, and that squared; a column for each what-if


def barred_matches(scenario: Scenario) -> dict[tuple[int, str], Scenario]:
    """For each player and kind of action, the scenario in which that player alone may never take it."""
    players = scenario.players
    return {
        (number, kind): replace(
            scenario, players=(*players[:number], replace(player, barred=actions), *players[number + 1 :])
        )
        for kind, actions in scenario.game.kinds.items()
        for number, player in enumerate(players)
    }


class Trial:
    """A scenario and its what-ifs."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.what_ifs = scenario, barred_matches(scenario)
        shares = [win_shares(scenario, code if code < UNFINISHED else 0) for code in range(OUTCOMES)]
        self._shares = np.array(shares, np.int16).T.copy()  # by seat and outcome

    def gains(self, first: int, games: int, interpreted: bool) -> NDArray[np.int64]:
        """For each what-if and game, the player's share of the win minus its share when barred."""
        seatings = self.scenario.seatings
        gains = np.empty((len(self.what_ifs), games), np.int64)
        for turn, seating in enumerate(seatings):
            free, *barred = (
                match(each, "interpreted" if interpreted else fastest_way(each)).records(
                    first + turn, len(seatings), games // len(seatings)
                )[OUTCOME]
                for each in (self.scenario, *self.what_ifs.values())
            )
            for row, ((player, _), outcomes) in enumerate(zip(self.what_ifs, barred, strict=True)):
                shares = self._shares[seating.index(player)]
                gains[row, turn :: len(seatings)] = shares.take(free) - shares.take(outcomes)
        return gains


@dataclass(frozen=True)
class Worths:
    base: Trial
    variants: Sequence[Trial]
    cycle: int

    def cost(self, games: int) -> float:
        return games

    def merge(self, earlier: list[Sums], later: list[Sums]) -> list[Sums]:
        return [one + other for one, other in zip(earlier, later, strict=True)]

    def work(self, first: int, games: int, interpreted: bool) -> list[Sums]:
        totals = [np.zeros((4, len(trial.what_ifs)), np.int64) for trial in self.variants]
        block = whole_cycles(BLOCK, self.cycle)
        for start in range(first, first + max(games, 1), block):
            size = min(block, first + games - start)
            before = self.base.gains(start, size, interpreted)
            for trial, sums in zip(self.variants, totals, strict=True):
                gains = trial.gains(start, size, interpreted)
                sums[:2] += _moments(gains)
                if were := counterparts(trial.scenario, self.base.scenario):
                    rows = [list(self.base.what_ifs).index((were[player], kind)) for player, kind in trial.what_ifs]
                    sums[2:] += _moments(gains - before[rows])
        return totals


def _moments(values: NDArray[np.int64]) -> Sums:
    return np.array([values.sum(axis=1), np.einsum("ij,ij->i", values, values)])


def value_actions(scenario: Scenario, results: dict[str, Any], runner: Runner) -> None:
    """Gives every variant in the results its action values if that is affordable, or else the named ones, or none."""
    named = [variant for variant in scenario.variants if not variant.point]
    for variants in scenario.variants, named:
        scenarios = [scenario, *(variant.scenario for variant in variants)]
        if variants and (games := _affordable(scenarios, results["action_games"])):
            break
    else:
        return
    base, *trials = map(Trial, scenarios)
    matches = [each for trial in (base, *trials) for each in (trial.scenario, *trial.what_ifs.values())]
    job = Worths(base, trials, least_chunk(matches, games, runner.interpreted))
    totals, games = runner.run(job, games, "Valuing actions in the variants")
    for trial, sums, variant in zip(trials, totals or (), results["variants"], strict=False):
        _fill(variant, trial, sums, games)


def _affordable(scenarios: Sequence[Scenario], wanted: int) -> int:
    """The games for each match, or 0."""
    if any(player.bot.prepare for scenario in scenarios for player in scenario.players):
        return 0  # it would be prepared afresh for every what-if
    matches = [1 + len(scenario.players) * len(scenario.game.kinds) for scenario in scenarios]
    games = min(wanted, BUDGET // sum(n * scenario.cost for n, scenario in zip(matches, scenarios, strict=True)))
    if sum(matches) > MOST_MATCHES or games < min(wanted, FEWEST_GAMES):
        return 0
    return whole_cycles(games, common_cycle(scenarios))


def _fill(variant: dict[str, Any], trial: Trial, sums: Sums, games: int) -> None:
    changes, length = variant["change"]["players"], variant["change"]["rounds"]["mean"]
    same_play = length["low"] == length["high"]
    variant["action_games"] = games
    for (player, kind), (gain, gain2, change, change2) in zip(trial.what_ifs, sums.T.tolist(), strict=True):
        worth = intervals.share_difference(gain / WHOLE_WIN, gain2 / WHOLE_WIN**2, games)
        variant["players"][player]["action_values"][kind] = worth
        if changes:
            moved = intervals.difference(change / WHOLE_WIN, change2 / WHOLE_WIN**2, games)
            changes[player]["action_values"][kind] = intervals.exactly(moved["value"]) if same_play else moved
