"""Simulation against figures from a separate exact solver. They agree within four standard errors."""

from math import sqrt

import pytest

import balance

GREEDY, SEEKER, SABOTEUR = "greedy", "venus-seeker", "saboteur"
ROWS = [
    ([GREEDY] * 4, [0.31041509, 0.30502366, 0.22605131, 0.15850813], 0.00000181, 7.878180),
    ([SEEKER, *[GREEDY] * 3], [0.25033565, 0.36781824, 0.23766968, 0.14351385], 0.00066257, 7.017121),
    ([SEEKER, GREEDY, SABOTEUR, GREEDY], [0.22247729, 0.34719646, 0.26783587, 0.13185118], 0.03063920, 7.340321),
    ([SABOTEUR] * 4, [0.26203563, 0.22657099, 0.20435366, 0.16716499], 0.13987473, 8.667486),
    ([SEEKER] * 4, [0.27586199, 0.26757378, 0.24232007, 0.21108106], 0.00316310, 6.233156),
]


def results(threads=2, **settings):
    return balance.run({"game": "space-race", "analyses": [], **settings}, threads=threads).to_dict()


def agrees(estimate, exact):
    return estimate["value"] == pytest.approx(exact, abs=4 * (estimate["high"] - estimate["low"]) / 2 / 1.96)


def covers(estimate, exact):
    return estimate["low"] <= exact <= estimate["high"]


def check_row(row, games):
    lineup, seats, no_winner, rounds = row
    found = results(players=lineup, seating="fixed", games=games)
    shares = [seat["win_rate"] for seat in found["seats"]] + [found["no_winner"]]
    for share, exact in zip(shares, [*seats, no_winner], strict=True):
        assert share["value"] == pytest.approx(exact, abs=4 * sqrt(exact * (1 - exact) / games))
    assert agrees(found["rounds"]["mean"], rounds)


@pytest.mark.parametrize("row", ROWS)
def test_the_exact_rows(row):
    check_row(row, 4_000_000)


@pytest.mark.slow
def test_the_generator_holds_over_a_billion_games():
    check_row(ROWS[2], 1_000_000_000)


@pytest.mark.parametrize(("bot", "worth"), [(GREEDY, 0.04383934), (SEEKER, -0.03275069)])
def test_what_abstaining_is_worth(bot, worth):
    settings = {"games": 1_000_000, "analyses": ["actions"], "analysis_budget": "1000M"}
    found = results(players=[bot, *[GREEDY] * 3], seating="fixed", **settings)
    value = found["players"][0]["action_values"]["abstain"]
    assert agrees(value, worth) and value["high"] - value["low"] < 0.003


def test_aiming_for_venus_without_waiting():
    found = results(players=[{"bot": SEEKER, "waits": False}, *[GREEDY] * 3], seating="fixed", games=2_000_000)
    assert agrees(found["seats"][0]["win_rate"], 0.33469929)


def test_intervals_cover_the_exact_value_in_about_95_percent_of_seeds():
    lineup, seats, no_winner, rounds = ROWS[2]
    runs = [results(1, players=lineup, seating="fixed", games=2000, seed=seed) for seed in range(200)]
    for figure, exact in [
        (lambda run: run["seats"][0]["win_rate"], seats[0]),
        (lambda run: run["players"][3]["win_rate"], seats[3]),
        (lambda run: run["no_winner"], no_winner),
        (lambda run: run["rounds"]["mean"], rounds),
    ]:
        assert 181 <= sum(covers(figure(run), exact) for run in runs) <= 198  # 190, within three standard errors
    assert sum(covers(run["seat_gap"], max(seats) - min(seats)) for run in runs) >= 190


def test_identical_bots_win_equally_under_every_seating():
    found = results(players=4, games=2_000_000)
    assert all(agrees(player["win_rate"], found["fair_share"]) for player in found["players"])
    assert found["seat_gap"]["low"] > 0.14


def test_a_mirror_match_is_that_bot_in_every_seat():
    found = results(players=ROWS[2][0], games=500_000, analyses=["mirror"])
    assert [mirror["name"] for mirror in found["mirrors"]] == [SEEKER, GREEDY, SABOTEUR]
    for mirror, row in zip(found["mirrors"], [ROWS[4], ROWS[0], ROWS[3]], strict=True):
        assert all(agrees(seat["win_rate"], exact) for seat, exact in zip(mirror["seats"], row[1], strict=True))


def test_a_player_who_always_errs_is_random():
    erring = results(players=[{"bot": GREEDY, "mistakes": "100%"}, GREEDY], games=400_000)["players"][0]["win_rate"]
    random = results(players=["random", GREEDY], games=4_000_000)["players"][0]["win_rate"]
    assert agrees(erring, random["value"])
