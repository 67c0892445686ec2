"""Finds users' code among running frames, and puts its exceptions into words."""

import re
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import FrameType

from balance.errors import BalanceError

PACKAGE = "_balance_files_"  # starts the name of every module of a user's
TEXT = "__text__"  # the global in which such a module keeps its source
QUIET = ContextVar("quiet", default=False)  # silences users' `print`
PATIENCE_SECONDS = 5.0
LONGEST_MESSAGE = 300


def is_users(code: object) -> bool:
    """Whether a frame or function comes from a user's file."""
    return TEXT in (code.f_globals if isinstance(code, FrameType) else getattr(code, "__globals__", ()))


def short_path(path: str | Path) -> str:
    """A path as short as the working folder allows."""
    try:
        return str(Path(path).relative_to(Path.cwd().resolve()))
    except (ValueError, OSError):
        return str(path)


def location(function: object) -> tuple[str | None, int | None]:
    """The file and line where a function is defined."""
    code = getattr(function, "__code__", None)
    return (short_path(code.co_filename), code.co_firstlineno) if code else (None, None)


def error_text(error: BaseException) -> str:
    """An exception as the end of a sentence."""
    text = re.sub(rf"{PACKAGE}\d+\.", "", " ".join(str(error).split()))
    text = text if len(text) <= LONGEST_MESSAGE else f"{text[:LONGEST_MESSAGE]}…"
    sentence = f"{type(error).__name__}: {text}" if text else type(error).__name__
    return sentence if sentence.endswith((".", "?", "!")) else f"{sentence}."


def at_users_line(error: BaseException, doing: str) -> BalanceError:
    """The exception as an error at the last line of users' code that it passed through."""
    lines = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if is_users(frame)]
    file, line = (short_path(lines[-1][0].f_code.co_filename), lines[-1][1]) if lines else (None, None)
    if isinstance(error, BalanceError):
        return error if error.file else BalanceError(error.cause, error.fix, file, line)
    return BalanceError(f"{doing} raised {error_text(error)}", "", file, line)


@contextmanager
def catching_users_errors(doing: str) -> Iterator[None]:
    """Turns an exception in users' plain Python into a BalanceError at its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise at_users_line(error, doing) from None


@contextmanager
def watched(doing: str) -> Iterator[None]:
    """Prints one warning if this thread stays long in one call of users' code. It stops nothing: the call may end."""
    thread, done = threading.get_ident(), threading.Event()

    def watch() -> None:
        before: list[FrameType] = []
        while not done.wait(PATIENCE_SECONDS / 2 if before else PATIENCE_SECONDS):
            stack = [frame for frame, _ in traceback.walk_stack(sys._current_frames()[thread])]
            if any(frame.f_globals.get("__name__") == "bdb" for frame in stack):
                return  # it waits in a debugger
            now = [frame for frame in stack if is_users(frame)]
            if stuck := next((frame for frame in now if frame in before), None):
                where = f"{short_path(stuck.f_code.co_filename)}, line {stuck.f_lineno}"
                print(f"{where}: {doing} is slow, and may be in an endless loop. Ctrl-C stops it.", file=sys.stderr)
                return
            before = now

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
