"""Jobs that need no compiler. Workers import this file by name."""

import os
import time
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

loads = Counter()


class Played(NamedTuple):
    games: list
    workers: set  # each is a process, and how often it had unpickled the job


@dataclass
class Toy:
    """Says where it ran."""

    name: str
    seconds: float = 0.002  # a game
    fails_at: int = -1  # on workers only
    dies_at: int = -1
    lacking: int = 0  # a process on which it does not compile
    cycle: int = 1
    warm: bool = False  # whether it needs no compiling

    def __setstate__(self, state):
        loads[state["name"]] += 1
        vars(self).update(state, travelled=True, compiled=state["warm"])

    def cost(self, games):
        return games

    def merge(self, earlier, later):
        return Played(earlier.games + later.games, earlier.workers | later.workers)

    def work(self, first, games, interpreted):
        if hasattr(self, "travelled"):
            if os.getpid() == self.lacking:
                raise ImportError("no module named 'rare'")
            assert self.compiled or not games, "a chunk came before the compiling"
            self.compiled = True
            if first <= self.dies_at < first + games:
                os._exit(1)
            if first <= self.fails_at < first + games:
                raise MemoryError("too small")
        time.sleep(self.seconds * games)
        return Played(list(range(first, first + games)), {(os.getpid(), loads[self.name])})


@dataclass
class Interpreted:
    """A real job, played as plain Python wherever it runs."""

    job: object

    @property
    def cycle(self):
        return self.job.cycle

    def cost(self, games):
        return self.job.cost(games)

    def merge(self, earlier, later):
        return self.job.merge(earlier, later)

    def work(self, first, games, interpreted):
        return self.job.work(first, games, True)
