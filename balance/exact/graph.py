"""All that can happen in one lineup's games.

Its nodes are endings, stored positions and fans: forks of chance between stored positions, shared wherever
they lead to the same places. A perfect player's choice is a run of edges, of which the first is the one taken.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.compiler import compiled
from balance.exact import link, stream
from balance.exact.fingerprints import rehash
from balance.exact.link import EDGES, LABEL_CELLS, LABELS, NODES, POSITIONS
from balance.exact.resources import GIGABYTE, Resources, TooLarge
from balance.exact.seating import USE_RUN, Seating, Words
from balance.exact.stream import FIRST_NODE, LABEL_WORDS
from balance.exact.walk import FULL

TABLE_WORDS = 8  # for each node, at the most. The true size depends on the threads, which must change no result
NODE_BYTES = 112  # the least that ordering a node, and pouring games through it, will need
BYTES_A_STEP = 2  # filling this much of a graph, and pouring games through it, costs about as much as a step
# A game is refused early if it fills one part in EARLY of the memory while it finds GROWTH positions for each walked.
EARLY, GROWTH = 8, 1.5
MOST_NODES = 2**31 - 2**24
SHORTEST_EDGE = 10  # words of a stream: a node's token and an edge's


class Labels(NamedTuple):
    """What happens along an edge, by the number of its label."""

    chance: NDArray[np.float64]
    rounds: Words  # 1 if it starts one
    turns: Words
    move: Words
    events: Words  # a column for each


class Decisions(NamedTuple):
    """Positions in which a perfect player chooses. One may be listed for each way that leads to it."""

    origin: Words  # the node of the stored position before it
    edge: Words  # the first of its alternatives
    words: Words  # as in a stream, from the token on


class Graph:
    def __init__(self, seating: Seating, resources: Resources) -> None:
        self.seating, self.resources, self.choices, self._ends = seating, resources, 0, False
        self._width = seating.size + 1
        self._counts = np.zeros(link.COUNTS, np.int64)
        self._counts[NODES], self._counts[POSITIONS] = FIRST_NODE + 1, 1
        self._table = np.zeros(2**12, np.int64)
        self.spans, self.edges = np.zeros(FIRST_NODE + 1, np.int64), np.zeros(0, np.int64)
        self._labels = np.zeros(0, np.int64)
        # The first position is the opening, a state of zeros.
        self.position_nodes, self._positions = np.array([FIRST_NODE]), np.zeros(self._width, np.int64)
        self._explore()

    @property
    def nodes(self) -> int:
        return int(self._counts[NODES])

    @property
    def positions(self) -> int:
        return int(self._counts[POSITIONS])

    @property
    def bytes(self) -> int:
        words = self._counts[EDGES] + self.positions * (self._width + 1) + (1 + TABLE_WORDS) * self.nodes
        return int(8 * (words + self._counts[LABEL_CELLS]) + NODE_BYTES * self.nodes)

    def _explore(self) -> None:
        self.resources.compile(lambda: self._link(self._walk(np.arange(0), False)()[0][0], np.arange(0)))
        charged = 0
        with closing(self._walks(lambda first, last: np.arange(first, min(last, self.positions)), False)) as walks:
            for walked, _, _ in walks:
                self.resources.work += self.bytes // BYTES_A_STEP - charged
                charged = self.bytes // BYTES_A_STEP
                self._check_size(walked)
                # The share is of the positions found so far, so it may fall back as more turn up.
                doing = f"{self.resources.label}: {self.positions:,} positions"
                self.resources.runner.progress(doing, walked / self.positions)
        for name, length in [("spans", self.nodes), ("edges", self._counts[EDGES]), ("position_nodes", self.positions)]:
            getattr(self, name).resize(length, refcheck=False)

    def _check_size(self, walked: int) -> None:
        # Positions still to walk will need edges too. Later ones share more fans, so count on far fewer for each.
        to_come = (self.positions - walked) * min(self._counts[EDGES] // walked, 256)
        size = f"it has over {self.positions:,} positions"
        if self.bytes + to_come > self.resources.memory or self.nodes > MOST_NODES:
            raise self._too_large(f"{size}, and {self.positions - walked:,} were still to explore")
        # Positions are walked in order of depth, so a game in which none has ended has hardly begun.
        if not self._ends and self.bytes > self.resources.memory / EARLY and self.positions > GROWTH * walked:
            self._ends = bool(self.edges[: self._counts[EDGES]].min() >> link.TARGET_SHIFT < FIRST_NODE)
            if not self._ends:
                raise self._too_large(f"{size} before the shortest game is over, and they are still multiplying")
        if self.resources.work > self.resources.most_work:
            raise TooLarge("It would take longer than it is allowed.")

    def _too_large(self, size: str) -> TooLarge:
        limit = self.resources.memory / GIGABYTE
        return TooLarge(
            f"The game is too large to solve within the memory limit of {limit:g} GB: {size}.",
            f"{USE_RUN} Or try fewer players, a smaller board, or a higher limit with --memory.",
            self.seating.scenario.file,
        )

    def decisions(self, positions: Words, doing: str) -> Iterator[Decisions]:
        """Walks these positions again, by their place in `position_nodes`, for the decisions that follow them."""
        with closing(self._walks(lambda first, last: positions[first:last], True)) as walks:
            for walked, words, found in walks:
                self.resources.runner.progress(f"{self.resources.label}: {doing}", walked / len(positions))
                columns = np.arange(stream.DECISION_CELLS + self.seating.size)
                yield Decisions(found[:, 1], found[:, 2], words[found[:, :1] + columns])

    def _walk(self, positions: Words, telling: bool) -> Callable[[], tuple[list[Words], int, int]]:
        cells = self._positions[: self.positions * self._width].reshape(-1, self._width)[positions].ravel()
        return partial(self.seating.walk, cells, self._table, telling)

    def _walks(self, take: Callable[[int, int], Words], telling: bool) -> Any:
        """Walks positions on every thread and links them in order. Yields how many are done, after each stream."""
        pending: deque[tuple[Any, Words]] = deque()
        handed_out, walked, size = 0, 0, 1
        try:
            while True:
                while len(pending) < 2 * self.resources.runner.workers + 1:
                    if not len(positions := take(handed_out, handed_out + size)):
                        break
                    pending.append((self.resources.start(self._walk(positions, telling)), positions))
                    handed_out += len(positions)
                if not pending:
                    return
                future, positions = pending.popleft()
                while not future.done():
                    self.resources.runner.wait([future])
                (streams, steps, choices), seconds = future.result()
                self.resources.work, self.choices = self.resources.work + steps, self.choices + choices
                words = np.concatenate(streams) if len(streams) > 1 else streams[0]
                walked += len(positions)
                yield walked, words, self._link(words, self.position_nodes[positions])
                size = max(1, int(len(positions) * min(4, 3 * FULL / len(words), 0.1 / max(seconds, 1e-6))))
        finally:
            for future, _ in pending:
                future.cancel()

    def _link(self, words: Words, walked: Words) -> Words:
        counts, most = self._counts, len(words) // SHORTEST_EDGE + 1
        # Each edge can bring a new node and a new label, but the table only has to stay short of full.
        while 2 * (counts[NODES] + counts[LABELS]) + 2 * most > len(self._table) // 2:
            table = np.zeros(2 * len(self._table), np.int64)
            compiled(rehash)(self._table, table)
            self._table = table
        for array, length in [
            (self.spans, counts[NODES] + most),
            (self.edges, counts[EDGES] + most),
            (self.position_nodes, counts[POSITIONS] + most),
            (self._positions, counts[POSITIONS] * self._width + len(words)),
            (self._labels, counts[LABEL_CELLS] + len(words)),
        ]:
            if len(array) < length:  # in place, which for a large array moves no memory
                array.resize(length + length // 32, refcheck=False)
        stack, decisions = np.empty(most, np.int64), np.empty((most, 3), np.int64)
        stores = self._table, self.spans, self.edges, self.position_nodes, self._positions, self._labels
        return decisions[: compiled(link.link)(words, self.seating.size, counts, *stores, walked, stack, decisions)]

    @cached_property
    def labels(self) -> Labels:
        cells, starts, at = self._labels[: self._counts[LABEL_CELLS]].tolist(), list[int](), 0
        events = np.zeros((self._counts[LABELS], self.seating.events), np.int64)
        while at < len(cells):
            for event in cells[at + 1 + LABEL_WORDS : at + 1 + cells[at]]:
                events[len(starts), event] += 1
            starts.append(at + 1)
            at += 1 + cells[at]
        chance, rounds, turns, move = (self._labels[np.array(starts) + word] for word in range(LABEL_WORDS))
        return Labels(chance.view(np.float64), rounds, turns, move, events)
