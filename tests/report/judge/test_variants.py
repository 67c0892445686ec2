"""What the report says of variants and sweeps, where a careless comparison would mislead."""

import pytest

from balance.analysis.solve import solve
from balance.report import html, verdict
from balance.report.draw.drawings import Bar
from balance.report.judge.edits import edits
from balance.report.judge.variants import comparisons
from balance.report.sections.variants import sections
from balance.running.threads import Threads
from tests.analysis.runs import play, scenario
from tests.report import made_up
from tests.report.reading import text_of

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
    assert "1 meets every target that is measured there: 3 players" in page
    assert "which the scenario itself does not" not in page


def test_a_sweep_without_a_contest_of_seats_says_that_seat_and_skill_are_mixed():
    results = play(players=["greedy", "saboteur"], seating="fixed", sweep={"mars": [24, 25]})
    assert any("As Mars goes from 24 to 25, " in line for line in verdict(results))
    page = html(results)
    assert "mixes the worth of a seat" in page
    assert "Win rate by strategy" not in page


def switched(gain, margin, copies=1):
    """Variants in which the first player alone takes another bot."""
    given = made_up.results((0.5, 0.5), bots=["bold", "steady"])
    for number in range(copies):
        other = made_up.figures((0.5, 0.5), 10**6, ["sly", "steady"], [0.5 + gain, 0.5 - gain])
        made_up.add_variant(given, f"Sly {number}", {"players": ["sly", "steady"]}, other, margin)
    return given


@pytest.mark.parametrize(
    ("gain", "copies", "said"),
    [
        (0.05, 1, "Playing as sly pays"),
        (0.02, 1, "“Sly 0” makes a real difference, which may matter"),
        (0.02, 50, "In the variant “Sly 0”, too few games"),
    ],
)
def test_a_variant_pays_only_if_that_is_shown_among_all_of_them(gain, copies, said):
    assert comparisons(switched(gain, 0.01, copies))[0].sentence.startswith(said)


@pytest.mark.parametrize(("gain", "pale"), [(0.012, True), (0.1, False)])
def test_a_change_that_may_be_chance_is_pale(gain, pale):
    _, drawing = next(sections(switched(gain, 0.01))).blocks[1].drawings[0]
    assert {shape.pale for shape in drawing.shapes if isinstance(shape, Bar)} == {pale}


@pytest.mark.parametrize("unfinished", [1, 0.8, 0])
def test_a_gap_does_not_narrow_because_nobody_wins(unfinished):
    seats = (0.1, 0.1) if 0 < unfinished < 1 else (0, 0)
    given = made_up.results((0.6, 0.4))
    made_up.add_variant(given, "Far", {"rules": {"laps": 99}}, made_up.figures(seats, 10**6, unfinished=unfinished))
    said = text_of(sections(given))
    assert "narrows" not in said
    assert ("unfinished games rise" if unfinished else "games with no winner rise") in said


@pytest.mark.parametrize(
    ("rounds", "said"), [(8, "the average game lengthens from 5.1 to at least 8.0 rounds"), (3, "at least 3.0")]
)
def test_a_length_that_is_cut_off_is_a_bound(rounds, said):
    capped = made_up.figures((0.45, 0.45), 10**6, unfinished=0.1)
    capped["rounds"]["mean"] = made_up.near(rounds, 0.01)
    page = text_of(sections(made_up.add_variant(made_up.results((0.5, 0.5)), "Capped", {"max_rounds": 9}, capped)))
    assert said in page
    assert "shortens" not in page


def test_matches_that_never_finish_are_not_said_to_be_alike():
    given = made_up.results((0, 0), unfinished=1)
    made_up.add_variant(given, "Far", {"rules": {"laps": 99}}, made_up.figures((0, 0), 10**6, unfinished=1))
    assert "max_rounds cuts off too many games to tell" in comparisons(given)[0].sentence
