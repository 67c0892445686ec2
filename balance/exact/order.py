"""An order for a graph's nodes in which every edge leads backwards, except within a loop."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.engine.records import Ints
from balance.exact.assemble import LABEL_MASK, SPAN_MASK, SPAN_SHIFT, TARGET_SHIFT
from balance.exact.graph import Graph
from balance.exact.resources import DONE, STOP, Controls
from balance.exact.tokens import FIRST_NODE

Flags = NDArray[np.bool_]

PLACED = 2**31 - 1


class Order(NamedTuple):
    """Nodes that can reach each other stand together, as a group. Endings are left out."""

    nodes: NDArray[np.int32]
    groups: NDArray[np.int32]  # where each begins, and then where the last ends


def order(graph: Graph, followed: Flags, alternatives: bool) -> Order:
    """It counts only edges with a `followed` label, and a perfect player's other choices only if asked."""
    found = Order(np.empty(graph.nodes - FIRST_NODE, np.int32), np.zeros(graph.nodes, np.int32))
    arguments = graph.spans, graph.edges, followed, int(not alternatives), found
    return Order(found.nodes, found.groups[: graph.resources.run("ordering positions", _components, *arguments) + 1])


def _components(spans: Ints, edges: Ints, followed: Flags, skipped: int, into: Order, controls: Controls) -> int:
    """Returns how many groups Tarjan's algorithm finds. SciPy's needs a matrix, which would outgrow the graph."""
    nodes, groups = into
    low = np.zeros(len(spans), np.int32)  # 0 until a node is met
    waiting = np.empty(len(spans), np.int32)
    trail = np.empty((len(spans), 3), np.int32)  # a node, its own place in `waiting`, and its edges tried
    low[:FIRST_NODE] = PLACED
    placed = found = waits = 0
    for root in range(FIRST_NODE, len(spans)):
        depth, new = 0, -1 if low[root] else root
        while (depth or new >= 0) and not controls[STOP]:
            if new >= 0:
                waiting[waits], low[new] = new, waits + 1
                trail[depth, 0], trail[depth, 1], trail[depth, 2] = new, waits, 0
                depth, waits, new = depth + 1, waits + 1, -1
            node, place, tried = trail[depth - 1, 0], trail[depth - 1, 1], trail[depth - 1, 2]
            first, lowest = spans[node] >> SPAN_SHIFT, low[node]
            for at in range(first + tried, first + (spans[node] & SPAN_MASK)):
                edge = edges[at]
                if followed[edge >> 1 & LABEL_MASK] and not edge & skipped:
                    if not low[edge >> TARGET_SHIFT]:
                        new, trail[depth - 1, 2] = edge >> TARGET_SHIFT, at - first
                        break
                    lowest = min(lowest, low[edge >> TARGET_SHIFT])
            low[node] = lowest
            if new < 0:
                depth -= 1
                if lowest == place + 1:
                    while waits > place:
                        waits -= 1
                        nodes[placed], low[waiting[waits]] = waiting[waits], PLACED
                        placed += 1
                    found += 1
                    groups[found], controls[DONE] = placed, placed / len(nodes)
    return found
