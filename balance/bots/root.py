"""Which move `mcts` makes, once its tree has grown."""

import math

from balance.bots.searching import payoff
from balance.bots.tree import ACTION, EDGE_CELLS, HIGHEST, LOWEST, OUTCOME, TOTAL, USUAL, VISITS, Tree, edges_of
from balance.kit import Row

MARGIN = 0.5  # over the root of its visits, which is about a standard error: by this the usual move must be beaten
LEAST_SPREAD = 0.02**2  # the variance between the true worths of moves is taken to be no less


def _sure(edges: Row, edge: int, sides: Row, seat: int) -> int:
    """The move's payoff, or -1 if that is not certain."""
    return payoff(edges[edge + OUTCOME] - 1, sides, seat) if edges[edge + OUTCOME] else -1


def surest(tree: Tree, node: int, sides: Row, seat: int) -> int:
    """Where the end is proven. Among equals it is the usual move, or else the one against which rivals slipped most."""
    edges, found, highest = edges_of(tree, node), 0, (-2, 0, 0)
    for edge in range(0, len(edges), EDGE_CELLS):
        is_usual = int(edges[edge + ACTION] == tree.nodes[node + USUAL])
        rank = _sure(edges, edge, sides, seat), is_usual, edges[edge + TOTAL] // max(1, edges[edge + VISITS])
        if rank > highest:
            found, highest = edges[edge + ACTION], rank
    return found


def likeliest(tree: Tree, node: int, sides: Row, seat: int) -> int:
    """The move that was tried most, with sure losses last, unless there is a usual one to weigh the others against."""
    edges, found, highest, usual = edges_of(tree, node), 0, (-1, 0, 0), tree.nodes[node + USUAL]
    for edge in range(0, len(edges), EDGE_CELLS):
        rank = int(_sure(edges, edge, sides, seat) != 0), edges[edge + VISITS], edges[edge + TOTAL]
        if rank > highest:
            found, highest = edges[edge + ACTION], rank
    return found if usual < 0 else _better_than(tree, edges, usual, sides, seat)


def _mean(tree: Tree, edges: Row, edge: int, sure: int) -> float:
    lowest, mean = tree.counts[LOWEST], edges[edge + TOTAL] / edges[edge + VISITS]
    return ((mean if sure < 0 else sure) - lowest) / max(1, tree.counts[HIGHEST] - lowest)


def _better_than(tree: Tree, edges: Row, usual: int, sides: Row, seat: int) -> int:
    """The usual move, unless another is likely to be better.

    The best of many noisy results flatters its move. So each is first drawn towards the mean of them all, as far as
    they differ no more than chance would have them: empirical Bayes, with DerSimonian and Laird's estimate (1986).
    """
    rivals = visits = visits_squared = 0
    total = squares = 0.0
    to_beat = -1.0
    for edge in range(0, len(edges), EDGE_CELLS):
        tried, sure = edges[edge + VISITS], _sure(edges, edge, sides, seat)
        if tried and edges[edge + ACTION] == usual:
            to_beat = _mean(tree, edges, edge, sure) + (sure < 0) * MARGIN / math.sqrt(tried)
        elif tried and sure < 0:
            mean = _mean(tree, edges, edge, sure)
            rivals, visits, visits_squared = rivals + 1, visits + tried, visits_squared + tried * tried
            total, squares = total + tried * mean, squares + tried * mean * mean
    average = total / max(1, visits)
    noise, spread = max(average * (1 - average), LEAST_SPREAD), LEAST_SPREAD
    if rivals > 1:
        spread = max(spread, (squares - total * average - (rivals - 1) * noise) / (visits - visits_squared / visits))
    found = usual
    for edge in range(0, len(edges), EDGE_CELLS):
        tried, sure = edges[edge + VISITS], _sure(edges, edge, sides, seat)
        if tried and edges[edge + ACTION] != usual:
            weight = spread * tried / (spread * tried + noise) if sure < 0 else 1.0
            likely = average + (_mean(tree, edges, edge, sure) - average) * weight
            if likely > to_beat:
                found, to_beat = edges[edge + ACTION], likely
    return found
