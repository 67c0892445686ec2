"""Boards that can be played, but probably do not say what was meant."""

import json

import pytest

from balance import starters
from balance.scenario import changed, load
from tests.games.track.race import Race


def race(more={}, **rules):  # noqa: B006
    return load({"game": "track", "rules": {"finish": 20, **rules}, **more})


def rolls(*entries):
    return [{"do": "roll again", **entry} for entry in entries]


@pytest.mark.parametrize(
    ("rules", "said", "plainly"),
    [
        ({"start": 5, "squares": {8: "go to 2"}}, "On square 8, 'go to 2' stops on 5", {"squares": {8: "go to 5"}}),
        ({"start": 1, "dice": [1, 2, "go to 0"]}, "On a face of the die, 'go to 0' stops on 1", {"start": 0}),
        ({"start": 5, "squares": {8: 2, 9: 2}}, "On square 8 and elsewhere", {"start": [2, 5]}),
        ({"squares": {0: "stuck until 6"}}, "square 0 does not apply as the game begins", {"squares": {1: "trap"}}),
        ({"start": [0, 3], "squares": {3: 11}}, "square 3 does not apply as the game begins", {"start": [0, 2]}),
        ({"squares": {4: "skip 3"}}, "Write 'miss 3' or 'forward 3'", {"squares": {4: "skip 3 turns"}}),
        ({"squares": {4: ["+1", "Lose two"]}}, "Write 'miss 2' or 'back 2'", {"squares": {4: "lose turn"}}),
        ({"squares": {8: "go to +3"}}, "goes to square 3. Write 'go to 3' or 'forward 3'", {"squares": {8: "+3"}}),
        ({"squares": {8: "stuck until 7"}}, "the dice never show", {"seat_dice": {2: "2d6"}}),
        ({"squares": {20: "miss 1"}}, "a piece on the finish has won", {"squares": {20: {"draw": ["-1", "+0"]}}}),
        ({"dice": "2d6", "squares": {1: 9}}, "square 1 never applies", {"squares": {1: 9, 5: 1}}),
        ({"start": 5, "squares": {"2-3": "trap"}}, "squares 2 and 3 never applies", {"start": 1}),
        ({"dice": [2], "chain": False, "squares": {2: 5, 5: "miss 1"}}, "square 5 never applies", {"chain": True}),
        ({"overshoot": "stay", "squares": {18: "+5"}}, "leads past the finish", {"overshoot": "bounce"}),
        ({"shared": []}, "shared does nothing", {"occupied": "swap"}),
        ({"rolls": rolls({"faces": "doubles"})}, "doubles take two dice", {"dice": "2d6"}),
        (
            {"dice": "2d6", "rolls": rolls({"faces": "doubles"}, {"faces": [6, 6]})},
            "Entry 2 of rolls never applies: an earlier one",
            {"rolls": rolls({"faces": [6, 6]}, {"faces": "doubles"})},
        ),
        ({"squares": {4: 9}, "rolls": rolls({"faces": 6, "from": 4})}, "no turn begins on square 4", {"squares": {}}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_likely_slip_gets_one_notice_until_it_is_mended(rules, said, plainly):
    (notice,) = race(**rules).notices
    assert said in notice
    assert race(**rules | plainly).notices == ()


def test_the_notice_names_the_line_of_the_square(tmp_path):
    (tmp_path / "race.yaml").write_text("game: track\nrules:\n  finish: 9\n  squares:\n    2: +1\n    5, 7: skip 2\n")
    assert "race.yaml, line 6: On squares 5 and 7, 'skip 2'" in load(tmp_path / "race.yaml").notices[0]


def test_doubtful_words_keep_their_meaning():
    assert Race(squares={4: "go to +3"}).turn(4).squares == [3]
    assert Race(squares={4: "skip 2"}).turns(4, (), (), 1).squares == [5]


def test_rolls_can_ask_for_a_six_to_start():
    waits = [{"faces": [face], "from": 0, "do": "forward 0"} for face in range(1, 6)]
    assert Race(rolls=waits).turns(5, 1, 6, 2).squares == [8]
    assert race(rolls=waits).notices == ()


def test_a_trap_holds_a_piece_that_starts_on_it_or_is_carried_there():
    assert race(start=[0, 3], squares={3: "trap"}).notices == ()
    assert race(dice=[2], chain=False, squares={2: 5, 5: "trap"}).notices == ()


def test_a_sweep_gets_one_notice_and_none_for_the_squares_that_it_leaves_behind():
    sweep = {"start": {"from": 0, "to": 7}, "squares.9": ["+1"]}
    (notice,) = race({"sweep": sweep}, squares={3: "miss 1", 8: 2}).notices
    assert notice.startswith("At start = 3, squares.9 = +1: On square 8, 'go to 2' stops on 3")
    assert "never applies" in race({"variants": {"A": {"squares.1": 9}}}, dice="2d6").notices[0]


@pytest.mark.parametrize("block", ["sweep", "tune"])
@pytest.mark.parametrize(
    ("values", "meant"),
    [
        ({"from": "+1", "to": "+3"}, ["forward 1", "forward 2", "forward 3"]),
        (["+1", "+2"], ["forward 1", "forward 2"]),
        ({"from": 0, "to": "+1"}, ["forward 0", "forward 1"]),
        ({"from": -1, "to": 1}, ["back 1", "forward 0", "forward 1"]),
        ({"from": 1, "to": 2, "step": "+1"}, ["go to 1", "go to 2"]),
    ],
)
def test_a_range_keeps_its_signs(block, values, meant):
    first = race({block: {"squares.10": values}})
    for scenario in first, load(json.loads(json.dumps(first.settings))):
        tried = [changed(scenario, {"squares.10": value}) for value in getattr(scenario, block)["rules.squares.10"]]
        assert [str(each.rules.squares.meaning[10].effect) for each in tried] == meant
        assert [variant.scenario.rules.squares for variant in scenario.variants] == [
            each.rules.squares for each in tried if block == "sweep"
        ]


def test_a_signed_range_of_plain_numbers_gives_numbers():
    assert race({"sweep": {"start.2": {"from": "+1", "to": "+2"}}}).sweep == {"rules.start.2": (1, 2)}


def test_a_snake_on_the_finish_is_pointed_out_where_the_board_is_not_refused():
    scenario = load(starters.HERE / "track/track.yaml", {"finish": 38, "snakes.38": 21})
    assert any("Square 38 is the finish, but its effect sends every piece" in each for each in scenario.notices)
