"""Standard output and error, such that a full or closed one never breaks off a command."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO


class Stream:
    """Drops what cannot be written, whoever writes it: click, rich or a user's `print`."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")  # None if it was closed
        self.error: OSError | None = None  # unless the reader has only gone, as `head` does

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._noting_errors():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noting_errors():
            self._stream.flush()

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python would otherwise try the same bytes again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            # Windows calls a pipe with no reader an invalid argument.
            gone = isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)
            self.error = None if gone else error
