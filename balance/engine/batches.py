"""The kernel that plays games on lanes, in batches, and writes the same records as `play_singly`.

A batch would last as long as its longest game, which in a race is twice the mean or more. So it stops once most of its
games are over, and the rest wait for others that have reached the same round, to make up a batch at the next stage.
A stage's queue has room for two batches, which it fills in turn. It holds each game's number and state.
"""

from balance.engine.records import EVENTS, OUTCOME, ROUNDS, TURNS, Records
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import Play, act, begin, decide, end_round, is_over, outcome
from balance.kit import CHANCE, Log, Row
from balance.kit.lanes import happens, not_, where, widen
from balance.kit.primitives import (
    LANE_SCRATCH_CELLS,
    cells,
    clear,
    each_lane,
    first,
    frozen,
    how_many,
    lane_numbers,
    one_lane,
    only,
    record,
    scratch,
    width,
    words,
)

MOST_STAGES = 8
STEPS_BEFORE_SAVING = 96  # on lanes a count is a byte, so it is added to the records before it can overflow


@over_games
def play_batches(play: Play, values: MatchValues, index: int, stride: int, games: int, records: Records) -> None:
    """`games` times `stride` must fit 32 bits, since a lane holds its game's distance from `index` as a word."""
    state, lanes = cells(play.state), width(play.state)
    counts, size = scratch(state, EVENTS + values.events), len(state)
    states, numbers = scratch(state, LANE_SCRATCH_CELLS), words(scratch(state, LANE_SCRATCH_CELLS))
    stages = where(2 * size * MOST_STAGES > LANE_SCRATCH_CELLS, LANE_SCRATCH_CELLS // (2 * size), MOST_STAGES)
    # For each stage: how many games have joined its queue and have left it, and the round after which it starts.
    one = one_lane(state, 0)
    joined, left, starts = scratch(one, MOST_STAGES + 1), scratch(one, MOST_STAGES + 1), scratch(one, MOST_STAGES + 1)
    for stage in range(stages + 1):
        joined[stage], left[stage], starts[stage] = 0, 0, values.max_rounds
    stage, joined[0], starts[0], opener = 0, games, 0, CHANCE

    while stage < stages:
        waiting = joined[stage] - left[stage]
        if not waiting:
            stage += 1
            continue
        batch = batch_at(stage, left[stage], lanes)
        own = numbers[batch:]
        if not stage:
            own[0] = lane_numbers(state) + left[0]
        begin(play, values.seed, index, stride, Log(counts), own[0])
        for cell in range(size if stage else 0):
            state[cell] = states[batch * size + cell]
        playing = where(waiting < lanes, waiting, lanes)
        left[stage] += playing

        present = lane_numbers(state) < playing
        live, round_, last, in_order = present & not_(is_over(play)), starts[stage], starts[stage + 1], stage == 0
        going = True
        while going:
            clear(counts)
            steps = 0
            while (going := happens(state, live) and round_ < last) and steps < STEPS_BEFORE_SAVING:
                round_ += 1
                counts[ROUNDS] += where(live, 1, 0)
                made, opener = play_round(play, round_, live, counts, opener)
                steps += made
                live &= not_(is_over(play))
                if last == values.max_rounds and stage + 1 < stages and 3 * how_many(live) <= playing:
                    last = starts[stage + 1] = round_
            for column in range(ROUNDS, len(counts)):
                save(records, column, own, widen(counts[column]), in_order)
            in_order = False

        goes_on = live & (round_ < values.max_rounds)
        outcomes = where(present & not_(goes_on), outcome(play.game, play.state, play.rules, live), 0)
        save(records, OUTCOME, own, outcomes, stage == 0)
        joined[stage + 1] = join(only(state, goes_on), own, states, numbers, stage + 1, joined[stage + 1])
        # A full batch goes on at once, so that no queue overflows. Otherwise the earliest games come first.
        stage = where(joined[stage + 1] - left[stage + 1] >= lanes, stage + 1, 0)


def play_round(play: Play, round_: int, live: bool, counts: Row, seat: int) -> tuple[int, int]:
    """Plays out the round in the live games. `seat` is a guess at who opens it. Returns the steps made, and who did."""
    state, going, steps, opener = frozen(play.state), live, 0, seat
    while True:
        movers = play.game.mover(state, play.rules)
        # A good guess lets the processor start on the next turn before this one is through.
        games, action = going & (movers == seat), 0
        if not happens(state, games):
            if not happens(state, going):
                break
            seat = first(movers, going)
            games, opener = going & (movers == seat), where(steps == 0, seat, opener)
        if seat != CHANCE:
            action = decide(play, round_, seat, play.game.legal(state, play.rules, seat), games)
            counts[TURNS] += where(games, 1, 0)
        ends = act(play, round_, seat, action, games, Log(only(counts[EVENTS:], games)))
        going &= not_(games & (ends | is_over(play)))
        steps, seat = steps + 1, where(seat + 1 == play.rules.players, 0, seat + 1)
    end_round(play)
    return steps, opener


def batch_at(stage: int, place: int, lanes: int) -> int:
    """Which batch of the queues holds the game that joined this stage's in this place."""
    return 2 * stage + where(place & lanes != 0, 1, 0)  # there is a power of 2 of lanes


def join(state: Row, own: Row, states: Row, numbers: Row, stage: int, place: int) -> int:
    """Puts games, with their `own` numbers, in a stage's queue from this place on. Returns the next place."""
    lanes, size = width(state), len(state)
    for lane in each_lane(state):
        batch, into = batch_at(stage, place, lanes), place & (lanes - 1)
        one_lane(numbers, into)[batch] = one_lane(own, lane)[0]
        for cell in range(size):
            one_lane(states, into)[batch * size + cell] = one_lane(state, lane)[cell]
        place += 1
    return place


def save(records: Records, column: int, numbers: Row, value: int, in_order: bool) -> None:
    """Adds each lane's value to its game's record. Games that are `in_order` have none yet, and are written at once."""
    if in_order:
        record(records, column, one_lane(numbers, 0)[0], value, False)
    else:
        added = words(scratch(numbers, 4))
        added[0] = value
        for lane in each_lane(only(added, value != 0)):
            record(records, column, one_lane(numbers, lane)[0], one_lane(added, lane)[0], True)
