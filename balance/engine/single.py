"""The kernel that plays whole games, one at a time, and writes a record of each."""

from typing import Any

from balance.engine.records import EVENTS, OUTCOME, ROUNDS, TURNS, outcome
from balance.engine.table import begin, is_over, lay, play_round
from balance.kit.primitives import clear, frozen, record, scratch


def play_singly(
    game: Any, like: Any, rules: Any, seated: Any, first: int, stride: int, games: int, records: Any
) -> None:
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
