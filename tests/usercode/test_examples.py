"""The tutorials and starters run as written."""

import json
import re
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from balance.cli import cli
from balance.testing import check_game

DOCS = Path(__file__).parents[2] / "docs/guide"
# Compiling each example takes longer than the quick suite allows, and interpreting it plays the same games.
WAYS = [pytest.param(["--interpret"], id="interpreted"), pytest.param([], id="compiled", marks=pytest.mark.slow)]


def command(*words):
    result = CliRunner().invoke(cli, words)
    assert result.exit_code == 0, result.output
    return result.stdout


def run(words, way):
    few = ["--games", "24", "--set", "analyses=[]"] if way and words[0] == "run" else []
    few += ["--set", "players.1.simulations=2", "--games", "4"] if few and "skill" in words[1] else []
    return command(*words, *way, *few)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("page", "shows"), [("bot", "careful on space"), ("game", "rolls, and has"), ("cards", "plays the Mule")]
)
def test_a_tutorial_runs(write, page, shows, way):
    shown = ""
    for language, text in re.findall(r"```(\w+)\n(.*?)```", (DOCS / f"tutorial-{page}.md").read_text(), re.DOTALL):
        if language == "sh":
            shown += "".join(run(line.split()[1:], way) for line in text.splitlines())
        elif language == "csv":
            write("ambush.csv", text)
        else:
            with Path(re.match(r"# ([\w.-]+)", text)[1]).open("a") as file:
                file.write(text)
    assert shows in shown
    assert list(Path("reports").glob("*.html"))
    for test in [] if way else Path().glob("test_*.py"):
        runpy.run_path(str(test))[test.stem]()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["bot", "game", "cards"])
def test_a_starter_runs(write, name, way):
    command("new", name)
    results = json.loads(run(["run", f"my-{name}.yaml", "--json"], way))
    assert results["variants"]
    assert results["unfinished"]["value"] == 0
    if name != "bot" and not way:
        check_game(f"my_{name}.py")
