import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from balance.cli import cli

ROOT = Path(__file__).parents[2]
SCENARIO = """\
title: A small race
game: space-race
players: 3
games: 600
analyses: []
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test starts in a folder that holds only race.yaml."""
    monkeypatch.chdir(tmp_path)
    for name in "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE":
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "race.yaml").write_text(SCENARIO)
    return tmp_path


@pytest.fixture
def balance():
    def invoke(*arguments, status=0, charset="utf-8", **environment):
        runner = CliRunner(charset=charset, env=environment)
        result = runner.invoke(cli, arguments, prog_name="balance", catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def python():
    """Starts Python in a process of its own, with this checkout on its path."""
    started = []

    def start(*arguments, path=ROOT, env=(), **streams):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        env = os.environ | {"PYTHONPATH": str(path)} | dict(env)
        started.append(subprocess.Popen([sys.executable, *arguments], env=env, text=True, **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def results():
    """Results of format 1, which every later version must still open."""
    return json.loads((Path(__file__).parent / "format-1.json").read_text())


@pytest.fixture
def quick_page(monkeypatch):
    """For tests of everything around the report, whose charts are most of a small run's time."""
    monkeypatch.setattr("balance.report.html", lambda results: f"<p>Seed {results['seed']}</p>")
