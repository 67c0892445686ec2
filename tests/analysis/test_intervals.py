from collections import Counter

import numpy as np
import pytest
from scipy import stats

from balance.analysis.figures import intervals
from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.jobs.tallies import Pair
from balance.scenario import load


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (10, 10), (18, 10**7)])
def test_shares_get_wilson_intervals(wins, games):
    found, expected = intervals.share(wins, games), stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert (found["low"], found["high"]) == pytest.approx(expected)


@pytest.mark.parametrize(("rate", "games"), [(0.002, 3000), (0.9, 3000), (8, 12)])
def test_means_of_rare_and_common_counts_are_covered(rate, games):
    samples = np.random.default_rng(1).poisson(rate, (1000, games))
    found = [intervals.mean(int(row.sum()), int((row**2).sum()), games) for row in samples]
    assert 925 <= sum(each["low"] <= rate <= each["high"] for each in found) <= 980


def test_seeing_nothing_is_not_certainty():
    assert intervals.mean(0, 0, 1000)["high"] > 0.003
    assert intervals.difference(0, 0, 1000)["high"] > 0.002


@pytest.mark.parametrize(("players", "games"), [(2, 10), (4, 24), (8, 10), (8, 100_000)])
def test_a_fair_game_is_rarely_found_unfair(players, games):
    scenario = load({"game": "space-race", "players": players, "seating": "fixed"})
    unfair = 0
    for wins in np.random.default_rng(2).multinomial(games, [1 / players] * players, 200):
        pairs = Counter({Pair(0, 1 << seat, 0, 1 << seat): int(n) for seat, n in enumerate(wins) if n})
        outcomes = Outcomes(scenario, pairs)
        unfair += outcomes.gap(outcomes.sides)["low"] > 0
    assert unfair <= 16  # 5% of 200, and two standard errors
