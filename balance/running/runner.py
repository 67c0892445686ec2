"""Runs a job's games in chunks, and stops cleanly on Ctrl-C."""

import math
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from balance.running.pace import Pace
from balance.terminal import show
from balance.usercode.faults import GameFault

Total = TypeVar("Total")
Part = TypeVar("Part", covariant=True)
Progress = Callable[[str, float | None], None]

CHUNK_SECONDS = 0.2  # long enough to hide each chunk's Python; short enough that Ctrl-C loses little
TICK_SECONDS = 0.1
COMPILE_PATIENCE = 1.0  # seconds before compiling is mentioned; loading from the cache takes less
GAMES_IN_ORDER = 200  # interpreted, the first games are played one by one, so that their prints come in order
STALL_SECONDS = 30
STALLED = f"No games have finished for {STALL_SECONDS} seconds. A bot may be slow, or in an endless loop. Ctrl-C stops."


class Work(Protocol[Part]):
    """All that a thread or a worker needs of a job."""

    def work(self, first: int, games: int, interpreted: bool) -> Part:
        """The total over these games. With no games, it compiles all that it will need."""


class Job(Work[Total], Protocol[Total]):
    """Work over games, whose total does not depend on how the games are split into chunks."""

    @property
    def cycle(self) -> int:
        """Chunks start and end on multiples of this."""

    def cost(self, games: int) -> float:
        """The work in the first so many games, in any unit."""

    def merge(self, earlier: Total, later: Total) -> Total: ...


class Call(NamedTuple, Generic[Total]):
    """A job of one chunk."""

    function: Callable[[], Total]

    def work(self, first: int, games: int, interpreted: bool) -> Total:
        return self.function()


def timed_work(
    job: Work[Total], first: int, games: int, interpreted: bool, clock: Callable[[], float] = time.perf_counter
) -> tuple[Total, float]:
    start = clock()
    return job.work(first, games, interpreted), clock() - start


class Runner:
    """Sizes chunks, hands them out and adds them up in order. A subclass says where they run."""

    preparing = "compiling (only needed once)"
    taking_turns = False  # whether its workers share one Python interpreter

    def __init__(self, workers: int, progress: Progress | None = None, interpreted: bool = False) -> None:
        self.workers, self.interpreted = workers, interpreted
        self.progress = progress or (lambda label, done: None)
        self.interrupted = False
        self.notices: list[str] = []  # on how users' code was played, for the results

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def submit(self, job: Work[Total], first: int, games: int) -> Future[tuple[Total, float]]:
        """Starts `timed_work`."""
        raise NotImplementedError

    def call(self, function: Callable[[], Total]) -> Total:
        """Calls a function that plays a game on this machine, just as a chunk would play it."""
        return function()

    def wait(self, futures: list[Future[Total]]) -> None:
        """Returns when one is done, or after a tick."""
        wait(futures, TICK_SECONDS, FIRST_COMPLETED)

    def result(
        self, future: Future[Total], label: str = "", done: Callable[[], float | None] = lambda: None, after: float = 0
    ) -> Total:
        """Waits for it. After so many seconds the label is shown as progress, with the share that is `done`."""
        start = time.monotonic()
        while not future.done():
            if label and time.monotonic() - start >= after:
                self.progress(label, done())
            self.wait([future])
        return future.result()

    def run(
        self, job: Job[Total], games: int, label: str, first: int = 0, so_far: Callable[[Total], None] | None = None
    ) -> tuple[Total | None, int]:
        """The total over the games from `first` up to `games`, and the index reached. `so_far` sees it grow.

        Once interrupted, it returns an unbroken prefix of whole cycles, or None, and runs nothing more.
        """
        reached: tuple[Total | None, int] = None, first
        pending: list[tuple[Future[tuple[Total, float]], int, int]] = []
        try:
            if self.interrupted:
                return reached
            _, seconds = self.result(self.submit(job, 0, 0), f"{label}: {self.preparing}", after=COMPILE_PATIENCE)
            # A job whose every chunk has a high fixed cost needs longer chunks, or they would never grow.
            aim = max(CHUNK_SECONDS, 4 * self._overhead(job, label, seconds))
            pace = Pace(job.cycle, self.workers, aim, self.taking_turns)
            handed_out, waiting_since = first, time.monotonic()
            while reached[1] < games and not self.interrupted:
                busy = [future for future, _, _ in pending if not future.done()]
                # The longer bound keeps memory flat behind a slow chunk.
                while handed_out < games and len(busy) < pace.at_once and len(pending) < 8 * self.workers:
                    chunk = pace.chunk(games - handed_out)
                    busy.append(self.submit(job, handed_out, chunk))
                    pending.append((busy[-1], handed_out, chunk))
                    handed_out += chunk
                self.wait(busy)
                while pending and pending[0][0].done():
                    future, start, chunk = pending.pop(0)
                    total, seconds = self._chunk_result(job, future, start, chunk)
                    # One assignment, so that Ctrl-C cannot part the total from its count.
                    reached = (total if reached[0] is None else job.merge(reached[0], total)), start + chunk
                    pace.finished(chunk, seconds)
                    if self.interpreted and reached[1] < GAMES_IN_ORDER:
                        pace.size = job.cycle
                    waiting_since = time.monotonic()
                    if so_far:
                        so_far(reached[0])
                if time.monotonic() - waiting_since > TICK_SECONDS:
                    pace.waited()
                if time.monotonic() - waiting_since > STALL_SECONDS:
                    waiting_since = math.inf
                    show(STALLED, err=True)
                self.progress(label, (job.cost(reached[1]) - job.cost(first)) / (job.cost(games) - job.cost(first)))
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            for future, _, _ in pending:
                future.cancel()
        return reached

    def _chunk_result(
        self, job: Job[Total], future: Future[tuple[Total, float]], start: int, games: int
    ) -> tuple[Total, float]:
        """Raises the fault of the chunk's earliest faulty cycle, so that the error does not depend on the chunks."""
        try:
            return future.result()
        except GameFault as error:
            fault = error
        if self.interpreted or games == job.cycle:
            raise fault  # the one that the prints led up to, or the only cycle
        while True:
            clean = (fault.index - start) // job.cycle * job.cycle
            earlier = self._fault_in(job, start, clean) if clean > 0 else None
            if earlier is None or earlier.index >= start + clean:
                raise self._fault_in(job, start + max(clean, 0), job.cycle) or fault
            fault = earlier

    def _fault_in(self, job: Job[Total], first: int, games: int) -> GameFault | None:
        try:
            self.result(self.submit(job, first, games))
        except Exception as error:
            return error if isinstance(error, GameFault) else None
        return None

    def _overhead(self, job: Job[Total], label: str, preparing: float) -> float:
        """The seconds that a chunk takes before it has played any game. The first took `preparing`."""
        return 0
