"""Real schedulers and workers, started as docs/reference/cluster.md says, on loopback only."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from balance.running.cluster import worker

RACE = "game: space-race\nplayers: 4\ngames: 2400\nanalyses: []\n"
HERE = Path(__file__).parent
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Machines:
    """A scheduler and its workers. They run in a folder of their own, with their own copy of balance."""

    def __init__(self, folder, protocol="tcp", env=()):
        self.folder, self.flags, self.processes = folder, ("--protocol", protocol), []
        self.env = os.environ | {"PYTHONPATH": str(folder), "DASK_TEMPORARY_DIRECTORY": str(folder)} | dict(env)
        port = free_port()
        self.address = f"{protocol}://127.0.0.1:{port}"
        # The scheduler cannot import balance, and must not need to.
        self.scheduler = self._start("scheduler", "--port", str(port), PYTHONPATH=str(folder / "without"))

    def _start(self, *arguments, **env):
        log = self.folder / f"{time.monotonic_ns()}.log"
        with log.open("w") as stream:
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, *self.flags]
            process = subprocess.Popen(command, cwd=self.folder / "empty", env=self.env | env, stderr=stream)
        process.log = log
        self.processes.append(process)
        return process

    def worker(self, **env):
        return self._start("worker", self.address, "--no-nanny", "--nthreads", "1", **env)

    def wait(self, *processes):
        deadline = time.monotonic() + 60
        for process in processes:
            while ("Scheduler at:" if process is self.scheduler else "Registered to:") not in process.log.read_text():
                assert process.poll() is None and time.monotonic() < deadline, process.log.read_text()
                time.sleep(0.02)
        return processes

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="package")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("machines")
    shutil.copytree(worker.PACKAGE, folder / "balance")
    shutil.copy(HERE / "toys.py", folder)
    for name in "empty", "without":
        (folder / name).mkdir()
    (folder / "without" / "balance.py").write_text("raise ModuleNotFoundError(\"No module named 'balance'\")")
    worker.code.cache_clear()
    worker.code()
    return folder


@pytest.fixture(scope="package")
def shared(installed):
    """A scheduler and two workers, which tests must leave as they found them."""
    machines = Machines(installed)
    try:
        machines.workers = machines.wait(machines.worker(), machines.worker())
        yield machines
    finally:
        machines.close()


@pytest.fixture
def machines(installed):
    """Starts a scheduler that is the test's own."""
    started = []
    yield lambda **options: started.append(Machines(installed, **options)) or started[-1]
    for each in started:
        each.close()


@pytest.fixture
def start(tmp_path, installed):
    """Starts a command as a terminal would, in a process group of its own."""
    (tmp_path / "race.yaml").write_text(RACE)
    (tmp_path / "temporary").mkdir()
    env = os.environ | {"PYTHONPATH": str(installed), "TMPDIR": str(tmp_path / "temporary")}
    pipes, started = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE), []

    def start(*command):
        started.append(psutil.Popen(command, cwd=tmp_path, env=env, text=True, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            process.kill()
        process.communicate()
    assert list((tmp_path / "temporary").iterdir()) == []


@pytest.fixture
def closed_port():
    with socket.socket() as held:  # bound, so that nothing else can come to listen there
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def toys(monkeypatch):
    monkeypatch.syspath_prepend(HERE)
    return __import__("toys")


@pytest.fixture
def toy(toys):
    return toys.Toy


@pytest.fixture
def extra_worker(shared):
    """Starts a third worker on the shared scheduler."""
    yield shared.worker
    for process in shared.processes[3:]:
        process.kill()
        process.wait()
