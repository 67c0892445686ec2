"""What a walk writes down: the part of the graph below a position, as tokens for a stack machine.

Walks run side by side and never change the graph. One thread reads their tokens, in order (`assemble`).
"""

from balance.engine.records import OUTCOMES, Ints
from balance.exact.dice import Endless
from balance.exact.fingerprints import CHANCE_TAG, LABEL_TAG, UNKNOWN, find, fingerprint, first_hash, second_hash
from balance.exact.memory import MOST_WORDS, NODE_CELLS, Memory
from balance.kit import Row
from balance.kit.layout import MOST_CELLS
from balance.kit.primitives import copy_row

# Each token, and the words that follow it.
NODE = 0  # its number. Names a node that the graph has
POSITION = 1  # two hashes, its tag, its cells. Names a position
EDGE = 2  # the label's hash, whether it is an alternative, the label's length, the label. Leads to the last node named
CHANCE_NODE = 3  # two hashes, a count. Makes a chance node of the last so many edges, and names it
ROOT = 4  # a count. Gives those edges to the position that was walked
DECISION = 5  # the words below, then the position's cells. The next edge is the first of its alternatives
KEY, REACHED, DEFAULT, DECIDER, LEGAL, DECISION_CELLS = range(1, 7)

FIRST_NODE = OUTCOMES  # the opening. The nodes before it are the ways that a game can end

# A label says what happens along an edge. The events follow these words.
WEIGHT, NEW_ROUND, TURNS_TAKEN, MOVE, LABEL_WORDS = range(5)
NO_MOVE, SEAT_SHIFT = -1, 6  # a perfect player's move is its seat << SEAT_SHIFT | its action

# A node that is still getting its edges: where its tokens begin, how many edges it has, and its two hashes so far.
BEGINS, EDGE_COUNT, ONE_HASH, TWO_HASH = range(NODE_CELLS)

MARGIN = 2 * MOST_CELLS + 2**15  # words: more than one step can write


def put(memory: Memory, word: int) -> None:
    memory.tokens[memory.written] = word
    memory.written += 1


def put_all(memory: Memory, words: Row) -> None:
    copy_row(memory.tokens[memory.written :], words)
    memory.written += len(words)


def name_ending(memory: Memory, outcome: int) -> tuple[int, int]:
    put(memory, NODE)
    put(memory, outcome)
    return outcome, outcome


def name_position(memory: Memory, tag: int, cells: Row) -> tuple[int, int]:
    one, two = fingerprint(cells, tag)
    for word in POSITION, one, two, tag:
        put(memory, word)
    put_all(memory, cells)
    return one, two


def open_node(memory: Memory) -> None:
    node = memory.open_nodes[memory.opened * NODE_CELLS :]
    node[BEGINS], node[EDGE_COUNT], node[ONE_HASH], node[TWO_HASH] = memory.written, 0, CHANCE_TAG, CHANCE_TAG
    memory.opened += 1


def close_node(memory: Memory, table: Ints) -> tuple[int, int]:
    """Chance nodes with the same edges are one. Most have been seen before, and then their tokens are struck out."""
    memory.opened -= 1
    node = memory.open_nodes[memory.opened * NODE_CELLS :]
    one, two = node[ONE_HASH], node[TWO_HASH]
    known = find(table, one, two) if memory.last_decision < node[BEGINS] else UNKNOWN
    if known == UNKNOWN:
        for word in CHANCE_NODE, one, two, node[EDGE_COUNT]:
            put(memory, word)
    else:
        memory.written = node[BEGINS]
        put(memory, NODE)
        put(memory, known)
    return one, two


def add_edge(
    memory: Memory, target: tuple[int, int], label: tuple[int, int, int, int], events: Row, alternative: int
) -> None:
    if memory.written > MOST_WORDS - MARGIN:
        raise Endless
    put(memory, EDGE)
    head = memory.tokens[memory.written :]  # three words, known once the label is written
    memory.written += 3
    label_hash = LABEL_TAG
    for word in label:
        put(memory, word)
        label_hash = first_hash(label_hash, word)
    for event in events:
        put(memory, event)
        label_hash = first_hash(label_hash, event)
    head[0], head[1], head[2] = label_hash, alternative, LABEL_WORDS + len(events)
    node = memory.open_nodes[(memory.opened - 1) * NODE_CELLS :]
    node[EDGE_COUNT] += 1
    node[ONE_HASH] = first_hash(first_hash(node[ONE_HASH], target[0]), label_hash ^ alternative)
    node[TWO_HASH] = second_hash(second_hash(node[TWO_HASH], target[1]), label_hash ^ alternative)
