"""Weighs every choice on a board in advance, so that the greedy bot only looks its answer up."""

from collections.abc import Iterable, Mapping, Sequence

from balance.games.track.amounts import chances
from balance.games.track.effects import Do
from balance.games.track.moves import OUT
from balance.games.track.survey import Point

MOST_WORK = 6_000_000  # only loops that are very hard to leave come near it

Graph = Mapping[Point, Sequence[Point]]


def best_options(graph: Graph, code: Sequence[int]) -> dict[Point, int]:
    """For each choice, the option after which the move ends furthest on, on average. The first wins a tie."""
    order = _ends_first(graph, (point for point in graph if code[point[0]] == Do.choose))
    # Values rise from below, and an option is taken only when it gains. So none is taken that only loops.
    value = {point: float(OUT - 1 if graph[point] else point[1]) for point in order}
    best: dict[Point, int] = {}
    order, rising, work = [point for point in order if graph[point]], True, 0
    while rising and work < MOST_WORK:
        rising = False
        for point in order:
            do, dice, sides = code[point[0] : point[0] + 3]
            values = [value[each] for each in graph[point]]
            work += len(values)
            if do == Do.choose:
                worth = max(values)
            elif dice > 1:
                worth = sum(share * each for share, each in zip(chances(dice, sides), values, strict=True))
            else:
                worth = sum(values) / len(values)
            if worth > value[point] + 1e-8:
                value[point], rising = worth, True
                if do == Do.choose:
                    best[point] = next(option for option, each in enumerate(values) if each > worth - 1e-9)
    return best


def _ends_first(graph: Graph, roots: Iterable[Point]) -> list[Point]:
    """All that follows these points, each after whatever it leads to, as far as loops allow."""
    order: list[Point] = []
    seen: set[Point] = set()
    stack = [(root, False) for root in roots]
    while stack:
        point, done = stack.pop()
        if done:
            order.append(point)
        elif point not in seen:
            seen.add(point)
            stack += [(point, True), *((each, False) for each in graph[point])]
    return order
