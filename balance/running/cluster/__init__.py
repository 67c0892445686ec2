"""Runs a job's chunks on a Dask cluster.

Each worker gets a job once, and compiles it into its own cache before it is given any games, so one may join during a
run. Compiled play releases the GIL, so one worker can use all of a machine's cores. The check against plain Python,
the figures, the report and its replays are made on the user's machine.
"""

import asyncio
import logging
import pickle
import re
import threading
import warnings
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from typing import Any, Self

from balance.errors import BalanceError
from balance.running.cluster.connection import Connection
from balance.running.cluster.dispatch import Chunk, Dispatcher, QueuedJob, WorkerFailed
from balance.running.cluster.local import local_cluster
from balance.running.runner import Job, Progress, Runner, Total, Work
from balance.running.threads import Threads, cores

__all__ = ["Cluster"]

ADDRESS = re.compile(r"(?:(tcp|tls)://)?([\w.-]{1,253}|\[[0-9a-f:.]+\]):([0-9]{1,5})/?", re.ASCII)
CLOSE_SECONDS = 1.0


class Cluster(Runner):
    """If the cluster is lost, it stops as after Ctrl-C, and `stopped` says why."""

    def __init__(
        self, address: str, threads: int | None = None, progress: Progress | None = None, plain: bool = False
    ) -> None:
        super().__init__(1, progress)
        self.address, self.stopped = _parsed(address), ""
        if not find_spec("distributed"):
            raise BalanceError(
                "Playing on a cluster needs Dask, which is not installed.",
                "Run `pip install '.[cluster]'` in the checkout, or `pip install 'FILE.whl[cluster]'` with the wheel.",
            )
        self._threads, self._plain = threads, plain
        self._job: tuple[Work[object], QueuedJob] | None = None

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(_quiet())
            self.progress("Connecting to the cluster", None)
            threads = self._threads or cores()
            local = stack.enter_context(local_cluster(threads, self._plain)) if self.address == "local" else None
            connection = Connection(local.address if local else self.address, local=bool(local))
            self._loop = stack.enter_context(_event_loop())
            self._dispatcher = Dispatcher(connection, self._threads)
            stack.callback(self._close, connection.close)
            self._call(self._dispatcher.start()).result()
            self.workers = self._dispatcher.threads
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()
        if self.stopped and error[0] is KeyboardInterrupt:
            raise BalanceError(self.stopped, "There were no results yet, so nothing was written.") from None

    @property
    def notes(self) -> list[str]:
        """Which workers were left out, and why."""
        return list(self._dispatcher.notes.values())

    def submit(self, job: Work[Total], first: int, games: int) -> Future[tuple[Total, float]]:
        if self._job is None or self._job[0] is not job:
            self._job = job, QueuedJob(pickle.dumps(job))
        chunk = Chunk(first, games)
        self._loop.call_soon_threadsafe(self._dispatcher.add, self._job[1], chunk)
        return chunk.future

    def wait(self, futures: list[Future[Total]]) -> None:
        if self._dispatcher.lost:
            self.stopped = self._dispatcher.lost
            raise KeyboardInterrupt
        super().wait(futures)
        self.workers = self._dispatcher.threads or self.workers

    def run(
        self, job: Job[Total], games: int, label: str, first: int = 0, so_far: Callable[[Total], None] | None = None
    ) -> tuple[Total | None, int]:
        try:
            return super().run(job, games, label, first, so_far)
        except WorkerFailed as failed:
            address, failure, start, count = failed.args
        # The worker's message names its own copies of the files. Here, the same fault names the user's.
        with Threads(1, self.progress) as here:
            here.result(here.submit(job, start, count), "Looking into a worker's error")
        raise BalanceError(f"The worker at {address} failed at work that succeeds here.", f"It said: {failure}")

    def _call(self, coroutine: Coroutine[Any, Any, None]) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def _close(self, close: Callable[[], Coroutine[Any, Any, None]]) -> None:
        with suppress(Exception):  # a lost scheduler cannot say goodbye
            self._call(close()).result(0.1 if self._dispatcher.lost else CLOSE_SECONDS)


def _parsed(address: object) -> str:
    text = address.strip().lower() if isinstance(address, str) else ""
    if text == "local":
        return text
    if (parts := ADDRESS.fullmatch(text)) and 0 < int(parts[3]) < 65536:
        return f"{parts[1] or 'tcp'}://{parts[2]}:{parts[3]}"
    fix = "Give `local`, or the address that `dask scheduler` prints: tcp://HOST:PORT or tls://HOST:PORT."
    raise BalanceError(f"{repr(address)[:100]} is not a scheduler's address.", fix)


@contextmanager
def _event_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """Dask's client gets a thread to itself, so that Ctrl-C never lands inside it."""
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda loop, context: None)  # failures reach the user through the dispatcher

    def serve() -> None:
        loop.run_forever()
        for _ in range(5):  # some of Dask's tasks start others as they end
            if tasks := asyncio.all_tasks(loop):
                for task in tasks:
                    task.cancel()
                loop.run_until_complete(asyncio.wait(tasks, timeout=CLOSE_SECONDS / 10))
        loop.close()

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join(CLOSE_SECONDS)


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs tracebacks for troubles that are either overcome or reported in a sentence."""
    import distributed  # noqa: F401 (it makes the loggers)

    tops = "distributed", "tornado"
    loggers = [logging.getLogger(name) for name in list(logging.root.manager.loggerDict) if name.startswith(tops)]
    levels = [logger.level for logger in loggers]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="distributed|dask|tornado")
        try:
            for logger in loggers:
                logger.setLevel(logging.CRITICAL + 1)
            yield
        finally:
            for logger, level in zip(loggers, levels, strict=True):
                logger.setLevel(level)
