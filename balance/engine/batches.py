"""The kernel that plays games on lanes, in batches, and writes the same records as `play_singly`.

A batch would last as long as its longest game, which in a race is twice the mean. So it stops once most of its
games are over, and the rest wait for others that have reached the same round, to make up a batch at the next stage.
"""

import numpy as np
from numpy.typing import NDArray

from balance.engine.records import EVENTS, OUTCOME, ROUNDS, TURNS, Ints, Records
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import Play, begin, is_over, outcome, play_round
from balance.kit import Row
from balance.kit.lanes import happens, not_, where
from balance.kit.primitives import (
    cells,
    clear,
    each_lane,
    lane_numbers,
    one_lane,
    only,
    record,
    scratch,
    width,
)

STAGES = 3
Queue = NDArray[np.int32]  # of waiting games. Each is a row: its number in the records, its two keys, and its state
GAME, STATE = 0, 5
STEPS_BEFORE_SAVING = 96  # on lanes a count is a byte, so it is added to the records before it can overflow


@over_games
def play_batches(play: Play, values: MatchValues, first: int, stride: int, games: int, records: Records) -> None:
    counts, lanes = scratch(play.state, EVENTS + values.events), width(play.state)
    queues = np.empty((STAGES, 2 * lanes, STATE + len(cells(play.state))), np.int32)
    waiting = np.zeros(STAGES, np.int64)
    starts = np.zeros(STAGES, np.int64)  # the round after which each stage starts, set by the first batch to get there
    waiting[0] = games
    while True:
        stage = next_stage(waiting, lanes)
        if stage < 0:
            return
        size, started = min(lanes, waiting[stage]), games - waiting[0]
        waiting[stage] -= size
        batch = queues[stage, waiting[stage] : waiting[stage] + size]
        if stage:
            for lane in range(size):
                resume(play, lane, batch[lane])
        else:
            begin(play, values.seed, first + started * stride, stride)

        live = (lane_numbers(play.state) < size) & not_(is_over(play))
        round_, may_stop, saved = starts[stage], stage + 1 < STAGES, False
        last = starts[stage + 1] if may_stop and starts[stage + 1] else values.max_rounds
        while not saved or (happens(play.state, live) and round_ < last):
            clear(counts)
            steps = 0
            while happens(play.state, live) and round_ < last and steps < STEPS_BEFORE_SAVING:
                round_ += 1
                counts[ROUNDS] += where(live, 1, 0)
                made, turns, _ = play_round(play, round_, live, counts[EVENTS:])
                counts[TURNS] += turns
                steps += made
                live &= not_(is_over(play))
                if may_stop and not starts[stage + 1] and 3 * how_many(play, live) <= size:
                    last = starts[stage + 1] = round_
            if stage:
                add_counts(counts, records, batch)
            else:
                for column in range(ROUNDS, len(counts)):
                    record(records, column, started, counts[column], saved)
            saved = True

        outcomes = outcome(play.game, play.state, play.rules, live)
        if round_ < values.max_rounds:
            for lane in each_lane(only(play.state, live)):
                number = batch[lane, GAME] if stage else started + lane
                suspend(play, lane, number, queues[stage + 1, waiting[stage + 1]])
                waiting[stage + 1] += 1
        if stage:
            play.key[0] = outcomes  # the key is spent, and its cells are wide enough to read each lane's outcome from
            for lane in range(size):
                records[OUTCOME, batch[lane, GAME]] = one_lane(play.key, lane)[0]
        else:
            record(records, OUTCOME, started, outcomes, False)


def next_stage(waiting: Ints, lanes: int) -> int:
    """The latest stage with a full batch, so that no queue overflows; else the earliest with any game; else -1."""
    for stage in range(STAGES - 1, -1, -1):
        if waiting[stage] >= lanes:
            return stage
    for stage in range(STAGES):
        if waiting[stage]:
            return stage
    return -1


def add_counts(counts: Row, records: Records, batch: Queue) -> None:
    for column in range(ROUNDS, len(counts)):
        if happens(counts, counts[column] != 0):
            added = records[column]
            for lane in range(len(batch)):
                added[np.uint64(batch[lane, GAME])] += one_lane(counts, lane)[column] & 0xFF


def how_many(play: Play, games: bool) -> int:
    found = 0
    for _ in each_lane(only(play.state, games)):
        found += 1
    return found


def suspend(play: Play, lane: int, game: int, row: Queue) -> None:
    key, bot_key = one_lane(play.key, lane), one_lane(play.bot_key, lane)
    row[GAME], row[1], row[2], row[3], row[4] = game, key[0], key[1], bot_key[0], bot_key[1]
    for cell, value in enumerate(one_lane(cells(play.state), lane)):
        row[STATE + cell] = value


def resume(play: Play, lane: int, row: Queue) -> None:
    key, bot_key, state = one_lane(play.key, lane), one_lane(play.bot_key, lane), one_lane(cells(play.state), lane)
    key[0], key[1], bot_key[0], bot_key[1] = row[1], row[2], row[3], row[4]
    for cell in range(len(state)):
        state[cell] = int(np.int8(row[STATE + cell]))  # it fits, which spares a check
