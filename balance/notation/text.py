"""Words and whole numbers as they are typed, and as a message quotes them."""

import difflib
import re
from collections.abc import Iterable

from balance.kit import RuleError

LARGEST = 1_000_000  # of any one number

Where = tuple[str | int, ...]  # the keys and indexes that lead to a value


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


def misspelt(word: str, valid: Iterable[str]) -> str | None:
    """The valid word for which this is a slip of the fingers. One that is only a little alike would change the rule."""
    spelt = {tidy(each): each for each in valid}
    swapped = (each for each in spelt if sorted(each) == sorted(word) and each[0] == word[0])
    nearest = next(swapped, None) or next(iter(difflib.get_close_matches(word[:100], spelt, 1, 0.75)), None)
    return spelt[nearest] if nearest else None
