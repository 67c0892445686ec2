"""Errors that know which setting is wrong, and ways to quote users' text in them safely."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from balance.errors import BalanceError
from balance.scenario.notices import collecting, notice

Key = str | int
Where = tuple[Key, ...]  # keys, and indexes from 0, into a scenario's data

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


IN_A_FILE = (
    "Games and bots are read from files. In a notebook, start the cell with `%%writefile mine.py`, run it, "
    'and name the game as "mine.py", or a bot as "mine.py:my_bot".'
)


def escaped(text: str) -> str:
    """Spells out whatever a terminal would obey rather than print."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def as_written(value: object) -> str:
    """A value as a scenario would write it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_written, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else str(value)


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(value: object) -> str:
    """A value, short enough to stand in a message."""
    return f"'{shortened(value)}'" if isinstance(value, str) else shortened(as_written(value))


class SettingError(BalanceError):
    """Bad input at a path in the data. The reader turns the path into a line of the file."""

    def __init__(self, cause: str, fix: str = "", *where: Key) -> None:
        super().__init__(shortened(escaped(cause), 600), shortened(escaped(fix), 600))
        self.where = where


class Forbidden(SettingError):
    """Well-formed values that the rules do not allow. A sweep skips such a point."""


class NoSuchItem(Forbidden):
    """A path that runs past the end of a list."""


@contextmanager
def inside(*where: Key, saying: str = "") -> Iterator[None]:
    """Puts this path, and `saying`, in front of those of any notice or error from within.

    An error that names a file already is left alone.
    """
    try:
        with collecting() as notices:
            yield
    except BalanceError as error:
        if error.file:
            raise
        found = error if isinstance(error, SettingError) else SettingError(error.cause, error.fix)
        found.where = (*where, *found.where)
        found.cause = escaped(saying) + found.cause
        raise found from None
    for each in notices:
        notice(saying + each.text, *where, *each.where, line=each.line)
