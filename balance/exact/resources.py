"""What every part of a solve shares: its threads, its progress and its limits."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from balance.compiler import compiled
from balance.errors import BalanceError
from balance.running.runner import Runner

GIGABYTE = 10**9
MEMORY = 4 * GIGABYTE
STOP, DONE = range(2)  # a long kernel's controls: it polls the first, and keeps its share done in the second


class TooLarge(BalanceError):
    """The graph would pass the memory limit, or the work allowed."""


class _Call(NamedTuple):
    """A job of one chunk."""

    function: Callable[[], Any]

    def work(self, first: int, games: int, interpreted: bool) -> Any:
        return self.function()


@dataclass
class Resources:
    runner: Runner
    memory: int = MEMORY
    label: str = "Solving"
    work: int = 0  # done so far, counted in steps of a game, so that it is the same on every machine
    most_work: float = float("inf")  # a graph that is not finished by then is too large

    def start(self, function: Callable[[], Any]) -> Any:
        return self.runner.submit(_Call(function), 0, 0)  # type: ignore[arg-type]

    def finish(self, future: Any, doing: str, done: Callable[[], float | None] = lambda: None) -> Any:
        """Waits where Ctrl-C can reach it."""
        while not future.done():
            self.runner.progress(f"{self.label}: {doing}", done())
            self.runner.wait([future])
        return future.result()[0]

    def compile(self, function: Callable[[], Any]) -> Any:
        start, future = time.monotonic(), self.start(function)
        while not future.done():
            if time.monotonic() - start > 1:  # loading from the cache is not worth a word
                self.runner.progress("Compiling (only needed once)", None)
            self.runner.wait([future])
        return future.result()[0]

    def run(self, doing: str, kernel: Callable[..., Any], *arguments: Any) -> Any:
        """Calls a long kernel, whose last argument is its controls."""
        controls = np.zeros(2)
        try:
            future = self.start(lambda: compiled(kernel)(*arguments, controls))
            return self.finish(future, doing, lambda: float(controls[DONE]))
        finally:
            controls[STOP] = 1
