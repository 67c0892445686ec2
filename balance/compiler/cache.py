"""A private folder for what compiling found, keyed by all that shaped it. If it cannot be used, that costs time."""

import hashlib
import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import numba
import numpy as np
from numba.core import registry
from numba.core.compiler_lock import global_compiler_lock

from balance import cache_folder
from balance.compiler.vectors import WIDTH

MOST_FILES = 2000
PACKAGE = Path(__file__).parents[1]


@cache
def _toolchain() -> str:
    """What shapes machine code without being reachable from a kernel's own text."""
    # Code calls the methods of dice, logs and players without naming their class, so no fingerprint covers those.
    sources = [path for folder in ("kit", "compiler", "engine", "exact") for path in (PACKAGE / folder).rglob("*.py")]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()
    machine = registry.cpu_target.target_context.codegen().magic_tuple()
    settings = numba.config.OPT, numba.config.BOUNDSCHECK, WIDTH
    return repr((digest, sys.version, numba.__version__, np.__version__, machine, settings))


def _file(key: str) -> Path:
    name = hashlib.sha256(f"{_toolchain()} {key}".encode()).hexdigest()
    return cache_folder.usable() / f"{name}.kernel"


def why_unusable() -> str:
    """A notice for the user, or nothing if the cache works."""
    try:
        tempfile.TemporaryFile(dir=cache_folder.usable()).close()
    except (OSError, RuntimeError) as error:
        cause = (
            f"{cache_folder.location()}: {error.strerror}" if isinstance(error, OSError) else "there is no home folder"
        )
        return (
            f"Every run compiles afresh, since the cache cannot be used ({cause}). Set BALANCE_CACHE to a new folder."
        )
    return ""


def load(key: str) -> bytes | None:
    with suppress(OSError, RuntimeError):  # RuntimeError: no home folder
        file = _file(key)
        stored = file.read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            with suppress(OSError):
                file.touch()
            return stored[32:]
    return None


def save(key: str, content: bytes) -> None:
    with suppress(OSError, RuntimeError):
        file = _file(key)
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(hashlib.sha256(content).digest() + content)
            draft.replace(file)
        if len(os.listdir(file.parent)) > MOST_FILES:  # asking each for its age is slow, so make room for a while
            for stale in sorted(file.parent.glob("*.kernel"), key=os.path.getmtime)[: -MOST_FILES * 9 // 10]:
                stale.unlink()


@contextmanager
def making(key: str) -> Iterator[None]:
    """Load the key within it, and if that fails, compile and save. Other processes wait, and do not compile it too."""
    with global_compiler_lock, ExitStack() as held:
        with suppress(OSError, RuntimeError):
            if not (file := _file(key)).exists():
                held.callback(_discard, lock := file.with_suffix(".lock"))
                held.enter_context(cache_folder.locked(lock.name))
                _announce_miss()
        yield


def _discard(lock: Path) -> None:
    with suppress(OSError):
        lock.unlink()


_listeners: list[Callable[[], object]] = []
_listening = threading.Lock()


@contextmanager
def on_first_miss(listener: Callable[[], object]) -> Iterator[None]:
    """Calls it once, on any thread, if within the block something has to be compiled and the cache can keep it."""
    with _listening:
        _listeners.append(listener)
    try:
        yield
    finally:
        with _listening, suppress(ValueError):
            _listeners.remove(listener)


def _announce_miss() -> None:
    with _listening:
        while _listeners:
            _listeners.pop()()
