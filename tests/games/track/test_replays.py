"""Replays in words, and the picture of the board."""

import pytest

from balance.kit import Piece, Space
from tests.games.track.race import TRACK, Race


@pytest.mark.parametrize(
    ("rules", "rolls", "text"),
    [
        ({"squares": {3: {"name": "Ladder", "do": 9}}}, [3], "Ann rolls 3, moves to 3 (Ladder) and goes on to 9."),
        ({"dice": "2d6+1"}, [(2, 5)], "Ann rolls 5 + 2 + 1 = 8 and moves to 8."),
        ({"dice": [{"name": "Dog", "do": -2}, 1], "start": [5, 0]}, [1], "Ann rolls Dog (-2) and moves to 3."),
        ({"dice": [1, "go to 4"]}, [2], "Ann rolls “go to 4” and goes on to 4."),
        ({"start": 18, "overshoot": "stay"}, [5], "Ann rolls 5 and would overshoot, so stays put."),
        ({"start": 18, "overshoot": "lose"}, [5], "Ann rolls 5, overshoots the finish and is out of the race."),
        ({"start": [18, 0], "overshoot": "bounce"}, [5], "Ann rolls 5 and bounces off the finish to 17."),
        ({"start": 18}, [5], "Ann rolls 5 and reaches the finish."),
        (
            {"squares": {2: "miss 1", 1: "stuck until 6"}},
            [2, 1, (), 3],
            "Ann rolls 2, moves to 2 and must miss a turn. Ben rolls 1, moves to 1 and is stuck until a roll of 6. "
            "Ann misses a turn. Ben rolls 3 and stays stuck, needing 6.",
        ),
        (
            {"squares": {"1-2": "trap"}},
            [1, 2],
            "Ann rolls 1, moves to 1 and falls into a trap. Ben rolls 2, moves to 2 and falls into a trap. "
            "Nobody can ever move again.",
        ),
        (
            {"squares": {2: "trap"}},
            [2, 2, 3],
            "Ann rolls 2, moves to 2 and falls into a trap. Ben rolls 2, moves to 2 and falls into a trap. "
            "That frees Ann from the trap. Ann rolls 3 and moves to 5. That leaves Ben trapped.",
        ),
        (
            {"squares": {4: {"choose": ["back 1", {"draw": ["forward d4", "forward 1"]}]}}},
            [(4, 1, 2)],
            "Ann rolls 4 and moves to 4. Ann chooses “draw forward d4 or forward 1”. Ann draws “forward d4”. "
            "Ann rolls 2 and goes on to 6.",
        ),
        (
            {"start": [0, 4], "occupied": "knock back d6"},
            [(4, 3)],
            "Ann rolls 4, moves to 4 and meets a rival. Ann rolls 3 and knocks Ben back to 1.",
        ),
    ],
)
def test_describe(rules, rolls, text):
    assert " ".join(Race(2, **rules).turns(*rolls).sentences) == text


def test_the_picture_shows_names_arrows_and_pieces():
    race = Race(3, finish=6, squares={1: 4, 2: {"name": "Inn", "do": "miss 1"}, 3: "out", 5: [-1, "trap"]})
    picture = TRACK.picture(race.turns(2, 3, 1).state, race.rules)
    assert picture.spaces == [
        Space("0", "Start"),
        Space("1", "", 4),
        Space("2", "Inn"),
        Space("3", "out"),
        Space("4"),
        Space("5", "back 1, then trap", 4),
        Space("6", "Finish"),
    ]
    assert picture.pieces == [Piece(0, 2, status="misses a turn"), Piece(1, None, status="out"), Piece(2, 4)]


def test_each_square_landed_on_is_noted_for_the_picture():
    notes = Race(squares={3: 9, 9: "+2"}).turn(3).steps[0].notes
    assert [note.value for note in notes if note.event in TRACK.placed] == [3, 9, 11]
