"""Writing a run's files: all of them or none, and never half of one."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from balance.errors import BalanceError

ELSEWHERE = "Choose another folder with --out."


def stem(name: str, kind: str, partial: bool = False) -> str:
    """How the files of a command's results are named, up to their endings."""
    return name + (f".{kind}" if kind != "run" else "") + (".partial" if partial else "")


def check(folder: Path, names: Iterable[str], keep: Path | None) -> None:
    """Refuses now what `replace` would refuse later, and a name that would replace the input, `keep`."""
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _drafts(folder, {"trial": b"trial"}):
            pass
    for path in (folder / name for name in names):
        with _explained(path), suppress(FileNotFoundError):
            if keep and path.samefile(keep):
                raise BalanceError("The output would replace this file.", ELSEWHERE, str(keep))
            _refuse_folder(path)


def replace(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Replaces nothing until every file is safely on the disk under a passing name."""
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _drafts(folder, files) as drafts, _locked(folder):
            for path in drafts:
                _refuse_folder(path)
            for path, draft in drafts.items():
                with suppress(OSError):  # the file may be new, and some disks have no permissions
                    shutil.copymode(path, draft)
                with _explained(path):
                    draft.replace(path)
    return list(drafts)


@contextmanager
def _drafts(folder: Path, files: Mapping[str, bytes]) -> Iterator[dict[Path, Path]]:
    # Not `tempfile`, whose files only their owner may read.
    drafts = {folder / name: folder / f".balance-{secrets.token_hex(8)}.tmp" for name in files}
    try:
        for draft, content in zip(drafts.values(), files.values(), strict=True):
            with draft.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())  # some disks only now admit to being full
        yield drafts
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two runs that end together take turns, so that a report and its results come from the same one."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # some network disks have no locks
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def _refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise BalanceError("A folder has this name.", "Move it, or write elsewhere with --out.", str(path))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "It is not a folder" if isinstance(error, FileExistsError) else error.strerror
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        fix = "Free some space, or choose another folder with --out." if full else ELSEWHERE
        raise BalanceError(f"Cannot write here. {cause}.", fix, str(path)) from error
