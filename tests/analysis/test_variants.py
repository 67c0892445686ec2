from dataclasses import replace

import pytest

from balance.analysis.jobs.tallies import Tallies, tally_together
from balance.analysis.optional.actions import values as action_values
from balance.analysis.run.plan import Plan
from tests.analysis.runs import covers, estimates, play, scenario
from tests.analysis.samples import played

# Exact figures with fixed seats: four greedy players, and then a Venus seeker in the first seat.
GREEDY = {"first": 0.31041509, "gap": 0.31041509 - 0.15850813, "rounds": 7.878180, "abstain": 0.04383934}
SEEKER = {"first": 0.25033565, "gap": 0.36781824 - 0.14351385, "rounds": 7.017121, "abstain": -0.03275069}
NEVER_WAITS = 0.33469929


@pytest.fixture(autouse=True)
def no_positions(monkeypatch):
    """They come with action values, and take longer than all that is tested here."""
    monkeypatch.setattr("balance.analysis.optional.actions.position_values", lambda *_: {})


def seeker(**parameters):
    return {"players": [{"bot": "venus-seeker", **parameters}, "greedy", "greedy", "greedy"]}


def test_a_variant_identical_to_its_base_differs_by_exactly_zero():
    players = ["venus-seeker", {"bot": "greedy", "mistakes": "10%"}, "saboteur"]
    results = play(players=players, analyses=["actions"], variants={"Same": {"rules": {"mars": 25}}})
    same = results["variants"][0]
    assert all(player["action_values"] for player in same["change"]["players"])
    assert {tuple(each.values()) for each in estimates(same["change"])} == {(0, 0, 0)}
    assert same["seats"] == results["seats"]
    for mine, theirs in zip(same["players"], results["players"], strict=True):
        assert mine["action_values"]["abstain"] == pytest.approx(theirs["action_values"]["abstain"])


def test_a_change_that_never_comes_into_play_changes_no_game():
    change = play(rules={"venus": "none"}, variants={"Idle": {"rules": {"slingshot": 6}}})["variants"][0]["change"]
    assert {each["value"] for each in estimates(change)} == {0}


def coverage(seeds, analyses):
    """The share of seeds in which each paired interval holds the true difference."""
    hits = []
    for seed in range(seeds):
        variants = {"Waits": seeker(), "Never waits": seeker(waits=False)}
        results = play(seed=seed, games=3000, seating="fixed", analyses=analyses, variants=variants)
        waits, never = (variant["change"] for variant in results["variants"])
        found = {"first": waits["seats"][0]["win_rate"], "gap": waits["seat_gap"], "rounds": waits["rounds"]["mean"]}
        found |= waits["players"][0]["action_values"]
        hit = {key: covers(figure, SEEKER[key] - GREEDY[key]) for key, figure in found.items()}
        hits.append(hit | {"never": covers(never["seats"][0]["win_rate"], NEVER_WAITS - GREEDY["first"])})
    return {key: sum(hit[key] for hit in hits) / seeds for key in hits[0]}


def test_paired_intervals_usually_cover_the_true_difference():
    assert min(coverage(40, []).values()) >= 0.85


@pytest.mark.slow
def test_paired_intervals_cover_the_true_difference_in_95_seeds_of_100():
    found = coverage(1000, ["actions"])
    print(found)
    assert found.pop("gap") >= 0.93  # it allows for not knowing the best seat, so it may cover more
    assert all(0.93 <= found[key] <= 0.97 for key in ("first", "never", "rounds", "abstain"))


def test_the_change_in_an_actions_value_is_the_exact_one():
    results = play(games=100_000, seating="fixed", analyses=["actions"], variants={"Waits": seeker()})
    change = results["variants"][0]["change"]["players"][0]["action_values"]["abstain"]
    assert change["high"] - change["low"] < 0.01
    assert change["value"] == pytest.approx(SEEKER["abstain"] - GREEDY["abstain"], abs=change["high"] - change["low"])


def test_a_variant_has_the_figures_that_it_has_alone():
    settings = {"games": 1200, "seating": "rotate", "analyses": ["actions"]}
    variant = play(variants={"Five": {"players": 5}}, **settings)["variants"][0]
    alone = play(players=5, **settings)
    assert variant["seats"] == alone["seats"]
    assert variant["change"]["players"] == []
    for mine, theirs in zip(variant["players"], alone["players"], strict=True):
        assert mine["action_values"]["abstain"] == pytest.approx(theirs["action_values"]["abstain"])


def test_named_variants_keep_their_action_values_when_a_sweep_cannot_afford_them(monkeypatch):
    monkeypatch.setattr(action_values, "MOST_MATCHES", 5)
    results = play(analyses=["actions"], variants={"Near": {"mars": 20}}, sweep={"mars": [21, 22]})
    assert [variant["action_games"] for variant in results["variants"]] == [2400, 0, 0]
    assert [bool(variant["players"][0]["action_values"]) for variant in results["variants"]] == [True, False, False]


def test_grouping_by_seatings_changes_no_tally():
    plan = Plan(scenario(players=3, analyses=["mirror", "actions"], sweep={"players": [2, 4, 7]}))
    grouped, plain = Tallies(plan.matches).work(168, 336, False), tally_together(plan.matches, 168, 168, 336, False)
    for mine, theirs in zip(grouped, plain, strict=True):
        assert (mine.outcomes, mine.rounds, mine.sums.tolist()) == (
            theirs.outcomes,
            theirs.rounds,
            theirs.sums.tolist(),
        )


def test_a_bot_can_decline_mirror_matches():
    mixed = scenario(players=["greedy", "saboteur"], analyses=["mirror"])
    shy = replace(mixed.players[1].bot)
    object.__setattr__(shy, "mirrors", False)
    results = played(replace(mixed, games=2, players=(mixed.players[0], replace(mixed.players[1], bot=shy))))
    assert [mirror["name"] for mirror in results["mirrors"]] == ["greedy"]
