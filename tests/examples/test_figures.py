"""The example games against figures that were worked out apart from `balance`, from the rules alone."""

import pytest

import balance
from balance.engine.records import OUTCOME, TURNS
from balance.engine.trace import SCORE, Tracer
from tests.examples.shipped import GAMES, assert_near, records, seated, share_won

RANDOM = ["random", "random"]
MONEY = {"bot": "buyer", "priorities": ["Manor", "Sovereign", "Shilling"]}


def scores(game, players, games):
    return Tracer(seated(game, players), interpreted=False).follow(0, 1, games).seats[:, :, SCORE]


@pytest.mark.parametrize(
    ("game", "players", "rules", "wins", "turns"),
    [
        ("kuhn", RANDOM, {}, 0.5625, 2.25),
        ("leduc", RANDOM, {}, 0.494792 + 0.078125 / 2, None),
        ("liars_dice", RANDOM, {}, 0.472222, None),
        ("goofspiel", ["matcher", "random"], {"ranks": 5}, 0.8875, 5),
    ],
)
def test_solving_gives_the_exact_figures_and_a_run_agrees(game, players, rules, wins, turns):
    scenario = {"game": str(GAMES[game]), "players": players, "rules": rules, "seating": "fixed", "analyses": []}
    solved = balance.solve(scenario, interpret=True).to_dict()
    assert solved["seats"][0]["win_rate"]["value"] == pytest.approx(wins, abs=1e-6)
    assert solved["left_out"] == {"best_response": "secrets"}
    played = records(game, players, 400_000, rules)
    assert_near(share_won(played[OUTCOME], 0), wins)
    assert_near(played[TURNS], turns or solved["turns"]["mean"]["value"], 1e-9)
    assert not turns or solved["turns"]["mean"]["value"] == pytest.approx(turns)


def test_poker_chips_and_ties():
    assert_near(scores("kuhn", RANDOM, 400_000)[:, 0], 0.125)
    assert_near(scores("leduc", RANDOM, 1_000_000)[:, 0], -0.078125)
    outcomes = records("leduc", RANDOM, 1_000_000)[OUTCOME]
    assert_near(outcomes == 1, 0.494792)
    assert_near(outcomes == 3, 0.078125)


def test_goofspiel():
    outcomes = records("goofspiel", ["matcher", "random"], 200_000)[OUTCOME]
    assert_near(outcomes == 1, 0.9613770)
    assert_near(outcomes == 3, 0.0037678)
    points = scores("goofspiel", ["matcher", "random"], 40_000)
    assert_near(points[:, 0] - points[:, 1], 28)


@pytest.mark.parametrize("games", [200_000, pytest.param(5_000_000, marks=pytest.mark.slow)])
def test_courtiers(games):
    assert_near(share_won(records("courtiers", ["novice"] * 2, games)[OUTCOME], 0), 0.494898)
    outcomes = records("courtiers", ["novice"] * 4, games)[OUTCOME]
    for seat, wins in enumerate([0.2436, 0.2484, 0.2525, 0.2555]):
        assert_near(share_won(outcomes, seat), wins, 0.0002)


@pytest.mark.parametrize("games", [40_000, pytest.param(2_000_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("bot", "alone", "shares"), [(MONEY, 16.801, (0.2437, 0.3326, 0.4238)), ("buyer", 14.929, (0.4963, 0.3302, 0.1735))]
)
def test_market(bot, alone, shares, games):
    assert_near(records("market", [bot], games, {"rules.cards.Manor.copies": 4})[TURNS], alone, 0.002)
    outcomes = records("market", [bot, MONEY], games)[OUTCOME]
    for winners, share in zip((1, 3, 2), shares, strict=True):
        assert_near(outcomes == winners, share, 0.0005)


def test_connect_four():
    played = records("connect_four", RANDOM, 500_000)
    for winners, share in (1, 0.55568), (2, 0.44176), (0, 0.00256):
        assert_near(played[OUTCOME] == winners, share, 0.0001)
    assert_near(played[TURNS], 21.312, 0.001)


@pytest.mark.parametrize(
    ("size", "games", "wins", "moves"), [(11, 40_000, 0.5233, 107.51), (5, 200_000, 0.5730, 21.178)]
)
def test_hex(size, games, wins, moves):
    played = records("hex", RANDOM, games, {"size": size})
    assert_near(played[OUTCOME] == 1, wins, 0.0004)
    assert_near(played[TURNS], moves, 0.005)
