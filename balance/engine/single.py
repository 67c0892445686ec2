"""The kernel that plays whole games, one at a time, and writes a record of each."""

from collections.abc import Callable
from functools import cache

from balance.engine.draws import add_game
from balance.engine.records import EVENTS, OUTCOME, ROUNDS, STUCK, TURNS, Ints, Records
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
from balance.kit.draws import KEY_CELLS
from balance.kit.primitives import as_row, clear, frozen, record, scratch

WithDraws = tuple[Records, Ints, Ints]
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
def singly(players: int | None, piles: bool) -> Callable[..., None]:
    """The kernel for any number of players, or a larger and quicker one for this many.

    With `piles` it writes into the records, the tally of draws and `shares_by_outcome`, where others take the first.
    """
    take_step = _take_step if players is None else _unrolled(players - 1)

    def play_games(
        play: Play, values: MatchValues, first: int, stride: int, games: int, records: Records, shares: Row | None
    ) -> None:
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
            _add_draws(play.key, shares, ending)

    def play_singly(play: Play, values: MatchValues, first: int, stride: int, games: int, records: Records) -> None:
        play_games(play, values, first, stride, games, records, None)

    def play_with_piles(play: Play, values: MatchValues, first: int, stride: int, games: int, into: WithDraws) -> None:
        records, tally, shares = into
        own = Play(
            play.game, play.state, play.rules, play.players, as_row(tally), play.bot_key, play.slots, play.listed
        )
        play_games(own, values, first, stride, games, records, as_row(shares))

    return over_games(play_with_piles) if piles else over_games(play_singly)


def _add_draws(tally: Row, shares: Row | None, ending: int) -> None:
    if shares is not None and len(tally) > KEY_CELLS:
        add_game(tally, shares, ending)


play_singly, play_with_piles = singly(None, False), singly(None, True)
