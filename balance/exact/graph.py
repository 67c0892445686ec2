"""All that can happen in the games of one seating.

Its nodes are endings, stored positions, and the chance nodes between those, which are shared wherever
they lead to the same places. A perfect player's choice is a run of edges, of which the first is the one taken.
A position that no game reaches within `max_rounds` is not walked, and has no edges.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import closing
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.compiler import compiled
from balance.engine.records import Ints
from balance.exact.assemble import COUNTS, EDGES, LABEL_CELLS, LABELS, NODES, POSITIONS, TARGET_SHIFT, assemble
from balance.exact.fingerprints import ROUND_START, rehash
from balance.exact.frontier import Frontier
from balance.exact.resources import GIGABYTE, Resources, TooLarge
from balance.exact.tokens import DECISION_CELLS, FIRST_NODE, LABEL_WORDS
from balance.exact.walk import FULL
from balance.exact.walker import USE_RUN, Tokens, Walker

TABLE_WORDS = 8  # for each node, at the most. The true size depends on the threads, which must change no result
NODE_BYTES = 112  # the least that ordering a node, and following games through it, will need
BYTES_A_STEP = 2  # filling this much of a graph, and following games through it, costs about as much as a step
# A game is refused early if it fills one part in EARLY of the memory while it finds GROWTH positions for each walked.
EARLY, GROWTH = 8, 1.5
FEW_ROUNDS = 5  # but not so near `max_rounds`, where such growth may still fit
MOST_NODES = 2**31 - 2**24
SHORTEST_EDGE = 10  # words of tokens: a node's token and an edge's

Take = Callable[[int, int, bool], Ints]  # (how many were taken, the most to take, whether all those are walked)
Walked = tuple[int, Ints, Ints]  # how many positions are done; the latest tokens; the decisions that `assemble` found


class Labels(NamedTuple):
    """What happens along an edge, by the number of its label."""

    chance: NDArray[np.float64]
    rounds: Ints  # 1 if it starts one
    turns: Ints
    move: Ints
    events: Ints  # a column for each


class DecisionTokens(NamedTuple):
    """Positions in which a perfect player chooses. One may be listed for each way that leads to it."""

    origin: Ints  # the node of the stored position before it
    edge: Ints  # the first of its alternatives
    words: Ints  # from the DECISION token on


class Graph:
    def __init__(self, walker: Walker, resources: Resources) -> None:
        self.walker, self.resources, self.choices, self._ends = walker, resources, 0, False
        self._width = walker.size + 1
        self._counts = np.zeros(COUNTS, np.int64)
        self._counts[NODES], self._counts[POSITIONS] = FIRST_NODE + 1, 1
        self._table = np.zeros(2**12, np.int64)
        self.spans, self.edges = np.zeros(FIRST_NODE + 1, np.int64), np.zeros(0, np.int64)
        self._labels = np.zeros(0, np.int64)
        # The first position is the opening, a state of zeros.
        self.position_nodes, self._positions = np.array([FIRST_NODE]), np.zeros(self._width, np.int64)
        # Perfect players plan as if there were no `max_rounds`.
        self._frontier = Frontier(self._starts_round, inf if walker.free else walker.scenario.max_rounds)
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

    @property
    def cut(self) -> bool:
        """Whether `max_rounds` left any position unwalked."""
        return self._frontier.handed_out < self.positions

    def _starts_round(self, first: int) -> NDArray[np.bool_]:
        tags = self._positions[first * self._width : self.positions * self._width : self._width]
        return np.equal(tags, ROUND_START)

    def _explore(self) -> None:
        self.resources.compile(lambda: self._assemble(self._walk(np.arange(0), False)()[0][0], np.arange(0)))
        charged = 0
        with closing(self._walks(lambda _, most, idle: self._frontier.take(most, idle), False)) as walks:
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
        # Positions still to walk will need edges too. Later ones share more nodes, so count on far fewer for each.
        rounds_left = self._frontier.rounds_left
        to_come = (self.positions - walked) * min(self._counts[EDGES] // walked, 256) if rounds_left else 0
        size = f"it has over {self.positions:,} positions"
        if self.bytes + to_come > self.resources.memory or self.nodes > MOST_NODES:
            raise self._too_large(f"{size}, and {self.positions - walked:,} were still to explore")
        # Positions are walked in order of depth, so a game in which none has ended has hardly begun.
        multiplying = self.positions > GROWTH * walked and rounds_left > FEW_ROUNDS
        if not self._ends and self.bytes > self.resources.memory / EARLY and multiplying:
            self._ends = bool(self.edges[: self._counts[EDGES]].min() >> TARGET_SHIFT < FIRST_NODE)
            if not self._ends:
                raise self._too_large(f"{size} before the shortest game is over, and they are still multiplying")
        if self.resources.work > self.resources.most_work:
            raise TooLarge("It would take longer than it is allowed.")

    def _too_large(self, size: str) -> TooLarge:
        limit = self.resources.memory / GIGABYTE
        uncapped = " Perfect play plans as if there were no max_rounds." if self.walker.free else ""
        return TooLarge(
            f"The game is too large to solve within the memory limit of {limit:g} GB: {size}.{uncapped}",
            f"{USE_RUN} Or try fewer players, a smaller board, or a higher limit with --memory.",
            self.walker.scenario.file,
        )

    def decisions(self, positions: Ints, doing: str) -> Iterator[DecisionTokens]:
        """Walks these positions again, by their place in `position_nodes`, for the decisions that follow them."""
        with closing(self._walks(lambda first, most, _: positions[first : first + most], True)) as walks:
            for walked, words, found in walks:
                self.resources.runner.progress(f"{self.resources.label}: {doing}", walked / len(positions))
                columns = np.arange(DECISION_CELLS + self.walker.size)
                yield DecisionTokens(found[:, 1], found[:, 2], words[found[:, :1] + columns])

    def _walk(self, positions: Ints, with_decisions: bool) -> Callable[[], Tokens]:
        cells = self._positions[: self.positions * self._width].reshape(-1, self._width)[positions].ravel()
        return partial(self.walker.walk, cells, self._table, with_decisions)

    def _walks(self, take: Take, with_decisions: bool) -> Generator[Walked, None, None]:
        """Walks positions on every thread and assembles them in order. Yields a `Walked` for each piece of work."""
        pending: deque[tuple[Future[tuple[Tokens, float]], Ints]] = deque()
        handed_out, walked, size = 0, 0, 1
        try:
            while True:
                while len(pending) < 2 * self.resources.runner.workers + 1:
                    if not len(positions := take(handed_out, size, not pending)):
                        break
                    pending.append((self.resources.start(self._walk(positions, with_decisions)), positions))
                    handed_out += len(positions)
                if not pending:
                    return
                future, positions = pending.popleft()
                (parts, steps, choices), seconds = self.resources.runner.result(future)
                self.resources.work, self.choices = self.resources.work + steps, self.choices + choices
                words = np.concatenate(parts) if len(parts) > 1 else parts[0]
                walked += len(positions)
                yield walked, words, self._assemble(words, self.position_nodes[positions])
                size = max(1, int(len(positions) * min(4, 3 * FULL / len(words), 0.1 / max(seconds, 1e-6))))
        finally:
            for future, _ in pending:
                future.cancel()

    def _assemble(self, words: Ints, walked: Ints) -> Ints:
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
        stores = counts, self._table, self.spans, self.edges, self.position_nodes, self._positions, self._labels
        return decisions[: compiled(assemble)(words, self.walker.size, stores, walked, stack, decisions)]

    @cached_property
    def labels(self) -> Labels:
        cells, starts, at = self._labels[: self._counts[LABEL_CELLS]].tolist(), list[int](), 0
        events = np.zeros((self._counts[LABELS], len(self.walker.events)), np.int64)
        while at < len(cells):
            for event in cells[at + 1 + LABEL_WORDS : at + 1 + cells[at]]:
                events[len(starts), event] += 1
            starts.append(at + 1)
            at += 1 + cells[at]
        chance, rounds, turns, move = (self._labels[np.array(starts) + word] for word in range(LABEL_WORDS))
        return Labels(chance.view(np.float64), rounds, turns, move, events)
