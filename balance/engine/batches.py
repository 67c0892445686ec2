"""The hot kernel for lanes: plays games in batches, and writes the same records as `play`.

A batch would last as long as its longest game, which in a race is twice the mean. So it stops once most of its
games are over, and the rest wait for others that have reached the same round, to make up a batch at the next stage.
"""

from typing import Any

import numpy as np

from balance.engine.records import EVENTS, OUTCOME, ROUNDS, TURNS, outcome
from balance.engine.table import Table, begin, is_over, lay, play_round
from balance.kit import Row
from balance.kit.lanes import happens, not_, where
from balance.kit.primitives import (
    cells,
    clear,
    each_lane,
    frozen,
    lane_numbers,
    one_lane,
    only,
    record,
    scratch,
    width,
)

STAGES = 3
GAME, STATE = 0, 5  # a waiting game is a row: its number in the records, its keys, and its state
STEPS_BEFORE_SAVING = 96  # a lane's counts are bytes


def play_batches(
    game: Any, like: Any, rules: Any, seated: Any, first: int, stride: int, games: int, records: Any
) -> None:
    table = lay(game, scratch(like), like, rules, seated.lineup)
    counts, lanes = scratch(like)[: EVENTS + seated.events], width(like)
    rooms = np.empty((STAGES, 2 * lanes, STATE + len(cells(like))), np.int32)
    waiting = np.zeros(STAGES, np.int64)
    cuts = np.zeros(STAGES, np.int64)  # the round after which each stage starts, set by the first batch to get there
    waiting[0] = games
    while True:
        stage = next_stage(waiting, lanes)
        if stage < 0:
            return
        size, started = min(lanes, waiting[stage]), games - waiting[0]
        waiting[stage] -= size
        batch = rooms[stage, waiting[stage] : waiting[stage] + size]
        if stage:
            for lane in range(size):
                resume(table, lane, batch[lane])
        else:
            begin(table, seated.seed, first + started * stride, stride)

        live = (lane_numbers(like) < size) & not_(is_over(table))
        round_, may_stop, saved = cuts[stage], stage + 1 < STAGES, False
        last = cuts[stage + 1] if may_stop and cuts[stage + 1] else seated.max_rounds
        while not saved or (happens(table.state, live) and round_ < last):
            clear(counts)
            steps = 0
            while happens(table.state, live) and round_ < last and steps < STEPS_BEFORE_SAVING:
                round_ += 1
                counts[ROUNDS] += where(live, 1, 0)
                made, turns, _ = play_round(table, round_, live, counts[EVENTS:])
                counts[TURNS] += turns
                steps += made
                live &= not_(is_over(table))
                if may_stop and not cuts[stage + 1] and 3 * how_many(table, live) <= size:
                    last = cuts[stage + 1] = round_
            if stage:
                add_counts(counts, records, batch)
            else:
                for column in range(ROUNDS, len(counts)):
                    record(records, column, started, counts[column], saved)
            saved = True

        outcomes = outcome(game, frozen(table.state), rules, live)
        if round_ < seated.max_rounds:
            for lane in each_lane(only(table.state, live)):
                number = batch[lane, GAME] if stage else started + lane
                park(table, lane, number, rooms[stage + 1, waiting[stage + 1]])
                waiting[stage + 1] += 1
        if stage:
            table.key[0] = outcomes  # spent by now, and wide enough
            for lane in range(size):
                records[OUTCOME, batch[lane, GAME]] = one_lane(table.key, lane)[0]
        else:
            record(records, OUTCOME, started, outcomes, False)


def next_stage(waiting: Any, lanes: int) -> int:
    """The latest stage with a full batch, so that no room overflows; else the earliest with any game; else -1."""
    for stage in range(STAGES - 1, -1, -1):
        if waiting[stage] >= lanes:
            return stage
    for stage in range(STAGES):
        if waiting[stage]:
            return stage
    return -1


def add_counts(counts: Row, records: Any, batch: Any) -> None:
    for column in range(ROUNDS, len(counts)):
        if happens(counts, counts[column] != 0):
            added = records[column]
            for lane in range(len(batch)):
                added[np.uint64(batch[lane, GAME])] += one_lane(counts, lane)[column] & 0xFF


def how_many(table: Table, games: bool) -> int:
    found = 0
    for _ in each_lane(only(table.state, games)):
        found += 1
    return found


def park(table: Table, lane: int, game: int, place: Any) -> None:
    key, bot_key = one_lane(table.key, lane), one_lane(table.bot_key, lane)
    place[GAME], place[1], place[2], place[3], place[4] = game, key[0], key[1], bot_key[0], bot_key[1]
    for cell, value in enumerate(one_lane(cells(table.state), lane)):
        place[STATE + cell] = value


def resume(table: Table, lane: int, place: Any) -> None:
    key, bot_key, state = one_lane(table.key, lane), one_lane(table.bot_key, lane), one_lane(cells(table.state), lane)
    key[0], key[1], bot_key[0], bot_key[1] = place[1], place[2], place[3], place[4]
    for cell in range(len(state)):
        state[cell] = int(np.int8(place[STATE + cell]))  # it fits, which spares a check
