"""Does what the tutorial says, and reads the reference's example."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from balance.cli import cli
from balance.scenario import load
from tests.games.track.race import TRACK

ROOT = Path(__file__).parents[3]


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_tutorial(tmp_path, monkeypatch):
    """Each YAML block is added to the file, and each command prints the lines that are shown under it."""
    monkeypatch.chdir(tmp_path)
    commands = 0
    for kind, text in blocks("tutorial-race.md"):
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
    (tmp_path / "race.yaml").write_text(blocks("track.md")[0][1])
    assert load(tmp_path / "race.yaml", {"rules.squares.22": "none"}).rules.squares.meaning.keys() == {4, 9, 18, 21, 23}
    page = (ROOT / "docs/track.md").read_text(encoding="utf-8")
    counted = [event.name for event in TRACK.Event if event.info.counted]
    assert [name for name in [*TRACK.Rules.model_fields, *counted] if f"`{name}`" not in page] == ["players"]
