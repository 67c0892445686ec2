import json
import subprocess
import sys

import pytest

from balance.report import html, verdict
from tests.report.made_up import add_variant, figures, full, near, results

UNFAIR = 0.31, 0.30, 0.23, 0.16
MIXED = {"bots": ["bold", "steady", "sly", "steady"], "wins": [0.19, 0.26, 0.30, 0.25]}
TEAMS = {"Red": [1, 3], "Blue": [2, 4]}

# name: results, what the verdict says, what it must not say
CASES = {
    "unfair": (results(UNFAIR), "unfair: Seat 1 wins 31.0% of games and Seat 4 wins 16.0%", "may be"),
    "fair": (results((0.2502, 0.25, 0.25, 0.2498)), "The seats are fair", "unfair"),
    "certain and harmless": (
        results((0.251, 0.25, 0.25, 0.249), 10**8),
        "real, but under the 3.0 points",
        "are unfair",
    ),
    "ten games": (results((0.5, 0.3, 0.2, 0), 10, **MIXED), "Too few games", "unfair"),
    "a lucky few": (
        results((8 / 24, 10 / 24, 5 / 24, 1 / 24), 24) | {"seat_gap": near(0.375, 0.32)},
        "Too few games",
        "unfair",
    ),
    "a rout": (results((1, 0), 24), "The seats are unfair", "Too few"),
    "size unsure": (results((0.27, 0.25, 0.25, 0.23), 10_000), "more games are needed", "are unfair"),
    "eight players": (results((0.135, *[0.125] * 6, 0.115)), "unfair: Seat 1", "Seat 2"),
    "one player": (results((0.4,), seatings=1), "The player wins 40.0% of games", "fair"),
    "one sure winner": (results((1,), seatings=1), "A typical game lasts", "win"),
    "cooperative": (results((0.3,) * 3, teams={"All": [1, 2, 3]}), "together, win 30.0%", "Nobody wins"),
    "teams": (results((0.6, 0.4, 0.6, 0.4), teams=TEAMS), "teams are unfair: Red wins 60.0%", "Seat"),
    "team strategies": (
        results((0.5,) * 4, teams=TEAMS, bots=["sly", "bold"] * 2, wins=[0.7, 0.3] * 2, seatings=2),
        "is sly: it wins 70.0% of games, against 30.0% for bold",
        "unfair",
    ),
    "nobody wins": (results((0, 0)), "Nobody won any", "seats are fair:"),
    "all unfinished": (results((0, 0), unfinished=1), "after 1,000 rounds in every game", "minutes"),
    "identical bots": (results(UNFAIR, wins=UNFAIR, seatings=1), "The seats are unfair", "strateg"),
    "named seats": (
        results((0.65, 0.35), names=["Hare", "Tortoise"], seatings=1),
        "Hare (seat 1) wins 65.0% of games and Tortoise (seat 2)",
        "Seat 1",
    ),
    "names that move": (results((0.65, 0.35), names=["Hare", "Tortoise"]), "Seat 1 wins", "Hare"),
    "strategies": (results(**MIXED), "is sly: it wins 30.0% of games, against 25.5% for steady", "Player"),
    "seat or skill": (results(UNFAIR, seatings=1, **MIXED), "cannot tell seat from skill", "unfair"),
    "often no winner": (results((0.43, 0.43)), "Nobody wins in 14.0% of games", "unfair"),
    "exact": (results((0.5, 0.5), games=0), "they win equally", "Too few"),
    "exact rounding": (results((0.5, 0.5), games=0, unfinished=1e-16), "they win equally", "still going"),
    "length": (results(), "5 rounds (the mean is 5.1), or about 4 minutes at 10 seconds a turn", "had a winner"),
}


@pytest.mark.parametrize("case", CASES)
def test_verdict(case):
    given, said, unsaid = CASES[case]
    sentences = verdict(given)
    assert 1 <= len(sentences) <= 4
    assert said in " ".join(sentences)
    assert unsaid not in " ".join(sentences)
    assert sentences[0] in html(given)


def test_a_game_that_does_not_work_is_said_first():
    assert verdict(CASES["nobody wins"][0])[0].startswith("Nobody won any")
    assert verdict(CASES["all unfinished"][0])[0].startswith("Play was still going")


def test_a_changed_player_leads_the_verdict():
    assert verdict(full())[0] == (
        "Playing as steady pays: Player 1 wins 24.5% of games that way in the variant “Calmer”, against 19.0% as "
        "bold. In that variant, games with no winner fall from 3.0% to 0%."
    )


@pytest.mark.parametrize(
    ("seats", "margin", "said"),
    [
        ((0.26, 0.25, 0.25, 0.24), 0.001, "the seat gap narrows from 15.0 to 2.0 points"),
        ((0.312, 0.30, 0.23, 0.158), 0.0001, "nothing changes enough to matter"),
        ((0.26, 0.25, 0.25, 0.24), 0.2, "too few games"),
        ((0.16, 0.30, 0.23, 0.31), 0.001, "Seat 1 wins less often (16.0% of games against 31.0%)"),
        ((0.5, 0.5), 0.001, "the seat gap narrows from 15.0 to 0.0 points"),
    ],
)
def test_a_variant_is_weighed_by_size_and_interval(seats, margin, said):
    given = add_variant(results(UNFAIR), "Longer", {"rules": {"laps": 4}}, figures(seats, 10**6), margin)
    assert said in verdict(given)[1]
    assert "laps is 4 instead of 3" in html(given)


def test_a_player_is_not_credited_with_a_change_of_rules():
    given = full()
    given["variants"][0]["patch"]["rules"] = {"laps": 4}
    assert not any("pays" in sentence for sentence in verdict(given))


@pytest.mark.parametrize(
    ("title", "first"),
    [
        ("", "In the variant “No hurdles”"),
        ("Does going first matter?", "The seats are close to fair"),
        ("How long is a race?", "A typical game"),
        ("How often does nobody win?", "Nobody wins in 2.0%"),
    ],
)
def test_with_no_problem_the_verdict_opens_with_what_the_title_asks(title, first):
    given = add_variant(results((0.5, 0.48)), "No hurdles", {"rules": {"laps": 4}}, figures((0.5, 0.5), 10**6))
    given["scenario"]["title"] = title
    assert verdict(given)[0].startswith(first)


@pytest.mark.parametrize(
    ("title", "first"),
    [
        ("SEATING", "The seats"),
        ("A love affair", "The run stopped"),
        ("Is evading wise?", "Over a game, the option “evade”"),
        ("What about hurdles?", "In the variant"),
        ("What about hurdlers?", "The run stopped"),
        ("Does Derby need more rounds?", "The run stopped"),
        ("How long, and how fair?", "The seats"),
    ],
)
def test_a_title_asks_by_the_start_of_a_word_or_by_a_variants_own_word(title, first):
    name = "Derby with more rounds and hurdles"
    given = add_variant(results((0.52, 0.48), 20_000), name, {"rules": {"laps": 4}}, figures((0.5, 0.5), 10**6))
    given["precision"] = {"wanted": 0.001, "reached": 0.01, "needed": 10**6, "stopped": "most games"}
    given["scenario"]["title"] = title
    given["players"][0]["action_values"] = {"evade": near(0.05, 0.001)}
    assert verdict(given)[0].startswith(first)


def test_closing_a_gap_that_was_fair_does_not_matter():
    given = add_variant(results((0.51, 0.49)), "Even", {"rules": {"laps": 4}}, figures((0.5, 0.5), 10**6))
    assert "nothing changes enough to matter" in " ".join(verdict(given))


def test_sweep_points_are_not_named_variants():
    given = full()
    given["variants"][0]["point"] = {"rules.laps": 4}
    assert not any("Calmer" in sentence for sentence in verdict(given))


def test_an_action_is_worth_what_the_pairs_say():
    given = results(UNFAIR)
    for value, said in [
        (near(0.044, 0.001), "“rest” raises the win rate of steady by 4.4 points."),
        (near(-0.033, 0.001), "“rest” lowers the win rate of steady by 3.3 points."),
        (near(0.002, 0.001), "by enough to matter"),
        (near(0.1, 0.3), "Too few games"),
    ]:
        for player in given["players"]:
            player["action_values"] = {"rest": value}
        assert said in " ".join(verdict(given))


def test_a_verdict_loads_no_slow_library():
    code = "import json, sys, balance.report; balance.report.verdict(json.load(sys.stdin)); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], input=json.dumps(full()), text=True).split()
    assert not {"matplotlib", "jinja2", "numpy", "pandas"} & set(loaded)
