"""Workers and schedulers that are missing, wrong, late or lost."""

import logging
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import dask.config
import pytest
from click.testing import CliRunner

import balance
from balance import BalanceError
from balance.cli import cli
from balance.running.cluster import Cluster, connection, dispatch, worker

RACE = {"game": "space-race", "players": 4, "analyses": []}
DOCS = Path(__file__).parents[2] / "docs/reference/cluster.md"


@pytest.fixture(autouse=True)
def no_noise(caplog, recwarn):
    """Nothing of Dask's may reach the user."""
    logger = logging.getLogger("distributed")
    logger.addHandler(caplog.handler)
    yield
    logger.removeHandler(caplog.handler)
    assert [record.getMessage() for record in caplog.get_records("call")] == []
    assert [str(each.message) for each in recwarn if each.category is not ResourceWarning] == []


@pytest.fixture
def spare(machines):
    """A scheduler with no workers."""
    own = machines()
    own.wait(own.scheduler)
    return own


def refusal(address):
    with pytest.raises(BalanceError) as raised, Cluster(address):
        pass
    return str(raised.value)


def once_under_way(action):
    """A progress callback that acts once, when some games have been counted."""
    actions = [action]
    return lambda label, done: done and actions and actions.pop()()


def pids(played):
    return {pid for pid, _ in played.workers}


@pytest.mark.parametrize(
    "address",
    ["", "locl", "127.0.0.1", "127.0.0.1:0", "127.0.0.1:99999", "http://127.0.0.1:1", "tcp://:1", "a b:1", 8786],
)
def test_a_malformed_address_is_refused(address):
    with pytest.raises(BalanceError, match=r"is not a scheduler's address.*tcp://HOST:PORT"):
        balance.run(RACE, cluster=address)


def test_an_address_may_be_typed_loosely():
    assert Cluster(" 127.0.0.1:8786/ ").address == Cluster("TCP://127.0.0.1:8786").address == "tcp://127.0.0.1:8786"


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install '.[cluster]'" in refusal("local")


@pytest.mark.parametrize("command", [["replay", "race.yaml", "1"], ["solve", "race.yaml"]])
def test_commands_that_play_no_chunks_refuse_a_cluster(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("race.yaml").write_text("game: space-race")
    done = CliRunner().invoke(cli, [*command, "--cluster", "local"])
    assert done.exit_code == 2
    assert "--cluster" in done.stderr


def test_an_unreachable_scheduler(closed_port, monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.2)
    assert f"Cannot reach a Dask scheduler at tcp://127.0.0.1:{closed_port}." in refusal(f"127.0.0.1:{closed_port}")
    assert "needs a certificate" in refusal(f"tls://127.0.0.1:{closed_port}")
    with dask.config.set({"distributed.comm.require-encryption": True}):
        assert "Use a tls:// address" in refusal(f"127.0.0.1:{closed_port}")


def test_no_workers_and_a_worker_without_balance(spare, installed, monkeypatch):
    monkeypatch.setattr(dispatch, "FIRST_WORKER_SECONDS", 0.1)
    assert f"has no workers. Start one with `dask worker {spare.address}`" in refusal(spare.address)
    spare.wait(spare.worker(PYTHONPATH=str(installed / "without")))
    assert re.match(r"The worker at tcp://127.0.0.1:\d+ does not have balance", refusal(spare.address))


def test_a_worker_with_another_version(shared, monkeypatch):
    monkeypatch.setattr(connection, "__version__", "9.9")
    assert f"has balance {balance.__version__}, and this is 9.9." in refusal(shared.address)


def test_a_worker_with_other_code_under_the_same_version(shared, installed, tmp_path, monkeypatch):
    shutil.copytree(installed / "balance" / "kit", tmp_path / "kit")
    monkeypatch.setattr(worker, "PACKAGE", tmp_path)
    worker.code.cache_clear()
    try:
        assert "has other code under the same version" in refusal(shared.address)
    finally:
        worker.PACKAGE = installed / "balance"
        worker.code.cache_clear()
        worker.code()


def test_each_worker_gets_a_job_once_and_compiles_it_first(shared, toy):
    with Cluster(shared.address) as cluster:
        played, reached = cluster.run(toy("once"), 400, "", first=10)
    assert (played.games, reached) == (list(range(10, 400)), 400)
    assert played.workers == {(process.pid, 1) for process in shared.workers}


def test_a_late_worker_is_used_and_a_killed_one_loses_nothing(shared, extra_worker, toy):
    job, after = toy("late"), []

    def merge(earlier, later):
        if late.pid in pids(earlier) | pids(later):
            late.kill()  # it holds two more chunks
            after.append(later)
            cluster.interrupted = len(after) > 12
        return toy.merge(job, earlier, later)

    with Cluster(shared.address) as cluster:
        cluster.submit(job, 0, 0)
        job.merge = merge  # now that it is pickled
        late = extra_worker()
        played, reached = cluster.run(job, 100_000, "")
    assert len(after) > 12
    assert played.games == list(range(reached))


@pytest.mark.slow
def test_a_killed_worker_changes_no_figure(shared, extra_worker, monkeypatch):
    (doomed,) = shared.wait(extra_worker())
    here = balance.run(RACE, games="400M").to_dict()
    monkeypatch.setattr("balance.terminal._lines", lambda: lambda label, done: done and done > 0.6 and doomed.kill())
    there = balance.run(RACE, games="400M", cluster=shared.address).to_dict()
    assert doomed.wait(5) == -signal.SIGKILL
    assert there | {"run": None} == here | {"run": None}


@pytest.mark.slow
def test_a_late_worker_with_another_version_is_left_out(shared, extra_worker, toy, tmp_path):
    (tmp_path / "balance.py").write_text("__version__ = '0.0.1'")
    cluster = Cluster(shared.address)
    with cluster:
        cluster.progress = lambda label, done: setattr(cluster, "interrupted", bool(cluster.notes))
        extra_worker(PYTHONPATH=str(tmp_path))
        played, reached = cluster.run(toy("older"), 100_000, "")
    assert played.games == list(range(reached))
    assert f"has balance 0.0.1, and this is {balance.__version__}. It was left out." in cluster.notes[0]
    assert "has balance 0.0.1" in refusal(shared.address)


def test_chunks_grow_with_the_cluster(shared, toy, monkeypatch):
    assert [dispatch.stretch(threads) for threads in (1, 16, 64, 1000)] == [1, 1, 4, 10]
    monkeypatch.setattr(dispatch, "stretch", lambda threads: 1e9)
    with Cluster(shared.address) as cluster:
        assert cluster.submit(toy("stretched"), 0, 10).result(30)[1] < 0.02


def test_a_frozen_worker_does_not_hold_up_the_rest(shared, toy, monkeypatch):
    monkeypatch.setattr(dispatch, "OVERDUE_SECONDS", 0.1)
    monkeypatch.setattr(dispatch, "OVERDUE_TIMES", 2)
    frozen = shared.workers[0]
    try:
        with Cluster(shared.address, progress=once_under_way(lambda: frozen.send_signal(signal.SIGSTOP))) as cluster:
            assert cluster.run(toy("frozen", seconds=0.0005), 400, "")[0].games == list(range(400))
    finally:
        frozen.send_signal(signal.SIGCONT)


def test_a_worker_that_cannot_compile_is_left_out(shared, toy):
    lacking, sound = shared.workers
    with Cluster(shared.address) as cluster:
        assert pids(cluster.run(toy("lacking", lacking=lacking.pid), 100, "")[0]) == {sound.pid}
    (note,) = cluster.notes
    assert "was left out. It said: ImportError: no module named 'rare'" in note


def test_a_failure_on_a_worker_alone_names_it(shared, toy):
    message = r"The worker at tcp://\S+ failed at work that succeeds here. It said: MemoryError: too small"
    with pytest.raises(BalanceError, match=message), Cluster(shared.address) as cluster:
        cluster.run(toy("failing", fails_at=20), 100, "")


def test_ctrl_c_keeps_an_unbroken_prefix(shared, toy):
    with Cluster(shared.address, progress=once_under_way(lambda: os.kill(os.getpid(), signal.SIGINT))) as cluster:
        played, reached = cluster.run(toy("interrupted", cycle=3), 300_000, "")
    assert cluster.interrupted and not cluster.stopped
    assert played.games == list(range(reached)) and reached % 3 == 0


def test_a_lost_scheduler_keeps_the_results_so_far(machines, monkeypatch, capsys):
    own = machines()
    own.wait(own.worker())
    monkeypatch.setattr("balance.terminal._lines", lambda: once_under_way(own.scheduler.kill))
    with pytest.warns(UserWarning, match="partial. The connection to the scheduler"):
        partial = balance.run(RACE, games="10000M", cluster=own.address).to_dict()
    assert partial["partial"] and partial["run"]["stopped"].endswith(f"{own.address} was lost.")
    assert capsys.readouterr().err == f"{partial['run']['stopped']} The results so far are kept.\n"
    assert partial["seats"] == balance.run(RACE, games=partial["games"]).to_dict()["seats"]


def test_losing_every_worker_before_any_results_is_an_error(spare, toy, monkeypatch):
    monkeypatch.setattr(dispatch, "NO_WORKERS_SECONDS", 0.3)
    (only,) = spare.wait(spare.worker())
    message = r"has had no workers.*nothing was written"
    with pytest.raises(BalanceError, match=message), Cluster(spare.address) as cluster:
        only.kill()
        assert cluster.run(toy("alone"), 100, "") == (None, 0)
        raise KeyboardInterrupt  # as an analysis with no games does


@pytest.mark.slow
def test_work_that_kills_worker_after_worker_stops_the_run(spare, toy, monkeypatch):
    monkeypatch.setattr(dispatch, "MOST_LOSSES", 2)
    spare.wait(*(spare.worker() for _ in range(3)))
    with Cluster(spare.address) as cluster:
        assert cluster.run(toy("deadly", dies_at=500), 1000, "")[1] <= 500
    assert cluster.interrupted
    assert cluster.stopped.startswith("One worker after another died while playing games")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_the_tls_recipe_in_the_docs(machines, toy, tmp_path, monkeypatch):
    blocks = re.findall(r"```sh\n(.*?)```", DOCS.read_text(), re.DOTALL)
    make, settings = (next(block for block in blocks if block.startswith(start)) for start in ("openssl", "export"))

    def certified(folder):
        folder.mkdir()
        subprocess.run(["sh", "-ec", make], cwd=folder, check=True, capture_output=True)
        shown = subprocess.run(["sh", "-ec", f"{settings}env"], cwd=folder, check=True, capture_output=True, text=True)
        return dict(line.split("=", 1) for line in shown.stdout.splitlines() if line.startswith("DASK_DISTRIBUTED"))

    ours, strangers = certified(tmp_path / "ours"), certified(tmp_path / "theirs")
    own = machines(protocol="tls", env=ours)
    own.wait(own.worker())

    def settings_from(env):
        return dask.config.set(
            {
                "distributed.comm": dask.config.merge(
                    dask.config.get("distributed.comm"), dask.config.collect_env(env)["distributed"]["comm"]
                )
            }
        )

    with settings_from(ours), Cluster(own.address) as cluster:
        assert cluster.run(toy("secret"), 20, "")[0].games == list(range(20))
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.3)
    assert "Cannot reach" in refusal(own.address.replace("tls", "tcp"))
    authority = "DASK_DISTRIBUTED__COMM__TLS__CA_FILE"
    with settings_from(strangers | {authority: ours[authority]}):
        assert "same authority" in refusal(own.address)
