"""Writing output: all or nothing, whatever happens meanwhile."""

import errno
import os
import stat
import sys
import threading
from pathlib import Path

import pytest

from balance.api import files
from balance.errors import BalanceError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and locks")
OUT = Path("out")


def pair(content):
    return {"a.html": content, "a.json": content}


def contents():
    return {path.name: path.read_bytes() for path in OUT.iterdir()}


@pytest.mark.parametrize("room_for", [0, 1])
def test_a_full_disk_leaves_the_old_pair_and_nothing_else(monkeypatch, room_for):
    files.replace(OUT, pair(b"old"))
    room = [None] * room_for

    def fsync(handle):
        if not room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(BalanceError, match="Free some space"):
        files.replace(OUT, pair(b"new"))
    with pytest.raises(BalanceError, match="Free some space"):
        files.check(OUT, pair(b""), keep=Path("race.yaml"))
    assert contents() == pair(b"old")


@posix
def test_new_files_have_the_usual_permissions_and_replaced_ones_keep_theirs():
    files.replace(OUT, pair(b"old"))
    assert (OUT / "a.html").stat().st_mode == Path("race.yaml").stat().st_mode
    (OUT / "a.json").chmod(0o640)
    files.replace(OUT, pair(b"new"))
    assert stat.S_IMODE((OUT / "a.json").stat().st_mode) == 0o640
    assert contents() == pair(b"new")


@posix
def test_two_runs_at_once_leave_a_pair_from_one_of_them(monkeypatch):
    second = threading.Thread(target=files.replace, args=(OUT, pair(b"second")))
    replace = Path.replace

    def let_the_second_run_cut_in(draft, path):
        replace(draft, path)
        if second.ident is None:
            second.start()
            second.join(0.3)

    monkeypatch.setattr(Path, "replace", let_the_second_run_cut_in)
    files.replace(OUT, pair(b"first"))
    second.join()
    assert contents() == pair(b"second")
