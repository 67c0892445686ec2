"""Weighs every choice in advance, where only the piece's own square decides, so that the greedy bot looks it up."""

from collections.abc import Iterable, Mapping, Sequence

from balance.games.track.board.possible import chances
from balance.games.track.board.program import Program
from balance.games.track.board.state import OUT
from balance.games.track.board.survey import Node
from balance.games.track.board.tables import TabulatedRules
from balance.games.track.language.effects import Do
from balance.notation.text import LARGEST

STRIDES = 4 * LARGEST  # more than there can be, forward and back
MOST_WORK = 6_000_000  # only loops that are very hard to leave come near it

Graph = Mapping[Node, Sequence[Node]]


def choice_key(rules: TabulatedRules, at: int, square: int, stride: int, due: int) -> int:
    """All that the outcome of a choice depends on, as one number."""
    return ((at * (rules.finish + 1) + square) * 4 + due) * STRIDES + stride


def best_options(graph: Graph, program: Program) -> dict[Node, int]:
    """For each choice, the option after which the move ends furthest on, on average. The first wins a tie.

    It allows for overshoots, chained squares and further choices, and counts `out` as square -1.
    """
    order = _ends_first(graph, (node for node in graph if program.effects[node.at].do == Do.choose))
    # Values rise from below, and an option is taken only when it gains. So none is taken that only loops.
    value = {node: float(OUT - 1 if graph[node] else node.place) for node in order}
    best: dict[Node, int] = {}
    order, rising, work = [node for node in order if graph[node]], True, 0
    while rising and work < MOST_WORK:
        rising = False
        for node in order:
            do, pool = program.effects[node.at].do, program.effects[node.at].amount.ordinary
            values = [value[each] for each in graph[node]]
            work += len(values)
            if do == Do.choose:
                worth = max(values)
            elif pool and pool.count > 1 and values[1:]:
                worth = sum(share * each for share, each in zip(chances(pool).values(), values, strict=True))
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
