"""Plays each roll from each square in advance, so that play which only counts events can look it up.

A roll is known as far as the next die or choice, and for a piece that is not stuck. Whatever depends on the other
pieces, such as the effect for last place, is left to play.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from types import SimpleNamespace
from typing import NamedTuple, cast

from balance.games.track.board.events import Event
from balance.games.track.board.program import END
from balance.games.track.board.state import FREE, NOTHING, OUT, State
from balance.games.track.board.tables import STALLED, TRAP, TabulatedRules
from balance.games.track.board.turn import follow_effects, take_roll
from balance.kit import NOBODY, NONE, Log
from balance.kit.lanes import LARGEST
from balance.kit.primitives import BLOCK

MOST_WORK = 250_000  # notes made and entries of `rolls` tried; under a second
MOST_HANDS = LARGEST  # up to this many, the dice of a pool are the digits of one roll with a side for each hand
MOST_NAMES = 100  # of effects. Each costs every known roll a little time
# The cells of a known roll. ORDINARY says that it ends the turn, and leaves the piece free to move in the next.
# Then come the piece and the turn, as in the state. COUNTS is where the counts of its events begin.
ORDINARY, SQUARE, MISSES, HELD, AT, DUE, STRIDE, MOVED, AGAIN, FORFEIT, COUNTS = range(11)

Hand = tuple[int, ...]  # the faces of some dice, largest first


class KnownRolls(NamedTuple):
    squares: int  # rolls are known from the squares below this. That is all of them, unless the board is very large
    hands: int  # the ways for dice to fall, of all the seats' different dice together
    seat_hands: list[int]  # how many each seat has
    first_hand: list[int]  # and the first of them
    roll_at: list[int]  # by square and then hand: where its roll begins in `cells`
    cells: list[int]
    blocks: int  # the length of each roll's part of `counts`
    counts: list[int]


class _Roll(NamedTuple):
    cells: tuple[int, ...]  # those before COUNTS
    events: tuple[int, ...]


class _Events(list[int]):
    """Stands in for `Log`."""

    def note(self, event: int, seat: int = -1, value: int = 0) -> None:
        self.append(event)


def work_out(rules: TabulatedRules, marks: Sequence[int]) -> KnownRolls:
    dice = list(zip(rules.dice_count, rules.dice_sides, strict=True))
    sizes = [sides**count for count, sides in dice]
    if max(sizes) > MOST_HANDS or len(rules._tables.program.names) > MOST_NAMES:
        return KnownRolls(0, 0, [], [], [], [], 0, [])
    same_dice = [rules._tables.dice.index(die) for die in rules._tables.dice]  # for each seat, the first with its dice
    hands = [(seat, hand) for seat in sorted(set(same_dice)) for hand in _hands(*dice[seat])]
    first_hand = [[seat for seat, _ in hands].index(first) for first in same_dice]

    rolls: list[_Roll] = []
    work = 0
    for square in range(rules.finish + 1):
        played = {}
        for seat, hand in dict.fromkeys(hands):
            log = _Events()
            played[seat, hand] = _play(rules, marks, seat, square, hand, log)
            work += len(log) + len(rules.rolls.meaning)
        rolls += map(played.__getitem__, hands)
        if work > MOST_WORK:
            break
    return KnownRolls(square + 1, len(hands), sizes, first_hand, *_laid_out(rolls))


def _hands(count: int, sides: int) -> Iterator[Hand]:
    for faces in product(range(1, sides + 1), repeat=count):
        yield tuple(sorted(faces, reverse=True))


def _play(rules: TabulatedRules, marks: Sequence[int], seat: int, square: int, hand: Hand, log: _Events) -> _Roll:
    # Plain attributes are many times quicker than a real state's.
    piece = SimpleNamespace(square={seat: square}, misses={seat: 0}, held={seat: FREE}, last=NOBODY)
    state = cast(State, piece)
    piece.pool = [*hand, *[0] * (rules.most_dice - len(hand))]
    state.moved = state.again = state.forfeit = 0
    take_roll(state, rules, seat, sum(hand), cast(Log, log))
    follow_effects(state, rules, seat, NONE, cast(Log, log))

    square, misses, held = state.square[seat], state.misses[seat], state.held[seat]
    stopped = square in (OUT, rules.finish) or marks[square] & TRAP or marks[square] >= STALLED
    ordinary = state.at == END and held == FREE and not (stopped or misses or state.forfeit)
    ended = state.at == END and rules.catch_up == END
    due, stride = (NOTHING, 0) if ended else (state.due, state.stride)  # so that more rolls are alike
    cells = int(ordinary), square, misses, held, state.at, due, stride, state.moved, state.again, state.forfeit
    return _Roll(cells, tuple(sorted(int(event) for event in log if event not in (Event.landed, Event.detail))))


def _laid_out(rolls: list[_Roll]) -> tuple[list[int], list[int], int, list[int]]:
    """The last four parts of `KnownRolls`. Rolls that are alike share their cells, and their counts.

    A roll has a count for every event, since a store whose address waits for the dice holds up the next turn.
    """
    blocks = 1 + max((event for roll in rolls for event in roll.events), default=-1) // BLOCK
    events = BLOCK * blocks
    counts_at = {noted: number * events for number, noted in enumerate({roll.events: 0 for roll in rolls})}
    counts = [noted.count(event) for noted in counts_at for event in range(events)]
    roll_at = {roll: number * (COUNTS + 1) for number, roll in enumerate(dict.fromkeys(rolls))}
    cells = [cell for roll in roll_at for cell in (*roll.cells, counts_at[roll.events])]
    return [roll_at[roll] for roll in rolls], cells, blocks, counts
