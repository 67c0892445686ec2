"""Published figures, and those of a separate solver, to six decimals or better."""

import pytest

from balance.analysis.lineups import barred_matches
from balance.analysis.solve.figures import player_wins
from balance.exact.resources import Resources
from balance.exact.solver import Solver
from balance.running.threads import Threads
from balance.scenario import load

GREEDY = ["greedy"] * 3
CHUTES = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES |= {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
GOOSE = {
    "finish": 63,
    "dice": "2d6",
    "overshoot": "bounce",
    "occupied": "go back",
    "shared": [],
    "squares": {
        "5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59": "repeat move",
        6: 12,
        19: "miss 1",
        "31, 52": "trap",
        42: "go to 30",
        58: "go to 0",
    },
    "rolls": [{"faces": [4, 5], "from": 0, "do": "go to 53"}, {"faces": [3, 6], "from": 0, "do": "go to 26"}],
}


def close(expected):
    return pytest.approx(expected, abs=1e-8)


def ends(results):
    """Each seat's win rate, then the share of games with no winner."""
    return [seat["win_rate"]["value"] for seat in results["seats"]] + [results["no_winner"]["value"]]


def test_chutes_and_ladders(solved):
    results = solved("track", players=1, rules={"finish": 100, "overshoot": "stay", "squares": CHUTES})
    assert results["rounds"]["mean"]["value"] == close(39.22512231)


def test_game_of_the_goose(solved):
    assert ends(solved("track", players=2, rules=GOOSE)) == close([0.39362514, 0.37998531, 0.22638955])


def test_cherry_o(solved):
    results = solved("track", players=1, rules={"finish": 10, "dice": [1, 2, 3, 4, -2, -2, "go to 0"]})
    assert results["rounds"]["mean"]["value"] == pytest.approx(15.8019793, abs=1e-7)


def test_random_tic_tac_toe(solved):
    # Interpreted, because that is quicker than compiling it.
    results = solved("tic_tac_toe.py", players=["random", "random"], interpreted=True)
    assert ends(results) == close([737 / 1260, 121 / 420, 8 / 63])


def test_perfect_tic_tac_toe_is_a_draw_that_nobody_can_improve_on(solved):
    results = solved("tic_tac_toe.py", players=["optimal", "optimal"], best_response=True)
    assert ends(results) == close([0, 0, 1])
    assert [each["win_rate"]["value"] for each in results["best_responses"]] == [0, 0]


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "first"), [("hold-at", 0.53469833), ("optimal", 0.53059273)])
def test_pig(solved, bot, first):
    assert ends(solved("pig.py", players=[bot, bot])) == close([first, 1 - first, 0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "expected", "rounds"),
    [
        (["greedy"] * 4, [0.31041509, 0.30502366, 0.22605131, 0.15850813, 0.00000181], 7.878180),
        (["venus-seeker", *GREEDY], [0.25033565, 0.36781824, 0.23766968, 0.14351385, 0.00066257], 7.017121),
        (
            ["venus-seeker", "greedy", "saboteur", "greedy"],
            [0.22247729, 0.34719646, 0.26783587, 0.13185118, 0.03063920],
            7.340321,
        ),
        (["saboteur"] * 4, [0.26203563, 0.22657099, 0.20435366, 0.16716499, 0.13987473], 8.667486),
        (["venus-seeker"] * 4, [0.27586199, 0.26757378, 0.24232007, 0.21108106, 0.00316310], 6.233156),
    ],
)
def test_space_race(solved, players, expected, rounds):
    results = solved(players=players, seating="fixed")
    assert ends(results) == close(expected)
    assert results["rounds"]["mean"]["value"] == pytest.approx(rounds, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "wins", "worth"), [("greedy", 0.31041509, 0.04383934), ("venus-seeker", 0.25033565, -0.03275069)]
)
def test_what_abstaining_is_worth(bot, wins, worth):
    # Only the first seat's what-if, since the whole analysis is five solves. The table above checks `wins`.
    scenario = load({"game": "space-race", "players": [bot, *GREEDY], "seating": "fixed"}, {})
    barred = barred_matches(scenario)[0, "abstain"]
    with Threads() as runner:
        without = player_wins(barred, Solver(Resources(runner)).solve(barred, "Solving"))[0]
    assert wins - without == close(worth)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "wins"), [({"bot": "venus-seeker", "waits": False}, 0.33469929), ("best-response", 0.41411363)]
)
def test_against_three_greedy_players(solved, bot, wins):
    assert ends(solved(players=[bot, *GREEDY], seating="fixed"))[0] == close(wins)
