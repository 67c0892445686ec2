"""`--cluster local`, from each way in."""

import json
import os
import signal
import sys
from pathlib import Path

import psutil
import pytest

from balance.running.cluster import Cluster
from tests.running.waiting import ended, until

SCRIPT = """\
import os, sys
from balance.running.cluster import Cluster
print("the script starts", flush=True)
with Cluster("local", 2) as cluster:
    print(cluster.workers, flush=True)
    sys.stdin.readline()
    os._exit(3)
"""


def test_it_listens_on_loopback_only_and_ends_with_an_unguarded_script(start, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    script = start(sys.executable, "script.py")
    assert [script.stdout.readline(), script.stdout.readline()] == ["the script starts\n", "2\n"]
    children = script.children(recursive=True)
    sockets = [each for process in [script, *children] for each in process.net_connections("inet")]
    assert len(children) == 3
    assert len([each for each in sockets if each.status == psutil.CONN_LISTEN]) == 6  # Dask's and HTTP, for each
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}
    assert script.communicate("\n") == ("", "")
    assert script.returncode == 3
    until(lambda: all(map(ended, children)))


def test_a_slow_start_is_not_taken_for_a_missing_scheduler(monkeypatch):
    monkeypatch.setattr("balance.running.cluster.connection.CONNECT_SECONDS", -1)
    with Cluster("local", 1) as cluster:
        assert cluster.workers == 1


@pytest.mark.slow
def test_the_command_plays_on_it(start):
    command = start(
        Path(sys.executable).with_name("balance"), "run", "race.yaml", "--cluster=local", "--threads=1", "--json"
    )
    children = until(lambda: len(found := command.children()) == 2 and found)
    out, err = command.communicate()
    assert command.returncode == 0, err
    assert json.loads(out)["games"] == 2400
    assert "distributed" not in err
    assert all(map(ended, children))


@pytest.mark.slow
def test_ctrl_c_writes_partial_results_and_leaves_nothing(start, tmp_path):
    command = start(sys.executable, "-m", "balance", "run", "race.yaml", "--cluster=local", "--games=100000M")
    until(lambda: command.stderr.readline().startswith("Playing"))
    children = command.children()
    os.killpg(command.pid, signal.SIGINT)
    _, err = command.communicate()
    assert command.returncode == 130
    assert all(line.startswith("Wrote") for line in err.splitlines())
    assert json.loads((tmp_path / "reports" / "race.partial.json").read_text())["games"] > 0
    assert children and all(map(ended, children))
