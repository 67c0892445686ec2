"""What Windows does differently, with stand-ins for it that run anywhere."""

import errno
import io
import json
import os
import sys
from types import SimpleNamespace

import pytest
import rich.console

from balance import cache_folder, terminal
from balance.cli.streams import Stream


def test_the_classic_console_is_coloured_by_rich_and_gets_no_escape_codes(monkeypatch):
    class Console(io.StringIO):
        def isatty(self):
            return True

        def fileno(self):
            return 1

    drawn = []
    renderer = SimpleNamespace(legacy_windows_render=lambda segments, _: drawn.extend(segments))
    monkeypatch.setitem(sys.modules, "rich._windows_renderer", renderer)
    monkeypatch.setitem(sys.modules, "rich._win32_console", SimpleNamespace(LegacyWindowsTerm=lambda file: file))
    monkeypatch.setattr(rich.console, "WINDOWS", True)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(sys, "stdout", Console())
    terminal.show(terminal.text("problem", "bold red"))
    assert (drawn[0].text, str(drawn[0].style), sys.stdout.getvalue()) == ("problem", "bold red", "")


@pytest.mark.parametrize(("platform", "is_error"), [("win32", False), ("linux", True)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, platform, is_error):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with open(os.devnull, "w") as spare:
        stream = Stream(SimpleNamespace(write=write, fileno=spare.fileno))
        monkeypatch.setattr("balance.cli.streams.sys", SimpleNamespace(platform=platform))
        stream.write("words")
    assert bool(stream.error) is is_error


def test_the_schema_is_written_as_utf_8_and_replaces_only_a_schema(balance, folder):
    printed, file = balance("schema").stdout, folder / "scenario.schema.json"
    file.write_text(printed, encoding="utf-16")  # as PowerShell 5 would have left it
    balance("schema", "--out", file.name)
    assert json.loads(file.read_text(encoding="utf-8")) == json.loads(printed)
    before = (folder / "race.yaml").read_bytes()
    assert "is not a schema" in balance("schema", "--out", "race.yaml", status=2).stderr
    assert (folder / "race.yaml").read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="the place is Linux's")
def test_the_cache_is_where_the_platform_keeps_caches(monkeypatch, tmp_path):
    monkeypatch.delenv("BALANCE_CACHE", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache_folder.location() == tmp_path / "balance"
