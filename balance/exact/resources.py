"""What every part of a solve shares: its threads, its progress and its limits."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from balance.compiler import compiled
from balance.errors import BalanceError
from balance.running.runner import COMPILE_PATIENCE, Call, Runner, Total

GIGABYTE = 10**9
MEMORY = 4 * GIGABYTE
Controls = NDArray[np.float64]  # of a long kernel, which polls the first cell and keeps its share done in the second
STOP, DONE = range(2)


class TooLarge(BalanceError):
    """The graph would pass the memory limit, or the work allowed."""


@dataclass
class Resources:
    runner: Runner
    memory: int = MEMORY
    label: str = "Solving"
    work: int = 0  # done so far, counted in steps of a game, so that it is the same on every machine
    most_work: float = float("inf")  # a graph that is not finished by then is too large

    def start(self, function: Callable[[], Total]) -> Future[tuple[Total, float]]:
        """Calls it on another thread, so that this one can wait where Ctrl-C reaches it."""
        return self.runner.submit(Call(function), 0, 0)

    def finish(self, future: Future[tuple[Total, float]], doing: str) -> Total:
        return self.runner.result(future, f"{self.label}: {doing}")[0]

    def compile(self, function: Callable[[], Total]) -> Total:
        return self.runner.result(self.start(function), "Compiling (only needed once)", after=COMPILE_PATIENCE)[0]

    def run(self, doing: str, kernel: Callable[..., Total], *arguments: object) -> Total:
        """Calls a long kernel, whose last argument is its `Controls`."""
        controls = np.zeros(2)
        try:
            future: Future[tuple[Total, float]] = self.start(lambda: compiled(kernel)(*arguments, controls))
            return self.runner.result(future, f"{self.label}: {doing}", lambda: float(controls[DONE]))[0]
        finally:
            controls[STOP] = 1
