"""A target's bounds, read in the unit of its figure."""

import re
from collections.abc import Sequence
from math import isfinite

from balance.results.marks import Unit
from balance.scenario.errors import Key, SettingError, quoted
from balance.scenario.notices import notice
from balance.scenario.syntax.values import number, number_hint

SECONDS = {"s sec secs second seconds": 1, "m min mins minute minutes": 60, "h hr hrs hour hours": 3600}
TIME = re.compile(r"(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}) ?([a-z]+)\.? ?")  # one part of "1 h 30 min"


def path_name(path: Sequence[Key]) -> str:
    """A path into the results as a scenario writes it, counting from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in path)


def _minutes(typed: object) -> float | None:
    """The time that this spells with its units, such as 3m, 90s or 1 h 30 min."""
    text = str(typed).strip().lower()
    sign, text = (-1, text[1:]) if text.startswith(("-", "−")) else (1, text.removeprefix("+"))
    units = {word: seconds for words, seconds in SECONDS.items() for word in words.split()}
    parts = TIME.findall(text)
    if not parts or TIME.sub("", text) or any(unit not in units for _, unit in parts):
        return None
    return sign * sum(float(amount) * units[unit] for amount, unit in parts) / 60


def _number(typed: object, path: Sequence[Key]) -> float:
    name, value, minutes = path_name(path), number(typed), _minutes(typed)
    if minutes is not None and path[-2:-1] == ("minutes",):
        return minutes
    for_time = "For a time, set the target on minutes."
    if value is None or not isfinite(value):
        fix = number_hint(typed) if minutes is None else for_time
        raise SettingError(f"A bound on {name} must be a number, not {quoted(typed)}.", fix)
    if str(typed).endswith("m") and minutes:
        read = f"{typed} is read as {value:,}, because {name} is not a time."
        notice(f"{read} {for_time} Otherwise write {str(typed).upper()}.")
    return value


def read_bound(typed: object, path: Sequence[Key], unit: Unit) -> float:
    name, value = path_name(path), _number(typed, path)
    percent = isinstance(typed, str) and not typed.strip()[-1].isdigit() and isinstance(value, float)
    if unit.share and not percent and (abs(value) > 1 or (abs(value) == 1 and isinstance(value, int))):
        fix = f"Write {value:g}% or {value / 100:g}."
        raise SettingError(f"{name} is a share, so a bare {quoted(value)} is ambiguous.", fix)
    if unit.share and abs(value) > 1:
        raise SettingError(f"{name} is a share, so it cannot pass 100%.")
    if "%" in str(typed) and not unit.share:
        if path[-2:-1] != ("events",):
            raise SettingError(f"{name} is not a share.", "Leave out the %.")
        share = path_name([*(part for part in path[:-2] if part != "change"), "event_details", path[-1]])
        read = f"{name} counts the times in a game, so {typed} is read as {value:g} times a game."
        notice(f"{read} For the share of games, set the target on {share}. Otherwise write {value:g}.")
    if value < 0 and not unit.signed:
        raise SettingError(f"{name} is never below 0.")
    return float(value)
