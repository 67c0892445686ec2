"""Fits the cards' draw worths to the sheet's columns, to find what each is worth in cost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from balance.analysis.figures import intervals
from balance.analysis.jobs import Floats
from balance.kit.cards import Values
from balance.results import Estimate
from balance.results.analyses import ExchangeRate
from balance.results.sizes import together

MOST_WORDS = 12  # a column with more is text, and not a keyword
FEWEST_WITH = 3  # cards that have a number or a keyword, before it gets a rate
FEWEST_SPARE = 10  # cards, beyond the numbers that are fitted
LEAST_EXPLAINED = 0.5
WIDEST = 0.5  # half of the interval of what cost does, as a part of that


class Term(NamedTuple):
    column: str
    word: str | None
    values: Floats  # for each card
    stated: bool  # whether its rate would mean anything to a reader


class Fit(NamedTuple):
    explained: float | None = None
    per_cost: Estimate | None = None
    rates: Sequence[ExchangeRate] = ()


def fit(cards: Sequence[Values], worths: Sequence[float], pools: Sequence[int], cost: str) -> Fit:
    """Least squares, with a level of its own for each pool. The errors allow for uneven scatter (HC3)."""
    terms = sorted(_terms(cards), key=lambda term: term.column != cost)
    if not terms or terms[0].column != cost:
        return Fit()
    levels = np.equal.outer(pools, np.unique(pools)).astype(float)
    table, worth = np.column_stack([*(term.values for term in terms), levels]), np.array(worths)
    spare = len(cards) - np.linalg.matrix_rank(table)
    within = worth - levels @ np.linalg.pinv(levels) @ worth
    if spare < FEWEST_SPARE or not within.any():
        return Fit()
    solver = np.linalg.pinv(table)
    effects, leverage = solver @ worth, np.einsum("ij,ji->i", table, solver)
    misses = worth - table @ effects
    explained = max(0.0, float(1 - (misses @ misses / spare) / (within @ within / (len(cards) - levels.shape[1]))))
    errors = solver * misses / np.maximum(1 - leverage, 1e-6)
    # A column that the others add up to has no effect of its own.
    separate = np.isclose(np.einsum("ij,ji->i", solver, table), 1)

    def estimate(value: float, weights: Floats) -> Estimate:
        half = intervals.student(spare + 1) * sqrt(np.square(weights @ errors).sum())
        return intervals.estimate(value, value - half, value + half)

    alone = np.eye(len(effects))
    per_cost = estimate(effects[0], alone[0])
    if not (explained >= LEAST_EXPLAINED and separate[0] and per_cost["high"] < (1 - WIDEST) * effects[0] < 0):
        return Fit(explained)
    rates: list[ExchangeRate] = []
    for number, term in enumerate(terms[1:], 1):
        ratio = -effects[number] / effects[0]
        rate = estimate(ratio, (alone[number] + ratio * alone[0]) / effects[0])
        wide = together(rate, len(terms))
        if term.stated and separate[number] and wide["low"] * wide["high"] > 0:
            rates.append({"column": term.column, "word": term.word, "cost": rate})
    return Fit(explained, per_cost, rates)


def _terms(cards: Sequence[Values]) -> Iterator[Term]:
    for column in (name for name in cards[0] if name not in ("name", "copies")) if cards else ():
        cells = [card[column] for card in cards]
        counts = Counter(cells)
        if not isinstance(cells[0], str | bool):
            if (differing := len(cells) - max(counts.values())) > 0:
                yield Term(column, None, np.array(cells, float), differing >= FEWEST_WITH)
        elif len(counts) <= MOST_WORDS:  # each word is set against a blank, or else against the first
            plain, *words = sorted(counts, key=bool)
            for word in words:
                name = column if word is True else str(word)
                yield Term(column, name, np.equal(cells, word) * 1.0, not plain and counts[word] >= FEWEST_WITH)
