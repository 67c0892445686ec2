from collections import Counter

import numpy as np
import pytest
from scipy import stats

from balance.analysis.figures import intervals
from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.jobs.tallies import Pair
from balance.scenario import load
from tests.analysis.runs import covers, estimates, play


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (10, 10), (18, 10**7)])
def test_shares_get_wilson_intervals(wins, games):
    found, expected = intervals.share(wins, games), stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert (found["low"], found["high"]) == pytest.approx(expected)


@pytest.mark.parametrize(("rate", "games"), [(0.002, 3000), (0.9, 3000), (8, 12)])
def test_means_of_rare_and_common_counts_are_covered(rate, games):
    samples = np.random.default_rng(1).poisson(rate, (1000, games))
    found = [intervals.mean(int(row.sum()), int((row**2).sum()), games) for row in samples]
    assert 925 <= sum(each["low"] <= rate <= each["high"] for each in found) <= 985


SKEWED = {
    "a long tail": (lambda dice, shape: dice.negative_binomial(0.1, 0.02, shape), 4.9),
    "rare bursts": (lambda dice, shape: dice.binomial(1, 0.03, shape) * dice.geometric(0.05, shape), 0.6),
    "a rare long game": (lambda dice, shape: 5 + 45 * dice.binomial(1, 0.03, shape), 6.35),
}


@pytest.mark.parametrize("games", [2, 10, 30, 100])
@pytest.mark.parametrize("shape", SKEWED)
def test_means_of_skewed_counts_are_covered_in_small_runs(shape, games):
    draw, truth = SKEWED[shape]
    samples = draw(np.random.default_rng(1), (1000, games))
    found = [intervals.mean(int(row.sum()), int((row**2).sum()), games, size_if_unseen=20) for row in samples]
    assert sum(covers(each, truth) for each in found) >= 920


@pytest.mark.parametrize("games", [5, 10, 30])
def test_a_paired_difference_is_covered_whatever_the_chances(games):
    counts = np.array([(up, down, games - up - down) for up in range(games + 1) for down in range(games + 1 - up)])
    found = [intervals.share_difference(up - down, up + down, games) for up, down, _ in counts]
    for up in np.arange(0.01, 0.99, 0.06):
        for down in np.arange(0.005, 0.995 - up, 0.06):
            held = counts[[covers(each, up - down) for each in found]]
            assert stats.multinomial.pmf(held, games, [up, down, 1 - up - down]).sum() >= 0.94


@pytest.mark.parametrize("games", [1, 2, 500, 10**6])
def test_games_that_all_agree_are_not_certainty(games):
    for found in intervals.mean(6 * games, 36 * games, games), intervals.mean_amount(np.full(games, 0.1)):
        assert found["low"] < found["value"] < found["high"]


def test_two_games_of_one_length_settle_no_target():
    targets = {f"rounds.{figure}": {"min": 0.9, "max": 1.1} for figure in ("mean", "median", "p95")}
    rules = {"mars": 2, "venus": "none", "overshoot": "win"}
    results = play(games=2, seed=2, players=2, rules=rules, targets=targets)
    assert results["rounds"]["histogram"] == [0, 2]
    assert [target["status"] for target in results["targets"]] == ["too close to call"] * 3
    assert all(each["low"] < each["high"] for each in estimates(results))


def test_a_small_run_allows_for_an_unseen_event_on_every_turn():
    results = play(games=2, players=2)
    unseen = [each["high"] for each in results["events"].values() if not each["value"]]
    assert min(unseen) > results["turns"]["mean"]["value"]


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
