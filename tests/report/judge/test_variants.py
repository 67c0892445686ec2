"""What the report says of variants and sweeps, where a careless comparison would mislead."""

import pytest

from balance.analysis.solve import solve
from balance.report import html, verdict
from balance.report.judge.edits import edits
from balance.running.threads import Threads
from tests.analysis.runs import play, scenario

HARE, TORTOISE = {"name": "Hare", "bot": "greedy"}, {"name": "Tortoise", "bot": "random"}
SWAPPED = {
    "players": [HARE, TORTOISE],
    "seating": "fixed",
    "analyses": ["actions"],
    "variants": {"Swapped": {"players": [TORTOISE, HARE]}},
}


def solved(**settings):
    with Threads(1) as runner:
        return solve(scenario(**settings), runner, best_response=False)


@pytest.mark.parametrize("way", [play, solved])
def test_a_player_who_changes_seat_is_compared_with_itself(way, monkeypatch):
    monkeypatch.setattr("balance.analysis.optional.actions.position_values", lambda *_: {})
    results = way(**SWAPPED)
    variant = results["variants"][0]
    assert [change["was"] for change in variant["change"]["players"]] == [2, 1]
    for old, new, change in zip(
        results["players"][::-1], variant["players"], variant["change"]["players"], strict=True
    ):
        for figure in (lambda p: p["win_rate"]["value"]), (lambda p: p["action_values"]["abstain"]["value"]):
            assert figure(change) == pytest.approx(figure(new) - figure(old))
    assert edits(results, variant) == ["the players in the order Tortoise and Hare"]
    page = html(results)
    assert "Playing as" not in page
    assert "Hare (seat 1) wins less often" not in page
    assert "mixes the worth of a seat" in page


def test_like_players_who_swap_seats_do_not_differ_with_certainty():
    twin = {**HARE, "name": "Twin"}
    results = play(players=[HARE, twin], seating="fixed", variants={"Swapped": {"players": [twin, HARE]}})
    change = results["variants"][0]["change"]["players"][0]["win_rate"]
    assert change["low"] < change["value"] < change["high"]


def test_another_bots_mistakes_are_part_of_what_is_compared():
    results = play(players=2, variants={"Sloppy": {"players": [{"bot": "saboteur", "mistakes": "90%"}, "greedy"]}})
    assert any("Playing as greedy pays" in line and "mistakes: 90%" in line for line in verdict(results))


def test_a_new_lineup_is_named_with_a_new_player_count():
    results = play(players=2, variants={"Three": {"players": 3}, "Fools": {"players": ["random"] * 3}})
    assert [edits(results, variant) for variant in results["variants"]] == [
        ["3 players instead of 2"],
        ["3 players instead of 2", "a lineup of random, random and random"],
    ]


def test_slower_turns_lengthen_the_game():
    results = play(variants={"Slow": {"seconds_per_turn": 30}})
    assert any("“Slow”, the average game lengthens" in line and line.endswith("minutes.") for line in verdict(results))


def test_a_target_that_a_variant_lacks_is_not_said_to_be_met():
    targets = {"seats.4.win_rate": {"min": "24%"}, "rounds.mean": {"max": 50}}
    results = play(targets=targets, variants={"Three": {"players": 3}}, sweep={"players": [3, 4]})
    assert [each["unmeasured_targets"] for each in results["variants"]] == [["seats.4.win_rate"]] * 2 + [[]]
    page = html(results)
    assert "“Three” meets every target that is measured there." in page
    assert "1 meets every target that is measured there: the number of players = 3" in page
    assert "which the scenario itself does not" not in page


def test_a_sweep_without_a_contest_of_seats_tells_its_range():
    results = play(players=["greedy", "saboteur"], seating="fixed", sweep={"mars": [24, 25]})
    assert any("As Mars goes from 24 to 25, the seat gap" in line for line in verdict(results))
    page = html(results)
    assert "mixes the worth of a seat" in page
    assert "Win rate by strategy" not in page
