"""Names, numbers and words, in the forms that people type."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, TypeGuard
from unicodedata import normalize

from balance.errors import suggest
from balance.scenario.errors import Key, SettingError, quoted

LARGEST = 2**63 - 1
MOST_NAME = 80  # characters, for a player or a variant
BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_POWERS = {"": 0, "%": -2, "percent": -2, "k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_NUMBER = re.compile(
    r"(?P<digits>[-+]?(?=\.?\d)(?:[1-9]\d{0,2}(?P<mark>[, '’])\d{3}(?:(?P=mark)\d{3})*|\d+(?:_\d+)*)?"
    r"(?:\.\d*)?(?:e[-+]?\d{1,2})?) ?(?P<unit>%|[a-z]*)"
)


def fold(name: Key) -> str:
    """What is left of a name without its case, spaces and dashes."""
    return re.sub(r"[\s_\-‐-―!]", "", normalize("NFKC", str(name)).casefold()) or str(name)


def match(name: object, valid: Iterable[str]) -> str | None:
    """The valid name that this spells, in any case and spacing."""
    names = list(valid)
    if name in names:
        return str(name)
    folded = fold(name) if isinstance(name, str | int) else None
    return next((each for each in names if fold(each) == folded), None)


def choose(name: object, valid: Iterable[str], what: str, *where: Key) -> str:
    """The valid name that was meant."""
    names = list(valid)
    if (found := match(name, names)) is not None:
        return found
    fix = spacing_hint(name) or suggest(str(name), names)
    raise SettingError(f"There is no {what} {quoted(name)}.", fix, *where)


def spacing_hint(value: object) -> str:
    typed = isinstance(value, str) and re.match(r"[\w ]{1,40}(:\S|=|：)", value)
    return "Write key: value, with a colon and then a space." if typed else ""


def is_none(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in ("none", "null", "~"))


def is_number(value: object) -> TypeGuard[int | float]:
    return type(value) in (int, float)


def number(value: object) -> int | float | None:
    """The number that this spells, if it spells one. It is an int if it is whole and typed as such."""
    if not isinstance(value, str):
        return value if is_number(value) else None
    typed = value.strip().lower().replace("−", "-").replace("–", "-").replace("％", "%")
    found = _NUMBER.fullmatch(typed) if len(typed) <= 50 else None
    if not found or found["unit"] not in _POWERS:
        return None
    power = _POWERS[found["unit"]]
    exact = Decimal(re.sub("[, '’_]", "", found["digits"])).scaleb(power)
    fractional = power < 0 or (power == 0 and "." in typed and "e" not in typed)
    return float(exact) if fractional or exact != int(exact) else int(exact)


def plus_signed(value: object) -> bool:
    return isinstance(value, str) and value.lstrip().startswith("+")


def number_hint(value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d[\d.,]*\s*%?", value) and number(value) is None:
        return "Use a point for decimals and commas for thousands: 2.5, or 1,000,000."
    return ""


def as_key(key: Key) -> Key:
    return int(key) if isinstance(key, str) and re.fullmatch(r"-?\d{1,18}", key) else key


def mapping(value: object, what: str, example: str) -> dict[Any, Any]:
    """A map, which may be left blank."""
    if is_none(value):
        return {}
    if not isinstance(value, dict):
        fix = spacing_hint(value) or f"Write it like {example}."
        raise SettingError(f"{what} must be a map of keys and values, not {quoted(value)}.", fix)
    return value


def keyed(given: dict[Any, Any], valid: Iterable[str], what: str) -> dict[str, Any]:
    """The map under its keys' proper names."""
    names = list(valid)
    proper: dict[str, Any] = {}
    for key, value in given.items():
        if value is None and proper and number(key) is not None:
            raise SettingError(f"{key} stands alone after a comma.", "Put a list in square brackets: [0, 1, 2].", key)
        if not match(key, names) and (parent := _meant_parent(key, proper)):
            fix = f"If it belongs under {parent}, indent it further than the line '{parent}:'."
            raise SettingError(f"There is no {what} {quoted(key)}.", f"{fix} {suggest(str(key), names)}", key)
        name = choose(key, names, what, key)
        if name in proper:
            raise SettingError(f"{name} is given twice.", "Keep one.", key)
        proper[name] = value
    return proper


def _meant_parent(key: object, earlier: dict[str, Any]) -> str | None:
    """The key above an unknown one, if that was left blank, or holds a map from which a number may have slipped."""
    above = next(reversed(earlier), None)
    if above is None:
        return None
    return above if earlier[above] is None or (isinstance(earlier[above], dict) and str(key)[:1].isdigit()) else None


def label(value: object, what: str, most: int) -> str:
    """A title or name: one line of text, as typed."""
    if not isinstance(value, str | int | float):
        fix = "Write one." if value is None else "Put it in quotes."
        raise SettingError(f"The {what} must be text, not {'blank' if value is None else quoted(value)}.", fix)
    text = " ".join(normalize("NFC", str(value)).split())
    if not 1 <= len(text) <= most:
        raise SettingError(f"The {what} has {len(text):,} characters.", f"Give it 1 to {most}.")
    return text
