"""What a walk writes down: the part of the graph below a position, as tokens for a stack machine.

Walks run side by side and never change the graph. One thread reads their streams, in order (`link`).
"""

from itertools import accumulate, chain
from typing import Any

import numpy as np

from balance import kit
from balance.engine.records import OUTCOMES
from balance.exact.dice import Endless
from balance.exact.fingerprints import FAN_KIND, LABEL_KIND, UNKNOWN, find, fingerprint, first_hash, second_hash
from balance.kit import Row, row
from balance.kit.state import fields

# Each token, and the words that follow it.
NODE = 0  # its number. Names a node that the graph has
POSITION = 1  # two hashes, its kind, its cells. Names a position
EDGE = 2  # the label's hash, whether it is an alternative, the label's length, the label. Leads to the last node named
FAN = 3  # two hashes, a count. Makes a node of the last so many edges, and names it
ROOT = 4  # a count. Gives those edges to the position that was walked
DECISION = 5  # the words below, then the position's cells. The next edge is the first of its alternatives
KEY, REACHED, USUAL, DECIDER, LEGAL, DECISION_CELLS = range(1, 7)

FIRST_NODE = OUTCOMES  # the opening. The nodes before it are the ways that a game can end

# A label says what happens along an edge. The events follow these words.
WEIGHT, NEW_ROUND, TURNS_TAKEN, MOVE, LABEL_WORDS = range(5)
NO_MOVE, SEAT_SHIFT = -1, 6  # a perfect player's move is its seat << SEAT_SHIFT | its action

# An open fan: where its tokens begin, how many edges it has, and its two hashes so far.
BEGINS, EDGES, ONE_HASH, TWO_HASH, FAN_CELLS = range(5)
MOST_WORDS = 2**23  # of the stream
MARGIN = 2**15  # more than one step can write


class Desk(kit.State):
    """One thread's memory. It is a state so that kernels can take it, compiled or not."""

    written: int
    told: int  # where the last decision was written
    opened: int  # fans
    steps: int
    choices: int
    walking: int  # the position, by its place among those given
    asking: int  # the seat whose bot is being asked, plus 1
    now: Row = row("now")
    frames: Row = row("frames")
    fans: Row = row("fans")
    states: Row = row("states")
    paths: Row = row("paths")
    odds: Row = row("odds")
    notes: Row = row("notes")
    stream: Row = row("stream")


def blank_desk(lengths: Any) -> Desk:
    """It is larger than a game's state may be. Only the part of the stream that is used takes up memory."""
    numbers, rows = fields(Desk)
    sizes = [getattr(lengths, name) for name in rows]
    starts = list(accumulate(sizes, initial=len(numbers)))
    shape = [starts[-1], *chain.from_iterable(zip(starts, sizes, strict=False))]
    return Desk(np.array(shape, np.int64), np.zeros(starts[-1], np.int64))


def put(desk: Desk, word: int) -> None:
    desk.stream[desk.written] = word
    desk.written += 1


def put_all(desk: Desk, words: Row) -> None:
    into = desk.stream[desk.written :]
    for at in range(len(words)):
        into[at] = words[at]
    desk.written += len(words)


def name_ending(desk: Desk, outcome: int) -> tuple[int, int]:
    put(desk, NODE)
    put(desk, outcome)
    return outcome, outcome


def name_position(desk: Desk, kind: int, cells: Row) -> tuple[int, int]:
    one, two = fingerprint(cells, kind)
    for word in POSITION, one, two, kind:
        put(desk, word)
    put_all(desk, cells)
    return one, two


def open_fan(desk: Desk) -> None:
    fan = desk.fans[desk.opened * FAN_CELLS :]
    fan[BEGINS], fan[EDGES], fan[ONE_HASH], fan[TWO_HASH] = desk.written, 0, FAN_KIND, FAN_KIND
    desk.opened += 1


def close_fan(desk: Desk, table: Any) -> tuple[int, int]:
    """Fans with the same edges are one node. Most have been seen before, and then their tokens are struck out."""
    desk.opened -= 1
    fan = desk.fans[desk.opened * FAN_CELLS :]
    one, two = fan[ONE_HASH], fan[TWO_HASH]
    known = find(table, one, two) if desk.told < fan[BEGINS] else UNKNOWN
    if known == UNKNOWN:
        for word in FAN, one, two, fan[EDGES]:
            put(desk, word)
    else:
        desk.written = fan[BEGINS]
        put(desk, NODE)
        put(desk, known)
    return one, two


def add_edge(
    desk: Desk, target: tuple[int, int], label: tuple[int, int, int, int], events: Row, alternative: int
) -> None:
    if desk.written > MOST_WORDS - MARGIN:
        raise Endless
    put(desk, EDGE)
    head = desk.written
    desk.written += 3
    signed = LABEL_KIND
    for word in label:
        put(desk, word)
        signed = first_hash(signed, word)
    for event in events:
        put(desk, event)
        signed = first_hash(signed, event)
    desk.stream[head], desk.stream[head + 1], desk.stream[head + 2] = signed, alternative, LABEL_WORDS + len(events)
    fan = desk.fans[(desk.opened - 1) * FAN_CELLS :]
    fan[EDGES] += 1
    fan[ONE_HASH] = first_hash(first_hash(fan[ONE_HASH], target[0]), signed ^ alternative)
    fan[TWO_HASH] = second_hash(second_hash(fan[TWO_HASH], target[1]), signed ^ alternative)
