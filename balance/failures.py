"""Keeps an error in one part of the work, such as an analysis or a chart, from costing the rest."""

import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from balance.errors import BalanceError

TRACEBACK = "BALANCE_TRACEBACK"  # the environment variable that asks the command for one
LONGEST_MESSAGE = 200


class DescriptionFault(BalanceError):
    """A fault in a game's `describe`, `picture` or `action_name`, which take no part in play."""


class Failure(UserWarning):
    """A part of the work failed, and the rest went on. Its `__cause__` is the error."""


_collected: ContextVar[list[Failure] | None] = ContextVar("collected", default=None)


@contextmanager
def contained(consequence: str, notices: list[str] | None = None) -> Iterator[None]:
    """Ends the block at an internal error or a DescriptionFault, and warns. Any other BalanceError is raised.

    `notices` gets the cause and then the `consequence`, which is a sentence. Each consequence is told once.
    """
    try:
        yield
    except Exception as error:
        if isinstance(error, BalanceError) and not isinstance(error, DescriptionFault):
            raise
        failure = Failure(f"{error if isinstance(error, BalanceError) else internal(error)} {consequence}")
        failure.__cause__ = error
        if notices is not None:
            if any(notice.endswith(consequence) for notice in notices):
                return
            notices.append(str(failure))
        if (failures := _collected.get()) is None:
            warnings.warn(failure, stacklevel=3)
        else:
            failures.append(failure)


@contextmanager
def collected() -> Iterator[list[Failure]]:
    """The failures that this block contains, in place of their warnings."""
    failures: list[Failure] = []
    token = _collected.set(failures)
    try:
        yield failures
    finally:
        _collected.reset(token)


def is_collected(text: str) -> bool:
    """Whether the text ends with a failure that has been collected, and so will be told of."""
    return any(text.endswith(str(failure)) for failure in _collected.get() or ())


@contextmanager
def describing() -> Iterator[None]:
    """Marks a call of a game's `describe`, `picture` or `action_name`."""
    try:
        yield
    except BalanceError as error:
        raise DescriptionFault(error.cause, error.fix, error.file, error.line) from None


def internal(error: BaseException) -> str:
    """An unexpected error in a sentence, with the last line of balance that it passed through."""
    package, text = Path(__file__).parent, " ".join(str(error).split())[:LONGEST_MESSAGE].rstrip(".")
    places = [
        f" in {Path(frame.filename).relative_to(package.parent).as_posix()}, line {frame.lineno}"
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(package) and frame.filename != __file__
    ]
    return f"An internal error{''.join(places[-1:])} ({type(error).__name__}{text and ': '}{text})."
