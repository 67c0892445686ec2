"""Games that end oddly, played for real: each gets a true sentence."""

import pytest

import balance
from balance.report import html

GAME = """
from balance import kit

class Rules(kit.Rules):
    passes: bool = True
    moves: int = 6

class State(kit.State):
    turn: int
    made: int

def start(state, rules, dice): pass
def mover(state, rules): return state.turn
def legal(state, rules, seat): return 1
def over(state, rules): return state.made == rules.moves
def score(state, rules, seat): return 0
def apply(state, rules, seat, action, dice, log):
    state.made += 1
    if rules.passes:
        state.turn = 1 - seat
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("endings") / "level.py"
    path.write_text(GAME)
    return {"game": str(path), "games": 200, "analyses": []}


@pytest.mark.parametrize("command", [balance.run, balance.solve])
def test_a_game_of_ties_says_so_and_can_have_a_target(game, command):
    results = command(game | {"targets": {"shared_win": {"max": "10%"}}})
    data = results.to_dict()
    assert (data["shared_win"]["value"], data["no_winner"]["value"]) == (1, 0)
    assert data["targets"][0]["status"] == "missed"
    assert results.verdict[0].startswith("Every game is a tie, and the win is shared.")
    assert data["checks"][0] == {"name": "endings", "status": "problem", "text": data["checks"][0]["text"]}
    assert "had a winner" not in html(data)


def test_team_mates_who_win_together_share_no_win():
    data = balance.run({"game": "space", "games": 2, "analyses": []}, interpret=True).to_dict()
    assert data["shared_win"]["value"] == data["no_winner"]["value"] == 0


def test_a_turn_that_never_passes_is_not_blamed_on_max_rounds(game):
    results = balance.run(game, games=2, passes=False, moves=-1)
    assert results.to_dict()["stuck"]["value"] == results.to_dict()["unfinished"]["value"] == 1
    assert "check that the turn always passes on" in results.verdict[0]
    assert "max_rounds" not in " ".join(results.verdict)


def test_a_game_that_goes_on_for_ever_is(game):
    results = balance.run(game, moves=-1, max_rounds=6000)
    assert results.to_dict()["stuck"]["value"] == 0
    assert "still going after 6,000 rounds in every game. The game can stall, or max_rounds" in results.verdict[0]


def test_a_game_that_is_over_before_it_starts_is_not_called_fair(game):
    results = balance.run(game, moves=0)
    assert results.verdict[0] == "Every game was over before anyone moved."
    assert "are fair:" not in html(results.to_dict())
