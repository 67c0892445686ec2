"""The kernel that plays whole games, one at a time, and writes a record of each."""

from collections.abc import Callable
from functools import cache

from balance.engine.records import EVENTS, OUTCOME, ROUNDS, STUCK, TURNS, Records
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import (
    MOST_STEPS,
    Play,
    act,
    begin,
    decide,
    end_round,
    ends_turn,
    is_over,
    legal_actions,
    only_action,
    outcome,
)
from balance.kit import CHANCE, Log, Row
from balance.kit.primitives import clear, frozen, record, scratch

Step = Callable[[Play, int, int, Row], bool]


def _take_step(play: Play, round_: int, seat: int, counts: Row) -> bool:
    action = 0
    if seat != CHANCE:
        legal = legal_actions(play.game, frozen(play.state), play.rules, seat, play.listed)
        # `decide` would see that there is no choice too, but only after a look at the player.
        action = decide(play, round_, seat, legal, True) if legal & (legal - 1) else only_action(legal, play.listed)
    return act(play, round_, seat, action, True, Log(counts))


def _chance_step(play: Play, round_: int, seat: int, counts: Row) -> bool:
    return _take_step(play, round_, CHANCE, counts)


def _unrolled(last: int) -> Step:
    """A copy of the step for each seat up to the last, in which the seat is a constant.

    A seat's cells can then stay in registers, and its dice need not wait for the state to say whose turn it is.
    """
    earlier = _unrolled(last - 1) if last else _chance_step

    def step(play: Play, round_: int, seat: int, counts: Row) -> bool:
        return _take_step(play, round_, last, counts) if seat == last else earlier(play, round_, seat, counts)

    return step


@cache
def singly(players: int | None) -> Callable[..., None]:
    """The kernel for any number of players, or a larger and quicker one for this many."""
    take_step = _take_step if players is None else _unrolled(players - 1)

    def play_singly(play: Play, values: MatchValues, first: int, stride: int, games: int, records: Records) -> None:
        counts = scratch(play.state, values.events)
        for number in range(games):
            clear(counts)
            begin(play, values.seed, first + number * stride, stride, Log(counts))
            rounds, turns, over, stuck = 0, 0, is_over(play), False
            while not (over or stuck) and rounds < values.max_rounds:
                rounds, steps = rounds + 1, 0
                while True:
                    seat = play.game.mover(frozen(play.state), play.rules)
                    ends = take_step(play, rounds, seat, counts)
                    steps, over = steps + 1, is_over(play)
                    turns -= not ends_turn(play, seat, ends or over, play.listed)
                    if ends or over:
                        break
                    if steps == MOST_STEPS:
                        stuck = True
                        break
                end_round(play)
                turns += steps
            ending = STUCK if stuck else outcome(play.game, play.state, play.rules, not over)
            record(records, OUTCOME, number, ending, False)
            record(records, ROUNDS, number, values.max_rounds if stuck else rounds, False)
            record(records, TURNS, number, turns, False)
            for event in range(values.events):
                record(records, EVENTS + event, number, counts[event], False)

    return over_games(play_singly)


play_singly = singly(None)
