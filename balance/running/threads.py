"""Runs a job's chunks on this machine's threads."""

import os
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from balance.running.runner import CHUNK_SECONDS, COMPILE_PATIENCE, Job, Progress, Runner, Total, Work, timed_work
from balance.usercode.frames import watched

Worker = Callable[[Work[Any], int, int], tuple[Any, float]]  # what a thread calls with each chunk


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads(Runner):
    """Daemon threads, so that neither the compiler nor an endless loop can hold up an exit.

    Interpreted code runs on the calling thread instead, where `breakpoint()` works and prints come in order.
    """

    taking_turns = True

    def __init__(self, threads: int | None = None, progress: Progress | None = None, interpreted: bool = False) -> None:
        super().__init__(1 if interpreted else threads or cores(), progress, interpreted)
        self._chunks: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []

    def __exit__(self, *error: object) -> None:
        for _ in self._threads:
            self._chunks.put(None)
        deadline = time.monotonic() + 1.5 * CHUNK_SECONDS
        while self._threads:
            self._threads.pop().join(max(0, deadline - time.monotonic()))

    def submit(self, job: Work[Total], first: int, games: int) -> Future[tuple[Total, float]]:
        future: Future[tuple[Total, float]] = Future()
        if self.interpreted:
            with watched("Play"):
                future.set_result(timed_work(job, first, games, True))
            return future
        if len(self._threads) < self.workers:
            self._threads.append(threading.Thread(target=self._serve, args=[self._new_worker()], daemon=True))
            self._threads[-1].start()
        self._chunks.put((future, job, first, games))
        return future

    def _overhead(self, job: Job[Total], label: str, preparing: float) -> float:
        if self.interpreted or preparing < CHUNK_SECONDS / 4:  # too short to matter
            return 0
        return self.result(self.submit(job, 0, 0), label, after=COMPILE_PATIENCE)[1]

    def _new_worker(self) -> Worker:
        # By the wall clock a chunk that waited for its turn would look long, and the next would be made shorter still.
        return partial(timed_work, interpreted=False, clock=time.thread_time)

    def _serve(self, work: Worker) -> None:
        for future, job, first, games in iter(self._chunks.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work(job, first, games))
                except BaseException as error:
                    future.set_exception(error)
