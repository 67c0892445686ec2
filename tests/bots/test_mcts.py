"""`mcts` is strong, and neither it nor `lookahead` can cheat."""

import pytest

from balance.engine.match import match
from balance.engine.records import OUTCOME
from balance.scenario import load
from tests.examples.shipped import SCENARIOS, against, assert_near, records, seated, share_won

HONEST_BOUND = 0.946448  # of seat 1 against `random` at Liar's Dice
slow = pytest.mark.slow


def mcts(simulations, **more):
    return {"bot": "mcts", "simulations": simulations, **more}


def test_only_a_bot_that_peeks_wins_more_at_liars_dice_than_honest_play_can():
    def wins(bot):
        return (records("liars_dice", [bot, "random"], 3000)[OUTCOME] == 1).mean()

    error = 3 * (HONEST_BOUND * (1 - HONEST_BOUND) / 3000) ** 0.5
    assert 0.85 < wins("mcts") < HONEST_BOUND + error
    assert 0.7 < wins("lookahead") < HONEST_BOUND + error
    assert wins({"bot": "mcts", "peeks": True}) > HONEST_BOUND + 2 * error


def test_neither_seat_gains_from_sealed_bids():
    for bot, games, ranks in (mcts(100), 500, 13), (mcts(100, guided=False), 2000, 5):
        outcomes = records("goofspiel", [bot, bot], games, {"ranks": ranks})[OUTCOME]
        assert_near(share_won(outcomes, 0), 0.5)
        assert (outcomes != 3).mean() > 0.3  # ties alone would be even too


@pytest.mark.parametrize(
    ("game", "rival", "budget", "games", "rules"),
    [
        ("hex", "lookahead", 200, 40, {"size": 7}),
        pytest.param("duel", "brawler", 1000, 200, {}, marks=slow),
        pytest.param("hex", "lookahead", 1000, 200, {"size": 7}, marks=slow),
        pytest.param("connect_four", "lookahead", 400, 800, {}, marks=slow),
        ("courtiers", "counter", 100, 4000, {}),
        pytest.param("market", "buyer", 1000, 400, {}, marks=slow),
    ],
)
def test_it_beats(game, rival, budget, games, rules):
    rival = {"bot": rival, "rollouts": budget} if rival == "lookahead" else rival
    assert against(game, mcts(budget), rival, games, rules) > 0.5


def test_it_proves_its_way_through_a_game_that_has_only_numbered_actions():
    scenario = {"game": str(SCENARIOS / "tic_tac_toe.py"), "seating": "fixed"}
    second = match(load(scenario | {"players": ["random", mcts(3000)]}), "compiled").records(0, 1, 300)[OUTCOME]
    both = match(load(scenario | {"players": [mcts(3000)] * 2}), "compiled").records(0, 1, 30)[OUTCOME]
    assert (1 in second, (second == 2).mean() > 0.8, set(both.tolist())) == (False, True, {0})


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("liars_dice", [mcts(30), {"bot": "lookahead", "rollouts": 12}], {}),
        ("goofspiel", [mcts(20, score=True), mcts(20, guided=False)], {"ranks": 4}),
        ("hex", [mcts(25), {"bot": "lookahead", "rollouts": 4}], {"size": 4}),
    ],
)
def test_it_plays_the_same_games_as_plain_python(game, players, rules):
    scenario = seated(game, players, rules)
    assert (
        match(scenario, "interpreted").records(0, 1, 4).tolist()
        == match(scenario, "compiled").records(0, 1, 4).tolist()
    )


GAMBLE = """
from balance import kit
PLAYERS = 3
TEAMS = {"Pair": [0, 2]}
class State(kit.State):
    turn: int
    points: kit.Row = kit.row(3)
class Take(kit.Move):
    pass
class Gamble(kit.Move):
    pass
class Help(kit.Move):
    seat: kit.Seat
def start(state, rules, dice):
    state.points[1] = 3
def mover(state, rules):
    return state.turn
def moves(state, rules, seat):
    return [Take(), Gamble()] if seat == 0 else [Help(1), Help(0)]
def apply(state, rules, seat, move, dice, log):
    state.turn += 2
    if isinstance(move, Help):
        state.points[move.seat] += 2
    else:
        state.points[0] += 2 if isinstance(move, Take) else 100 * dice.chance(0.2)
def over(state, rules):
    return state.turn == 4
def score(state, rules, seat):
    return state.points[seat]
"""


@pytest.mark.parametrize(("score", "wins"), [(False, 1), (True, 0.2)])
def test_it_counts_on_its_partner_and_plays_for_the_win_unless_asked(tmp_path, score, wins):
    (tmp_path / "gamble.py").write_text(GAMBLE)
    players = [mcts(150, score=score), "random", mcts(20)]
    scenario = load({"game": str(tmp_path / "gamble.py"), "players": players, "seating": "fixed"})
    assert_near(match(scenario, "interpreted").records(0, 1, 25)[OUTCOME] == 0b101, wins, 0.1 * score)


KINGMAKER = """
from balance import kit
PLAYERS = 3
class State(kit.State):
    turn: int
    winner: int
def start(state, rules, dice):
    state.winner = -1
def mover(state, rules):
    return state.turn % 2
def legal(state, rules, seat):
    return 0b11
def apply(state, rules, seat, action, dice, log):
    if state.turn == 1:
        state.winner = 2 * action
    elif state.turn == 6:
        state.winner = 0
    state.turn += 1 if state.turn == action == 0 else 2
def over(state, rules):
    return state.winner >= 0
def winners(state, rules):
    return kit.bit(state.winner)
"""


def test_a_win_that_depends_on_an_indifferent_rival_is_not_taken_for_a_sure_one(tmp_path):
    (tmp_path / "king.py").write_text(KINGMAKER)
    scenario = load({"game": str(tmp_path / "king.py"), "players": [mcts(60), "random", "random"], "seating": "fixed"})
    assert set(match(scenario, "interpreted").records(0, 1, 30)[OUTCOME].tolist()) == {1}
