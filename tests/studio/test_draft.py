import os
import stat

import pytest

from balance.errors import BalanceError
from balance.studio.draft import Draft


@pytest.fixture
def file(tmp_path):
    (tmp_path / "race.yaml").write_bytes(b"game: space-race\r\n")
    return tmp_path / "race.yaml"


@pytest.fixture
def draft(file):
    draft = Draft(file.parent, file.name)
    draft.set(draft.text + "title: Café\n")
    return draft


def test_saving_keeps_the_line_endings_and_the_permissions(file, draft):
    file.chmod(0o640)
    draft.save()
    assert file.read_bytes() == "game: space-race\r\ntitle: Café\r\n".encode()
    assert (stat.S_IMODE(file.stat().st_mode), os.listdir(file.parent), draft.unsaved) == (0o640, [file.name], False)


def test_a_change_on_the_disk_is_never_saved_over_even_if_it_was_not_noticed(file, draft):
    file.write_text("game: space\n")
    with pytest.raises(BalanceError, match="another program has changed it"):
        draft.save()
    assert (file.read_text(), draft.conflict) == ("game: space\n", True)
    draft.reload()
    assert (draft.text, draft.conflict) == ("game: space\n", False)
    draft.undo()
    draft.save()
    assert "Café" in file.read_text(encoding="utf-8")


def test_a_save_that_fails_leaves_the_file_whole(file, draft, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BalanceError, match="It was not saved: No space left"):
        draft.save()
    assert (file.read_bytes(), os.listdir(file.parent), draft.unsaved) == (b"game: space-race\r\n", [file.name], True)


def test_a_file_that_is_deleted_can_be_saved_again(file):
    draft = Draft(file.parent, file.name)
    file.unlink()
    draft.follow_file()
    assert draft.unsaved
    draft.save()
    assert file.read_bytes() == b"game: space-race\r\n"


def test_a_file_that_becomes_unreadable_is_not_saved_over(file):
    draft = Draft(file.parent, file.name)
    file.write_bytes(b"{\\rtf1 game}")
    with pytest.raises(BalanceError, match="formatted document"):
        draft.follow_file()
    with pytest.raises(BalanceError, match="another program"):
        draft.save()
    assert file.read_bytes() == b"{\\rtf1 game}"


def test_one_gesture_is_one_step_to_undo(draft):
    start = draft.text
    for text, gesture in ("a", "drag"), ("b", "drag"), ("c", "other"):
        draft.set(text, gesture)
    seen = []
    for step in draft.undo, draft.undo, draft.redo:
        step()
        seen.append(draft.text)
    assert seen == ["b", start, "b"]
