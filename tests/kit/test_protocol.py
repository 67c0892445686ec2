"""The protocol's table agrees with its own types and with the manual, and mypy checks games against it."""

import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from balance import games, kit
from balance.kit.game import CLASSES, CONSTANTS, FUNCTIONS, Game

ROOT = Path(__file__).parents[2]
BASIC = {name: each for name, each in FUNCTIONS.items() if each.only_with in ("", "legal")}


def documented(heading, page="protocol"):
    """The code in the first column of the manual's table with this heading."""
    text = (ROOT / f"docs/reference/{page}.md").read_text("utf-8")
    rows = text.partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return {code for row in rows for code in re.findall(r"`([^`]+)`", row.split("|")[1].partition(", or ")[0])}


@pytest.mark.parametrize(("heading", "required"), [("Required", True), ("Optional", False)])
def test_the_manual_gives_each_function_with_its_parameters(heading, required):
    listed = {f"{name}({each.parameters})" for name, each in BASIC.items() if each.required == required}
    assert documented(heading) == listed


def test_the_page_on_cards_gives_the_other_functions():
    others = {f"{name}({each.parameters})" for name, each in FUNCTIONS.items() if name not in BASIC}
    assert documented("Function", "cards") == others


def test_the_manual_gives_each_constant_and_class():
    assert documented("Constant") == set(CONSTANTS)
    assert documented("Class") == {f"{name}(kit.{name})" for name in CLASSES}


@pytest.mark.parametrize("name", BASIC)
def test_a_function_has_a_type_for_each_parameter_and_kernels_can_always_call_it(name):
    function, hint = FUNCTIONS[name], get_type_hints(Game)[name]
    optional = type(None) in get_args(hint)[1:] and not isinstance(get_args(hint)[0], list)
    assert len(get_args(get_args(hint)[0] if optional else hint)[0]) == len(function.parameters.split(", "))
    assert bool(function.stub) == (optional and function.compiled)


@pytest.mark.parametrize("name", games.names())
def test_built_in_games_take_the_listed_parameters(name):
    game = games.load(name)
    for each, function in [*game.played().items(), *game.played(lanes=True).items()]:
        assert ", ".join(inspect.signature(function).parameters) == FUNCTIONS[each].parameters


def test_a_view_is_three_things_with_or_without_its_types():
    state, rules, seat = kit.View[kit.State, kit.Rules]("state", "rules", 1)
    assert kit.View(state, rules, seat) == ("state", "rules", 1)


SLIPS = {  # in a copy of each file, the first of these is misspelt
    "space_race/bots.py": ["state.skipper", "view.rules.mars", "view.state.table"],
    "space_race/play.py": ["state.abstained = ", "rules.spoilers"],
    "space_race/replays.py": ["step.before.skipper"],
    "space/bots.py": ["state.moves[seat]", "rules.recall_cost"],
    "track/play/bots.py": ["state.stride", "rules.choice_keys"],
}


def test_a_misspelt_field_or_rule_fails_mypy(tmp_path):
    expected = set()
    for number, (file, slips) in enumerate(SLIPS.items()):
        text = (ROOT / "balance/games" / file).read_text("utf-8")
        for slip in slips:
            owner, _, field = slip.rpartition(".")
            text = text.replace(slip, f"{owner}.x{field}", 1)
            expected.add((f"copy{number}.py", "x" + re.match(r"\w+", field)[0]))
        (tmp_path / f"copy{number}.py").write_text(text, "utf-8")
    if (ROOT / ".mypy_cache").is_dir():  # only to be quick
        shutil.copytree(ROOT / ".mypy_cache", tmp_path / "cache")
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", *tmp_path.glob("*.py")]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert set(re.findall(r'(copy\d+\.py):\d+: error: .* has no attribute "(\w+)"', report)) == expected, report
