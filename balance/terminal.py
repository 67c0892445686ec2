"""Everything written to a terminal passes through here, so that users' text stays text."""

import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TextIO, cast

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.text import Text

SECONDS_BETWEEN_LINES = 10  # of progress, where no bar can be drawn
SECONDS_BETWEEN_UPDATES = 0.5  # in a notebook
# Control codes, and the overrides that would reverse the figures after a name.
CODES = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# A minus sign must not become a question mark.
ASCII = str.maketrans({"−": "-", "–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "\xa0": " "})
ASCII |= str.maketrans({"█": "#", "±": "+/-", "≤": "<=", "≥": ">="})

ShowProgress = Callable[[str, float | None], None]  # (stage, the share of it that is done)

_quiet = ContextVar("quiet", default=False)
_drawn: ContextVar[Progress | None] = ContextVar("drawn", default=None)  # the bar that is on the terminal


def text(words: object, style: str = "") -> Text:
    """Words as they stand: no markup is read, and control codes are spelled out."""
    return Text(CODES.sub(lambda code: ascii(code[0])[1:-1], str(words)), style)


def show(*parts: RenderableType, err: bool = False, wrap: bool = True) -> None:
    """Prints each part on a line of its own. Only a terminal gets colour and wrapped lines."""
    if not (err and _quiet.get()):
        with _bar_lifted():
            _show(parts, sys.stderr if err else sys.stdout, wrap)


@contextmanager
def quiet() -> Iterator[None]:
    """In this block, balance's functions show no progress, and print no notice."""
    token = _quiet.set(True)
    try:
        yield
    finally:
        _quiet.reset(token)


@contextmanager
def _bar_lifted() -> Iterator[None]:
    """While it is drawn, a bar takes over standard output, and would send it to the terminal even if it is piped."""
    if bar := _drawn.get():
        bar.stop()
    yield
    if bar:
        bar.start()


class _Tolerant:
    """A stream for rich, which knows how to colour each kind of console, but fails on what one cannot take."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, output: str) -> None:
        write(re.sub(" +\n", "\n", output), self._stream)

    def flush(self) -> None:
        pass


def _show(parts: Sequence[RenderableType], stream: TextIO, wrap: bool) -> None:
    console = Console(
        file=cast(TextIO, _Tolerant(stream)), force_jupyter=False, force_terminal=False if in_notebook() else None
    )
    if not console.is_terminal:
        console.width = max(console.width, 200)
    with console:  # which writes it all at once
        for part in parts:
            unbroken = isinstance(part, str | Text) and not (wrap and console.is_terminal)
            unbroken |= isinstance(part, Text) and bool(part.no_wrap)
            console.print(text(part) if isinstance(part, str) else part, soft_wrap=unbroken)


def in_notebook() -> bool:
    return Console().is_jupyter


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
    """Progress on standard error: a bar on a terminal, and now and then a line in a log. A notebook has its own."""
    console = Console(stderr=True, force_jupyter=False)
    if hidden or _quiet.get():
        yield lambda stage, done: None
    elif in_notebook():
        with _in_a_cell() as update:
            yield update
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


@contextmanager
def _in_a_cell() -> Iterator[ShowProgress]:
    """One line of output, which is replaced as it changes and leaves nothing in the saved notebook."""
    from IPython.display import DisplayHandle

    line, last, shown = DisplayHandle(), time.monotonic(), False

    def update(stage: str, done: float | None) -> None:
        nonlocal last, shown
        if time.monotonic() - last >= SECONDS_BETWEEN_UPDATES:
            (line.update if shown else line.display)({"text/plain": _in_words(stage, done)}, raw=True)
            last, shown = time.monotonic(), True

    try:
        yield update
    finally:
        if shown:
            line.update({"text/plain": ""}, raw=True)


def _in_words(stage: str, done: float | None) -> str:
    return text(stage if done is None else f"{stage}: {done:.0%}").plain


def _lines() -> ShowProgress:
    last = time.monotonic()

    def update(stage: str, done: float | None) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            show(_in_words(stage, done), err=True)

    return update
