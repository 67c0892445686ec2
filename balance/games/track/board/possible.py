"""What dice can show and amounts can come to, before any game is played."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple, cast

import numpy as np

from balance.games.track.language.dice import Die
from balance.games.track.language.fields import MOST_ROUNDS, WrittenRules
from balance.kit import NONE
from balance.notation.amounts import OF_ROLL, Amount, Op, Pool, operate

MOST_HANDS = 2000  # ways for a turn's dice to fall that are told apart
MOST_TOTALS = 25_000  # of a turn's dice
MOST_CASES = 20_000  # of names and dice together, that are gone through for one amount
MOST_WEIGHED = 100_000  # hands of a pool, some of whose dice are dropped

Hand = tuple[int, ...]  # the faces of some dice, largest first


class Throw(NamedTuple):
    """One way for a turn's dice to fall."""

    total: int
    hand: Hand | None = None  # unless there are too many to tell apart


class TooIntricate(Exception):
    pass


def calculated(amount: Amount, value_of: Callable[[Amount], int]) -> int:
    """The values may be numpy's arrays."""
    if amount.parts:
        left, right = (calculated(part, value_of) for part in amount.parts)
        return operate(amount.op, left, right)
    return amount.number if amount.op == Op.number else value_of(amount)


def kept_total(pool: Pool, hand: Sequence[int]) -> int:
    return sum(sorted(hand, reverse=pool.keep >= 0)[: pool.kept])


@lru_cache(maxsize=256)
def totals(pool: Pool) -> Sequence[int]:
    """From the lowest. For unusual dice that can show very many, it has some that they cannot."""
    least, most = pool.span
    if (isinstance(pool.faces, range) and not pool.explodes) or (most - least) * len(pool.faces) > MOST_CASES:
        return range(least, most + 1)
    faces = set(_one_die(pool))
    return sorted(reduce(lambda sums, _: {a + b for a in sums for b in faces}, range(pool.kept), {0}))


def _one_die(pool: Pool) -> dict[int, float]:
    """The chance of each total of one die, which may explode."""
    chances, top = dict[int, float](), pool.faces[-1]
    for times in range(pool.explosions + 1):
        for face in (face for face in pool.faces if face != top or times == pool.explosions):
            chances[top * times + face] = chances.get(top * times + face, 0) + pool.top_share**times / len(pool.faces)
    return chances


@lru_cache(maxsize=256)
def chances(pool: Pool) -> dict[int, float]:
    """Of each total, from the lowest."""
    die = _one_die(pool)
    if not pool.keep:
        if (max(die) - min(die)) * pool.count > 2 * MOST_TOTALS:
            raise TooIntricate
        one = np.bincount([face - min(die) for face in die], list(die.values()))
        shares = reduce(np.convolve, [one] * pool.count).tolist()
        return {total: share for total, share in enumerate(shares, min(die) * pool.count) if share or pool.is_ordinary}
    if comb(len(die) + pool.count - 1, pool.count) > MOST_WEIGHED:
        raise TooIntricate
    found: dict[int, float] = {}
    for hand in combinations_with_replacement(die, pool.count):
        share = factorial(pool.count) * prod(die[face] ** n / factorial(n) for face, n in Counter(hand).items())
        found[kept_total(pool, hand)] = found.get(kept_total(pool, hand), 0) + share
    return dict(sorted(found.items()))


class Possible:
    """Errs towards more than can happen, never less."""

    def __init__(self, rules: WrittenRules, players: int) -> None:
        self.rules, self.players = rules, players
        self._throws: dict[tuple[Die, bool], Sequence[Throw]] = {}
        self._columns: dict[tuple[Amount, Die, int], list[int]] = {}
        self._marks = {name: set(squares) for name, squares in rules._marks.items()}

    def throws(self, die: Die, hands: bool = True) -> Sequence[Throw]:
        """A listed die has one for each face. `hands` asks for those with one total to be told apart."""
        if (die, hands) not in self._throws:
            self._throws[die, hands] = self._work_out_throws(die, hands)
        return self._throws[die, hands]

    def _work_out_throws(self, die: Die, hands: bool) -> Sequence[Throw]:
        if die.faces:
            return [Throw(face.number or 0, (face.number or 0,)) for face in die.faces]
        pools = die.amount.pools
        ways = prod(comb(len(set(pool.faces)) + pool.count - 1, pool.count) for pool in pools)
        if not hands or ways > MOST_HANDS or die.amount.reads or any(pool.explodes for pool in pools):
            if len(sums := self.values(die.amount, die, ())) > MOST_TOTALS:
                raise TooIntricate
            return [Throw(total) for total in sums]

        def throw(*fallen: Hand) -> Throw:
            total = calculated(die.amount, lambda dice: kept_total(pools[dice.number], fallen[dice.number]))
            return Throw(total, tuple(sorted(sum(fallen, ()), reverse=True)))

        every = product(*(combinations_with_replacement(sorted(set(pool.faces)), pool.count) for pool in pools))
        return sorted({throw(*fallen) for fallen in every})

    def can_hold(self, condition: Amount, dice: Sequence[Die], numbers_only: bool) -> bool:
        """`numbers_only` leaves out the faces that are effects."""
        for die in dict.fromkeys(dice):
            try:
                throws = self.throws(die) if condition.reads & OF_ROLL else ()
            except TooIntricate:
                return True
            if numbers_only and die.faces:
                throws = [
                    each for each, face in zip(self.throws(die), die.faces, strict=True) if face.number is not None
                ]
            if (throws or not (numbers_only and die.faces)) and any(self.values(condition, die, throws)):
                return True
        return False

    def values(self, amount: Amount, die: Die, throws: Sequence[Throw], place: int | None = None) -> Sequence[int]:
        """From the lowest, after any of these throws, for a piece that stands there or anywhere."""
        if not amount.reads and amount.ordinary:
            return range(amount.span()[0], amount.span()[1] + 1)
        cases = {leaf: self._cases(leaf, die, throws, place) for leaf in amount.leaves}
        axes = {axis: len(column) for axis, column in cases.values()}
        if prod(axes.values()) == 1:
            return [calculated(amount, lambda leaf: cases[leaf][1][0])]
        if prod(axes.values()) > MOST_CASES or len(axes) > 16:
            least, most = amount.span(lambda leaf: _ends(cases[leaf][1]))
            return range(least, most + 1)

        def spread(leaf: Amount) -> int:
            axis, column = cases[leaf]
            return cast(int, np.reshape(column, [-1 if each == axis else 1 for each in axes]))

        return list(np.unique(calculated(amount, spread)).tolist())

    def seen_from(self, place: int, leaves: Iterable[Amount]) -> tuple[int, ...]:
        """What these names of a square are there. Places that agree on them need not be told apart."""
        return tuple(self._cases(leaf, Die(), (), place)[1][0] for leaf in leaves)

    def _of_throws(self, leaf: Amount, die: Die, throws: Sequence[Throw]) -> list[int]:
        """`throws` is one throw, or else all of the die's, or all that are numbers."""
        if (key := (leaf, die, len(throws))) not in self._columns or len(throws) == 1:
            self._columns[key] = [_of_throw(leaf, throw) for throw in throws]
        return self._columns[key]

    def _cases(self, leaf: Amount, die: Die, throws: Sequence[Throw], at: int | None) -> tuple[object, Sequence[int]]:
        """The values of a name or some dice. Those that come with the same first answer vary together."""
        rules = self.rules
        if leaf.pool:
            return leaf, totals(leaf.pool)
        if leaf.op == Op.roll or (leaf.op in OF_ROLL and throws[0].hand):
            return "roll", self._of_throws(leaf, die, throws)
        if leaf.op in OF_ROLL:
            return leaf, _of_any_hand(leaf, die, throws)
        if leaf.op in (Op.square, Op.on):
            squares = range(rules.last_square + 1) if at is None else [rules.square_of(at)]
            marked = self._marks.get(leaf.name)
            return "square", squares if marked is None else [int(square in marked) for square in squares]
        if leaf.op == Op.role:
            return leaf, range(2) if die.role == NONE else [int(die.role == leaf.number)]
        if leaf.op == Op.counter:
            counter = rules.counters.meaning[leaf.name]
            return leaf, range(counter.min, counter.max + 1)
        if leaf.op == Op.lap and at is not None and rules.has_finish:
            return leaf, [min(at // rules.finish + 1, rules.laps.meaning)]
        most: Mapping[Op, int] = {
            Op.lap: rules.laps.meaning or MOST_ROUNDS,
            Op.round: rules.last_round if rules.last_round > 0 else MOST_ROUNDS,
            Op.rank: self.players if rules.has_board else 1,
        }
        return leaf, range(1, most.get(leaf.op, self.players) + 1)


def _ends(values: Sequence[int]) -> tuple[int, int]:
    return (values[0], values[-1]) if isinstance(values, range) else (min(values), max(values))


def _of_throw(leaf: Amount, throw: Throw) -> int:
    if leaf.op == Op.roll or not (hand := throw.hand):
        return throw.total
    if leaf.op in (Op.high, Op.low):
        return hand[0 if leaf.op == Op.high else -1]
    return int(hand == leaf.faces if leaf.faces else len(hand) > 1 and hand[0] == hand[-1])


def _of_any_hand(leaf: Amount, die: Die, throws: Sequence[Throw]) -> Sequence[int]:
    if leaf.op in (Op.high, Op.low):
        return sorted({face for pool in die.amount.pools for face in pool.faces})
    could = die.size > 1 if leaf.op == Op.doubles else len(leaf.faces) == die.size
    if could and die.amount.ordinary:
        sums = [throw.total - die.amount.apart[1] for throw in throws]
        could = any(each % die.size == 0 for each in sums) if leaf.op == Op.doubles else sum(leaf.faces) in sums
    return range(1 + could)
