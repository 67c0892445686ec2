"""Follows all the games through a graph, as shares and a round at a time, to see where and when they end."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.engine.records import STUCK, UNFINISHED, Ints
from balance.engine.step import MOST_STEPS
from balance.exact.assemble import LABEL_MASK, SPAN_MASK, SPAN_SHIFT, TARGET_SHIFT
from balance.exact.graph import Graph
from balance.exact.order import Order, order
from balance.exact.resources import DONE, STOP, Controls
from balance.exact.tokens import FIRST_NODE

Shares = NDArray[np.float64]

NEGLIGIBLE = {"rounds": 1e-20, "turns": 1e-12}  # a smaller share of the games, at one node at one time, is not followed
TAIL = 1e-14  # nor are the last games to end, once they are a smaller share than this
FEW = 1e-7  # of turns only the median and p95 are wanted, so this share need not be counted out
MOST_COLUMNS = 16


class Solution(NamedTuple):
    """One seating's figures, or the mean of several. The last two mean nothing unless details were asked for."""

    outcomes: Shares  # by the engine's codes
    rounds: Shares  # the share of games of each length
    mean_turns: float
    events: Shares  # how many times each happens
    with_event: Shares  # the share of games in which it does
    turns: Shares


class Network(NamedTuple):
    """A graph and its `Order`, with what crossing an edge does, by its label."""

    spans: Ints
    edges: Ints
    nodes: NDArray[np.int32]
    groups: NDArray[np.int32]
    chance: Shares
    delays: Ints  # the rounds, or turns, that it takes
    passed: Shares  # the share of each column that crosses


class Totals(NamedTuple):
    outcomes: Shares
    lengths: Shares
    visits: Shares  # by node and column
    uses: Shares  # by label and column


def solution(graph: Graph, max_rounds: int, details: bool) -> tuple[Solution, Shares]:
    """The graph's figures, and how often a game comes to each stored position."""
    labels = graph.labels
    by_round = order(graph, labels.rounds == 0, False)
    # The first column holds every game. Each other holds those in which one event has not yet happened.
    happening = np.flatnonzero(labels.events.any(axis=0) & details)
    columns = int(np.clip((graph.resources.memory - graph.bytes) // (24 * graph.nodes) + 3, 2, MOST_COLUMNS))
    with_event = np.zeros(len(graph.walker.events))
    for first in range(0, max(1, len(happening)), columns - 1):
        events = happening[first : first + columns - 1]
        kept = np.column_stack([np.ones(len(labels.chance)), labels.events[:, events] == 0])
        outcomes, rounds, visits, uses = _follow(graph, "rounds", by_round, labels.rounds, kept, max_rounds, 1 - TAIL)
        with_event[events] = (uses * (1 - kept))[:, 1:].sum(axis=0)
        visits = visits[graph.position_nodes, 0]
    mean_turns = float(uses[:, 0] @ labels.turns)
    turns = _turns(graph, outcomes, rounds, mean_turns) if details else np.zeros(0)
    return Solution(outcomes, rounds, mean_turns, uses[:, 0] @ labels.events, with_event, turns), visits


def _turns(graph: Graph, outcomes: Shares, rounds: Shares, mean_turns: float) -> Shares:
    """Follows the games again, a turn at a time. That cannot see the rounds, so the cap is put at their mean pace."""
    labels, unfinished = graph.labels, outcomes[UNFINISHED] + outcomes[STUCK]
    last = len(rounds) - 1
    if unfinished > FEW:
        limit = min(round(last * mean_turns / float(rounds @ np.arange(len(rounds)))), 10**7)
    else:
        limit = min((last + 1) * MOST_STEPS, 10**7)
    by_turn, kept = order(graph, labels.turns == 0, False), np.ones((len(labels.chance), 1))
    return _follow(graph, "turns", by_turn, labels.turns, kept, limit, 1 - unfinished - FEW, unfinished > FEW).lengths


def _follow(
    graph: Graph, unit: str, ordered: Order, delays: Ints, kept: Shares, limit: int, enough: float, cut: bool = False
) -> Totals:
    """Stops at the `limit`, or once `enough` have ended. What is left is unfinished, if it is `cut` or at the limit."""
    chance = graph.labels.chance
    shares = np.zeros((delays.max() + 1, graph.nodes, kept.shape[1]))
    shares[0, FIRST_NODE] = 1
    found = Totals(np.zeros(FIRST_NODE), np.zeros(limit + 1), np.zeros(shares.shape[1:]), np.zeros(kept.shape))
    network = Network(graph.spans, graph.edges, *ordered, chance, delays, kept * chance[:, None])
    last, stuck = graph.resources.run(f"counting {unit}", _propagate, network, shares, found, enough, NEGLIGIBLE[unit])
    # By turns, some games run on to positions past `max_rounds`, which lead nowhere.
    left = 1 - found.outcomes.sum() if cut else stuck + (shares[:, :, 0].sum() if last == limit else 0)
    if left > TAIL:
        found.outcomes[[UNFINISHED, STUCK]] += left - stuck, stuck
        found.lengths[limit] += left
        last = limit
    return found._replace(lengths=np.trim_zeros(found.lengths[: last + 1], "b").copy())


def _propagate(
    network: Network, shares: Shares, totals: Totals, enough: float, negligible: float, controls: Controls
) -> tuple[int, float]:
    """`shares` is a ring of the times to come. Returns the last time, and the share caught in an endless loop."""
    spans, edges, nodes, groups, chance, delays, passed = network
    outcomes, lengths, visits, uses = totals
    ring, columns = shares.shape[0], shares.shape[2]
    # Which nodes hold games, and which groups. The endings count as one more group.
    live, due = np.zeros((ring, len(spans)), np.bool_), np.zeros((ring, len(groups)), np.bool_)
    group_of, moving = np.full(len(spans), len(groups) - 1, np.int32), np.empty(columns)
    for group in range(len(groups) - 1):
        for place in range(groups[group], groups[group + 1]):
            group_of[nodes[place]] = group
    live[0, FIRST_NODE] = due[0, group_of[FIRST_NODE]] = True
    ended = stuck = 0.0
    time = idle = 0
    while True:
        now, idle = time % ring, idle + 1
        for group in range(len(groups) - 2, -1, -1):
            if not due[now, np.uint64(group)]:
                continue
            arrived = moved = 0.0
            looping = True
            while looping and not controls[STOP]:
                looping = False
                for place in range(groups[group + 1] - 1, groups[group] - 1, -1):
                    node = nodes[place]
                    if not live[now, node]:
                        continue
                    for column in range(columns):
                        moving[column], shares[now, node, column] = shares[now, node, column], 0
                    live[now, node] = False
                    if moving[0] < negligible:
                        continue
                    if moved > MOST_STEPS * arrived > 0:
                        stuck += moving[0]
                        continue
                    looping, moved, idle = True, moved + moving[0], 0
                    for column in range(columns):
                        visits[node, column] += moving[column]
                    first = spans[node] >> SPAN_SHIFT
                    for at in range(first, first + (spans[node] & SPAN_MASK)):
                        edge = edges[at]
                        if not edge & 1:
                            label, target = np.uint64(edge >> 1 & LABEL_MASK), np.uint64(edge >> TARGET_SHIFT)
                            then = now + delays[label]
                            slot = np.uint64(then - ring if then >= ring else then)
                            if not live[slot, target]:
                                live[slot, target] = due[slot, group_of[target]] = True
                            for column in range(columns):
                                shares[slot, target, column] += moving[column] * passed[label, column]
                if not arrived and looping:
                    # What is still here after one pass is what goes round.
                    for place in range(groups[group], groups[group + 1]):
                        arrived += shares[now, nodes[place], 0]
                    looping, moved = arrived > 0, 0.0
            due[now, group] = False
        for outcome in range(FIRST_NODE):
            if live[now, outcome]:
                outcomes[outcome] += shares[now, outcome, 0]
                lengths[time] += shares[now, outcome, 0]
                shares[now, outcome], live[now, outcome] = 0, False
        ended += lengths[time]
        controls[DONE] = max(ended, time / len(lengths))
        if time == len(lengths) - 1 or ended + stuck >= enough or idle >= ring or controls[STOP]:
            break
        time += 1
    for node in range(FIRST_NODE, len(spans)):
        first = spans[node] >> SPAN_SHIFT
        for at in range(first, first + (spans[node] & SPAN_MASK) * (visits[node, 0] > 0)):
            if not edges[at] & 1:
                label = np.uint64(edges[at] >> 1 & LABEL_MASK)
                for column in range(columns):
                    uses[label, column] += visits[node, column] * chance[label]
    return time, stuck
