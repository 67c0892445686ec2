"""Everything written to a terminal passes through here, so that users' text stays text."""

import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TextIO

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.text import Text

SECONDS_BETWEEN_LINES = 10  # of progress, where no bar can be drawn
# Control codes, and the overrides that would reverse the figures after a name.
CODES = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# A minus sign must not become a question mark.
ASCII = str.maketrans({"−": "-", "–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "\xa0": " "})
ASCII |= str.maketrans({"█": "#", "±": "+/-", "≤": "<=", "≥": ">="})

ShowProgress = Callable[[str, float | None], None]  # (stage, the share of it that is done)

_drawn: ContextVar[Progress | None] = ContextVar("drawn", default=None)  # the bar that is on the terminal


def text(words: object, style: str = "") -> Text:
    """Words as they stand: no markup is read, and control codes are spelled out."""
    return Text(CODES.sub(lambda code: ascii(code[0])[1:-1], str(words)), style)


def show(*parts: RenderableType, err: bool = False, wrap: bool = True) -> None:
    """Prints each part on a line of its own. Only a terminal gets colour and wrapped lines."""
    with _bar_lifted():
        _show(parts, sys.stderr if err else sys.stdout, wrap)


@contextmanager
def _bar_lifted() -> Iterator[None]:
    """While it is drawn, a bar takes over standard output, and would send it to the terminal even if it is piped."""
    if bar := _drawn.get():
        bar.stop()
    yield
    if bar:
        bar.start()


def _show(parts: Sequence[RenderableType], stream: TextIO, wrap: bool) -> None:
    console = Console(file=stream, force_jupyter=False)
    if not console.is_terminal:
        console.width = max(console.width, 200)
    with console.capture() as captured:
        for part in parts:
            unbroken = isinstance(part, str | Text) and not (wrap and console.is_terminal)
            unbroken |= isinstance(part, Text) and bool(part.no_wrap)
            console.print(text(part) if isinstance(part, str) else part, soft_wrap=unbroken)
    write(re.sub(" +\n", "\n", captured.get()), stream)


def write(output: str, stream: TextIO) -> None:
    """Writes whatever the stream's encoding, and carries on if it is full or its reader has gone."""
    encoding = stream.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        output = output.translate(ASCII)
    with suppress(OSError):
        stream.write(output.encode(encoding, "replace").decode(encoding))
        stream.flush()


@contextmanager
def progress(hidden: bool = False) -> Iterator[ShowProgress]:
    """Progress on standard error: a bar on a terminal, and now and then a line in a log."""
    console = Console(stderr=True, force_jupyter=False)
    if hidden:
        yield lambda stage, done: None
    elif console.is_interactive:
        columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
        with Progress(*columns, TimeRemainingColumn(), console=console, transient=True) as bar:
            token = _drawn.set(bar)
            try:
                yield _bar(bar)
            finally:
                _drawn.reset(token)
    else:
        yield _lines()


def _bar(bar: Progress) -> ShowProgress:
    task, current = bar.add_task("Starting", total=None), ("", True)

    def update(stage: str, done: float | None) -> None:
        nonlocal task, current
        if current != (stage, done is None):  # a new task, so that its time remaining starts afresh
            bar.remove_task(task)
            task = bar.add_task(text(stage).plain, total=None if done is None else 1)
            current = stage, done is None
        bar.update(task, completed=done)

    return update


def _lines() -> ShowProgress:
    last = time.monotonic()

    def update(stage: str, done: float | None) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            show(stage if done is None else f"{stage}: {done:.0%}", err=True)

    return update
