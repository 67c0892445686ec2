"""Weighs every choice on a board in advance, so that the greedy bot only looks its answer up."""

from collections.abc import Iterable, Mapping, Sequence

from balance.games.track.board.state import OUT
from balance.games.track.board.survey import Node
from balance.games.track.language.amounts import chances
from balance.games.track.language.effects import Do

MOST_WORK = 6_000_000  # only loops that are very hard to leave come near it

Graph = Mapping[Node, Sequence[Node]]


def best_options(graph: Graph, code: Sequence[int]) -> dict[Node, int]:
    """For each choice, the option after which the move ends furthest on, on average. The first wins a tie."""
    order = _ends_first(graph, (node for node in graph if code[node[0]] == Do.choose))
    # Values rise from below, and an option is taken only when it gains. So none is taken that only loops.
    value = {node: float(OUT - 1 if graph[node] else node[1]) for node in order}
    best: dict[Node, int] = {}
    order, rising, work = [node for node in order if graph[node]], True, 0
    while rising and work < MOST_WORK:
        rising = False
        for node in order:
            do, dice, sides = code[node[0] : node[0] + 3]
            values = [value[each] for each in graph[node]]
            work += len(values)
            if do == Do.choose:
                worth = max(values)
            elif dice > 1:
                worth = sum(share * each for share, each in zip(chances(dice, sides), values, strict=True))
            else:
                worth = sum(values) / len(values)
            if worth > value[node] + 1e-8:
                value[node], rising = worth, True
                if do == Do.choose:
                    best[node] = next(option for option, each in enumerate(values) if each > worth - 1e-9)
    return best


def _ends_first(graph: Graph, roots: Iterable[Node]) -> list[Node]:
    """All that follows these nodes, each after whatever it leads to, as far as loops allow."""
    order: list[Node] = []
    seen: set[Node] = set()
    stack = [(root, False) for root in roots]
    while stack:
        node, done = stack.pop()
        if done:
            order.append(node)
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *((each, False) for each in graph[node])]
    return order
