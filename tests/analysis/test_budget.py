"""The analyses share one budget, and spend it on the answers that are in doubt."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest

from balance import report
from balance.analysis.budget import PARTS, Budget, Questions, game_steps, price, sample_size
from balance.analysis.figures import intervals
from balance.analysis.lineups import barred_matches
from balance.analysis.optional.actions.barred import Valued
from balance.engine.match import Match
from balance.results import stored
from balance.results.sizes import USUAL_STEPS
from tests.analysis.runs import covers, play, scenario

MIXED = ["venus-seeker", "greedy", "saboteur"]


def budget(games=10**6, steps=40, of=None, **settings):
    lengths = {"turns": {"mean": {"value": steps}}, "rounds": {"mean": {"value": 0}}}
    return Budget(of or scenario(**settings), {"games": games, **lengths})


def measured(truth, games, noise=0):
    """A paired difference in win rates, so many standard errors from the truth."""
    error = 0.5 / games**0.5
    value = truth + noise * error
    return intervals.estimate(value, value - intervals.Z * error, value + intervals.Z * error)


def questions(truths, targeted=(), piloted=None, noise=0):
    def pilot(first, games):
        if piloted is not None:
            piloted.append(range(first, first + games))
        return {key: [(measured(truth, games, noise), 0.01)] for key, truth in enumerate(truths)}

    return Questions(dict.fromkeys(range(len(truths)), 40), pilot, targeted, cycle=6, shared_price=40)


def test_the_parts_make_one_whole():
    assert sum(PARTS.values()) == 100


def test_a_run_that_the_budget_covers_needs_no_pilot():
    piloted = []
    assert budget(games=2400).share_out("actions", questions([0.3, 0.01], piloted=piloted)) == {0: 2400, 1: 2400}
    assert not piloted


@pytest.mark.parametrize("count", [1, 4, 60, 1000])
def test_any_number_of_questions_in_doubt_spend_one_part(count):
    piloted = []
    games = budget().share_out("actions", questions([0.01] * count, piloted=piloted))
    spent = 40 * ((count + 1) * len(piloted[0]) + sum(games.values()) + max(games.values()))
    assert 0.99 < spent / (0.4 * USUAL_STEPS) <= 1
    assert all(each % 6 == 0 for each in games.values())


def test_what_clear_answers_save_goes_to_those_in_doubt():
    all_unsure = budget().share_out("actions", questions([0.01] * 4))
    helps, hurts, also, unsure = budget().share_out("actions", questions([0.3, -0.3, 0.2, -0.01])).values()
    assert helps == hurts == also < all_unsure[0] / 3
    assert unsure > 2 * all_unsure[0]


def test_no_figure_counts_the_pilots_games():
    piloted = []
    games = budget(games=600_000).share_out("actions", questions([0.01], piloted=piloted))
    assert games[0] <= 600_000 <= piloted[0].start


def test_a_pilot_that_is_out_by_its_whole_interval_still_leaves_a_clear_answer():
    strict = NormalDist().inv_cdf(1 - 0.05 / 13 / 100 / 2)  # for a claim among a hundred
    for truth in np.linspace(0.012, 0.1, 45):
        games = budget().share_out("actions", questions([truth, *[0.5] * 3], noise=intervals.Z))
        most = budget().share_out("actions", questions([0.01, *[0.5] * 3]))[0]
        assert games[0] == most or truth - strict * 0.5 / games[0] ** 0.5 > 0.01


def test_a_target_keeps_the_runs_games():
    assert budget(games=600_000).share_out("actions", questions([0.3] * 60, targeted=[7]))[7] == 600_000
    targets = {"players.1.action_values.abstain": {"min": "1%"}, "mirrors.2.seat_gap": {"max": "3%"}}
    found = play(players=MIXED, analyses=["mirror", "actions"], analysis_budget=20_000, targets=targets)
    assert [mirror["games"] == 2400 for mirror in found["mirrors"]] == [False, True, False]
    assert found["games_by_kind"] == {"abstain": 2400}


def test_the_usual_budget_is_at_least_the_scenarios_own_steps():
    assert budget().steps == USUAL_STEPS
    assert budget(games=10**9).steps == 10**9 * price(scenario(), 40)
    assert budget(games=10**9, analysis_budget="2M").steps == 2_000_000


def test_the_sample_allows_for_length_and_cost():
    quick = scenario()
    slow = replace(quick, players=tuple(replace(p, bot=replace(p.bot, cost=5000)) for p in quick.players))

    def size(played, games, steps):
        return sample_size(played, budget(games, steps, of=played))

    assert size(quick, 48, 40) == 48
    assert size(quick, 10**9, 40) == size(quick, 10**6, 40) == 24_984
    assert size(quick, 10**4, 4000) == 240
    assert size(quick, 240, 10**6) == 24
    assert size(slow, 2400, 40) == 240


def test_a_whole_run_keeps_to_its_budget(monkeypatch):
    spent, records = [], Match.records

    def counted(self, first, stride, games, *into):
        spent.append(games * price(self.scenario, 1))
        return records(self, first, stride, games, *into)

    monkeypatch.setattr(Match, "records", counted)
    settings = {"players": MIXED, "games": 60_000, "variants": {"Same": {"mars": 25}}}
    steps = game_steps(alone := play(**settings))
    own = sum(spent)
    found = play(analyses=["mirror", "actions"], analysis_budget="4M", **settings)
    assert 0 < (sum(spent) - 2 * own) * steps <= 0.8 * 4_000_000
    assert (found["seats"], found["variants"][0]["seats"]) == (alone["seats"], alone["variants"][0]["seats"])
    assert 0 < found["variants"][0]["action_games"] < found["action_games"] < 60_000


def test_threads_change_no_sample():
    settings = {"players": MIXED, "games": 30_000, "analyses": "all", "analysis_budget": "1M"}
    one, three = (stored.dumps(play(threads, **settings) | {"run": None}) for threads in (1, 3))
    assert one == three


def test_a_smaller_sample_is_the_runs_first_games():
    settings = {"players": MIXED, "analyses": ["mirror", "actions"]}
    cut = play(games=30_000, analysis_budget="1M", **settings)
    assert cut["action_games"] < 30_000
    short = play(games=cut["action_games"], **settings)
    assert [p["action_values"] for p in cut["players"]] == [p["action_values"] for p in short["players"]]
    mirror = cut["mirrors"][1]
    alone = play(players=3, seating="fixed", games=mirror["games"])
    assert mirror["games"] < 30_000 and mirror["seats"] == alone["seats"]


@pytest.mark.parametrize(
    ("settings", "played_as"),
    [
        ({"players": 4}, [0, 0, 0, 0]),
        ({"players": 4, "seating": "fixed"}, [0, 1, 2, 3]),
        ({"players": ["saboteur", "greedy", "greedy"]}, [0, 1, 1]),
        ({"players": ["saboteur", "greedy", "greedy"], "seating": "rotate"}, [0, 1, 2]),  # one always follows it
        ({"game": "space"}, [0, 1, 0, 1]),  # captains and drones
    ],
)
def test_players_in_one_situation_share_their_matches(settings, played_as):
    loaded = scenario(**settings)
    found = [player for player, _ in Valued(loaded, barred_matches(loaded)).played_as.values()]
    assert found == played_as * len(loaded.game.kinds)


def test_players_who_differ_in_the_base_share_no_match_in_a_variant():
    base, variant = scenario(players=["saboteur", "greedy", "greedy"]), scenario(players=3)
    assert [player for player, _ in Valued(variant, barred_matches(variant), base).barred] == [0, 1]


def test_a_sweep_that_the_budget_cannot_afford_says_how_to_get_it():
    changes = {"variants": {"Near": {"mars": 20}}, "sweep": {"mars": [21, 22, 23]}}
    found = play(analyses=["actions"], analysis_budget="1M", **changes)
    assert [variant["action_games"] for variant in found["variants"]] == [2400, 0, 0, 0]
    page = report.html(found)
    assert "actions at the sweep’s points were left out" in page and "set analysis_budget: 100M" in page


def test_positions_that_the_budget_cannot_afford_are_said_to_be_left_out():
    found = play(analyses=["actions"], analysis_budget=1000)
    assert found["positions"] == {} and found["left_out"] == {"positions": "budget"}
    assert "The values of actions in a position were left out" in report.html(found)


@pytest.mark.slow
def test_intervals_cover_the_truth_where_the_pilot_decides_the_sample(monkeypatch):
    """The limit is moved so that about half of the pilots find the answer clear."""
    monkeypatch.setattr("balance.analysis.optional.actions.position_values", lambda *_: {})
    monkeypatch.setattr("balance.analysis.optional.actions.values.WIN_CHANGE", 0.115)
    settings = {"games": 10_000, "seating": "fixed", "analyses": ["actions"], "analysis_budget": "1M"}
    runs = [play(seed=seed, **settings) for seed in range(1000)]
    covered = np.mean([covers(each["players"][0]["action_values"]["abstain"], 0.04383934) for each in runs])
    sizes = np.array([each["action_games"] for each in runs])
    clear = np.mean(sizes == sizes.min())
    print(covered, clear)
    assert 0.25 < clear < 0.75 and 0.93 <= covered <= 0.97
