"""Plays each roll from each square in advance, so that play which only counts events can look it up.

A roll is known as far as the next die or choice, and for a piece that is not stuck. Whatever depends on the other
pieces, such as the effect for last place, is left to play.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, cast

from balance.games.track.board.events import Event
from balance.games.track.board.piece import Notes, lone_piece
from balance.games.track.board.possible import Hand
from balance.games.track.board.program import END
from balance.games.track.board.state import FREE, NOTHING, OUT
from balance.games.track.board.tables import TRAP, TabulatedRules, each_role_alone
from balance.games.track.board.turn import follow_effects
from balance.games.track.language.dice import Die
from balance.games.track.language.effects import Do
from balance.kit import Log, Row
from balance.kit.lanes import LARGEST
from balance.kit.primitives import BLOCK
from balance.notation.amounts import OF_ROLL, Op

MOST_WORK = 250_000  # notes made and entries of `rolls` tried; under a second
MANY_ROLES = 8  # from so many the table is kept smaller, since each of hundreds of lineups packs a copy
MOST_HANDS = LARGEST  # up to this many, the dice of a pool are the digits of one roll with a side for each hand
MOST_NAMES = 100  # of effects. Each costs every known roll a little time
# The cells of a known roll. ORDINARY says that it ends the turn, and leaves the piece free to move in the next.
# Then come the piece and the turn, as in the state. COUNTS is where the counts of its events begin.
ORDINARY, SQUARE, MISSES, HELD, AT, DUE, STRIDE, MOVED, AGAIN, FORFEIT, COUNTS = range(11)


class KnownRolls(NamedTuple):
    squares: int  # rolls are known from the squares below this. That is all of them, unless the board is very large
    hands: int  # the ways for dice to fall, of all the different dice together
    hands_of: Mapping[Die, range]  # those of each
    roll_at: list[int]  # by square and then hand: where its roll begins in `cells`
    cells: list[int]
    blocks: int  # the length of each roll's part of `counts`
    counts: list[int]


class _Roll(NamedTuple):
    cells: tuple[int, ...]  # those before COUNTS
    events: tuple[int, ...]


def work_out(rules: TabulatedRules, stalls: Sequence[Sequence[int]]) -> KnownRolls:
    """For every lineup at once. `stalls` are by role."""
    dice = {die: _count_and_sides(die) for die in rules._every_die}
    sizes = [sides**count for count, sides in dice.values()]
    if not (_are_alike_everywhere(rules) and 0 < min(sizes) <= max(sizes) <= MOST_HANDS):
        return KnownRolls(0, 0, dict.fromkeys(dice, range(0)), [], [], 0, [])
    alone, hands, hands_of = each_role_alone(rules), list[tuple[int, int, Hand]](), dict[Die, range]()
    for die, size in zip(dice, sizes, strict=True):
        role = max(die.role, 0)
        hands_of[die] = range(len(hands), len(hands) + size)
        hands += [(role, alone[role]._dice.index(die), hand) for hand in _hands(*dice[die])]

    rolls: list[_Roll] = []
    work = 0
    for square in range(rules.finish + 1):
        played = {}
        for role, seat, hand in dict.fromkeys(hands):
            log = Notes()
            played[role, seat, hand] = _play(alone[role], stalls[role], seat, square, hand, log)
            work += len(log) + len(rules.rolls.meaning)
        rolls += map(played.__getitem__, hands)
        if work > MOST_WORK // (1 + len(alone) // MANY_ROLES):
            break
    return KnownRolls(square + 1, len(hands), hands_of, *_laid_out(rolls))


def _count_and_sides(die: Die) -> tuple[int, int]:
    """No sides for unusual dice."""
    pool = die.amount.ordinary
    return (pool.count, len(pool.faces)) if pool else (1, 0 if die.weights else len(die.faces))


def _are_alike_everywhere(rules: TabulatedRules) -> bool:
    """Whether a roll from a square always does the same, and leaves only what a known roll's cells can hold."""
    tables = rules._tables
    reads_more = tables.reads - OF_ROLL - {Op.square, Op.on, Op.role} or rules.remembers_roll
    keeps_more = rules.ring or rules.passing_cells or any(Do.gain <= do <= Do.swap for do in tables.used)
    calls = tables.used & {Do.draw_card, Do.who}
    return rules.has_board and not (reads_more or keeps_more or calls) and len(tables.program.counted) <= MOST_NAMES


def _hands(count: int, sides: int) -> Iterator[Hand]:
    for faces in product(range(1, sides + 1), repeat=count):
        yield tuple(sorted(faces, reverse=True))


def _play(rules: TabulatedRules, stalls: Sequence[int], seat: int, square: int, hand: Hand, log: Notes) -> _Roll:
    state = lone_piece(rules, seat)
    state.square[seat], state.at = square, rules.throw_at[seat]
    for die, face in enumerate(hand):
        state.hand[die] = face
    follow_effects(state, rules, cast(Row, [sum(hand) - bool(rules._dice[seat].faces)]), True, cast(Log, log))

    square, misses, held = state.square[seat], state.misses[seat], state.held[seat]
    stopped = square in (OUT, rules.finish) or rules.flags[square] & TRAP or stalls[square]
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
