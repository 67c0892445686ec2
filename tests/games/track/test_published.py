"""The shipped races against figures from elsewhere. Each scenario credits its source."""

from math import sqrt
from pathlib import Path

import pytest

from balance.engine.records import OUTCOME, ROUNDS
from balance.scenario import load
from balance.testing import check_game
from tests.engine.records import records

SCENARIOS = Path(__file__).parents[3] / "scenarios"
GAMES = 300_000


def played(name, players):
    return records(load(SCENARIOS / f"{name}.yaml", {"players": players}), "compiled", 0, GAMES)


@pytest.mark.parametrize(("name", "turns"), [("chutes-and-ladders", 39.22512231), ("cherry-o", 15.8019793)])
def test_the_length_of_a_game_alone(name, turns):
    rounds = played(name, 1)[ROUNDS]
    assert rounds.mean() == pytest.approx(turns, abs=4 * rounds.std() / sqrt(GAMES))


def test_the_game_of_the_goose():
    outcomes = played("goose", 2)[OUTCOME]
    for winners, share in {0b01: 0.39362514, 0b10: 0.37998531, 0: 0.22638955}.items():
        assert (outcomes == winners).mean() == pytest.approx(share, abs=4 * sqrt(share * (1 - share) / GAMES))


def test_the_starter_passes_the_conformance_test():
    starter = load(SCENARIOS.parent / "balance/starters/track/track.yaml")
    check_game("track", rules=starter.written["rules"], players=["greedy", "random"], games=200)
