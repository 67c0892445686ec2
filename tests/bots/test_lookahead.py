"""The bot that plays any game."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from balance.bots import lookahead
from balance.engine import interpreted, step
from balance.engine.match import Match
from balance.engine.records import OUTCOME, is_unfinished
from balance.errors import BalanceError
from balance.kit import CHANCE
from balance.scenario import load

TIC_TAC_TOE = str(Path(__file__).parents[2] / "scenarios" / "tic_tac_toe.py")


def space_race(games, way="compiled", **parameters):
    players = [{"bot": "lookahead", **parameters}, "greedy", "greedy", "greedy"]
    return Match(load({"game": "space-race", "players": players, "seating": "fixed"}), way).records(0, 1, games)


@pytest.mark.parametrize("games", [3000, pytest.param(40_000, marks=pytest.mark.slow)])
def test_it_beats_greedy_at_space_race(games):
    assert np.mean(space_race(games)[OUTCOME] == 1) >= 0.365


def test_it_plays_the_same_interpreted():
    assert (space_race(3, "interpreted", rollouts=20) == space_race(3, rollouts=20)).all()


@pytest.mark.parametrize("seat", [0, 1])
def test_it_seldom_loses_tic_tac_toe_with_only_random_to_imagine(seat):
    scenario = load({"game": TIC_TAC_TOE, "players": ["random", "random"], "seating": "fixed"})
    bot, players = lookahead.bot(replace(scenario.game, bots=())), list(scenario.players)
    players[seat] = replace(players[seat], bot=bot, parameters=bot.defaults)
    outcomes = Match(replace(scenario, players=tuple(players)), "compiled").records(0, 1, 1000)[OUTCOME]
    assert np.mean(outcomes == 2 - seat) <= 0.01
    assert np.mean(outcomes == 1 + seat) > 0.7


@pytest.mark.parametrize("rounds_end", [True, False])
def test_in_a_game_that_stalls_it_plays_as_the_default_bot(rounds_end, monkeypatch):
    for module in lookahead, step, interpreted:
        monkeypatch.setattr(module, "MOST_STEPS", 12)
    scenario = load({"game": "space-race", "players": 2, "max_rounds": 3})
    game = replace(scenario.game, over=lambda state, rules: False, round_over=lambda state, rules, seat: rounds_end)
    usual = replace(scenario, game=replace(game, mover=lambda state, rules: max(state.turn, CHANCE)))
    thinker = replace(usual.players[0], bot=lookahead.bot(usual.game), parameters={"rollouts": 4})
    played = Match(replace(usual, players=(thinker, thinker)), "interpreted").records(0, 1, 2)
    assert is_unfinished(played[OUTCOME]).all()
    assert (played == Match(usual, "interpreted").records(0, 1, 2)).all()


def test_a_draw_lies_between_a_loss_and_a_shared_win():
    loss, draw, shared, win = (
        lookahead.payoff(winners, [0b0011, 0b1100], 1) for winners in (0b1100, 0, 0b0101, 0b0001)
    )
    assert loss < draw < shared < win


@pytest.mark.parametrize("rollouts", [0, 10**9])
def test_the_budget_is_bounded(rollouts):
    with pytest.raises(BalanceError):
        space_race(1, rollouts=rollouts)


def test_listing_it_does_not_load_numba():
    code = "import sys; from balance import bots, games; bots.load(games.load('space'), 'lookahead')"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'numba' not in sys.modules"], check=True)
