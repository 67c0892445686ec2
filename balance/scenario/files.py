"""Where the files that a scenario names are, and a limit on where they may be."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from balance.scenario.errors import SettingError, quoted

_confined: ContextVar[tuple[Path, set[Path]] | None] = ContextVar("confined", default=None)


def beside(folder: Path, file: str) -> Path:
    path = folder / os.path.expanduser(file.strip().replace("\\", "/"))
    if confined := _confined.get():
        limit, named = confined
        if not all(is_within(limit, each) for each in (path, os.path.abspath(path))):
            fix = "Copy it there, or start the studio in a folder that holds both."
            raise SettingError(f"{quoted(file)} is outside the studio's folder.", fix)
        named.add(Path(os.path.realpath(path)))
    return path


def is_within(folder: Path, path: str | Path) -> bool:
    """Where links lead counts, and not where they lie."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


@contextmanager
def confined_to(folder: Path) -> Iterator[set[Path]]:
    """A scenario that is read in this block may name no file outside the folder. Gathers those that it names."""
    named: set[Path] = set()
    token = _confined.set((folder, named))
    try:
        yield named
    finally:
        _confined.reset(token)


def as_named_from(folder: Path, path: Path) -> str:
    """How a scenario in this folder would name the file."""
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
