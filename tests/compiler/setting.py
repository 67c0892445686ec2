"""What the probes of `test_agreement` and `test_programs` can name."""

import dataclasses
import enum
import functools
import heapq  # noqa: F401
import math  # noqa: F401
from typing import Literal, NamedTuple

import numpy as np

from balance import kit
from balance.kit import bit, can, count, each, lowest  # noqa: F401


class Rules(kit.Rules):
    prices: list[int] = [4, 9, 2]  # noqa: RUF012
    open: list[bool] = [True, False]  # noqa: RUF012
    share: float = 0.3
    style: Literal["calm", "wild"] = "calm"
    cap: int | None = None

    @functools.cached_property
    def steps(self):
        return [2, 4]

    @property
    def fresh(self):
        return [2, 4]


class State(kit.State):
    two: int
    minus: int
    zero: int
    hand: kit.Row = kit.row(5)
    pile: kit.Row = kit.row(4)


def start(state, rules, dice):
    state.two, state.minus = 2, -5
    for at, value in enumerate([2, 7, 1, 7, 4]):
        state.hand[at] = value
    for at, value in enumerate([6, 0, 3, 8]):
        state.pile[at] = value


class Colour(enum.IntEnum):
    RED = 0
    BLUE = 1


class Trait(enum.IntFlag):
    FAST = 1
    TOUGH = 2


class Shape(enum.Enum):
    ROUND = 1
    SQUARE = 2


class Size(enum.Enum):
    SMALL = 1


class Tile(NamedTuple):
    colour: Colour
    shape: Shape
    worth: int


class Backward(NamedTuple):
    rank: int

    def __lt__(self, other):
        return self.rank > other.rank


@dataclasses.dataclass
class Monster:
    power: int

    def doubled(self):
        return 2 * self.power


WHOLES, SHORT, LONG = [5, 2, 8], [0.25, 1.5], [n / 4 for n in range(50)]
TRUTHS, ODD, GRID, PAIR = [True, False], {9, 1, 17}, [[1, 2], [3, 4]], (3, 4)
PRICES, BY_COLOUR, BY_SHAPE = {1: 10, 3: 30}, {Colour.RED: 4, Colour.BLUE: 6}, {Shape.ROUND: 1, Shape.SQUARE: 4}
TILES = [Tile(Colour.BLUE, Shape.ROUND, 3), Tile(Colour.RED, Shape.SQUARE, 5)]
ARRAY, BYTES, SINGLES = np.array([4, 1, 4]), np.array([250, 9], np.uint8), np.array([0.1], np.float32)
MONSTERS, RECORDS, HUGE = [Monster(3)], [{"cost": 2}], [2**64, 3]


def digits(items):
    total = 0
    for item in items:
        total = total * 10 + item
    return total


def half(number):
    return number // 2


def throw(cup):
    return cup.roll(6)


def bump(state):
    state.two += 1
    return state.two


def put(items, value):
    items[0] = value


def remember(value, seen=[]):  # noqa: B006
    seen.append(value)
    return len(seen)


def late(a, *, b=1, c):
    return a * 100 + b * 10 + c


def members(bits):
    return each(bits)


def words(row):
    parts = []
    for cell in row:
        parts.append(f"{cell}")
    return " ".join(parts)


def factorial(n):
    return n * factorial(n - 1) if n else 1


@functools.cache
def square(n):
    return n * n


def _count(n):
    return n + 40
