"""Odds, set for a terminal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, count, groupby
from math import ceil, floor, log10
from typing import NamedTuple

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table

from balance.chances import Answer
from balance.cli.summary import table
from balance.report.words import fixed, number, one_in
from balance.terminal import text

MOST_ROWS = 40
MOST_HANDS = 6  # sizes of hand for which an amount gets tables
RARE = Fraction(1, 10_000)
TRILLION = 10**12
WIDE_BAR, NARROW_BAR = 30, 7  # two tables with narrow bars fit in 80 columns


class Row(NamedTuple):
    label: str
    weight: int


def shown(answers: Sequence[Answer]) -> list[RenderableType]:
    conditions = [each for each in answers if each.question.is_condition]
    amounts = [each for each in answers if not each.question.is_condition]
    blocks = [*(_conditions(conditions) if conditions else ()), *(_amounts(amounts) if amounts else ())]
    blocks += dict.fromkeys(_simulated(each) for each in answers if each.trials)
    return [part for block in blocks for part in (block, "")][:-1]


def _simulated(answer: Answer) -> str:
    said = f"{answer.question.text} is too large to count, so it was simulated {answer.trials:,} times."
    within = "" if answer.question.is_condition else f" Each chance is within {_up(100 * answer.margin)} points."
    return f"{said}{within} Margins are at 95%."


def _conditions(answers: Sequence[Answer]) -> Iterator[Table]:
    if len({each.draw for each in answers}) == 1:
        yield table(["Condition", "Chance"], ([each.question.text, _chance(each)] for each in answers), ["Chance"])
        return
    hands = [list(group) for _, group in groupby(sorted(answers, key=lambda each: each.draw), lambda each: each.draw)]
    rows = ([hand[0].draw, *map(_chance, hand)] for hand in hands)
    grid = table(["Cards", *(each.question.text for each in hands[0])], rows)
    for column in grid.columns:
        column.justify = "right"
    yield grid


def _chance(answer: Answer) -> str:
    chance = answer.chance
    if answer.trials:
        if chance in (0, 1):
            return f"{'over' if chance else 'under'} {_bound(answer)}%"
        digits = _digits(100 * answer.margin)
        return f"{100 * float(chance):.{digits}f}% ± {100 * answer.margin:.{digits}f}"
    if answer.is_whole and chance in (0, 1):
        return f"{chance * 100}%"
    rarer = min(chance, 1 - chance)
    if rarer * TRILLION < 1:
        return "under 1 in a trillion" if chance == rarer else "all but under 1 in a trillion"
    if rarer < RARE:
        return f"{'' if chance == rarer else 'all but '}1 in {one_in(float(rarer))}"
    return f"{100 * float(chance):.{_digits(float(10 * rarer))}f}%" if rarer < 0.01 else f"{float(chance):.2%}"


def _bound(answer: Answer) -> str:
    """For what happened in no trial, or in all of them."""
    margin = _up(100 * answer.margin)
    return f"{100 - float(margin):.{len(margin) - 2}f}" if answer.chance else margin


def _digits(small: float) -> int:
    """The decimals that give it two significant figures."""
    return max(0, 1 - floor(log10(small)))


def _up(margin: float) -> str:
    digits = _digits(margin)
    return fixed(ceil(margin * 10**digits) / 10**digits, digits)


def _amounts(answers: Sequence[Answer]) -> Iterator[RenderableType]:
    hands = len({each.draw for each in answers})
    figures = ["Cards"] * (hands > 1) + ["Mean", "Spread"]
    rows = ([each.question.text, *[each.draw] * (hands > 1), *_mean_and_spread(each)] for each in answers)
    yield table(["Amount", *figures], rows, figures)
    if hands > MOST_HANDS:
        yield f"For the chance of each value, draw at most {MOST_HANDS} sizes of hand, or add --json."
        return
    every = sorted({value for each in answers for value in each.weights})
    tables = []
    for each in answers:
        # Tables that are short enough share their rows, and so line up.
        lines = _rows(each, every if len(every) <= MOST_ROWS else list(each.weights))
        tables.append(grid := _distribution(each, lines, NARROW_BAR if answers[1:] else WIDE_BAR))
        if answers[1:]:
            grid.title = text(each.question.text + f", {each.draw} cards" * (hands > 1), "bold")
    yield Columns(tables, padding=(1, 3))


def _figure(value: float) -> str:
    return fixed(value, max(2, _digits(abs(value))) if abs(value) * TRILLION > 1 else 2)


def _mean_and_spread(answer: Answer) -> tuple[str, str]:
    if not answer.trials:
        return _figure(answer.mean), _figure(answer.spread)
    digits = _digits(answer.mean_margin)
    return f"{fixed(answer.mean, digits)} ± {_up(answer.mean_margin)}", f"about {number(answer.spread)}"


def _rows(answer: Answer, values: Sequence[int]) -> list[Row]:
    """A long table has its rare ends folded into a row each, and then if need be its values put in bands."""
    weights = answer.weights
    if len(values) <= MOST_ROWS:
        return [Row(fixed(value), weights.get(value, 0)) for value in values]
    rare = answer.total * RARE
    first = next(value for value, sum_ in zip(values, accumulate(weights.values()), strict=True) if sum_ > rare)
    tails = zip(reversed(values), accumulate(weights[value] for value in reversed(values)), strict=True)
    last = next(value for value, sum_ in tails if sum_ > rare)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(each for each in widths if last // each - first // each < MOST_ROWS)
    lowest, highest = first // width, last // width
    rows = []
    for band, group in groupby(values, lambda value: min(max(value // width, lowest - 1), highest + 1)):
        held = list(group)
        start, end = max(band * width, values[0]), min((band + 1) * width - 1, values[-1])
        label = fixed(start) if start == end else f"{fixed(start)} to {fixed(end)}"
        label = f"≤ {fixed(end)}" if band < lowest else f"≥ {fixed(start)}" if band > highest else label
        rows.append(Row(label, sum(weights[value] for value in held)))
    return rows


def _distribution(answer: Answer, rows: Sequence[Row], bar: int) -> Table:
    tallest, below, lines = max(row.weight for row in rows), 0, []
    for label, weight in rows:
        shares = (_share(each, answer) for each in (weight, answer.total - below, below + weight))
        lines.append([label, *shares, "█" * round(Fraction(bar * weight, tallest))])
        below += weight
    if next(iter(answer.weights)) == answer.question.amount.span()[0] and not answer.is_whole:
        lines[0][2] = "100%"  # nothing lower can be thrown
    headings = ["Value", "Exactly", "At least", "At most"]
    grid = table([*headings, ""], lines, headings)
    grid.title_justify, grid.collapse_padding = "left", True
    return grid


def _share(weight: int, answer: Answer) -> str:
    """Only what cannot happen is 0%, and only what must is 100%."""
    if answer.is_whole and weight in (0, answer.total):
        return "100%" if weight else "0%"
    share, digits = weight / answer.total, 1 if answer.trials else 2
    least = 10**-digits / 100
    if not least <= share <= 1 - least:
        return f"<{least:.{digits}%}" if share < least else f">{1 - least:.{digits}%}"
    return f"{share:.{digits}%}"
