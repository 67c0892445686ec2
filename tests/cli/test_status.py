"""The exit status, which is 1 only for a missed target."""

import os
import sys
from pathlib import Path

import pytest

from balance import api

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
PRINTING = [["--help"], ["run", "--help"], ["new", "track"]]


@pytest.mark.parametrize("error", [KeyError("seats"), EOFError(), BrokenPipeError(32, "pipe"), SystemExit(1)])
def test_an_internal_error_has_its_own_status_and_a_traceback_on_request(balance, monkeypatch, error):
    def analysis(scenario, runner):
        raise error

    monkeypatch.setattr(api, "run_analysis", analysis)
    said = balance("run", "race.yaml", status=3, BALANCE_TRACEBACK="").stderr
    assert said.startswith("Error: An internal error in balance/") and type(error).__name__ in said
    assert "BALANCE_TRACEBACK=1" in said and len(said.splitlines()) == 2
    assert "    raise error" in balance("run", "race.yaml", status=3, BALANCE_TRACEBACK="1").stderr


@posix
@pytest.mark.parametrize("arguments", PRINTING, ids=" ".join)
def test_a_reader_that_has_gone_is_no_error(python, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    process = python("-m", "balance", *arguments, stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 0)


@posix
def test_closed_streams_are_no_error(python):
    process = python("-m", "balance", "new", "track", preexec_fn=lambda: os.closerange(1, 3))
    assert process.wait() == 0 and Path("track.yaml").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", PRINTING, ids=" ".join)
def test_full_output_is_status_2(python, arguments):
    with open("/dev/full", "w") as full:
        process = python("-m", "balance", *arguments, stdout=full)
        assert process.communicate()[1] == "Error: Cannot write to standard output: No space left on device.\n"
        assert process.returncode == python("-m", "balance", "rnu", stderr=full).wait() == 2


def test_solve_does_not_offer_a_cluster_but_says_why(balance):
    assert "--cluster" not in balance("solve", "--help").stdout
    assert "one machine" in balance("solve", "race.yaml", "--cluster", "local", status=2).stderr
