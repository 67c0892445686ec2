"""The decisions that a perfect player meets, weighted by how often they arise, with the value of each action."""

from typing import NamedTuple

import numpy as np

from balance.engine.records import Ints
from balance.exact.assemble import LABEL_MASK, TARGET_SHIFT
from balance.exact.endings import Shares
from balance.exact.graph import Graph
from balance.exact.tokens import DECIDER, DECISION_CELLS, LEGAL, REACHED, SEAT_SHIFT
from balance.kit import count
from balance.kit.actions import MOST_ACTIONS


class Decisions(NamedTuple):
    times: Shares  # how often each arises in a game
    seats: Ints
    legals: Ints
    states: Ints
    costs: Shares  # by decision and action: the chance of winning that it gives up; NaN if it is not legal
    complete: bool


def thin(weights: Shares, most: int) -> tuple[Ints, Shares]:
    """At most so many indexes, with weights of the same sum: all that have weight, or else evenly spaced picks."""
    if np.count_nonzero(weights) <= most:
        return np.flatnonzero(weights), weights[weights > 0]
    step = weights.sum() / most
    picks, times = np.unique(np.searchsorted(weights.cumsum(), (np.arange(most) + 0.5) * step), return_counts=True)
    return picks, times * step


def sample(graph: Graph, values: Shares, visits: Shares, most: int) -> Decisions:
    """At most so many decisions, given the value of each node and the visits to each position."""
    # Every seat's choices were counted, so this errs towards too few decisions from each position.
    positions, weights = thin(visits, max(100, 8 * most * graph.positions // max(1, graph.choices)))
    by_node = np.zeros(graph.nodes)
    by_node[graph.position_nodes[positions]] = weights
    parts = [
        (by_node[found.origin] * found.words[:, REACHED].view(np.float64), found.edge, found.words)
        for found in graph.decisions(positions, "studying the best play")
    ]
    times, edges, words = map(np.concatenate, zip(*parts, strict=True))
    kept, weights = thin(times, most)
    edges, words = edges[kept], words[kept]

    # Two perfect players are valued by the gap between their shares, which moves twice as far as either.
    scale = np.where(words[:, DECIDER], -0.5, 0.5) if count(graph.walker.free) > 1 else 1
    value, choices = np.full((len(kept), MOST_ACTIONS), np.nan), np.bitwise_count(words[:, LEGAL])
    for alternative in range(choices.max(initial=0)):
        cases = np.flatnonzero(choices > alternative)
        edge = graph.edges[edges[cases] + alternative]
        value[cases, graph.labels.move[edge >> 1 & LABEL_MASK] % 2**SEAT_SHIFT] = values[edge >> TARGET_SHIFT]
    value *= np.reshape(scale, (-1, 1))
    costs = np.nanmax(value, axis=1, keepdims=True) - value
    complete = len(positions) == np.count_nonzero(visits) and len(kept) == np.count_nonzero(times)
    return Decisions(weights, words[:, DECIDER], words[:, LEGAL], words[:, DECISION_CELLS:], costs, complete)
