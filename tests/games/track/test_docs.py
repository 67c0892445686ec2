"""Does what the tutorial says, and reads the reference's example."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from balance.cli import cli
from balance.engine.records import OUTCOME, TURNS, UNFINISHED
from balance.scenario import load
from tests.engine.records import records
from tests.games.track.race import TRACK

ROOT = Path(__file__).parents[3]


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_tutorial(tmp_path, monkeypatch):
    """Each YAML block is added to the file, and each command prints the lines that are shown under it."""
    monkeypatch.chdir(tmp_path)
    commands = 0
    for kind, text in blocks("guide/tutorial-race.md"):
        if kind == "yaml":
            with open("river.yaml", "a", encoding="utf-8") as file:
                file.write(text)
            continue
        command, *shown = text.splitlines()
        # Neither changes a line that is shown, and each saves compiling a kernel.
        quick = ["--interpret"] if "replay" in command else ["--set", "analyses=[]"]
        result = CliRunner().invoke(cli, [*shlex.split(command)[2:], *quick], catch_exceptions=False)
        assert result.exit_code == 0
        for line in shown:
            assert line.strip() in " ".join(result.output.split())
        commands += 1
    assert commands == 4
    assert CliRunner().invoke(cli, ["check", "river.yaml", *quick]).exit_code == 1


def test_the_reference_has_a_working_example_and_every_rule(tmp_path):
    (tmp_path / "race.yaml").write_text(blocks("games/track.md")[0][1])
    assert load(tmp_path / "race.yaml", {"rules.squares.15": "none"}).rules.squares.meaning.keys() == {7, 9, 12, 20}
    page = (ROOT / "docs/games/track.md").read_text(encoding="utf-8")
    counted = [event.name for event in TRACK.Event if event.info.counted]
    assert [name for name in [*TRACK.Rules.model_fields, *counted] if f"`{name}`" not in page] == ["players"]


def wishes():
    rows = []
    for page in ROOT / "docs/games/track.md", Path(__file__).with_name("wishes.md"):
        table = page.read_text(encoding="utf-8").partition("## I want…")[2].partition("\n## ")[0]
        rows += [row.split(" | ") for row in table.splitlines() if row.startswith("| ")][1:]
    return [
        (wish[2:], re.findall("`(.+?)`", lines.partition(", or `")[0])) for wish, lines in rows if "](" not in lines
    ]


@pytest.mark.parametrize(("wish", "lines"), wishes(), ids=[wish for wish, _ in wishes()])
def test_each_line_for_a_wish_plays_with_no_notice_and_changes_the_game(wish, lines, tmp_path):
    def played(lines):
        finish = [] if any(line.startswith("finish") for line in lines) else ["finish: 30"]
        rules = "".join(f"  {line}\n" for line in finish + lines)
        (tmp_path / "race.yaml").write_text(f"game: track\nplayers: 4\nseating: fixed\nrules:\n{rules}", "utf-8")
        scenario = load(tmp_path / "race.yaml")
        assert scenario.notices == ()
        return records(scenario, "compiled", 0, 300)[: TURNS + 1]

    wished = played(lines)
    assert (wished[OUTCOME] < UNFINISHED).all()
    assert (wished != played([])).any()
