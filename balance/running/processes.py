"""Runs a job's chunks in child processes, which is how plain Python can use every core.

They are plain child processes, because multiprocessing would run the user's script again. Each ends when its
standard input closes, and so when its parent ends, however that happens.
"""

import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from balance.errors import BalanceError
from balance.running.runner import Call, Job, Progress, Total, Work, timed_work
from balance.running.threads import Threads, Worker
from balance.usercode.frames import QUIET

START = "import sys; sys.path[:] = {path!r}; from {module} import serve; {call}"
# The order of a set of words follows their hashes, which each process would otherwise draw afresh.
ENVIRONMENT = {"PYTHONHASHSEED": "0"}


def start_child(module: str, call: str, **options: Any) -> "subprocess.Popen[Any]":
    """Starts a process that makes this call of the module's `serve`, with pipes to and from it."""
    return subprocess.Popen(
        [sys.executable, "-c", START.format(path=list(map(str, sys.path)), module=module, call=call)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | ENVIRONMENT,
        # Out of the terminal's reach, because it is for the parent to act on Ctrl-C.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )


class Processes(Threads):
    """Each thread hands its chunks to a process of its own. A `silent` one's output is dropped."""

    preparing = "starting"
    taking_turns = False

    def __init__(self, processes: int | None = None, progress: Progress | None = None, silent: bool = False) -> None:
        super().__init__(processes, progress)
        self._silent = silent
        self._children: list[_Child] = []

    def __exit__(self, *error: object) -> None:
        self.end_children()
        super().__exit__(*error)

    def end_children(self) -> None:
        for child in self._children:
            child.end()

    def call(self, function: Callable[[], Total]) -> Total:
        return self.result(self.submit(Call(function), 0, 0))[0]

    def _new_worker(self) -> Worker:
        self._children.append(_Child(self._silent))
        return self._children[-1].work

    def _overhead(self, job: Job[Total], label: str, preparing: float) -> float:
        return 0


class _Child:
    def __init__(self, silent: bool) -> None:
        self._job: object = None  # the last that it was sent, which it keeps
        errors = subprocess.DEVNULL if silent else None
        self._process: subprocess.Popen[bytes] = start_child(__name__, "serve()", stderr=errors)

    def work(self, job: Work[Total], first: int, games: int) -> tuple[Total, float]:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        pickled, self._job = None if job is self._job else pickle.dumps(job), job
        try:
            send((pickled, first, games), requests)
            answer: tuple[Total, float] | Exception = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            cause = f"A process that was playing games ended, with status {self._process.wait()}."
            raise BalanceError(cause, "It may have run out of memory. Try fewer --threads, or --interpret.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def end(self) -> None:
        with suppress(OSError), self._process:  # which closes its pipes, and waits
            self._process.kill()


def send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def as_child() -> tuple[IO[bytes], IO[bytes]]:
    """Sets up a process that `start_child` started. Returns the pipes from and to its parent.

    They are no longer its standard streams, so users' code reaches neither. And on Windows, loading SciPy would
    deadlock with a thread that waits on standard input.
    """
    gc.set_threshold(100_000)  # loading numba makes many objects, and little garbage
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, answers


def serve() -> None:
    """What a child does."""
    requests, answers = as_child()
    waiting: queue.SimpleQueue[tuple[bytes | None, int, int]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                waiting.put(pickle.load(requests))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    QUIET.set(True)  # the parent has shown what users' files print as they load
    job: Any = None
    while True:
        pickled, first, games = waiting.get()
        try:
            job = pickle.loads(pickled) if pickled else job
            send(timed_work(job, first, games, False), answers)
        except Exception as error:
            if not isinstance(error, BalanceError):
                error.add_note(traceback.format_exc())
            send(error, answers)
