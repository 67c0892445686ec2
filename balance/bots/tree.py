"""The tree that `mcts` grows: a hash table of nodes, each with a run of edges. It holds only whole numbers.

An edge is chosen by UCB1 (Kocsis and Szepesvári, 2006), counting only the times that its move was legal. Where there
are many moves, each starts from the results of every game in which its seat made it later on (RAVE: Gelly and Silver,
2007).
"""

import math
from typing import NamedTuple

import numpy as np

from balance.bots.searching import WIN, payoff
from balance.kit import Row
from balance.kit.cells import borrow, part
from balance.kit.primitives import HASH_FACTOR, clear, copy_row, hash_step

KEY, FIRST_EDGE, EDGES, USUAL, NODE_CELLS = range(5)  # USUAL is the default bot's move, or -1
# OUTCOME is the winners plus 1, once they are certain. LATER and LATER_TOTAL are of the move made at any later point.
ACTION, VISITS, TOTAL, LEGAL_TIMES, LATER, LATER_TOTAL, OUTCOME, EDGE_CELLS = range(8)
USED, SIMULATION, NOISE, LOWEST, HIGHEST, COUNT_CELLS = range(6)  # the last two are of all the values so far
MARK_BITS = 12
MOST_EDGES = 8_000_000

# All are on a scale on which the worst result so far is 0, and the best 1.
EXPLORATION, UNTRIED = 0.7, 2.5
# Added to the worth of the default bot's move, over the root of its visits. Deeper down it must be tried far more than
# all the others together, or trying them would make the move that led there look bad.
TRUST, DEEP_TRUST = 1.0, 2.5
MANY_MOVES = 10
EXPLORATION_AMONG_MANY = 0.2
LATER_BIAS = 0.001  # by which RAVE gives way to a move's own results


class Tree(NamedTuple):
    nodes: Row
    edges: Row
    marks: Row  # by a hash of a seat and a move, the last simulation in which it was made
    counts: Row
    rave: bool


def plant(loans: Row, most_nodes: int, moves: int, rave: bool) -> Tree:
    places = 4
    while places < 2 * most_nodes + 2:
        places *= 2
    edges = 1 + min(most_nodes * max(2 * moves, 64), MOST_EDGES) + moves
    nodes, marks, counts = borrow(loans, places * NODE_CELLS), borrow(loans, 1 << MARK_BITS), borrow(loans, COUNT_CELLS)
    for row in nodes, marks, counts:
        for cell in range(len(row)):
            row[cell] = 0
    counts[USED], counts[LOWEST], counts[HIGHEST] = EDGE_CELLS, 2**62, -(2**62)  # no edge is at 0
    return Tree(nodes, borrow(loans, edges * EDGE_CELLS), marks, counts, rave)


def begin(tree: Tree, noise: int) -> None:
    """Before each simulation."""
    tree.counts[SIMULATION] += 1
    tree.counts[NOISE] = noise


def _mark_of(seat: int, action: int) -> int:
    return hash_step(action ^ action >> 29, seat << 58, HASH_FACTOR) >> 63 - MARK_BITS


def mark(tree: Tree, seat: int, action: int) -> None:
    if tree.rave:
        tree.marks[_mark_of(seat, action)] = tree.counts[SIMULATION]


def node_for(tree: Tree, key: int) -> int:
    """Where it is, or will be. Half of the table stays empty."""
    last = len(tree.nodes) // NODE_CELLS - 1
    place = key >> 32 & last
    while tree.nodes[place * NODE_CELLS + FIRST_EDGE] and tree.nodes[place * NODE_CELLS + KEY] != key:
        place = place + 1 & last
    tree.nodes[place * NODE_CELLS + KEY] = key
    return place * NODE_CELLS


def _log(number: int) -> float:
    """Near enough, from the bits of a decimal. A library's logarithm may round otherwise on another machine."""
    return (int(np.float64(number).view(np.int64)) / 2**52 - 1023) * 0.6931


def choose(tree: Tree, node: int, options: Row, seat: int, sides: Row, is_root: bool) -> int:
    """The edge to follow among those of these moves, or 0 if the tree has no room for one."""
    nodes, edges, counts = tree.nodes, tree.edges, tree.counts
    lowest = counts[LOWEST]
    trust = TRUST if is_root else DEEP_TRUST * math.sqrt(len(options))
    scale = 1 / max(1, counts[HIGHEST] - lowest)
    best, highest, index = 0, -math.inf, 0
    for action in options:
        index = _edge_of(tree, node, action, index)
        if index < 0:
            return 0
        edge = part(edges, nodes[node + FIRST_EDGE] + index, EDGE_CELLS)
        edge[LEGAL_TIMES] += 1
        if edge[OUTCOME]:
            worth = (payoff(edge[OUTCOME] - 1, sides, seat) - lowest) * scale or -1.0
        elif edge[LATER]:
            later, visits = edge[LATER], edge[VISITS]
            weight = later / (later + visits + LATER_BIAS * later * visits)
            mean = weight * edge[LATER_TOTAL] / later + (1 - weight) * edge[TOTAL] / max(1, visits)
            worth = (mean - lowest) * scale + EXPLORATION_AMONG_MANY * math.sqrt(_log(edge[LEGAL_TIMES]) / (1 + visits))
        elif edge[VISITS]:
            share = 1 / edge[VISITS]
            worth = (edge[TOTAL] * share - lowest) * scale + EXPLORATION * math.sqrt(_log(edge[LEGAL_TIMES]) * share)
        else:
            worth = UNTRIED
        if action == nodes[node + USUAL] and not edge[OUTCOME]:
            worth += trust / math.sqrt(1 + edge[VISITS])
        worth += (hash_step(action, counts[NOISE] + node, HASH_FACTOR) >> 43) * 1e-12  # ties go at random
        if worth > highest:
            best, highest = index, worth
        index += EDGE_CELLS
    return nodes[node + FIRST_EDGE] + best


def expand(tree: Tree, node: int, options: Row, usual: int, firm: bool) -> int:
    """Gives a new node its edges, and returns that of the usual move, or 0 if the tree has no room."""
    first = _take(tree, len(options))
    if not first:
        return 0
    clear(part(tree.edges, first, len(options) * EDGE_CELLS))
    taken = 0
    for index, action in enumerate(options):
        taken = index if action == usual else taken
        tree.edges[first + index * EDGE_CELLS + ACTION], tree.edges[first + index * EDGE_CELLS + LEGAL_TIMES] = (
            action,
            1,
        )
    tree.nodes[node + FIRST_EDGE], tree.nodes[node + EDGES] = first, len(options)
    tree.nodes[node + USUAL] = usual if firm else -1
    return first + taken * EDGE_CELLS


def _take(tree: Tree, edges: int) -> int:
    first = tree.counts[USED]
    if first + edges * EDGE_CELLS > len(tree.edges):
        return 0
    tree.counts[USED] += edges * EDGE_CELLS
    return first


def _edge_of(tree: Tree, node: int, action: int, likely: int) -> int:
    """How far along the node's edges this move's is. Moves nearly always come in the order in which they did before."""
    first, length = tree.nodes[node + FIRST_EDGE], tree.nodes[node + EDGES] * EDGE_CELLS
    if likely < length and tree.edges[first + likely + ACTION] == action:
        return likely
    for index in range(0, length, EDGE_CELLS):
        if tree.edges[first + index + ACTION] == action:
            return index
    moved = _take(tree, tree.nodes[node + EDGES] + 1)
    if not moved:
        return -1
    copy_row(part(tree.edges, moved, length), part(tree.edges, first, length))
    clear(part(tree.edges, moved + length, EDGE_CELLS))
    tree.edges[moved + length + ACTION], tree.nodes[node + FIRST_EDGE] = action, moved
    tree.nodes[node + EDGES] += 1
    return length


def edges_of(tree: Tree, node: int) -> Row:
    return part(tree.edges, tree.nodes[node + FIRST_EDGE], tree.nodes[node + EDGES] * EDGE_CELLS)


def update(tree: Tree, node: int, index: int, seat: int, value: int) -> None:
    """Adds a result to one choice of a simulation. Call it for the last choice first."""
    edges, counts = edges_of(tree, node), tree.counts
    counts[LOWEST], counts[HIGHEST] = min(counts[LOWEST], value), max(counts[HIGHEST], value)
    edges[index + VISITS] += 1
    edges[index + TOTAL] += value
    mark(tree, seat, edges[index + ACTION])
    for edge in range(0, len(edges) if tree.rave and len(edges) > MANY_MOVES * EDGE_CELLS else 0, EDGE_CELLS):
        made = tree.marks[_mark_of(seat, edges[edge + ACTION])] == counts[SIMULATION]
        edges[edge + LATER] += made
        edges[edge + LATER_TOTAL] += made * value


def prove(tree: Tree, node: int, index: int, winners: int, sides: Row, seat: int) -> int:
    """Notes that a move is sure to end so. Returns who is then sure to win from its node, or -1."""
    edges = edges_of(tree, node)
    edges[index + OUTCOME] = winners + 1
    if payoff(winners, sides, seat) == WIN:
        return winners
    highest = -1
    for edge in range(0, len(edges), EDGE_CELLS):
        if not edges[edge + OUTCOME]:
            return -1
        outcome = edges[edge + OUTCOME] - 1
        worth = payoff(outcome, sides, seat)
        if worth > highest:
            winners, highest = outcome, worth
        elif worth == highest and outcome != winners:  # the mover picks between others, and nothing says how
            winners = -1
    return winners
