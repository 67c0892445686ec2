"""Rules that a game declares worth trying."""

from pathlib import Path

import pytest

from balance import starters
from balance.analysis.figures.results import new_results
from balance.errors import BalanceError
from balance.scenario import changed, load, value_at

ROOT = Path(__file__).parents[2]


@pytest.fixture
def declaring(tmp_path):
    """The settings of the starter game with one more rule, for three players."""

    def declaring(rule, **rules):
        text = (ROOT / "balance/starters/game/my_game.py").read_text("utf-8")
        text = text.replace("\n\nclass State(", f"    {rule}\n\n\nclass State(")
        (tmp_path / "mine.py").write_text(text.replace("import Annotated", "import Annotated, Literal"), "utf-8")
        scenario = load({"game": str(tmp_path / "mine.py"), "rules": rules})
        figures = {"seats": [{"name": name} for name in scenario.seat_names], "players": []}
        return new_results(scenario, "run", figures)["game"]["tunable"][2:]

    return declaring


def test_a_rule_with_no_checks_bears_on_them_all(declaring):
    (setting,) = declaring("hand_size: Annotated[int, kit.Tunable(range(3, 6))] = 4")
    checks = ["seats", "roles", "cards", "length", "endings", "leader", "strategy", "choices", "rules"]
    assert setting == {"path": "rules.hand_size", "name": "hand size", "values": [3, 4, 5], "checks": checks}


def test_values_can_follow_the_present_rules(declaring):
    rule = "goal: Annotated[int, kit.Tunable(lambda rules: [rules.goal // 2, 5, rules.goal], checks=['length'])] = 4"
    assert [(each["values"], each["checks"]) for each in declaring(rule, goal=10)] == [([5, 10], ["length"])]
    assert declaring("goal: Annotated[int, kit.Tunable(lambda rules: [])] = 4") == []


def test_each_seat_that_is_taken_gets_a_setting(declaring):
    settings = declaring("gold: Annotated[tuple[int, ...], kit.Tunable([0, 1], per_seat=True)] = (0,) * 6")
    assert [(s["path"], s["name"]) for s in settings] == [(f"rules.gold.{n}", f"Seat {n}’s gold") for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("x: Annotated[int, kit.Tunable([1], checks=['lenght'])] = 1", "Did you mean 'length'?"),
        ("x: Annotated[int, kit.Tunable([1], checks='length')] = 1", "must be a list"),
        ("x: Annotated[int, kit.Tunable([1], checks=lambda rules: ['lenght'])] = 1", "Did you mean 'length'?"),
        ("x: Annotated[int, kit.Tunable(5)] = 1", "a list or a range, not 5"),
        ("x: Annotated[int, kit.Tunable(1, 5)] = 1", "2 positional arguments"),
        ("x: Annotated[int, kit.Tunable(range(10**12))] = 1", "more than 10,000 values"),
        ("x: Annotated[int, kit.Tunable] = 1", "has no values"),
        ("x: int = kit.Tunable([1, 2])", "beside the rule's whole type"),
        ("x: Annotated[int, kit.Tunable([1])] | None = 1", "beside the rule's whole type"),
        ("x: Annotated[int, kit.Tunable([1.5])] = 1", "x cannot be 1.5"),
        ("x: Annotated[Literal['a', 'b'], kit.Tunable(['a', 'c'])] = 'a'", "x cannot be 'c'"),
        ("x: Annotated[tuple[int, ...], kit.Tunable([1, 2])] = (0, 0, 0)", "add per_seat=True"),
        ("x: Annotated[int, kit.Tunable([1], per_seat=True)] = 1", "a value for each seat, and x is 1"),
        ("x: Annotated[int, kit.Tunable(lambda rules: [rules.y])] = 1", "no attribute 'y'"),
        ("x: Annotated[int, kit.Tunable(lambda: [1])] = 1", "takes 0 positional arguments"),
        ("x: Annotated[int, kit.Tunable(lambda rules: 3)] = 1", "a list or a range, not 3"),
    ],
)
def test_a_mistake_is_refused_at_its_line(declaring, rule, said):
    with pytest.raises(BalanceError) as caught:
        declaring(rule)
    error = caught.value
    assert said in str(error)
    assert Path(error.file).read_text("utf-8").splitlines()[error.line - 1].strip() == rule


def test_a_track_offers_only_values_that_suit_its_board():
    rules = {"finish": 16, "dice": "2d6+1", "squares": {2: "miss 1", 11: "back 2"}}
    values = {path: list(each.values) for path, each in load({"game": "track", "rules": rules}).tunable.items()}
    assert values["rules.finish"] == list(range(12, 33, 2))
    assert values["rules.start.2"] == [0, 1, *range(3, 11), 12, 13]
    assert values["rules.dice"] == ["2d4+1", "2d6+1", "2d8+1", "2d10+1", "2d12+1"]
    assert "rules.dice" not in load({"game": "track", "rules": rules | {"dice": [1, 2]}}).tunable


def track(players=3, **rules):
    return load({"game": "track", "players": players, "rules": {"finish": 30} | rules})


def for_endings(scenario):
    return {path: list(each.values) for path, each in scenario.tunable.items() if "endings" in each.checks}


def test_effects_that_end_or_stall_a_game_can_be_made_milder():
    squares = {
        3: 12,
        "8..10": {"name": "Pit", "do": "Out"},
        "14, 16": "trap",
        20: {"name": "Fog", "draw": ["+2", {"name": "out", "do": "stuck until 6"}]},
    }
    scenario = track(squares=squares, rolls=[{"faces": 6, "do": "roll again"}, {"faces": 1, "from": 5, "do": "out"}])
    assert for_endings(scenario) == {
        "rules.squares.8-10.do": ["go to 0", "miss 2"],
        "rules.squares.14, 16": ["miss 2", "miss 1"],
        "rules.squares.20.draw": [["+2", {"name": "out", "do": f"miss {turns}"}] for turns in (2, 1)],
        "rules.rolls.2.do": ["go to 0", "miss 2"],
    }
    assert value_at(scenario, "rules.squares.8-10.do") == "Out"
    assert value_at(scenario, "rules.squares.10-14") is None
    milder = changed(scenario, {path: values[1] for path, values in for_endings(scenario).items()})
    assert milder.written["rules"]["squares"][9] == {"name": "Pit", "do": "miss 2"}
    assert not milder.rules.can_stall


def test_squares_that_are_written_alike_change_together():
    scenario = track(squares={9: "out", "4; 8": "out", 6: "trap"}, rolls={"faces": 1, "do": "trap"})
    assert list(for_endings(scenario)) == ["rules.squares.4, 8-9", "rules.squares.6"]


def test_a_rule_bears_on_the_endings_only_where_it_can_spoil_them():
    assert list(for_endings(track())) == ["rules.finish", "rules.dice"]
    harsh = track(squares={5: "out"}, overshoot="lose", ending="round")
    assert list(for_endings(harsh)) == ["rules.overshoot", "rules.squares.5", "rules.ending"]


@pytest.mark.parametrize(
    ("game", "rules", "least", "most"),
    [
        ("track", {"finish": 60, "start": [10, 10, 25]}, 4, 31),
        ("track", {"finish": 40, "seat_dice": {1: "2d6"}}, 0, 32),  # half the speed needs about half the board
        ("space-race", {"start": [5, 5, 9]}, 1, 13),
    ],
)
def test_head_starts_reach_both_sides_of_a_fair_one(game, rules, least, most):
    values = load({"game": game, "players": 3, "rules": rules}).tunable["rules.start.3"].values
    assert values == tuple(range(least, most + 1))


@pytest.mark.parametrize("starter", ["space-race", "track", "game"])
def test_every_setting_of_a_starter_can_be_changed(starter, tmp_path):
    scenario = load(next(path for path in starters.copy(starter, tmp_path) if path.suffix == ".yaml"))
    assert scenario.tunable
    for path, setting in scenario.tunable.items():
        ends = setting.values[0], setting.values[-1]
        assert len({changed(scenario, {path: value}).match_key for value in ends}) == 2
