"""Numbers as a person would say them, in sentences and in table cells."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from balance.report.blocks import Cell, Estimate
from balance.report.sizes import PACE, ROUNDING

TINY = 0.001  # a smaller share reads better as "1 in 5,000"
# Control codes, lone surrogates, and the marks that would reverse the rest of a sentence.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def fixed(value: float, digits: int = 0, signed: bool = False) -> str:
    """With a true minus sign, and no sign on what rounds to zero."""
    text = f"{abs(value):,.{digits}f}"
    if not text.strip("0.,"):
        return text
    return ("−" if value < 0 else "+" if signed else "") + text


def number(value: float) -> str:
    """About two significant figures, and every whole digit: 0.034, 7.9, 39, 1,204."""
    if value == 0 or abs(value) >= 10:
        return fixed(value)
    return fixed(value, 1 - math.floor(math.log10(abs(value)))).rstrip("0").rstrip(".")


def one_in(value: float) -> str:
    """The 550,000 of "1 in 550,000"."""
    return fixed(float(f"{1 / value:.2g}"))


def share(value: float) -> str:
    """31.0%, or 1 in 550,000. Only none is 0%, and only all is 100%."""
    if value < ROUNDING or value > 1 - ROUNDING:
        return f"{abs(value):.0%}"
    if value < TINY:
        return f"1 in {one_in(value)}"
    return "over 99.9%" if value > 1 - TINY / 2 else f"{value:.1%}"


def of_games(value: float) -> str:
    """31.0% of games, 1 game in 550,000, no games or every game."""
    text = share(value)
    if text.startswith("1 in"):
        return f"1 game in {one_in(value)}"
    return {"0%": "no games", "100%": "every game"}.get(text, f"{text} of games")


def points(value: float, signed: bool = False) -> str:
    """A difference of shares: 4.4 points, or +4.4 points."""
    digits = 2 if 0 < abs(value) < TINY else 1
    return f"{fixed(100 * (value if signed else abs(value)), digits, signed)} points"


def plural(count: float, noun: str, nouns: str = "") -> str:
    text = number(count)
    return f"{text} {noun if text == '1' else nouns or noun + 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    """A, B and C."""
    *others, last = [*items] or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def quoted(name: str) -> str:
    return f"“{name}”"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def setting(value: Any) -> str:
    """A scenario's value as it would be typed."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {setting(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(setting, value)) + "]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _unit(minutes: float) -> tuple[float, str]:
    if minutes < 1:
        return minutes * 60, "second"
    return (minutes, "minute") if minutes < 120 else (minutes / 60, "hour")


def _rough(amount: float) -> float:
    return math.floor(amount + 0.5) if amount >= 1.75 else round(2 * amount) / 2 or round(amount, 1)


def time(minutes: float) -> str:
    """A rough length in the unit that suits it: 5 minutes."""
    amount, unit = _unit(minutes)
    return plural(_rough(amount), unit)


def duration(minutes: float) -> str:
    """A length at the assumed pace, as the range from a brisk table to a slow one: 3 to 8 minutes."""
    amount, unit = _unit(minutes)
    return " to ".join(number(_rough(amount * pace)) for pace in PACE) + f" {unit}s"


def _cell(estimate: Estimate, scale: float, unit: str, signed: bool) -> Cell:
    """With as many decimals as show the interval's width."""
    value, low, high = (scale * estimate[key] for key in ("value", "low", "high"))
    if low == high:
        return Cell(fixed(value, 4 if value != round(value) else 0, signed) + unit)
    digits = min(max(1, -math.floor(math.log10(abs(high - low) / 2))), 2 if scale > 1 else 3)
    return Cell(fixed(value, digits, signed) + unit, f"{fixed(low, digits, signed)} to {fixed(high, digits, signed)}")


def share_cell(estimate: Estimate | None) -> Cell:
    """A share above its interval."""
    if estimate is None:
        return Cell("–")
    low, high = estimate["low"], estimate["high"]
    if low > 1 - TINY / 10:
        return Cell(share(estimate["value"]))
    if high >= TINY:
        return _cell(estimate, 100, "%", False)
    interval = f"{share(low)} to {share(high)}" if low >= ROUNDING else f"at most {share(high)}"
    return Cell(share(estimate["value"]), interval if low != high else "")


def points_cell(estimate: Estimate | None) -> Cell:
    """A signed difference of shares, in points, above its interval."""
    return Cell("–") if estimate is None else _cell(estimate, 100, "", True)


def number_cell(estimate: Estimate | None, signed: bool = False) -> Cell:
    if estimate is None:
        return Cell("–")
    if not signed and estimate["value"] < TINY:
        return Cell(number(estimate["value"]))  # three decimals would show it as none
    return _cell(estimate, 1, "", signed)
