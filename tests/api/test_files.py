"""Writing output: all or nothing, whatever happens meanwhile."""

import errno
import os
import stat
import sys
from itertools import count
from pathlib import Path

import pytest

from balance.api import files
from balance.errors import BalanceError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and locks")
OUT = Path("out")


def pair(content):
    OUT.mkdir(exist_ok=True)
    return {OUT / "a.html": content, OUT / "a.json": content}


def contents():
    return {path: path.read_bytes() for path in OUT.iterdir()}


@pytest.mark.parametrize("room_for", [0, 1])
def test_a_full_disk_leaves_the_old_pair_and_nothing_else(monkeypatch, room_for):
    files.replace(pair(b"old"))
    room = [None] * room_for

    def fsync(handle):
        if not room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(BalanceError, match="Free some space"):
        files.replace(pair(b"new"))
    with pytest.raises(BalanceError, match="Free some space"):
        files.try_folder(OUT)
    assert contents() == pair(b"old")


@posix
def test_new_files_have_the_usual_permissions_and_replaced_ones_keep_theirs():
    files.replace(pair(b"old"))
    assert (OUT / "a.html").stat().st_mode == Path("race.yaml").stat().st_mode
    (OUT / "a.json").chmod(0o640)
    files.replace(pair(b"new"))
    assert stat.S_IMODE((OUT / "a.json").stat().st_mode) == 0o640
    assert contents() == pair(b"new")


@pytest.mark.parametrize("moves", range(5))
def test_whichever_move_fails_the_old_files_are_put_back(monkeypatch, moves):
    files.replace(old := pair(b"old") | {OUT / "a.csv": b"old"})
    replace, made = Path.replace, count()

    def failing_once(source, target):
        if next(made) == moves:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing_once)
    with pytest.raises(BalanceError, match="Access is denied"):
        files.replace(pair(b"new"), remove=[OUT / "a.csv"])
    assert contents() == old


def test_an_added_file_takes_the_first_free_name():
    added = [files.add(OUT / "a.b.json", content) for content in (b"1", b"2", b"3")]
    assert [path.name for path in added] == ["a.b.json", "a.b.2.json", "a.b.3.json"]
    assert [path.read_bytes() for path in added] == [b"1", b"2", b"3"]
