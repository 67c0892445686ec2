"""The hot kernel: plays whole games, one at a time, and writes a record of each."""

from typing import Any

from balance.engine.table import begin, is_over, lay, play_round
from balance.kit.lanes import happens, not_, where, widen
from balance.kit.primitives import clear, frozen, lane_numbers, record, scratch
from balance.kit.rules import MOST_PLAYERS

# Records have a column for each of these, and then one for each event.
OUTCOME, ROUNDS, TURNS, EVENTS = range(4)
# An outcome is the set of winners, which is empty if nobody wins, or one of these.
UNFINISHED = 1 << MOST_PLAYERS
BLAMED = UNFINISHED + 1  # plus the seat
OUTCOMES = BLAMED + MOST_PLAYERS


def play(game: Any, like: Any, rules: Any, seated: Any, first: int, stride: int, games: int, records: Any) -> None:
    table = lay(game, scratch(like), like, rules, seated.lineup)
    counts = scratch(like)[: seated.events]
    for number in range(games):
        begin(table, seated.seed, first + number * stride, stride)
        clear(counts)
        rounds = turns = 0
        while rounds < seated.max_rounds and not is_over(table):
            _, taken, stuck = play_round(table, rounds + 1, True, counts)
            rounds, turns = seated.max_rounds if stuck else rounds + 1, turns + taken
        record(records, OUTCOME, number, outcome(game, frozen(table.state), rules, not is_over(table)), False)
        record(records, ROUNDS, number, rounds, False)
        record(records, TURNS, number, turns, False)
        for event in range(seated.events):
            record(records, EVENTS + event, number, counts[event], False)


def outcome(game: Any, state: Any, rules: Any, unfinished: bool) -> int:
    code = lane_numbers(state) & 0
    if happens(state, not_(unfinished)):
        code = widen(game.winners(state, rules)) + code
        if happens(state, not_(unfinished) & (code == 0)):
            seat = game.blame(state, rules)
            code = where((code == 0) & (seat >= 0), code + BLAMED + widen(seat), code)
    return where(unfinished, UNFINISHED, code)
