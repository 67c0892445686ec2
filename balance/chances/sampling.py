"""Simulated answers, for what is too large to count."""

from collections import Counter
from collections.abc import Mapping
from typing import cast

import numpy as np
from numpy.typing import NDArray

from balance.chances.answers import Answer
from balance.chances.hands import Function
from balance.chances.question import Question
from balance.errors import BalanceError
from balance.notation.amounts import Amount, Op, Pool, operate
from balance.notation.text import quoted

SEED = 1
TRIALS = 1_000_000, 300_000, 100_000, 30_000, 10_000
USUAL_WORK, MOST_WORK = 60_000_000, 300_000_000  # in dice and cards handled: about a second, and a few
BATCH = 2_000  # trials at a time, which keeps memory small
BLANK = 2**40  # beyond every value

Numbers = NDArray[np.int64]


def simulate(question: Question, sizes: range) -> list[Answer]:
    trials, random = _trials(question, sizes), np.random.default_rng(SEED)
    functions = {name: (each, _column(each)) for name, each in question.functions.items()}
    kinds = np.repeat(np.arange(len(question.copies), dtype=np.int16), question.copies if functions else 0)
    decks = np.tile(kinds, (BATCH, 1))
    seen: dict[int, Counter[int]] = {size: Counter() for size in sizes}
    for _ in range(trials // BATCH):
        throws = {each.number: _throw(each.pool, random) for each in question.amount.leaves if each.pool}
        if functions:
            _shuffle(decks, sizes[-1], random)
        for size in sizes:
            results = {name: _result(each, column[decks[:, :size]]) for name, (each, column) in functions.items()}
            seen[size].update(_values(question.amount, throws, results).tolist())
    return [Answer(question, size, dict(sorted(seen[size].items())), trials) for size in sizes]


def _trials(question: Question, sizes: range) -> int:
    dice = sum(pool.count * (1 + 3 * pool.explodes) for pool in question.amount.pools)
    cards = (2 * sizes[-1] + sum(sizes) * len(question.functions)) if question.functions else 0
    work = dice + cards + len(sizes) * (10 + len(list(question.amount.walk())) // 4)
    if work * TRIALS[-1] > MOST_WORK:
        cause = f"{quoted(question.text)} is too large to count, or even to simulate."
        raise BalanceError(cause, "Draw fewer cards, or ask about fewer sizes of hand.")
    # An amount may have as many values as trials, and each is listed.
    choices = TRIALS if question.is_condition else TRIALS[2:]
    return next((trials for trials in choices if work * trials <= USUAL_WORK), TRIALS[-1])


def _values(amount: Amount, throws: Mapping[int, Numbers], results: Mapping[str, Numbers]) -> Numbers:
    if amount.op == Op.number:
        return np.full(BATCH, amount.number)
    if not amount.parts:
        return throws[amount.number] if amount.pool else results[amount.name]
    left, right = (cast(int, _values(part, throws, results)) for part in amount.parts)
    return cast(Numbers, operate(amount.op, left, right))


def _throw(pool: Pool, random: np.random.Generator) -> Numbers:
    faces = np.array(pool.faces)
    dice: Numbers = random.choice(faces, BATCH * pool.count)
    again = np.flatnonzero(dice == faces[-1])
    while pool.explodes and len(again):
        extra = random.choice(faces, len(again))
        dice[again] += extra
        again = again[extra == faces[-1]]
    dice = dice.reshape(BATCH, pool.count)
    if pool.keep:
        dice.sort()
    totals: Numbers = (dice[:, -pool.kept :] if pool.keep > 0 else dice[:, : pool.kept]).sum(axis=1)
    return totals


def _shuffle(decks: NDArray[np.int16], cards: int, random: np.random.Generator) -> None:
    """Only the top of each deck, since a hand may be a small part of it."""
    rows = np.arange(BATCH)
    for top in range(cards):
        picks = random.integers(top, decks.shape[1], BATCH)
        decks[:, top], decks[rows, picks] = decks[rows, picks], decks[:, top].copy()


def _column(function: Function) -> Numbers:
    blank = 0 if function.name == "sum" else BLANK
    return np.array([blank if value is None else value for value in function.values])


def _result(function: Function, hands: Numbers) -> Numbers:
    """`hands` has a row of values for each trial."""
    if function.name == "sum":
        return np.asarray(hands.sum(axis=1))
    hands.sort()
    gaps, filled = np.diff(hands, prepend=-BLANK), hands != BLANK
    if function.name == "distinct":
        return np.asarray(((gaps > 0) & filled).sum(axis=1))
    # A set or a run is a stretch of a sorted hand, in which cards or values are counted from its start.
    starts = gaps > (function.name == "run")
    rising = hands if function.name == "run" else np.arange(hands.shape[1])
    lengths = rising - np.maximum.accumulate(np.where(starts, rising, -BLANK), axis=1) + 1
    return np.asarray((lengths * filled).max(axis=1))
