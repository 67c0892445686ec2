"""Figures as they stand in a table: a number above its interval."""

import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from balance.report import words
from balance.report.words import ROUNDING, TINY, fixed
from balance.results import CheckStatus, Estimate
from balance.results.figures import MET, MISSED, TOO_CLOSE, JudgedTarget, Status

Tone = Literal["plain", "quiet", "good", "doubtful", "bad"]
SIGNS: dict[Status, str] = {MET: "✓", MISSED: "✗", TOO_CLOSE: "?"}


class Cell(NamedTuple):
    text: str
    detail: str = ""  # in small type below, such as an interval
    strong: bool = False
    indent: bool = False
    tone: Tone = "plain"  # what kind of news it is, which a terminal shows in colour


BLANK = Cell("–")
CHECKED: dict[CheckStatus, Cell] = {
    "problem": Cell("problem", tone="bad"),
    "look": Cell("worth a look", tone="doubtful"),
    "unknown": Cell("unknown", tone="quiet"),
    "fine": Cell("fine", tone="good"),
}


def numbers(estimate: Estimate) -> tuple[float, float, float]:
    return estimate["value"], estimate["low"], estimate["high"]


def _cell(estimate: Estimate, scale: float, unit: str, signed: bool) -> Cell:
    """With as many decimals as show the interval's width. One of no width, solved or sampled, is left out."""
    value, low, high = (scale * each for each in numbers(estimate))
    if low == high:
        return Cell(fixed(value, 4 if value != round(value) else 0, signed) + unit)
    digits = min(max(1, -math.floor(math.log10(abs(high - low) / 2))), 2 if scale > 1 else 3)
    return Cell(fixed(value, digits, signed) + unit, f"{fixed(low, digits, signed)} to {fixed(high, digits, signed)}")


def share(estimate: Estimate | None) -> Cell:
    if estimate is None:
        return BLANK
    value, low, high = numbers(estimate)
    if low > 1 - TINY / 10:
        return Cell(words.share(value))
    if high >= TINY:
        return _cell(estimate, 100, "%", False)
    interval = f"{words.share(low)} to {words.share(high)}" if low >= ROUNDING else f"at most {words.share(high)}"
    return Cell(words.share(value), interval if low != high else "")


def shares(named: Iterable[tuple[str, Estimate]]) -> list[tuple[str, Cell]]:
    """A row for each name and its share."""
    return [(name, share(estimate)) for name, estimate in named]


def points(estimate: Estimate | None) -> Cell:
    """A difference of shares, in points and with its sign."""
    return BLANK if estimate is None else _cell(estimate, 100, "", True)


def number(estimate: Estimate | None, signed: bool = False) -> Cell:
    if estimate is None:
        return BLANK
    if not signed and estimate["value"] < TINY:
        return Cell(words.number(estimate["value"]))  # three decimals would show it as none
    return _cell(estimate, 1, "", signed)


def gap(estimate: Estimate | None) -> Cell:
    """A difference of shares with its unit, for a table that also holds shares."""
    return BLANK if estimate is None else _cell(estimate, 100, " points", estimate["low"] < 0)


def unit(target: JudgedTarget) -> Literal["", "%", " points"]:
    """Percent is for a share, and points for a difference of two."""
    difference = re.search(r"(seat|player|role|card)_gap$|_worth$|\.gain$|\.action_values\.|\.change\.", target["path"])
    return "" if not target["share"] else " points" if difference else "%"


def measured(target: JudgedTarget) -> Cell:
    """The figure on which a target is set."""
    figure = target["figure"]
    if target["path"].endswith((".median", ".p95")):
        value, low, high = (f"{round(each, 2):,g}" for each in numbers(figure))
        return Cell(value, "" if low == high else f"{low} to {high}")
    if not target["share"]:
        return number(figure, signed=figure["low"] < 0)
    return share(figure) if unit(target) == "%" else gap(figure)


def status(found: Status | None, strong: Status = MET) -> Cell:
    return Cell(f"{SIGNS[found]} {found}", strong=found == strong) if found else BLANK
