"""The kernel that plays whole games, one at a time, and writes a record of each."""

from balance.engine.records import EVENTS, OUTCOME, ROUNDS, STUCK, TURNS, Records
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import Play, begin, is_over, outcome, play_round
from balance.kit.primitives import clear, record, scratch


@over_games
def play_singly(play: Play, values: MatchValues, first: int, stride: int, games: int, records: Records) -> None:
    counts = scratch(play.state, values.events)
    for number in range(games):
        begin(play, values.seed, first + number * stride, stride)
        clear(counts)
        rounds, turns, stuck = 0, 0, False
        while rounds < values.max_rounds and not is_over(play):
            _, taken, stuck = play_round(play, rounds + 1, True, counts)
            rounds, turns = values.max_rounds if stuck else rounds + 1, turns + taken
        ending = STUCK if stuck else outcome(play.game, play.state, play.rules, not is_over(play))
        record(records, OUTCOME, number, ending, False)
        record(records, ROUNDS, number, rounds, False)
        record(records, TURNS, number, turns, False)
        for event in range(values.events):
            record(records, EVENTS + event, number, counts[event], False)
