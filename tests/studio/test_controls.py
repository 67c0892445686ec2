"""Every control of every starter and example does what it shows."""

import pytest

from balance import starters
from balance.errors import BalanceError
from balance.scenario import load
from balance.scenario.editing import meaning
from balance.studio import board, controls
from balance.studio.jobs import edits

SCENARIOS = starters.scenarios()
QUICK = [*starters.ABOUT, "examples/races/couriers", "examples/cards/market"]


def every_control(scenario):
    table = controls.card_table(scenario)
    found = [each for group in controls.groups(scenario, False) for each in group.controls]
    found += next(iter(table.rows.values())) if table else []
    return {each.path: each for each in found if each.kind in ("slider", "switch", "list", "text")}


def another_value(control):
    if control.kind == "slider":
        least, most, step = control.span
        now = float(control.value or least)
        return f"{now + step if now + step <= most else now - step:g}"
    if control.kind == "switch":
        return "false" if control.value == "true" else "true"
    return next((each for each in reversed(control.choices) if each != control.value), control.value)


@pytest.mark.parametrize("name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in SCENARIOS])
def test_a_control_takes_a_value_or_the_rules_say_why_not(name, tmp_path):
    file = starters.copy_scenario(SCENARIOS[name], tmp_path)
    text = file.read_text(encoding="utf-8").partition("\nvariants:")[0].partition("\nsweep:")[0] + "\n"
    scenario, taken = load(file, unsaved=text), 0
    listed = {path: each for path, each in every_control(scenario).items() if not path.startswith("players.3")}
    for path, control in listed.items():
        try:
            after = edits.setting(path, (value := another_value(control)) + control.unit, scenario, text)
        except BalanceError as error:
            assert "as it is laid out" not in error.cause and value != control.value, (path, error)
            continue
        taken += 1
        assert every_control(after.scenario)[path].value in (value, value or "none"), path
        if value == control.value:
            assert meaning(after.scenario) == meaning(scenario), path
    assert taken > 0.8 * len(listed)


def test_every_starter_is_described():
    assert {*starters.ABOUT, starters.EXAMPLES} == set(starters.names())


def test_a_starter_whose_name_is_taken_goes_in_a_new_folder(tmp_path):
    (tmp_path / "my_cards.py").write_text("mine")
    assert starters.copy_scenario(SCENARIOS["cards"], tmp_path) == tmp_path / "my-cards-2/my-cards.yaml"
    assert (tmp_path / "my_cards.py").read_text() == "mine"
    assert load(tmp_path / "my-cards-2/my-cards.yaml").cards


def test_every_completion_is_an_effect_and_every_square_can_be_set_to_what_it_shows():
    text = SCENARIOS["track"].read_text(encoding="utf-8")
    scenario = load("race.yaml", unsaved=text)
    drawn = board.editable(scenario)
    assert {"draw chance", "lose 1 life", "go to next red"} <= set(drawn["effects"])
    for effect in drawn["effects"]:
        after = edits.square(30, effect, "", scenario, text).scenario
        assert board.editable(after)["squares"][30]["effect"] == effect
    for square, shown in drawn["squares"].items():
        after = edits.square(square, shown["effect"], shown["name"], scenario, text).scenario
        assert after.rules.squares.meaning[square].effect == scenario.rules.squares.meaning[square].effect


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("chutes: {9: 2}", "chutes: {9: 2, 12: 4}"),
        ("snakes: [[9, 2]]", "snakes: [[9, 2]], squares: {12: go to 4}"),
        ("ladders: {12: 15}", "ladders: {}, snakes: {12: 4}"),
        ("squares: {12: {name: Adder, do: 2}}", "squares: {12: {name: Adder, do: go to 4}}"),
        ("squares: board.csv", "squares: board.csv, snakes: {12: 4}"),
    ],
)
def test_a_dragged_snake_is_written_as_the_scenario_writes_them(given, expected, tmp_path):
    (tmp_path / "board.csv").write_text("3,miss 1\n")
    text = f"game: track\nrules: {{finish: 20, {given}}}\n"
    after = edits.jump(12, 4, load(tmp_path / "race.yaml", unsaved=text), text)
    assert after.text == text.replace(given, expected)


def test_a_long_board_comes_in_pages():
    pages = board.editable(load({"game": "track", "rules": {"finish": 300}}))["pages"]
    assert [(page["labels"][0], page["labels"][-1]) for page in pages] == [("0", "99"), ("100", "199"), ("200", "300")]
