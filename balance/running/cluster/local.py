"""A scheduler and workers on this machine, which listen on loopback only.

They are plain child processes. Dask's `LocalCluster` uses multiprocessing, which runs the user's script again.
Each ends when its standard input closes, and so when its parent ends, however that happens.
"""

import asyncio
import io
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, NamedTuple

from balance.errors import BalanceError
from balance.running.processes import as_child, start_child

HOST = "127.0.0.1"
MOST_WORKERS = 4  # each compiles for itself, and threads share a process well


class Local(NamedTuple):
    address: str
    scheduler: "subprocess.Popen[str]"
    workers: "list[subprocess.Popen[str]]"


@contextmanager
def local_cluster(threads: int, plain: bool = False) -> Iterator[Local]:
    """For `plain` Python each thread has a process to itself."""
    count = threads if plain else min(threads, MOST_WORKERS)
    shares = [len(range(number, threads, count)) for number in range(count)]
    with ExitStack() as stack:
        log = stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
        scheduler, *workers = (stack.enter_context(_process(share, log)) for share in [0, *shares])
        address = _address(scheduler, log)
        for process in workers:
            with suppress(OSError):  # `_address` says why it died
                print(address, file=process.stdin, flush=True)
        for process in workers:
            _address(process, log)
        yield Local(address, scheduler, workers)


@contextmanager
def _process(threads: int, log: IO[str]) -> "Iterator[subprocess.Popen[str]]":
    process = start_child(__name__, f"serve({threads})", stderr=log, text=True)
    try:
        yield process
    finally:
        with suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=0.5)
        process.kill()
        process.wait()


def _address(process: "subprocess.Popen[str]", log: IO[str]) -> str:
    assert process.stdout
    if address := process.stdout.readline().strip():
        return address
    log.seek(0)
    last = ["it ended without a word", *log.read().strip().splitlines()][-1]
    raise BalanceError(f"The local cluster did not start: {last[:300]}", "Run without --cluster.")


def serve(threads: int) -> None:
    """Runs a worker with this many threads, or for 0 the scheduler, which prints its address once it is up."""
    requests, answers = as_child()
    parent = io.TextIOWrapper(answers)
    import distributed  # noqa: F401  (while the scheduler starts)

    scheduler = requests.readline().decode().strip() if threads else None
    if scheduler == "":
        return
    # Files that travel with the work are unpacked in here too.
    tempfile.tempdir = folder = tempfile.mkdtemp(prefix="balance-")

    def leave() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    def follow_parent() -> None:
        requests.read(1)
        leave()

    threading.Thread(target=follow_parent, daemon=True).start()
    try:
        asyncio.run(_serve(scheduler, threads, folder, parent))
    except Exception as error:
        print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
    leave()


async def _serve(scheduler: str | None, threads: int, folder: str, parent: IO[str]) -> None:
    import dask.config
    from distributed import Scheduler, Security, Worker

    dask.config.set({"distributed.scheduler.http.routes": [], "distributed.worker.http.routes": []})
    dask.config.set({"temporary-directory": folder, "distributed.worker.profile.enabled": False})
    # Even without a dashboard each opens an HTTP port, and on every interface unless it is told otherwise.
    options: dict[str, Any] = {"host": HOST, "protocol": "tcp", "dashboard": False, "dashboard_address": f"{HOST}:0"}
    options["security"] = Security(require_encryption=False)  # type: ignore[no-untyped-call]
    node: Any = (
        Worker(scheduler, nthreads=threads, memory_limit=0, **options) if scheduler else Scheduler(port=0, **options)
    )
    async with node:
        print(node.address, file=parent, flush=True)
        await node.finished()
