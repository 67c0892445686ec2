"""The private folder that holds compiled code and locks."""

import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs

LONGEST_WAIT = 30  # seconds, for another process's lock. It may have been suspended


def location() -> Path:
    return Path(os.environ.get("BALANCE_CACHE") or platformdirs.user_cache_path("balance", appauthor=False))


def usable() -> Path:
    """Raises OSError, or RuntimeError if there is no home folder."""
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = folder.stat()
    if hasattr(os, "getuid") and (found.st_uid != os.getuid() or found.st_mode & 0o022):
        raise PermissionError(errno.EACCES, "Other users could put code in it", str(folder))
    return folder


@contextmanager
def locked(name: str) -> Iterator[None]:
    """This user's processes take turns in the block. If the lock cannot be had, it runs all the same."""
    from filelock import FileLock  # which is slow to load

    with ExitStack() as held:
        with suppress(OSError, RuntimeError):
            held.enter_context(FileLock(usable() / name, timeout=LONGEST_WAIT, poll_interval=0.01))
        yield
