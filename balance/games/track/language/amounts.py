"""Numbers as a board gives them: `3`, `2d6+1`, and squares such as `5, 9, 10-14`."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from balance.kit import RuleError

MOST_SQUARES = 10_000
MOST_DICE = 20
MOST_SIDES = 1000
LARGEST = 1_000_000  # of any one number

Where = tuple[str | int, ...]  # the keys and indexes that lead to a value


class Amount(NamedTuple):
    """The sum of some dice, which may be none, and a number."""

    dice: int = 0
    sides: int = 0
    plus: int = 0

    @property
    def totals(self) -> range:
        return range(self.dice + self.plus, self.dice * self.sides + self.plus + 1)

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}{f'{self.plus:+}' if self.plus else ''}"


@cache
def chances(dice: int, sides: int) -> list[float]:
    """The chance of each total, from the lowest."""
    shares = np.ones(1)
    for _ in range(dice):
        shares = np.convolve(shares, np.full(sides, 1 / sides))
    return list(map(float, shares))


def quoted(value: object) -> str:
    """A value for a message, cut short."""
    if isinstance(value, dict | list | tuple):
        return "a map" if isinstance(value, dict) else "a list"
    text = str(value).lower() if value is None or isinstance(value, bool) else str(value)
    text = text if len(text) <= 40 else f"{text[:39]}…"
    return f"'{text}'" if isinstance(value, str) else text


def tidy(text: str) -> str:
    """In lower case, with single spaces and plain minus signs."""
    return " ".join(re.sub("[‐‑–—−]", "-", text).lower().split())


def whole(value: object, where: Where) -> int | None:
    """The value as a whole number, if it is one or spells one."""
    if isinstance(value, str) and re.fullmatch(r"[+-]? ?([0-9]{1,30}|[1-9][0-9]{0,2}(,[0-9]{3})+)", tidy(value)):
        value = int(re.sub("[ ,]", "", tidy(value))[:40])
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        return None
    if abs(value) > LARGEST:
        raise RuleError(f"This number is too large. Keep it to {LARGEST:,}.", *where)
    return value


def amount(text: str, where: Where) -> Amount | None:
    """`3`, `d6` or `2d6+1`, if the text is one of those."""
    if (number := whole(text, where)) is not None:
        return Amount(plus=number)
    found = re.fullmatch(r"([0-9]{0,9}) ?d ?([0-9]{1,9})(?: ?([+-] ?[0-9]{1,9}))?", tidy(text))
    if not found:
        return None
    dice, sides = int(found[1] or 1), int(found[2])
    if not (1 <= dice <= MOST_DICE and 1 <= sides <= MOST_SIDES):
        raise RuleError(
            f"{quoted(text)} cannot be rolled. Use 1 to {MOST_DICE} dice of 1 to {MOST_SIDES:,} sides.", *where
        )
    return Amount(dice, sides, whole(found[3], where) or 0)


def squares_in(group: object, where: Where) -> list[int]:
    """The squares of `6`, `10-14` or `5, 9, 14`, in order and with any repeats."""
    squares: list[int] = []
    for part in re.split("[,;]", tidy(str(group)).strip("[] ").rstrip(",")):
        found = re.fullmatch(r" ?([0-9]{1,9})(?: ?(?:-|to|\.\.) ?([0-9]{1,9}))? ?", part)
        if not found or re.search(r"\b0[0-9]{2}\b", part):
            fix = "Write a number from 0 (1000, not 1,000), a list such as 5, 9, 14 or a range such as 10-14."
            raise RuleError(f"{quoted(group)} names no square. {fix}", *where)
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise RuleError(f"The range {first}-{last} runs backward. Write {last}-{first}.", *where)
        if last > MOST_SQUARES:
            raise RuleError(f"Square {last} is off the board, which can have {MOST_SQUARES:,} at most.", *where)
        squares += range(first, last + 1)
        if len(squares) > MOST_SQUARES + 1:
            raise RuleError(f"{quoted(group)} lists squares twice. List each once.", *where)
    return squares


def listed(squares: list[int]) -> str:
    """`square 5`, or `squares 5, 9 and 14`."""
    names = [str(square) for square in squares[:8]] + ([f"{len(squares) - 8:,} more"] if squares[8:] else [])
    return f"square {names[0]}" if len(names) == 1 else f"squares {', '.join(names[:-1])} and {names[-1]}"
