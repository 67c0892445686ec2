"""Exact answers. icepool does the arithmetic, and is stopped before any part that would take too long."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from math import ceil, comb, log, prod

import icepool
from icepool import Die

from balance.chances.answers import Answer
from balance.chances.hands import deal
from balance.chances.question import Question
from balance.chances.work import TooLarge, Work, product_steps
from balance.notation.amounts import Amount, Op, Pool, operate

NEGLIGIBLE = 10**22  # a run of exploding dice that is rarer than 1 in this changes no digit that is shown
MOST_FACES_TO_SORT = 400  # to keep some of a pool, icepool calls itself once for each face
STEPS_AN_OUTCOME = 16  # to build a die
OPERATORS: dict[Op, Callable[[Die, Die], Die]] = {
    Op.plus: operator.add,
    Op.minus: operator.sub,
    Op.times: operator.mul,
    Op.remainder: lambda left, right: left % right.map({0: 1}),  # as in a race, a remainder by 0 is 0
    Op.equal: lambda left, right: (left == right) * 1,
    Op.less: lambda left, right: (left < right) * 1,
    Op.at_most: lambda left, right: (left <= right) * 1,
    Op.both: operator.mul,
    Op.either: operator.or_,
}
HAND = -1  # as a source of luck, beside each pool's number


def count(question: Question, sizes: range) -> list[Answer]:
    """Raises `TooLarge`."""
    work = Work()
    functions = list(question.functions.values())
    dealt = deal(functions, question.copies, sizes, work) if functions else {size: Counter() for size in sizes}
    pools = {pool: _pool(pool, work) for pool in question.amount.pools}
    answers = []
    for size, hands in dealt.items():
        die = _Counter(pools, list(question.functions), hands, work).die(question.amount)
        answers.append(Answer(question, size, dict(die.items())))
    return answers


class _Counter:
    def __init__(
        self, pools: Mapping[Pool, Die], functions: list[str], hands: Mapping[tuple[int, ...], int], work: Work
    ) -> None:
        self.pools, self.functions, self.hands, self.work = pools, functions, hands, work

    def die(self, amount: Amount) -> Die:
        if amount.pool:
            return self.pools[amount.pool]
        if amount.op == Op.number:
            return Die([amount.number])
        if amount.parts and not _luck(amount.parts[0]) & _luck(amount.parts[1]):
            left, right = map(self.die, amount.parts)
            return _joined(amount.op, left, right, self.work)
        return self._together(amount)

    def _together(self, amount: Amount) -> Die:
        """An amount that reads one hand or one throw several times, as `2d6 is 7 or 11` does."""
        terms = list(dict.fromkeys(term for part in amount.parts for term in _independent(part, amount)))
        dice = [self.die(term) for term in terms]
        hands = Die(self.hands if HAND in _luck(amount) else [()])
        self.work.spend(len(hands) * prod(map(len, dice)) * (STEPS_AN_OUTCOME + 4 * len(list(amount.walk()))))
        places = {Amount(Op.counter, name=name): place for place, name in enumerate(self.functions, len(terms))}
        value = _valuing(amount, places | {term: place for place, term in enumerate(terms)})
        return icepool.map(lambda hand, *throws: value((*throws, *hand)), hands, *dice, star=False)


def _valuing(amount: Amount, places: Mapping[Amount, int]) -> Callable[[tuple[int, ...]], int]:
    """The amount as a function of its terms' values."""
    if amount in places:
        return operator.itemgetter(places[amount])
    if not amount.parts:
        return lambda _: amount.number
    left, right = (_valuing(part, places) for part in amount.parts)
    return lambda values: operate(amount.op, left(values), right(values))


def _luck(amount: Amount) -> Counter[int]:
    """How often it reads each pool, and the hand."""
    return Counter(each.number if each.pool else HAND for each in amount.walk() if each.op in (Op.dice, Op.counter))


def _independent(part: Amount, whole: Amount) -> Iterator[Amount]:
    """The largest terms in this part whose dice the whole amount reads only by way of that term."""
    own, every, times = _luck(part), _luck(whole), sum(each == part for each in whole.walk())
    if own and HAND not in own and all(every[pool] == times * own[pool] for pool in own):
        yield part
    else:
        for each in part.parts:
            yield from _independent(each, whole)


def _joined(op: Op, left: Die, right: Die, work: Work) -> Die:
    pairs, widths = len(left) * len(right), _width(left) + _width(right)
    remainders = 2 * max(abs(right.min_outcome()), abs(right.max_outcome()))
    outcomes = {Op.plus: widths, Op.minus: widths, Op.times: pairs, Op.remainder: remainders}.get(op, 2)
    work.spend(pairs * product_steps(left.denominator(), right.denominator()) + STEPS_AN_OUTCOME * min(pairs, outcomes))
    return OPERATORS[op](left, right)


def _width(die: Die) -> int:
    return int(die.max_outcome() - die.min_outcome()) + 1


def _pool(pool: Pool, work: Work) -> Die:
    die = Die(pool.faces)
    if pool.explodes:
        depth = ceil(log(NEGLIGIBLE) / -log(pool.top_share))
        work.spend(100 * depth * len(die))
        die = die.explode(depth=depth, end=icepool.Reroll)
    if pool.keep:
        _spend_on_keeping(pool, die, work)
        return die.highest(pool.count, pool.kept) if pool.keep > 0 else die.lowest(pool.count, pool.kept)
    total = die
    for _ in range(pool.count - 1):
        total = _joined(Op.plus, total, die, work)
        total = _trimmed(total) if pool.explodes else total
    return total


def _trimmed(die: Die) -> Die:
    least = die.denominator() // NEGLIGIBLE
    return Die({outcome: weight for outcome, weight in die.items() if weight > least})


def _spend_on_keeping(pool: Pool, die: Die, work: Work) -> None:
    """An estimate, fitted to icepool's times."""
    faces, kept, throws = len(die), pool.kept, die.denominator() ** pool.count
    if kept == 1:
        work.spend(faces * pool.count * product_steps(die.denominator(), throws))
        return
    if faces > MOST_FACES_TO_SORT:
        raise TooLarge
    totals = min(kept * _width(die), comb(faces + kept, kept))
    steps = faces * (totals * (kept + 1) * (kept + 2) / 5 + 55 * kept * pool.count)
    work.spend(steps * product_steps(die.denominator(), throws))
