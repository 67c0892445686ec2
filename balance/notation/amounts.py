"""Amounts and conditions, such as `2d6 + coins` and `roll is 6`. A condition is an amount that is 1 or 0."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from math import ceil, log

from balance.notation.text import LARGEST

MOST_DICE = 20
MOST_SIDES = 1000
UNLIKELY = 1e-12  # a die stops exploding once it has been as lucky as this, so that a solver can go through it

Span = tuple[int, int]  # the lowest value and the highest


class Op(IntEnum):
    number = 0
    counter = 1
    dice = 2
    # Of this turn's roll.
    roll = 3
    high = 4
    low = 5
    doubles = 6
    shows = 7  # the `faces` of an entry of `rolls`
    # Of where the piece stands.
    square = 8
    lap = 9
    on = 10
    seat = 11
    rank = 12
    round = 13
    role = 14  # whether the player has the role of this number
    # These join two amounts.
    plus = 15
    minus = 16
    times = 17
    remainder = 18
    equal = 19
    less = 20
    at_most = 21
    both = 22
    either = 23


NAMED = Op.roll, Op.high, Op.low, Op.square, Op.lap, Op.seat, Op.rank, Op.round  # a designer writes these by name
OF_ROLL = frozenset({Op.roll, Op.high, Op.low, Op.doubles, Op.shows})
OF_SQUARE = frozenset({Op.square, Op.lap, Op.on})


def operate(op: int, left: int, right: int) -> int:
    """It works on numpy's arrays too. A remainder by 0 is 0."""
    if op == Op.plus:
        return left + right
    if op == Op.minus:
        return left - right
    if op in (Op.times, Op.both):
        return left * right
    if op == Op.remainder:
        return left % (right + (right == 0))
    if op == Op.equal:
        return (left == right) * 1
    if op == Op.less:
        return (left < right) * 1
    if op == Op.at_most:
        return (left <= right) * 1
    return left | right


@dataclass(frozen=True)
class Pool:
    """Dice of one kind, thrown together and summed."""

    count: int
    faces: Sequence[int]  # from the lowest: a range where they run on
    keep: int = 0  # so many of the highest, or if negative of the lowest; 0 for all
    explodes: bool = False

    @property
    def kept(self) -> int:
        return abs(self.keep) or self.count

    @property
    def top_share(self) -> float:
        return self.faces.count(self.faces[-1]) / len(self.faces)

    @property
    def explosions(self) -> int:
        """The most times that one die is rolled again."""
        return ceil(log(UNLIKELY) / log(self.top_share)) if self.explodes else 0

    @property
    def span(self) -> Span:
        extra = self.explosions * self.faces[-1]
        return self.kept * (self.faces[0] + min(extra, 0)), self.kept * (self.faces[-1] + max(extra, 0))

    @property
    def is_ordinary(self) -> bool:
        return self.faces == range(1, len(self.faces) + 1) and not (self.keep or self.explodes)


@dataclass(frozen=True)
class Amount:
    op: Op = Op.number
    number: int = 0  # for dice, their place among those of the whole amount
    parts: tuple["Amount", ...] = ()
    pool: Pool | None = None
    name: str = ""  # of a counter or a mark
    faces: tuple[int, ...] = ()  # largest first
    text: str = field(default="", compare=False)  # as it was typed

    def walk(self) -> Iterator["Amount"]:
        """Each part before what joins it."""
        for part in self.parts:
            yield from part.walk()
        yield self

    @cached_property
    def ops(self) -> frozenset[Op]:
        return frozenset(each.op for each in self.walk())

    @cached_property
    def reads(self) -> frozenset[Op]:
        """What it needs to know of a game."""
        return frozenset(op for op in self.ops if op < Op.plus) - {Op.number, Op.dice}

    @cached_property
    def leaves(self) -> list["Amount"]:
        """Its names and dice, each once."""
        return list(dict.fromkeys(each for each in self.walk() if Op.number < each.op < Op.plus))

    @cached_property
    def pools(self) -> list[Pool]:
        found = {each.number: each.pool for each in self.walk() if each.pool}
        return [found[place] for place in sorted(found)]

    @property
    def fixed(self) -> int | None:
        return self.number if self.op == Op.number else None

    @property
    def apart(self) -> tuple["Amount | None", int]:
        """What varies, and the number that is added to it."""
        if self.op == Op.number:
            return None, self.number
        if self.op in (Op.plus, Op.minus) and (last := self.parts[1].fixed) is not None:
            return self.parts[0], last if self.op == Op.plus else -last
        return self, 0

    @property
    def ordinary(self) -> Pool | None:
        """Its dice, if it is as simple as `2d6+1`."""
        varying, _ = self.apart
        return varying.pool if varying and varying.pool and varying.pool.is_ordinary else None

    def span(self, of: Callable[["Amount"], Span] = lambda _: (-LARGEST, LARGEST)) -> Span:
        """Bounds on its value, given those of each name."""
        if not self.parts:
            return self.pool.span if self.pool else (self.number,) * 2 if self.op == Op.number else of(self)
        left, right = (part.span(of) for part in self.parts)
        if self.op == Op.remainder:
            return min(0, right[0] + 1), max(0, right[1] - 1)
        if self.op == Op.equal:
            return int(len({*left, *right}) == 1), int(left[0] <= right[1] and right[0] <= left[1])
        corners = [operate(self.op, one, other) for one in left for other in right]
        return min(corners), max(corners)

    def after(self, other: "Amount") -> "Amount":
        """The same, with its dice placed after those of another."""
        place = self.number + len(other.pools) * (self.op == Op.dice)
        return replace(self, number=place, parts=tuple(part.after(other) for part in self.parts))

    def typed(self, text: str) -> "Amount":
        return replace(self, text=text)

    def __str__(self) -> str:
        if pool := self.ordinary:
            plus = self.apart[1]
            return f"{pool.count if pool.count > 1 else ''}d{len(pool.faces)}{f'{plus:+}' if plus else ''}"
        return self.text or str(self.number)


def number(value: int) -> Amount:
    return Amount(Op.number, value)


def joined(op: Op, left: Amount, right: Amount) -> Amount:
    if left.op == right.op == Op.number:
        return number(operate(op, left.number, right.number))
    return Amount(op, parts=(left, right))
