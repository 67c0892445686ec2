"""What a worker's process does: one job at a time, which can be told to stop."""

import importlib
import os
import pickle
import queue
import threading
from collections.abc import Callable
from typing import IO, Literal

from balance import failures
from balance.errors import BalanceError
from balance.running.processes import as_child, send

Kind = Literal["told", "ended", "idle"]
NEEDED = "balance.analysis.run", "balance.studio.jobs.reading", "balance.studio.jobs.playing"


class Cancelled(BaseException):
    """No part of a run takes this for an error that it could go on without."""


class Channel:
    """A job's way to the server."""

    def __init__(self, answers: IO[bytes]) -> None:
        self._answers, self._sending = answers, threading.Lock()
        self.cancelled = False

    def tell(self, news: object, kind: Kind = "told") -> None:
        with self._sending:
            send((kind, news), self._answers)


def serve(background: bool) -> None:
    """A `background` worker gives way to those whose answers the designer is waiting for."""
    requests, answers = as_child()
    channel, jobs = Channel(answers), queue.SimpleQueue[bytes]()

    def listen() -> None:
        try:
            while True:
                job = pickle.load(requests)
                channel.cancelled = job is None
                if job:
                    jobs.put(job)
        finally:
            os._exit(0)

    if background and hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=listen, daemon=True).start()
    for module in NEEDED:
        importlib.import_module(module)
    from balance.engine.match import forget_matches  # the server imports this module too, and needs no numba

    usual = set(threading.enumerate())
    while True:
        channel.tell(None, "idle")
        channel.tell(_outcome(pickle.loads(jobs.get()), channel), "ended")
        for thread in set(threading.enumerate()) - usual:  # if one is stuck in a bot, the server ends this process
            thread.join()
        forget_matches()


def _outcome(job: Callable[[Channel], object], channel: Channel) -> object:
    try:
        return job(channel)
    except Cancelled:
        return None
    except BaseException as error:
        return plain_error(error)


def plain_error(error: BaseException) -> BalanceError:
    if isinstance(error, BalanceError):
        return BalanceError(error.cause, error.fix, error.file, error.line)
    return BalanceError(failures.internal(error), "That is a fault in balance.")
