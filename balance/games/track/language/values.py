"""Single values as a board gives them: numbers, keys, weights, and squares such as `5, 9, 10-14`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import gcd, lcm
from typing import Generic, TypeVar

from balance import wording
from balance.kit import RuleError
from balance.kit.dice import MOST_SIDES as MOST_WEIGHT
from balance.notation.text import LARGEST, Where, quoted, tidy

MOST_SQUARES = 10_000
LONGEST_NAME = 60

T = TypeVar("T")
Map = Mapping[str | int, object]


@dataclass(frozen=True)
class Parsed(Generic[T]):
    """A rule as it was understood, and as it was written, which is how results show it."""

    meaning: T = field(hash=False)
    written: object = field(compare=False)


def squares_in(group: object, where: Where) -> list[int]:
    """The squares of `6`, `10-14`, `2-22 every 4` or `5, 9, 14`, in order and with any repeats."""
    squares: list[int] = []
    text = ",".join(map(str, group)) if isinstance(group, list | tuple) else str(group)
    for part in re.split("[,;]", tidy(text).strip("[] ").rstrip(",")):
        found = re.fullmatch(r" ?([0-9]{1,9})(?: ?(?:-|to|\.\.) ?([0-9]{1,9})(?: every ([1-9][0-9]{0,8}))?)? ?", part)
        if not found or re.search(r"\b0[0-9]{2}\b", part):
            fix = "Write a number from 0 (1000, not 1,000), a list such as 5, 9, 14 or a range such as 10-14."
            raise RuleError(f"{quoted(text)} names no square. {fix}", *where)
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise RuleError(f"The range {first}-{last} runs backward. Write {last}-{first}.", *where)
        if last > MOST_SQUARES:
            raise RuleError(f"Square {last} is off the board, which can have {MOST_SQUARES:,} at most.", *where)
        squares += range(first, last + 1, int(found[3] or 1))
        if len(squares) > MOST_SQUARES + 1:
            raise RuleError(f"{quoted(text)} lists squares twice. List each once.", *where)
    return squares


def listed(squares: list[int]) -> str:
    """`square 5`, or `squares 5, 9 and 14`."""
    names = [str(square) for square in squares[:8]] + ([f"{len(squares) - 8:,} more"] if squares[8:] else [])
    return f"square {names[0]}" if len(names) == 1 else f"squares {wording.listed(names)}"


def as_map(value: object, where: Where, of: str) -> Map:
    """A map, which may be left blank."""
    if value is not None and not isinstance(value, dict) and value != []:
        spaced = " Put a space after each colon." if isinstance(value, str) and re.search(r":\S", value) else ""
        raise RuleError(f"{where[-1]} must be a map of {of}, not {quoted(value)}.{spaced}", *where)
    return value if isinstance(value, dict) else {}


def read_name(value: object, where: Where) -> str:
    name = " ".join(str(value).split()) if isinstance(value, str | int | float) else ""
    if not 1 <= len(name) <= LONGEST_NAME:
        raise RuleError(f"A name is text of 1 to {LONGEST_NAME} characters.", *where)
    return name


def read_weights(given: Map, where: Where) -> tuple[tuple[int, ...], str]:
    """A map's weights or percentages as the smallest whole numbers, and a doubt if percentages do not add up."""
    weights = []
    for key, value in given.items():
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= LARGEST:
            cause = "has no weight" if value is None else f"cannot have the weight {quoted(value)}"
            raise RuleError(f"{quoted(key)} {cause}. Give a number from 0, such as 3 or 25%.", *where, key)
        weights.append(Fraction(f"{value:.6f}"))
    if not (total := sum(weights)):
        raise RuleError("Every weight is 0. Give one above that.", *where)
    scale = lcm(*(weight.denominator for weight in weights))
    numbers = [int(weight * scale) for weight in weights]
    common = gcd(*numbers)
    if sum(numbers) > common * MOST_WEIGHT:
        raise RuleError("These weights are too large or too fine. Round them to three digits.", *where)
    astray = any(0 < weight < 1 for weight in weights) and abs(total - 1) > 0.011
    doubt = f"the chances add up to {float(total):.0%}, so each is scaled to fit. Make them 100%." if astray else ""
    return tuple(number // common for number in numbers), doubt
