"""Plain Python on every core."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import balance
from balance.errors import BalanceError
from balance.running.processes import ENVIRONMENT, Processes
from tests.running.waiting import ended, until

DUEL = Path(__file__).parents[1] / "usercode" / "duel.py"
GAME = {"game": str(DUEL), "players": ["greedy", "random"], "games": 200, "analyses": ["flow"]}
SCRIPT = f"""\
import json, balance
print("the script starts", flush=True)
print(json.dumps(balance.run({GAME!r}, threads=2).to_dict()))
"""
ORPHANING = """\
import os, sys, toys
from balance.running.processes import Processes
with Processes(1) as runner:
    runner.run(toys.Toy("short"), 1, "")
    runner.submit(toys.Toy("long", seconds=1000, warm=True), 0, 1)
    print("playing", flush=True)
    sys.stdin.readline()
    os._exit(3)
"""


def figures(results):
    return {key: value for key, value in results.items() if key not in ("run", "notices")}


def test_chunks_go_to_each_process_which_is_sent_the_job_once(toy):
    with Processes(2) as runner:
        played, _ = runner.run(toy("spread", warm=True), 100, "")
        with pytest.raises(MemoryError, match="too small"):
            runner.run(toy("failing", fails_at=3, warm=True), 10, "")
    assert played.games == list(range(100))
    assert [loads for _, loads in played.workers] == [1, 1]
    assert not any(psutil.pid_exists(process) for process, _ in played.workers)


def test_ctrl_c_keeps_the_games_so_far_and_a_death_is_an_error(toy):
    def interrupt(label, done):
        if done:
            raise KeyboardInterrupt

    with Processes(1, interrupt) as runner:
        played, games = runner.run(toy("long"), 10**6, "")
        assert runner.interrupted and played.games == list(range(games))
        runner.interrupted = False
        with pytest.raises(BalanceError, match="ended, with status 1"):
            runner.run(toy("dying", dies_at=0), 1, "")


def test_no_process_outlives_its_parent(start):
    script = start(sys.executable, "-c", ORPHANING)
    assert script.stdout.readline() == "playing\n"
    [child] = script.children()
    script.communicate("\n")
    until(lambda: ended(child))


def test_an_unguarded_script_runs_once_and_gets_the_games_of_one_process(start, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    out, err = start(sys.executable, "script.py").communicate()
    opening, results = out.splitlines()
    assert opening == "the script starts" and "deciding" not in err
    assert json.loads(results)["run"]["threads"] == 2
    assert figures(json.loads(results)) == figures(balance.run(GAME, interpret=True).to_dict())


def test_the_order_of_a_set_of_words_is_that_of_every_other_run(tmp_path):
    """This process has an order of its own, so the replays too must be played by a child."""
    words = "[len(word) % 3 for word in {'a' * size for size in range(1, 20)}]"
    text = DUEL.read_text().replace("state.turn += 1", f"state.turn += 1; state.life[0] -= {words}[state.turn]")
    (tmp_path / "duel.py").write_text(text)
    scenario = GAME | {"game": str(tmp_path / "duel.py"), "games": 20, "analyses": ["replays"]}
    script = f"import json, balance; print(json.dumps(balance.run({scenario!r}, threads=1, interpret=True).to_dict()))"
    fixed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | ENVIRONMENT).splitlines()[-1]
    assert figures(balance.run(scenario, threads=1).to_dict()) == figures(json.loads(fixed))


def test_a_cluster_plays_it_too(shared):
    there = balance.run(GAME, cluster=shared.address).to_dict()
    assert "played as plain Python" in there["notices"][0]
    assert figures(there) == figures(balance.run(GAME, interpret=True).to_dict())


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--cluster=local"]])
def test_ctrl_c_writes_partial_results_and_leaves_nothing(start, tmp_path, flags):
    (tmp_path / "duel.yaml").write_text(f"game: {DUEL}\ngames: 100M")
    command = start(sys.executable, "-m", "balance", "run", "duel.yaml", "--threads=2", *flags)
    until(lambda: command.stderr.readline().startswith("Playing: 0%"))
    children = command.children()
    os.killpg(command.pid, signal.SIGINT)
    _, err = command.communicate()
    assert command.returncode == 130 and "Traceback" not in err
    assert json.loads((tmp_path / "reports" / "duel.partial.json").read_text())["games"] > 0
    assert len(children) >= 2 and all(map(ended, children))
