"""The one error that users see, and the notice that stops nothing."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple


class BalanceError(Exception):
    """Bad input, a faulty bot or game included. The command prints it without a traceback and exits 2."""

    def __init__(self, cause: str, fix: str = "", file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, fix, file, line)
        self.cause, self.fix, self.file, self.line = cause, fix, file, line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return " ".join(filter(None, [place and f"{place}:", self.cause, self.fix]))


class Notice(NamedTuple):
    """Input that is legal, but probably not what was meant."""

    text: str  # what it was taken to mean, and how to say it plainly
    where: tuple[str | int, ...] = ()  # the keys, and indexes from 0, that lead to it
    line: int | None = None  # where no keys do
    unused: bool = False  # a rule has no effect: worth saying of a variant only if it sets that rule


class NeedsPython(BalanceError):
    """Users' code that can play only as plain Python. `lines` are those at fault, each with its cause and fix."""

    def __init__(self, *lines: BalanceError) -> None:
        unique = {(each.file or "", each.line or 0, each.cause): each for each in lines}
        self.lines = tuple(unique[key] for key in sorted(unique))
        super().__init__(*self.lines[0].args)
        self.args = self.lines  # what it is pickled as

    def __str__(self) -> str:
        return "\n".join(map(str, self.lines))


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest valid one, or else all of them."""
    names = list(valid)
    if nearest := difflib.get_close_matches(wrong.lower()[:100], names, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(names)}." if names else "Remove it."
