"""Writing a run's files: all of them or none, and never half of one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from balance.errors import BalanceError

ELSEWHERE = "Choose another folder with --out."
MOVE_IT = "Move it, or write elsewhere with --out."


def try_folder(folder: Path) -> None:
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        trial = _temporary(folder)
        _create(trial, b"trial")
        trial.unlink()


def try_replacing(path: Path) -> None:
    """Refuses now what `replace` would fail at later."""
    with explained(path), suppress(FileNotFoundError):
        if path.is_dir():
            raise BalanceError("A folder has this name.", MOVE_IT, str(path))
        path.replace(path)  # changes nothing, but Windows refuses it while another program has the file open


def add(path: Path, content: bytes) -> Path:
    """Writes a new file: `race.json`, or if that exists, the first free one of `race.2.json`, `race.3.json`..."""
    with explained(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            with suppress(FileExistsError):
                _create(free := path if number == 1 else path.with_suffix(f".{number}{path.suffix}"), content)
                break
    return free


def replace(contents: Mapping[Path, bytes], remove: Iterable[Path] = ()) -> None:
    """Moves nothing until every new file is on the disk, and puts the old ones back if one cannot be moved."""
    drafts = {path: _temporary(path.parent) for path in contents}
    old = {path: _temporary(path.parent) for path in [*contents, *remove] if os.path.lexists(path)}
    try:
        for path, draft in drafts.items():
            with explained(path.parent):
                _create(draft, contents[path])
            with suppress(OSError):  # the file may be new, and some disks have no permissions
                shutil.copymode(path, draft)
        with ExitStack() as undo:
            for path, aside in old.items():
                with explained(path):
                    path.replace(aside)
                undo.callback(aside.replace, path)
            for path, draft in drafts.items():
                with explained(path):
                    draft.replace(path)
                undo.callback(path.unlink)
            undo.pop_all()
        discard(old.values())
    finally:
        discard(drafts.values())


def swap(path: Path, content: bytes, expected: bytes | None) -> bool:
    """Replaces a file in one step, and only if it still holds what is expected, or is missing."""
    _create(draft := _temporary(path.parent), content)
    try:
        if path.exists():
            shutil.copymode(path, draft)
            with path.open("r+b") as stream:  # which a read-only file refuses, though its folder would not
                if stream.read() != expected:
                    return False
        draft.replace(path)
        return True
    finally:
        discard([draft])


def discard(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _temporary(folder: Path) -> Path:
    return folder / f".balance-{secrets.token_hex(8)}.tmp"  # not `tempfile`, whose files only their owner may read


def _create(path: Path, content: bytes) -> None:
    stream = path.open("xb")
    try:
        with stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())  # some disks only now admit to being full
    except BaseException:
        discard([path])
        raise


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "It is not a folder" if isinstance(error, FileExistsError) else str(error.strerror or error).rstrip(".")
        if isinstance(error, PermissionError) and os.path.isfile(path):
            fix = "If another program has it open, such as Excel, close it there."
            raise BalanceError(f"Cannot replace this file. {cause}.", fix, str(path)) from error
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        fix = "Free some space, or choose another folder with --out." if full else ELSEWHERE
        raise BalanceError(f"Cannot write here. {cause}.", fix, str(path)) from error
