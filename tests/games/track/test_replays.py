"""Replays in words, and the picture of the board."""

import pytest

from balance.kit import Piece, Space, Table, Zone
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
        ({"enter": 6}, [2], "Ann rolls 2 and stays at home, needing 6."),
        ({"dice": "best of 2d6"}, [(2, 5)], "Ann rolls 5 and 2, which makes 5, and moves to 5."),
        (
            {"counters": {"lives": {"start": 1, "at": {0: "out"}}}, "squares": {2: "lose a life"}},
            [2],
            "Ann rolls 2, moves to 2, loses 1 life (now 0) and is out of the race.",
        ),
        (
            {
                "counters": {"coins": 0},
                "squares": {2: {"name": "Toll", "if": "coins > 1", "do": "+1", "else": "back 1"}},
            },
            [2],
            "Ann rolls 2, moves to 2 (Toll), does not meet “coins > 1” and goes back to 1.",
        ),
        (
            {"start": [0, 9], "squares": {2: {"who": "chosen", "do": "back 3"}, 3: "swap with leader"}},
            [2, 1, 1],
            "Ann rolls 2 and moves to 2. Ann picks Ben. Ben goes back to 6. Ben rolls 1 and moves to 7. "
            "Ann rolls 1, moves to 3 and is swapped forward to 7. Ben is swapped back to 3.",
        ),
        (
            {"dice": "draw cards", "marks": {"red": [4]}, "decks": {"cards": ["go to next red"]}},
            [0],
            "Ann draws “go to next red” and goes on to 4.",
        ),
        (
            {"laps": 2, "dice": [22], "counters": {"coins": 0}, "passing": {0: {"name": "Go", "do": "gain 2 coins"}}},
            [1, 1, 1],
            "Ann rolls 22, moves to 2 on lap 2, passes 0 (Go) and gains 2 coins (now 2). "
            "Ben rolls 22, moves to 2 on lap 2, passes 0 (Go) and gains 2 coins (now 2). "
            "Ann rolls 22, reaches the finish, passes 0 (Go) and gains 2 coins (now 4).",
        ),
        (
            {"dice": [1, "gain 1 crow"], "counters": {"crow": {"shared": True, "at": {1: "all lose"}}}},
            [2],
            "Ann rolls “gain 1 crow”, raises crow to 1 and loses the game for everyone.",
        ),
        ({"last_round": 1}, [1, 2], "Ann rolls 1 and moves to 1. Ben rolls 2 and moves to 2. That was the last round."),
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


def test_the_picture_gives_laps_counters_and_cards():
    rules = {"counters": {"coins": [1, 2], "tide": {"shared": True}}, "decks": {"luck": {"nothing": 3}}}
    race = Race(2, laps=2, dice=[22, 1], **rules).turn(1)
    caption = "Lap, by seat: 2, 1. Coins, by seat: 1, 2. Tide: 0. Left in “luck”: 3."
    assert TRACK.picture(race.state, race.rules)[1:] == ([Piece(0, 2), Piece(1, 0)], caption)
    race = Race(2, finish=None, last_round=3, counters={"coins": [1, 2]})
    assert TRACK.picture(race.state, race.rules) == Table([Zone("Coins", 1, 0), Zone("Coins", 2, 1)])
