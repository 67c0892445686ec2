"""What users' games can be, and the games that ship as files."""

from math import sqrt
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import balance
from balance import games
from balance.report import html
from balance.testing import check_game

SCENARIOS = Path(__file__).parents[2] / "scenarios"


def agrees(estimate, expected, games):
    return abs(estimate["value"] - expected) < 4 * sqrt(expected * (1 - expected) / games)


def rates(results):
    return [seat["win_rate"]["value"] for seat in results["seats"]]


def test_pig_at_hold_at_20_gives_nellers_figure(play):
    found = play(SCENARIOS / "pig.yaml", games=400_000, analyses=[], variants={})
    assert agrees(found["seats"][0]["win_rate"], 0.53469833, 400_000)


def test_random_tic_tac_toe_gives_the_known_fractions(play):
    found = play(SCENARIOS / "tic-tac-toe.yaml", analyses=[], variants={})
    estimates = [*(seat["win_rate"] for seat in found["seats"]), found["no_winner"]]
    assert all(agrees(e, share, 10**6) for e, share in zip(estimates, [737 / 1260, 121 / 420, 8 / 63], strict=True))


def test_the_tactician_beats_random_play(play):
    found = play({"game": str(SCENARIOS / "tic_tac_toe.py"), "players": ["tactician", "random"], "games": 10_000})
    tactician, random = (player["win_rate"]["value"] for player in found["players"])
    assert tactician > 0.85
    assert random < 0.02


@pytest.fixture
def seat(write, play, tiny):
    """Plays the tiny game, with each seat taking the points given."""
    write("bots.py", "def takes(view, legal, dice, points=1): return points")

    def seat(more, *points):
        write("game.py", tiny + more)
        players = [{"bot": "bots.py:takes", "points": each} for each in points]
        return play({"game": "game.py", "players": players, "games": 4, "seating": "fixed"}, interpret=True)

    return seat


def test_the_highest_score_wins_and_a_tie_is_shared(seat):
    assert rates(seat("", 1, 2)) == [0, 1]
    assert rates(seat("", 2, 2)) == [0.5, 0.5]


def test_one_to_eight_players(seat):
    assert rates(seat("PLAYERS = 1, 2, 8", 1)) == [1]
    assert rates(seat("PLAYERS = 1, 2, 8", *[1] * 7, 2)) == [0] * 7 + [1]


def test_a_team_wins_together_on_its_total(seat):
    found = seat("PLAYERS = 4\nTEAMS = {'Red': [0, 2], 'Blue': [1, 3]}", 2, 2, 1, 2)
    assert rates(found) == [0, 1, 0, 1]
    assert [team["win_rate"]["value"] for team in found["teams"]] == [0, 1]


def test_a_cooperative_game_is_won_by_all_or_none(seat):
    more = "TEAMS = {'All': [0, 1]}\ndef winners(state, rules): return 3 if sum(state.points) > 2 else 0"
    assert rates(seat(more, 1, 2)) == [1, 1]
    assert seat(more, 1, 1)["no_winner"]["value"] == 1


def test_dice_and_decks(write, play, tiny):
    """A deck of two aces and a king is drawn from without putting back, by a step that is nobody's turn."""
    more = """
class State(kit.State):
    turn: int
    deck: kit.Row = kit.row(2)
def start(state, rules, dice):
    state.deck[0], state.deck[1] = 2, 1
def mover(state, rules):
    return kit.CHANCE
def apply(state, rules, seat, action, dice, log):
    state.turn = 2
    aces = dice.draw(state.deck) + dice.draw(state.deck) == 0
    state.deck[0] = aces and dice.roll(4) > 1
def winners(state, rules):
    return state.deck[0]
def score(state, rules, seat):
    return 0
"""
    write("game.py", tiny + more)
    found = play({"game": "game.py", "games": 1500}, interpret=True)
    assert agrees(found["seats"][0]["win_rate"], 1 / 3 * 3 / 4, 1500)


# Each further player count can cost a kernel, so the quick suite keeps to the usual one.
COUNTS = pytest.mark.parametrize("every_count", [False, pytest.param(True, marks=pytest.mark.slow)])


@COUNTS
@pytest.mark.parametrize("name", games.names())
def test_every_built_in_game_conforms(name, every_count):
    shipped = [YAML(typ="safe").load(path) for path in sorted(SCENARIOS.glob("*.yaml"))]
    boards = [scenario for scenario in shipped if scenario["game"] == name] if name == "track" else [{}]
    assert boards
    for board in boards:
        players = None if every_count else board.get("players", games.load(name).players[1])
        check_game(name, rules=board.get("rules"), players=players, games=1000 if every_count else 2)


@COUNTS
@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.py")), ids=lambda path: path.name)
def test_every_example_conforms(path, every_count):
    check_game(path, players=None if every_count else 2, games=1000 if every_count else 2)


def test_a_fair_share_counts_each_team_once(seat):
    found = seat("PLAYERS = 4\nTEAMS = {'Many': [1, 2, 3]}", 1, 1, 1, 1)
    assert (rates(found), found["fair_share"]) == ([0, 1, 1, 1], 0.5)


def test_a_game_that_the_lowest_score_wins(write, tiny):
    """Each of three seats scores its number, twice over, so the first wins by 2 and the last trails by 4."""
    more = """
PLAYERS = 3
def mover(state, rules):
    return state.turn % 3
def apply(state, rules, seat, action, dice, log):
    state.points[seat] += seat
    state.turn += 1
def over(state, rules):
    return state.turn == 6
def winners(state, rules):
    return kit.bit(0)
"""
    settings = {"game": "game.py", "games": 120, "analyses": ["flow"]}
    write("game.py", tiny + more)
    page = html(balance.run(settings, interpret=True).to_dict())
    assert "A typical game is won by 2 points" in page
    assert "the winner typically ends behind" in page
    assert "handicap" not in page
    write("game.py", tiny + more + "def standing(state, rules, seat): return -state.points[seat]")
    assert "The leader runs away" in html(balance.run(settings, interpret=True).to_dict())
