"""Reaching any number, any square's position, a snake or a row of a sheet, from a variant, a sweep or `--set`."""

import json
from pathlib import Path

import pytest

import balance
from balance.errors import BalanceError
from balance.results.settings import setting_name
from balance.scenario import changed, load, value_at
from tests.games.track.race import effects

BOARD = """counters: {coins: 0, lives: {start: 3, at: {0: out}}}
decks: {luck: {forward 3: 2, lose 1 life: 1}}
snakes: {16: 6}
ladders: [{from: 2, to: 9, name: Lift}]
passing: {"4, 8": gain 1 coin}
rolls: [{if: roll >= 3, do: roll again}]
squares:
  7, 15: draw luck
  10: +3
  13: -2
  14: {draw: {back 1: 30%, miss a turn: 70%}}
  12: {name: Gate 1, if: coins >= 2, do: [lose 2 coins, forward 5]}
  18: back 3"""


@pytest.mark.parametrize(
    ("path", "old", "rule", "written"),
    [
        ("squares.18.number", 3, "squares", {18: "back 4"}),
        ("squares.13.number", 2, "squares", {13: -4}),
        ("squares.14.number.2", 1, "squares", {14: {"draw": {"back 1": 0.3, "miss 4 turn": 0.7}}}),
        ("squares.10.number", 3, "squares", {10: "+4"}),
        (
            "squares.12.if.number",
            2,
            "squares",
            {12: {"name": "Gate 1", "if": "coins >= 4", "do": ["lose 2 coins", "forward 5"]}},
        ),
        (
            "squares.12.number.3",
            5,
            "squares",
            {12: {"name": "Gate 1", "if": "coins >= 2", "do": ["lose 2 coins", "forward 4"]}},
        ),
        ("squares.15.position", 15, "squares", {4: "draw luck", 7: "draw luck", 15: None}),
        ("squares.16.number", 6, "squares", {16: 4}),
        ("squares.2.position", 2, "squares", {4: {"name": "Lift", "do": 9}, 2: None}),
        ("passing.8.number", 1, "passing", {4: "gain 1 coin", 8: "gain 4 coin"}),
        ("rolls.1.if.number", 3, "rolls", {0: {"if": "roll >= 4", "do": "roll again"}}),
        ("dice.number", 6, "dice", {0: "d", 1: "4"}),
        ("counters.lives.at.0.position", 0, "counters", {"lives": {"start": 3, "at": {4: "out"}}}),
        ("decks.luck.forward 3.number", 3, "decks", {"luck": {"forward 4": 2, "lose 1 life": 1}}),
        ("counters.coins.2", 0, "counters", {"coins": [0, 4]}),
        ("counters.lives.start.1", 3, "counters", {"lives": {"start": [4, 3], "at": {0: "out"}}}),
        ("decks.luck.forward 3", 2, "decks", {"luck": {"forward 3": 4, "lose 1 life": 1}}),
    ],
)
def test_a_path_reads_and_changes_one_number(typed, path, old, rule, written):
    assert value_at(typed(BOARD), path) == old
    now = typed(BOARD, **{path: 4}).written["rules"][rule]
    now = now if isinstance(now, dict) else dict(enumerate(now))
    assert {key: now.get(key) for key in written} == written


@pytest.mark.parametrize(("word", "number"), [("one", 1), ("seven", 7), ("twelve", 12)])
def test_a_path_reaches_a_number_that_is_spelt_out(typed, word, number):
    board = f"squares:\n  18: back {word} and miss 2"
    assert value_at(typed(board), "squares.18.number.1") == number
    assert effects(typed(board, **{"squares.18.number.1": 4}).rules)[18] == "back 4, then miss 2"


def test_the_path_of_a_square_reaches_snakes_and_ladders(typed):
    rules = typed(BOARD, **{"rules.squares.16": "none", "rules.squares.2": "miss 1"}).rules
    assert (effects(rules).get(16), effects(rules)[2]) == (None, "miss 1")
    assert 16 not in effects(typed(BOARD, snakes="none").rules)


def test_a_sweep_moves_squares_and_skips_those_that_are_taken(typed):
    sweep = "sweep:\n  rules.squares.18.position: [10, 11, 21]\n  rules.squares.10.position: [10, 18]"
    scenario = typed(BOARD, sweep)
    moved = {tuple(each.point.values()): effects(each.scenario.rules) for each in scenario.variants}
    assert list(moved) == [(10, 18), (11, 10), (11, 18)]
    assert (moved[10, 18][10], moved[10, 18][18]) == ("back 3", "forward 3")
    assert "rules.squares.10 is taken" in scenario.skipped[0].reason


def test_saved_settings_make_the_same_variants(typed):
    scenario = typed(BOARD, "variants:\n  Moved: {squares.18.position: 19, squares.18.number: 1, squares.16: none}")
    again = load(json.loads(json.dumps(scenario.settings)))
    assert effects(again.variants[0].scenario.rules) == effects(scenario.variants[0].scenario.rules)
    assert effects(again.variants[0].scenario.rules)[19] == "back 1"


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("squares.12.number", 4, "number.1 is the 2 of 'coins >= 2', number.2 is the 2 of 'lose 2 coins'"),
        ("squares.7.number", 4, "holds no number"),
        ("squares.5.number", 4, "nothing at rules.squares.5"),
        ("squares.18.number", "far", "must be a whole number"),
        ("squares.7, 15.position", 4, "has no position"),
        ("rolls.1.position", 2, "has no position"),
    ],
)
def test_a_path_that_cannot_be_followed_says_why(typed, path, value, said):
    with pytest.raises(BalanceError, match=said):
        typed(BOARD, **{path: value})


def test_tuning_finds_a_number_inside_an_effect(tmp_path):
    rules = {"finish": 20, "counters": {"a": {"shared": True, "at": {9: "all lose"}}}, "rolls": {1: "gain 1 a"}}
    tune, targets = {"rules.rolls.1.number": {"from": 1, "to": 9}}, {"no_winner": {"min": "25%", "max": "35%"}}
    scenario = {"game": "track", "players": 1, "rules": rules, "tune": tune, "targets": targets, "analyses": []}
    winner = balance.tune(scenario, games=20_000).to_dict()["tuning"]["shown"]
    assert winner["changes"] == {"rules.rolls.1.number": 5}


@pytest.mark.parametrize("name", ["colours", "against-the-clock", "ring", "attack", "couriers"])
def test_every_setting_that_a_search_may_change_can_be_read_and_set(name):
    scenario = load(Path(__file__).parents[3] / f"scenarios/races/{name}.yaml", {"sweep": None, "variants": None})
    assert len(scenario.tunable) > 4
    for path, setting in scenario.tunable.items():
        value_at(scenario, path)
        assert value_at(changed(scenario, {path: setting.values[-1]}), path) == setting.values[-1]


SQUARES = {4: "go to 14", 9: "miss 1", 12: "back 2, then miss 1", 13: "back 2, then miss 1"}


@pytest.mark.parametrize(
    "sheet",
    [
        b'4,14\n9,Miss a turn\n12-13,"back 2, miss 1"\n',
        b"\xef\xbb\xbfMy board;;\r\nSquare;Notes;Effect\r\n1;;\r\n4;up;14\r\n9;;miss 1\r\n12-13;;[back 2, miss 1]\r\n",
        "\tSpace\tAction\n\t4\t14.0\n\t9\tmiss 1\n\t12–13\tback 2 and miss 1\n".encode("utf-16"),
    ],
)
def test_a_sheet_gives_the_squares(typed, tmp_path, sheet):
    (tmp_path / "board.csv").write_bytes(sheet)
    scenario = typed("squares: board.csv")
    assert (effects(scenario.rules), scenario.notices) == (SQUARES, ())
    edited = typed("squares: board.csv", **{"squares.13": "none", "squares.9.number": 2})
    assert effects(edited.rules) == {4: "go to 14", 9: "miss 2", 12: SQUARES[12]}
    assert scenario.sheets == edited.sheets == {(tmp_path / "board.csv").resolve()}
    (tmp_path / "board.csv").unlink()
    assert effects(load(json.loads(json.dumps(scenario.settings))).rules) == SQUARES


def test_a_workbook_gives_the_squares_and_their_names(typed, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for row in ("Square", "Name", "Effect"), (3, "Jail", None), (9, None, "go to jail"), (11, "Lift", 15):
        book.active.append(row)
    book.save(tmp_path / "board.xlsx")
    assert effects(typed("squares: board.xlsx").rules) == {3: "Jail", 9: "go to Jail", 11: "Lift"}


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("4,14\n9,foward 2\n", "board.csv, row 2: 'foward 2' is no effect"),
        ("4,14\n\n29,miss 1\n", "board.csv, row 3: Square 29 is off the board"),
        ("4,14\n4,miss 1\n", "board.csv, row 2: Square 4 is also in row 1"),
        ("4,forward 2, miss 1\n", "board.csv, row 1: 'miss 1' is in no column"),
        ("4,=1+1\n", "board.csv, row 1"),
        ("square,effect\n,miss 1\n4,14\n", "board.csv, row 2: 'miss 1' has no square"),
        ("just,words\n", "No row has a square and its effect"),
        (None, "There is no file"),
    ],
)
def test_a_bad_sheet_names_its_row(typed, tmp_path, sheet, said):
    if sheet:
        (tmp_path / "board.csv").write_text(sheet)
    with pytest.raises(BalanceError, match=said):
        typed("squares: board.csv")


def test_a_sheet_can_have_a_column_for_each_key_of_an_effect(typed, tmp_path):
    (tmp_path / "board.csv").write_text("square,effect,who,if,else\n4,back 2,leader,even,miss 1\n9,+1,,,\n")
    assert effects(typed("squares: board.csv").rules) == {4: "if even: leader: back 2, else miss 1", 9: "forward 1"}


def test_a_sheet_that_may_have_lost_its_plus_signs_gets_a_notice(typed, tmp_path):
    (tmp_path / "board.csv").write_text("7,3\n9,-2\n")
    assert "drops the sign" in typed("squares: board.csv").notices[0]


def test_a_report_names_what_a_path_changes(typed):
    results = balance.run(typed(BOARD.replace("12: {", "11-12: {"), games=24, analyses="none")).to_dict()
    names = {
        "squares.11-12.number": "the number in Gate 1",
        "squares.18.position": "the position of square 18",
        "counters.coins.2": "Seat 2’s “coins” at the start",
        "counters.lives.at.0.position": "the threshold for the effect of “lives” at 0",
        "decks.luck.forward 3": "the number of “forward 3” cards",
    }
    assert {path: setting_name(results, f"rules.{path}") for path in names} == names
