"""Play on lanes, where it is most likely to differ from one game at a time."""

import os
import platform
import subprocess
import sys

import numpy as np
import pytest

from balance.compiler import WIDTH
from balance.scenario import load
from tests.engine.records import records

# Every square jumps or is named differently from its neighbours, so a wrong cell of either table shows.
SQUARES = {at: {"name": f"Jump {at % 5}", "do": (at * 37 + 12) % 60 * 2} for at in range(1, 120, 2)}
BOARD = {"game": "track", "rules": {"finish": 121, "overshoot": "bounce", "squares": SQUARES}, "games": "3M"}


def same_games(source, games, first=0):
    scenario = load(source)
    lanes, single = (records(scenario, way, first, games) for way in ("lanes", "compiled"))
    np.testing.assert_array_equal(lanes, single)


@pytest.mark.parametrize("players", [1, 8])  # the larger state leaves room for fewer stages
@pytest.mark.parametrize("max_rounds", [1, 30, 2000])
def test_long_games_pass_through_every_stage(players, max_rounds):
    same_games(BOARD | {"players": players, "max_rounds": max_rounds}, 20_000)


@pytest.mark.parametrize("games", [0, 1, WIDTH - 1, WIDTH, WIDTH + 1, 7 * WIDTH + 3])
def test_any_number_of_games(games):
    same_games(BOARD | {"players": 2}, games)


def test_a_waiting_game_keeps_its_dice_past_32_bits():
    same_games(BOARD | {"players": 2}, 1000, first=2**32 - 500)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="it names an x86 processor")
def test_the_narrowest_vectors_play_the_same_games():
    narrow = os.environ | {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "+sse2"}
    subprocess.run([sys.executable, "-m", __name__], env=narrow, check=True)


if __name__ == "__main__":
    assert WIDTH == 32
    same_games(BOARD | {"players": 2}, 1000)
