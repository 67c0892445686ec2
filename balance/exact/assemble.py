"""Reads a walk's tokens into the graph, giving each new position, chance node and label its number."""

from balance.engine.records import Ints
from balance.exact.fingerprints import LABEL_TAG, NUMBER, enter, probe
from balance.exact.tokens import CHANCE_NODE, DECISION, DECISION_CELLS, EDGE, NODE, POSITION

# How much of each the graph holds.
NODES, EDGES, POSITIONS, LABELS, LABEL_CELLS, COUNTS = range(6)
# An edge is its target << TARGET_SHIFT | its label << 1 | whether it is an alternative to the edge before.
TARGET_SHIFT = 32
LABEL_MASK = 2**31 - 1
# A node's span is its first edge << SPAN_SHIFT | how many it has.
SPAN_SHIFT = 24
SPAN_MASK = 2**SPAN_SHIFT - 1


def assemble(words: Ints, size: int, stores: tuple[Ints, ...], walked: Ints, stack: Ints, decisions: Ints) -> int:
    """`walked` holds the nodes of the positions walked, `nodes` those of all, and `labels` each after its length.

    For each decision among the tokens, it notes where it is, its position's node and its first edge. Returns how many.
    """
    counts, table, spans, edges, nodes, positions, labels = stores
    at = depth = node = roots = decided = 0
    while at < len(words):
        token = words[at]
        if token == NODE:
            node, at = words[at + 1], at + 2
        elif token == POSITION:
            place = probe(table, words[at + 1], words[at + 2])
            if not table[place]:
                enter(table, place, words[at + 1], words[at + 2], counts[NODES])
                nodes[counts[POSITIONS]] = counts[NODES]
                for cell in range(size + 1):
                    positions[counts[POSITIONS] * (size + 1) + cell] = words[at + 3 + cell]
                counts[NODES] += 1
                counts[POSITIONS] += 1
            node, at = (table[place + 1] & NUMBER) - 1, at + 4 + size
        elif token == EDGE:
            place, length = probe(table, words[at + 1], LABEL_TAG), words[at + 3]
            if not table[place]:
                enter(table, place, words[at + 1], LABEL_TAG, counts[LABELS])
                for cell in range(length + 1):
                    labels[counts[LABEL_CELLS] + cell] = words[at + 3 + cell]
                counts[LABELS] += 1
                counts[LABEL_CELLS] += length + 1
            stack[depth] = node << TARGET_SHIFT | ((table[place + 1] & NUMBER) - 1) << 1 | words[at + 2]
            depth, at = depth + 1, at + 4 + length
        elif token == DECISION:
            # Until its node is closed, it holds its edge's place on the stack, as a number below zero.
            decisions[decided, 0], decisions[decided, 1], decisions[decided, 2] = at, walked[roots], ~depth
            decided, at = decided + 1, at + DECISION_CELLS + size
        else:
            if token == CHANCE_NODE:
                place = probe(table, words[at + 1], words[at + 2])
                if not table[place]:
                    enter(table, place, words[at + 1], words[at + 2], counts[NODES])
                    counts[NODES] += 1
                node, many, at = (table[place + 1] & NUMBER) - 1, words[at + 3], at + 4
            else:
                node, many, at, roots = walked[roots], words[at + 1], at + 2, roots + 1
            depth -= many
            if not spans[node]:
                spans[node] = counts[EDGES] << SPAN_SHIFT | many
                for edge in range(many):
                    edges[counts[EDGES] + edge] = stack[depth + edge]
                counts[EDGES] += many
            for decision in range(decided - 1, -1, -1):
                waiting = ~decisions[decision, 2]
                if decisions[decision, 1] != walked[roots - (token != CHANCE_NODE)] or 0 <= waiting < depth:
                    break
                if waiting >= 0:
                    decisions[decision, 2] = (spans[node] >> SPAN_SHIFT) + waiting - depth
    return decided
