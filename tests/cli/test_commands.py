"""The commands that play nothing, and the command line as a whole."""

import errno
import io
import json
import os
import re
import sys
from pathlib import Path

import pytest

from balance import __version__, bots, games, starters, terminal
from balance.cli import cli
from balance.scenario import load, schema

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(("arguments", "status"), [(["--help"], 0), (["run", "bad.yaml"], 2)])
def test_help_and_a_refusal_load_no_slow_library(python, arguments, status):
    Path("bad.yaml").write_text("game: space-race\nrules: {marz: 3}\n")
    process = python("-X", "importtime", "-m", "balance", *arguments)
    _, errors = process.communicate()
    assert process.returncode == status
    loaded = set(re.findall(r"\| +(\w+)", errors))
    assert "click" in loaded
    assert not loaded & {"numba", "pandas", "matplotlib"}
    assert "Traceback" not in errors


def test_version(balance):
    assert balance("--version").stdout == f"balance {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["rnu"], "Did you mean 'run'?"),
        (["race.yaml"], "balance run FILE"),
        (["list", "spacerace"], "Did you mean 'space-race'?"),
        (["new", "example"], "Did you mean 'examples'?"),
        (["new", ".."], "Choose from"),
    ],
)
def test_a_wrong_name_gets_a_hint(balance, arguments, hint):
    assert hint in balance(*arguments, status=2).stderr


def test_the_manual_has_every_command_and_flag():
    manual = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    for name in cli.list_commands(None):
        assert f"`balance {name}" in manual
        for flag in (flag for parameter in cli.get_command(None, name).params for flag in parameter.opts):
            assert not flag.startswith("--") or flag in manual


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("sch", "schema"), ("run x --thr", "--threads"), ("new ex", "examples"), ("list space-", "space-race")],
)
def test_completion(balance, typed, offered):
    words = {"COMP_WORDS": f"balance {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert balance(_BALANCE_COMPLETE="bash_complete", **words).stdout == f"plain,{offered}\n"


def test_schema(balance):
    assert json.loads(balance("schema").stdout) == schema()


def test_list_shows_every_game_rule_and_bot(balance):
    listed = balance("list").stdout
    for game in map(games.load, games.names()):
        assert f"{game.name}: {game.title}" in listed
        assert all(f"\n{name} " in listed for name in bots.names(game))
    one = balance("list", "Space Race").stdout
    assert re.search(r"\nmars +25 +The space to land on", one)
    assert re.search(r"\nvenus-seeker +waits: true", one)
    assert "One of: lose, stay, bounce, win." in one
    assert re.search(r"\nskipper +rotates, fixed, last-place +seats, leader", one)


def test_list_shows_a_users_game(balance):
    balance("new", "game")
    game = load("my-game.yaml").game
    listed = balance("list", "my_game.py").stdout
    assert listed.startswith(f"my_game.py: {game.title}")
    assert all(f"\n{bot.name} " in listed for bot in game.bots)
    assert "no file" in balance("list", "other.py", status=2).stderr


@pytest.mark.parametrize("name", starters.names())
def test_each_starter_loads_and_is_never_written_over(balance, name):
    printed = balance("new", name).stdout
    paths = [Path(path) for path in re.findall("Wrote (.*)", printed)]
    assert Path(re.search("Next: balance run (.*)", printed)[1]) in paths
    assert all(load(path).players for path in paths if path.suffix == ".yaml")
    *others, mine = paths
    for path in others:
        path.unlink()
    mine.write_text("my own work")
    assert str(mine) in balance("new", name, status=2).stderr
    assert mine.read_text() == "my own work"
    assert not any(path.exists() for path in others)


def test_a_starter_that_does_not_fit_on_the_disk_leaves_nothing(balance, monkeypatch):
    real, room = Path.open, [None]

    def open_until_full(path, mode="r", *more, **named):
        if "x" in mode:
            if not room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            room.pop()
        return real(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", open_until_full)
    assert "No space left" in balance("new", "examples", status=2).stderr
    assert os.listdir() == ["race.yaml"]


def test_a_terminal_gets_a_bar_with_the_time_remaining(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": "100", "NO_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    with terminal.progress() as show:
        show("Compiling", None)
        for done in 0.1, 0.2, 0.4:
            show("Playing [/red]\x07", done)
    assert re.search(r"Playing \[/red\]\\x07 .* 40% .*\d:\d\d:\d\d", sys.stderr.getvalue())
