"""Notices: what the reader says of input that is legal, but probably not what was meant."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from balance.errors import Notice

_given: ContextVar[list[Notice] | None] = ContextVar("given", default=None)


def notice(text: str, *where: str | int, line: int | None = None) -> None:
    """Says what a setting was taken to mean, and how to say it plainly. `inside` completes its path."""
    if (given := _given.get()) is not None:
        given.append(Notice(text, where, line))


@contextmanager
def collecting() -> Iterator[list[Notice]]:
    """Keeps the notices that are given within. Any others are dropped."""
    given: list[Notice] = []
    token = _given.set(given)
    try:
        yield given
    finally:
        _given.reset(token)
