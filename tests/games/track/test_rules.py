"""Boards as people type them, and those that are refused."""

import json

import pytest

from balance.compiler import Packed
from balance.errors import BalanceError
from balance.scenario import load
from tests.games.track.race import TRACK, Race, effects


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("12", "go to 12"),
        ("+3", "forward 3"),
        ("-3", "back 3"),
        ("−3", "back 3"),
        ("Go  To 7", "go to 7"),
        ("goto 7", "go to 7"),
        ("go back to square 2.", "go to 2"),
        ("Move forward 2 spaces", "forward 2"),
        ("go back two squares", "back 2"),
        ("forward 2D6 + 1", "forward 2d6+1"),
        ("miss 1 turn", "miss 1"),
        ("Miss a turn!", "miss 1"),
        ("skip 2 turns", "miss 2"),
        ("ROLL AGAIN", "roll again"),
        ("stuck until a 6", "stuck until 6"),
        ("[+2, miss 1]", "forward 2, then miss 1"),
        ("{Draw: [+2, -1]}", "draw forward 2 or back 1"),
        ("{name: No, do: +2}", "No"),
        ("{name: 007, do: +2}", "007"),
    ],
)
def test_effects_as_people_type_them(typed, text, meant):
    assert effects(typed(f"squares:\n  5: {text}").rules) == {5: meant}


def test_groups_of_squares(typed):
    rules = typed("squares:\n  1, 3,5: trap\n  7-8: trap\n  10 – 11, 13 to 14: trap\nshared: [1, 3-4, home]").rules
    assert list(effects(rules)) == [1, 3, 5, 7, 8, 10, 11, 13, 14]
    assert rules.shared == (0, 1, 3, 4)


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        ("squares:\n  3: 9\n  5: foward 2", 6, "Did you mean 'forward 2'?"),
        ("squares:\n  5: dance", 5, "Choose from: go to N, forward N"),
        ("squares:\n  5: {forward: 3}", 5, "no colon, as in 'forward 3'"),
        ("squares:\n  5: {name: Mud, do: miss 2, back 3}", 5, "as in do: [miss 2, back 3]"),
        ("squares:\n  5: {draw: out, trap, roll again}", 5, "as in draw: [out, trap, roll again]"),
        ("squares:\n5: trap", 5, "indent it further than the line 'squares:'"),
        ("squares:\n  3: out\n5-6: trap", 6, "indent it further than the line 'squares:'"),
        ("squares:\n  5: {nmae: A, do: out}", 5, "Did you mean 'name'?"),
        ("squares:\n  5: {name: A}", 5, "exactly one of do"),
        ("squares:\n  5: miss 0", 5, "a number from 1"),
        ("squares:\n  5: {draw: []}", 5, "a list of 1 to"),
        ("squares:\n  5: {draw: [2, 3]}", 5, "ambiguous here. Write 'go to 2' or 'forward 2'"),
        ("last_place: 3", 4, "ambiguous"),
        ("rolls:\n  - {faces: [6], do: +3}", 5, "ambiguous"),
        ("squares: {5, 9: trap}", 4, "Square 5 has no effect"),
        ("squares:\n  3-6: trap\n  5, 6, 9: out", 6, "Squares 5 and 6 are listed twice"),
        ("squares:\n  6-3: trap", 5, "Write 3-6"),
        ("squares:\n  first: trap", 5, "names no square"),
        ("squares:\n  19-22: trap", 5, "Squares 21 and 22 are off the board"),
        ("squares:\n  1-999999999: trap", 5, "off the board"),
        ("squares:\n  2: 3\n  5: 21", 6, "'go to 21', on square 5, leads off the board"),
        ("dice:\n  - 1\n  - go to -1", 6, "leads off the board"),
        ("squares:\n  3: 3", 5, "Square 3 leads to itself"),
        ("squares:\n  1: 3\n  3: 9\n  9: back 6", 6, "squares 3 and 9 can loop with no way out"),
        ("squares:\n  3: {draw: [go to 9, +6]}\n  9: 3", 5, "squares 3 and 9 can loop"),
        ("squares:\n  5: +3\n  8: repeat move\n  11: back 6", 5, "squares 5, 8 and 11 can loop"),
        ("squares:\n  7-12: go to 1", 3, "No seat can reach the finish, on 20: no turn ends beyond square 6"),
        ("dice: [3]\novershoot: stay", 3, "no turn ends beyond square 18"),
        ("dice: [0, -1, miss 1]", 3, "No seat can reach"),
        ("squares:\n  1-6: stuck until 7", 3, "No seat can reach"),
        ("dice: 6", 4, "Write d6"),
        ("dice: 99d6", 4, "1 to 20 dice"),
        ("dice: []", 4, "1 to 1,000 faces"),
        ("seat_dice: {3: d4}", 4, "the last seat is 2"),
        ("seat_dice: {0: d4}", 4, "Seats count from 1"),
        ("dice: 2d6\nrolls:\n  - {faces: [7], do: out}", 6, "not their total"),
        ("rolls:\n  - {do: out}", 5, "needs faces"),
        ("rolls:\n  - {faces: 6, from: 30, do: out}", 5, "Square 30 is off the board"),
        ("occupied: swop", 4, "Did you mean 'swap'?"),
        ("occupied: knock back", 4, "needs a distance"),
        ("start: [0, 1, 2]", 4, "3 squares for 2 players"),
        ("start: 20", 4, "not before the finish"),
    ],
)
def test_refusals_name_the_line_and_the_cause(typed, rules, line, words):
    with pytest.raises(BalanceError) as refusal:
        typed(rules)
    assert words in str(refusal.value)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    "rules",
    [
        "squares: {3: 9, 9: 3}\nchain: false",
        "squares: {3: {draw: [go to 9, +1]}, 9: 3}",
        "squares: {10-14: go to 10}",
        "squares: {1-6: trap}",  # a rival can free a piece
        "dice: [3]\novershoot: stay\nstart: [0, 2]",
        "dice: [3]\novershoot: stay\nseat_dice: {2: [4]}",
        "dice: [3]\novershoot: stay\noccupied: next free",
    ],
)
def test_boards_with_a_way_through_are_accepted(typed, rules):
    assert typed(rules).rules.finish == 20


def test_a_roll_that_is_always_replaced_is_no_way_to_the_finish():
    board = {"finish": 4, "dice": "2d2", "overshoot": "lose", "squares": {"2-3": "out"}}
    assert Race(**board, rolls=[{"faces": [2, 2], "do": "miss 1"}]).turn(2, 2).winners == [0]
    with pytest.raises(BalanceError, match="No seat can reach"):
        Race(**board, rolls=[{"faces": [2, 2], "do": "go to 0"}])


def test_changes_reach_one_square_of_a_group(typed):
    variants = "variants:\n  Fewer: {rules: {squares: {'3, 4': none, 9: +1}}}"
    scenario = typed("squares:\n  3-6: {name: Mud, do: -2}", variants, **{"rules.squares.6": "+3"})
    assert effects(scenario.rules) == {3: "Mud", 4: "Mud", 5: "Mud", 6: "forward 3"}
    assert effects(scenario.variants[0].scenario.rules) == {5: "Mud", 6: "forward 3", 9: "forward 1"}


def test_the_settings_in_the_results_load_as_the_same_rules(typed):
    scenario = typed("squares:\n  3, 4: +3\n  9: 12\nseat_dice: {2: [1, +2, go to 0]}\nlast_place: forward 1")
    again = load(json.loads(json.dumps(scenario.settings))).rules
    assert effects(again) == {3: "forward 3", 4: "forward 3", 9: "go to 12"}
    assert again.code == scenario.rules.code
    assert again.model_dump(mode="json") == scenario.rules.model_dump(mode="json")


def test_a_target_can_name_an_effect(typed):
    scenario = typed("squares:\n  3: {name: St. Elmo's fire, do: +1}", "targets: {events.st. elmo's fire: {min: 1}}")
    assert scenario.targets[0].path == ("events", "St. Elmo's fire")


def test_every_board_has_the_same_type_so_none_compiles():
    boards = [
        {"dice": "d6"},
        {"dice": [1, 2], "rolls": [], "shared": [], "squares": {}},
        {"dice": [1, "out"], "rolls": [{"faces": 1, "do": "miss 1"}], "last_place": ["out"], "occupied": "swap"},
    ]
    assert len({Packed.rules(Race(2, **board).rules)._numba_type_ for board in boards}) == 1


def test_the_largest_board_is_checked_to_its_far_end():
    board = {"players": 8, "finish": 10_000, "dice": "2d6", "squares": {"9990-9995": "repeat move"}}
    assert not any("intricate" in ruling.text for ruling in TRACK.Rules(**board).rulings())
    with pytest.raises(ValueError, match="no turn ends beyond square 9979"):
        TRACK.Rules(**board | {"squares": {"9980-9991": "go to 0"}})


def test_a_board_too_intricate_to_check_says_so(monkeypatch):
    monkeypatch.setattr("balance.games.track.board.survey.MOST_WORK", 10)
    assert any("intricate" in ruling.text for ruling in Race(squares={5: "repeat move"}).rules.rulings())
    with pytest.raises(BalanceError, match="choices to be weighed"):
        Race(squares={5: {"choose": ["+1", "+2"]}})


def test_the_most_entries_of_rolls_leave_room_to_weigh_a_choice():
    rolls = [{"faces": [1 + at % 6, 6], "from": at // 2, "do": "forward 1"} for at in range(500)]
    rules = TRACK.Rules(players=2, finish=300, dice="2d6", rolls=rolls, squares={9: {"choose": ["+1", "+2"]}})
    assert set(rules.best_option) == {1}
