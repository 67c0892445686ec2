"""Ordinary Python, which must mean the same compiled. Each `try_` function takes a row and a number."""

import math
from enum import IntEnum
from math import floor
from typing import NamedTuple

import numpy as np

from balance import kit
from balance.kit import each

WEIGHTS = [3, 1, 4, 1, 5]
GRID = [[1, 2], [3, 4, 5]]
PAIRS = ((1, 2), (3, 4))
MIXED = (1, 0.5, 2)
LADDERS = {1: 38, 4: 14}
COSTS = {"wood": 2, "ore": 3}
SAFE = {2, 3, 5}
ARRAY = np.arange(6).reshape(2, 3)
SHARES = [0.5, 0.25]


class Suit(IntEnum):
    HEART = 1
    CLUB = 2


class Card(NamedTuple):
    rank: int
    suit: int = 1


double = lambda x: 2 * x  # noqa: E731


def scale(x, by=3, *, plus=1):
    return x * by + plus


def maybe(n):  # noqa: RET503
    if n > 1:
        return n


def make(k):
    def add(x):
        return x + k

    return add


add5 = make(5)


def try_keywords(row, n):
    return scale(n) + scale(n, by=2) + scale(n, plus=4) + scale(x=n, by=0.5)


def try_loops(row, n):
    total = 0
    while total < 20:
        total += n + 1
        if total == 7:
            continue
        if total == 9:
            break
    else:
        total += 100
    for a, b in PAIRS:
        total += a * b
    return total


def try_sums(row, n):
    return (
        sum(row)
        + sum(x * n for x in row if x > 1)
        + sum([1, n], 10)
        + sum(WEIGHTS)
        + sum(x > n for x in row)
        + sum(SHARES)
    )


def try_extremes(row, n):
    return (
        max(row)
        + min(n, 2, 7)
        + max(x for x in row)
        + max((x for x in row if x > 99), default=-1)
        + max(n, 0.5)
        + min(WEIGHTS)
    )


def try_keys(row, n):
    return (
        max(range(len(row)), key=lambda i: row[i] % (n + 1))
        + 10 * min(each(22), key=double)
        + 100 * max(1, 2, key=lambda x: -x)
    )


def try_tuple_keys(row, n):
    return max(each(15), key=lambda a: (row[a] > n, -a)) + max((row[a], a) for a in each(7))[1]


def try_sorting(row, n):
    return (
        sorted(row)[1]
        + 10 * sorted(row, reverse=True)[0]
        + 100 * sorted(range(4), key=lambda i: -row[i])[1]
        + sorted(x % 3 for x in row)[-1]
    )


def try_enumerating(row, n):
    t = 0
    for i, (a, b) in enumerate(zip(row, WEIGHTS, strict=False), start=1):
        t += i * a * b
    for x in reversed(row):
        t = t * 2 + x
    for x in reversed(range(n)):
        t = t * 2 + x
    return t


def try_any_and_all(row, n):
    return any(row) + 2 * all(x > n for x in row) + 4 * any(row[i] > 0 for i in range(99)) + 8 * all([True, n > 1])


def try_nested(row, n):
    return sum(max(a * b for b in row if b != n) for a in WEIGHTS) + next((x for x in row if x > n), -1)


def try_lists(row, n):
    xs = [x + n for x in row if x != 2]
    xs.append(4)
    xs[0] += 1
    ys = []
    for x in xs:
        ys.append(-x)
    z = [0] * 3
    z[n % 3] = 1
    return xs[0] + len(ys) + xs.index(4) + xs.count(4) + xs.pop() + z[1] + len(list(row))


def try_arithmetic(row, n):
    return (
        math.sqrt(n)
        + floor(n / 2)
        + abs(-n)
        + round(n / 2)
        + math.pi
        + n**2
        + divmod(-n, 3)[0]
        + -n % 3
        + -n // 2
        + int(-n / 2)
    )


def try_constants(row, n):
    return (
        WEIGHTS[n]
        + WEIGHTS[-1]
        + GRID[n % 2][1]
        + len(GRID[n % 2])
        + MIXED[n % 3]
        + ARRAY[1, n % 3]
        + (n in SAFE)
        + (n in {1, 2})
        + (n not in [0, 3])
        + SHARES[n % 2]
        + sum(WEIGHTS[1:3])
        + (n in range(2))
    )


def try_dicts(row, n):
    return (
        LADDERS.get(n, n)
        + (LADDERS[n] if n in LADDERS else -n * 2)
        + COSTS["ore"]
        + sum(k * v for k, v in LADDERS.items())
    )


def try_logic(row, n):
    return (n or 7) + (n and 3) + (not n) + (1 < n <= 3) + (5 if row[0] and n else 6)


def try_nones(row, n):
    best = None
    for x in row:
        if best is None or x > best:
            best = x
    m = maybe(n)
    return best + (0 if m is None else m)


def try_classes(row, n):
    c = Card(n, 2)
    return c.rank + c.suit + Suit.CLUB + add5(n) + double(n)


def try_an_inner_function_as_only_a_key(row, n):
    def worth(i):
        return row[i] % (n + 1)

    def value(i):
        return worth(i) - i

    return max(each(15), key=value)


def try_empty_and_negative_sets(row, n):
    return kit.lowest(n) + 10 * kit.count(n - 3) + 100 * kit.lowest(~n)


def try_inner_functions(row, n):
    def worth(i):
        return row[i] * n

    return worth(1) + max(range(3), key=worth) + sum(worth(i) for i in range(2))


def try_messages(row, n):
    print(f"n is {n:>3}", row, sep="")
    assert n >= 0, f"bad {n}"
    if n < 0:
        raise ValueError(f"{n}")
    return n


def try_maybe_set(row, n):
    for x in row:
        if x > n:
            found = x
    found += 1
    return found + x


def try_matching(row, n):
    match n:
        case 0:
            return 5
        case 1 | 2:
            return 6
        case _:
            return 7


def try_slices(row, n):
    first = second = n * 2
    return row[-1] + row[1:][0] + first + second


def try_truth(row, n):
    xs = [x for x in row if x > n + 3]
    if not xs:
        return -1
    return xs[0]


def try_searching(row, n):
    return list(row).count(n) + WEIGHTS.index(4) + WEIGHTS.count(1)


def try_unpacking(row, n):
    a, _, _, d = row
    x: int = a
    return x + d + row[::-1][0]


def try_forever(row, n):
    while True:
        if n < 9:
            return 1
