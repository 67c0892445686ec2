"""Pours all the games through a graph, a round at a time, and sees where and when they end."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.engine.records import UNFINISHED
from balance.engine.table import MOST_STEPS
from balance.exact.graph import Graph
from balance.exact.link import LABEL_MASK, SPAN_MASK, SPAN_SHIFT, TARGET_SHIFT
from balance.exact.order import Order, order
from balance.exact.resources import DONE, STOP
from balance.exact.seating import Words
from balance.exact.stream import FIRST_NODE

Shares = NDArray[np.float64]

SPECKS = {"rounds": 1e-20, "turns": 1e-12}  # a smaller share of the games, at one node at one time, is not followed
DRAINED = 1e-14  # nor are the last games, once they are a smaller share than this
FEW = 1e-7  # of turns only the median and p95 are wanted, so this share need not be counted out
MOST_LANES = 16


class Solution(NamedTuple):
    """One lineup's figures, or the mean of several. The last two mean nothing unless details were asked for."""

    outcomes: Shares  # by the engine's codes
    rounds: Shares  # the share of games of each length
    mean_turns: float
    events: Shares  # how many times each happens
    with_event: Shares  # the share of games in which it does
    turns: Shares


class Poured(NamedTuple):
    outcomes: Shares
    lengths: Shares
    visits: Shares  # by node and lane
    uses: Shares  # by label and lane


def solution(graph: Graph, max_rounds: int, details: bool) -> tuple[Solution, Shares]:
    """Also how often a game comes to each stored position."""
    labels = graph.labels
    by_round = order(graph, labels.rounds == 0, False)
    # The first lane holds every game. Each other holds those in which one event has not yet happened.
    happening = np.flatnonzero(labels.events.any(axis=0) & details)
    lanes = int(np.clip((graph.resources.memory - graph.bytes) // (24 * graph.nodes) + 3, 2, MOST_LANES))
    with_event = np.zeros(graph.seating.events)
    for first in range(0, max(1, len(happening)), lanes - 1):
        events = happening[first : first + lanes - 1]
        kept = np.column_stack([np.ones(len(labels.chance)), labels.events[:, events] == 0])
        outcomes, rounds, visits, uses = _pour(graph, "rounds", by_round, labels.rounds, kept, max_rounds, 1 - DRAINED)
        with_event[events] = (uses * (1 - kept))[:, 1:].sum(axis=0)
        visits = visits[graph.position_nodes, 0]
    mean_turns = float(uses[:, 0] @ labels.turns)
    turns = _turns(graph, outcomes, rounds, mean_turns) if details else np.zeros(0)
    return Solution(outcomes, rounds, mean_turns, uses[:, 0] @ labels.events, with_event, turns), visits


def _turns(graph: Graph, outcomes: Shares, rounds: Shares, mean_turns: float) -> Shares:
    """Pours them again, a turn at a time. That cannot see the rounds, so the cap is put at their mean pace."""
    labels, unfinished = graph.labels, outcomes[UNFINISHED]
    last = len(rounds) - 1
    if unfinished > FEW:
        limit = min(round(last * mean_turns / float(rounds @ np.arange(len(rounds)))), 10**7)
    else:
        limit = min((last + 1) * MOST_STEPS, 10**7)
    by_turn, kept = order(graph, labels.turns == 0, False), np.ones((len(labels.chance), 1))
    return _pour(graph, "turns", by_turn, labels.turns, kept, limit, 1 - unfinished - FEW, unfinished > FEW).lengths


def _pour(
    graph: Graph, unit: str, ordered: Order, delays: Words, kept: Shares, limit: int, enough: float, cut: bool = False
) -> Poured:
    """Stops at the `limit`, or once `enough` have ended. What is left is unfinished, if it is `cut` or at the limit."""
    chance = graph.labels.chance
    shares = np.zeros((delays.max() + 1, graph.nodes, kept.shape[1]))
    shares[0, FIRST_NODE] = 1
    found = Poured(np.zeros(FIRST_NODE), np.zeros(limit + 1), np.zeros(shares.shape[1:]), np.zeros(kept.shape))
    arguments = graph.spans, graph.edges, *ordered, chance, delays, kept * chance[:, None], shares, *found, enough
    last, stuck = graph.resources.run(f"counting {unit}", _flow, *arguments, SPECKS[unit])
    left = stuck + (shares[:, :, 0].sum() if cut or last == limit else 0)
    if left > DRAINED:
        found.outcomes[UNFINISHED] += left
        found.lengths[limit] += left
        last = limit
    return found._replace(lengths=np.trim_zeros(found.lengths[: last + 1], "b").copy())


def _flow(
    spans: Any,
    edges: Any,
    nodes: Any,
    groups: Any,
    chance: Any,
    delays: Any,
    passed: Any,
    shares: Any,
    outcomes: Any,
    lengths: Any,
    visits: Any,
    uses: Any,
    enough: float,
    speck: float,
    controls: Any,
) -> tuple[int, float]:
    """`shares` is a ring of the times to come. Returns the last time, and the share caught in an endless loop."""
    ring, lanes = shares.shape[0], shares.shape[2]
    # Which nodes hold games, and which groups. The endings count as one more group.
    live, due = np.zeros((ring, len(spans)), np.bool_), np.zeros((ring, len(groups)), np.bool_)
    group_of, moving = np.full(len(spans), len(groups) - 1, np.int32), np.empty(lanes)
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
                    for lane in range(lanes):
                        moving[lane], shares[now, node, lane] = shares[now, node, lane], 0
                    live[now, node] = False
                    if moving[0] < speck:
                        continue
                    if moved > MOST_STEPS * arrived > 0:
                        stuck += moving[0]
                        continue
                    looping, moved, idle = True, moved + moving[0], 0
                    for lane in range(lanes):
                        visits[node, lane] += moving[lane]
                    first = spans[node] >> SPAN_SHIFT
                    for at in range(first, first + (spans[node] & SPAN_MASK)):
                        edge = edges[at]
                        if not edge & 1:
                            label, target = np.uint64(edge >> 1 & LABEL_MASK), np.uint64(edge >> TARGET_SHIFT)
                            then = now + delays[label]
                            slot = np.uint64(then - ring if then >= ring else then)
                            if not live[slot, target]:
                                live[slot, target] = due[slot, group_of[target]] = True
                            for lane in range(lanes):
                                shares[slot, target, lane] += moving[lane] * passed[label, lane]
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
                for lane in range(lanes):
                    uses[label, lane] += visits[node, lane] * chance[label]
    return time, stuck
