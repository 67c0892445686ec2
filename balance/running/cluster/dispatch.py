"""Feeds chunks to the workers that are ready for them.

Dask could choose the workers, but then one that had yet to compile would sit on a chunk, and every later
chunk would wait for that one to be added up.
"""

import asyncio
import hashlib
import pickle
import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from balance.errors import BalanceError
from balance.running.cluster import worker
from balance.running.cluster.connection import CHECK_SECONDS, Connection

POLL_SECONDS = 0.25
FIRST_WORKER_SECONDS = 3.0
NO_WORKERS_SECONDS = 30.0  # long enough for a worker to be restarted
OVERDUE_SECONDS, OVERDUE_TIMES = 5.0, 20  # a chunk is overdue past both: seconds, and times the longest so far
MOST_LOSSES = 4  # of workers under one piece of work, before the work itself is suspected
MOST_STRETCH = 10


def stretch(threads: int) -> float:
    """How many times longer than usual chunks should be, so that many threads do not swamp the scheduler."""
    return min(MOST_STRETCH, max(1, threads / 16))


class WorkerFailed(Exception):
    """Its arguments are the worker's address, what went wrong, and the chunk's `first` and `games`."""


@dataclass(order=True)
class Chunk:
    first: int
    games: int
    future: Future[Any] = field(compare=False, default_factory=Future)
    losses: int = field(compare=False, default=0)

    def settle(self, outcome: Any) -> None:
        with suppress(InvalidStateError):  # it was cancelled, or another worker was quicker
            (self.future.set_exception if isinstance(outcome, Exception) else self.future.set_result)(outcome)


class QueuedJob:
    """A job, and its chunks that wait for a worker: the earliest first."""

    def __init__(self, pickled: bytes) -> None:
        self.pickled, self.key = pickled, hashlib.sha256(pickled).hexdigest()
        self.waiting: asyncio.PriorityQueue[Chunk] = asyncio.PriorityQueue()
        self.longest = 0.0  # seconds for which a chunk has been away
        self.compiled = False  # on any worker
        self.losses = 0  # of workers that were compiling it
        self.failures: dict[str, str] = {}  # why a worker could not compile it


class Dispatcher:
    """Its methods run on the connection's event loop. Other threads may read `threads`, `notes` and `lost`."""

    def __init__(self, connection: Connection, most_threads: int | None) -> None:
        self.threads = 0
        self.notes: dict[str, str] = {}  # why a worker was left out
        self.lost: str | None = None  # why no more can be played
        self._connection, self._address, self._most_threads = connection, connection.address, most_threads
        self._checks: dict[str, asyncio.Task[None]] = {}
        self._parts: dict[str, asyncio.Task[None]] = {}  # each worker's part in the job
        self._job: QueuedJob | None = None
        self._workers: dict[str, int] = {}  # those that are not left out, with their threads

    async def start(self) -> None:
        """Connects, and raises BalanceError unless there are workers, and all can be trusted."""
        await self._connection.open()
        deadline = time.monotonic() + FIRST_WORKER_SECONDS
        try:
            while not (present := await self._connection.workers()) and time.monotonic() < deadline:
                await asyncio.sleep(POLL_SECONDS / 5)
        except Exception:
            raise BalanceError(self._scheduler_lost(), "Check that it is running.") from None
        if not present:
            fix = f"Start one with `dask worker {self._address}`."
            raise BalanceError(f"The scheduler at {self._address} has no workers.", fix)
        self._update(present)
        await asyncio.wait(self._checks.values(), timeout=CHECK_SECONDS)
        for check in self._checks.values():
            if check.done() and isinstance(error := check.exception(), BalanceError):
                raise error
        self._watching = asyncio.create_task(self._watch())

    def add(self, job: QueuedJob, chunk: Chunk) -> None:
        if job is not self._job:
            self._job = job
            while self._parts:
                self._parts.popitem()[1].cancel()
            self._assign()
        job.waiting.put_nowait(chunk)

    async def _watch(self) -> None:
        last_seen = time.monotonic()
        while not self.lost:
            await asyncio.sleep(POLL_SECONDS)
            try:
                self._update(await self._connection.workers())
            except Exception:
                self.lost = self._scheduler_lost()
            if self._workers:
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > NO_WORKERS_SECONDS:
                self.lost = f"The scheduler at {self._address} has had no workers for {NO_WORKERS_SECONDS:.0f} s."

    def _scheduler_lost(self) -> str:
        return f"The connection to the scheduler at {self._address} was lost."

    def _update(self, present: dict[str, int]) -> None:
        for tasks in self._checks, self._parts:
            for address in tasks.keys() - present.keys():
                tasks.pop(address).cancel()
        self._workers = {address: threads for address, threads in present.items() if address not in self.notes}
        self.threads = sum(min(threads, self._most_threads or threads) for threads in self._workers.values())
        self._assign()

    def _assign(self) -> None:
        job = self._job
        for address, threads in self._workers.items():
            if address not in self._checks:
                self._checks[address] = asyncio.create_task(self._connection.check(address))
            if job and address not in job.failures and (address not in self._parts or self._parts[address].done()):
                self._parts[address] = asyncio.create_task(self._take_part(job, address, threads))
        if job and self._workers and job.failures.keys() >= self._workers.keys():
            address, failure = next(iter(job.failures.items()))
            while not job.waiting.empty():
                job.waiting.get_nowait().settle(WorkerFailed(address, failure, 0, 0))

    async def _take_part(self, job: QueuedJob, address: str, threads: int) -> None:
        """One worker's part in one job. If it ends, and the worker is still there, another begins."""
        try:
            await asyncio.shield(self._checks[address])
        except BalanceError as error:
            self.notes[address] = f"{error.cause} It was left out."
            return
        except Exception:
            self._checks.pop(address, None)
            return
        with suppress(Exception):
            if await self._prepare(job, address):
                # A second chunk for each thread hides the trip through the scheduler.
                at_once = self._most_threads if self._most_threads and self._most_threads < threads else 2 * threads
                async with asyncio.TaskGroup() as feeders:
                    for _ in range(at_once):
                        feeders.create_task(self._feed(job, address))
            return
        self._checks.pop(address, None)  # another process may have taken over the address

    async def _prepare(self, job: QueuedJob, address: str) -> bool:
        try:
            failure = await self._connection.task(address, worker.prepare, job.key, job.pickled)
        except BaseException:
            job.losses += 1
            too_many = job.losses >= MOST_LOSSES * max(1, len(self._workers))
            if job is self._job and not job.compiled and too_many:
                self._give_up("compiling")
            raise
        if failure:
            job.failures[address] = failure
        else:
            job.compiled = True
        if job.compiled:  # so the job is sound, and the fault is the worker's
            for other, why in job.failures.items():
                self.notes[other] = f"The worker at {other} was left out. It said: {why}"
        return not failure

    async def _feed(self, job: QueuedJob, address: str) -> None:
        while True:
            chunk = await job.waiting.get()
            if chunk.future.done():
                continue
            try:
                answer = await self._play(job, address, chunk)
                if answer is None:
                    raise LookupError("the worker needs the job again")
            except BaseException:
                job.waiting.put_nowait(chunk)
                chunk.losses += address not in self._workers
                if chunk.losses >= MOST_LOSSES and not chunk.future.done():
                    self._give_up(f"playing games {chunk.first:,} to {chunk.first + chunk.games:,}")
                raise
            chunk.settle(self._outcome(address, chunk, answer))

    async def _play(self, job: QueuedJob, address: str, chunk: Chunk) -> Any:
        """A chunk that is long overdue is offered to others too: Dask waits minutes for a frozen worker."""
        start = time.monotonic()
        task = asyncio.create_task(self._connection.task(address, worker.play, job.key, chunk.first, chunk.games))
        try:
            offers = 0
            while not (await asyncio.wait([task], timeout=OVERDUE_SECONDS))[0]:
                if (
                    job.longest
                    and time.monotonic() - start > OVERDUE_TIMES * job.longest * 2**offers
                    and not chunk.future.done()
                ):
                    job.waiting.put_nowait(chunk)
                    offers += 1
        finally:
            task.cancel()
        if chunk.games and not chunk.future.done():
            job.longest = max(job.longest, time.monotonic() - start)
        return task.result()

    def _outcome(self, address: str, chunk: Chunk, answer: bytes | str) -> tuple[Any, float] | WorkerFailed:
        if isinstance(answer, bytes):
            try:
                total, seconds = pickle.loads(answer)
            except Exception as error:
                answer = f"totals that cannot be read here ({error}). Install the same numpy and pandas on both."
            else:
                return total, seconds / stretch(self.threads)  # the runner sizes chunks by their seconds
        return WorkerFailed(address, answer, chunk.first, chunk.games)

    def _give_up(self, doing: str) -> None:
        self.lost = self.lost or f"One worker after another died while {doing}. Their logs may say why."
