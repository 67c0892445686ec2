"""The table of rolls. `test_properties` shows that it changes no game on small boards of every kind."""

from unittest.mock import patch

import numpy as np
import pytest

from balance.games.track.board import known_rolls
from balance.scenario import load
from tests.engine.records import records


def race(**rules):
    return load({"game": "track", "rules": {"finish": 60, **rules}, "players": 2, "seating": "fixed"})


@pytest.mark.parametrize("dice", ["d127", "2d6", "2d11", "3d5", "4d3", "6d2"])
def test_one_roll_stands_for_a_pool_of_dice(dice):
    looked_up, thrown = (race(dice=dice, rolls=[{"faces": "doubles", "do": "miss 1"}]) for _ in range(2))
    assert looked_up.rules.known_squares == 61
    vars(thrown.rules)["known_squares"] = 0
    np.testing.assert_array_equal(records(looked_up, "compiled", 0, 5000), records(thrown, "compiled", 0, 5000))


def test_play_that_only_counts_looks_up_every_roll_on_a_board_with_no_more_dice():
    scenario = race(squares={"5, 9": "repeat move", 20: "miss 1", 30: "go to 2"}, overshoot="bounce", occupied="swap")
    with patch("balance.games.track.play.steps.throw") as throw:
        records(scenario, "interpreted", 0, 3)
    throw.assert_not_called()


def test_large_dice_are_left_to_play():
    assert race(seat_dice={2: "20d1000"}).rules.known_squares == 0


def test_the_work_on_a_board_is_limited(monkeypatch):
    monkeypatch.setattr(known_rolls, "MOST_WORK", 300)
    rules = race().rules
    assert 10 < rules.known_squares < 30
    assert len(rules.known_at) == 6 * rules.known_squares


def test_a_board_that_is_only_checked_plays_no_rolls():
    assert "_known" not in vars(race().rules)


def test_a_board_with_very_many_names_is_left_to_play():
    named = {square: {"name": f"Square {square}", "do": "miss 1"} for square in range(1, known_rolls.MOST_NAMES + 2)}
    assert race(finish=200, squares=named).rules.known_squares == 0
    del named[1]
    looked_up, thrown = (race(finish=200, squares=named) for _ in range(2))
    assert looked_up.rules.known_squares == 201
    vars(thrown.rules)["known_squares"] = 0
    np.testing.assert_array_equal(records(looked_up, "compiled", 0, 500), records(thrown, "compiled", 0, 500))
