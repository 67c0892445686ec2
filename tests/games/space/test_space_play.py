"""Whole games of Space!, compiled."""

import numpy as np
import pytest

from balance.engine.match import Match
from balance.engine.records import OUTCOME, ROUNDS
from balance.scenario import load

TEAM_A, TEAM_B = 0b0011, 0b1100


def records(players, games, way="compiled", **rules):
    scenario = load({"game": "space", "players": players, "rules": rules, "seating": "fixed"})
    return Match(scenario, way).records(0, 1, games)


def win_rate(bot, rival, games):
    as_a = records([bot, bot, rival, rival], games // 2)[OUTCOME] == TEAM_A
    as_b = records([rival, rival, bot, bot], games // 2)[OUTCOME] == TEAM_B
    return np.mean([as_a, as_b])


def test_random_play_agrees_with_the_prototypes():
    games = 100_000
    played = records(["random"] * 4, games)
    errors = 4 * (1 / games + 1 / 1_000_000) ** 0.5
    for outcome, share in (TEAM_A, 0.1584), (TEAM_B, 0.1587), (0, 0.6829):
        assert np.mean(played[OUTCOME] == outcome) == pytest.approx(share, abs=errors * (share * (1 - share)) ** 0.5)
    assert played[ROUNDS].mean() == pytest.approx(13.619, abs=errors * played[ROUNDS].std())


def test_admiral_beats_racer():
    assert win_rate("admiral", "racer", 2000) >= 0.8


def test_throws_follow_their_weights():
    paper_against_rock = records(["racer"] * 4, 1000, throws=[[0, 1, 0], [1, 0, 0]])
    assert np.mean(paper_against_rock[OUTCOME] == TEAM_A) > 0.8


def test_compiled_games_are_the_interpreted_ones():
    players = ["admiral", "random", "racer", "admiral"]
    assert (records(players, 5) == records(players, 5, "interpreted")).all()


@pytest.mark.slow
def test_lookahead_beats_admiral():
    games = 300
    assert win_rate("lookahead", "admiral", games) > 0.5 + 4 * 0.5 / games**0.5
