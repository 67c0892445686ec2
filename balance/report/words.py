"""Numbers and lists as a person would say them."""

import math
import re
from collections.abc import Mapping, Sequence

from balance.wording import listed as listed
from balance.wording import runs as runs

ROUNDING = 1e-10  # exact figures that are equal can differ by this much
PACE = 0.5, 1.5  # a brisk and a slow table's time for a turn, as multiples of the assumed one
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


def percent(value: float) -> str:
    """A share that the scenario states, with the digits that it was given: 2.5%."""
    return f"{100 * value:g}%"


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


def plural(count: float, noun: str) -> str:
    text = number(count)
    return f"{text} {noun if text == '1' else noun + 's'}"


def some(items: Sequence[str], most: int) -> str:
    """A, B and 7 more."""
    return listed(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most} more"])


def span(run: Sequence[object]) -> list[str]:
    """Three or more in a row, as "2 to 7"; fewer, one by one."""
    return [f"{run[0]} to {run[-1]}"] if len(run) > 2 else list(map(str, run))


def quoted(name: str) -> str:
    return f"“{name}”"


def in_list(name: str) -> str:
    """In quotes if it would read as two."""
    return quoted(name) if "," in name or " and " in name else name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def setting(value: object) -> str:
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
