"""The digest by which a worker shows that it has the same code."""

import pytest

from balance.running.cluster import worker


@pytest.mark.parametrize(
    ("file", "counts"), [("model.py", True), ("compiler/users/rewrite.py", True), ("examples/pig.py", False)]
)
def test_it_covers_all_the_code_that_plays(file, counts, tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "PACKAGE", tmp_path)
    before = worker.code.__wrapped__()
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text("ANSWER = 42")
    assert (worker.code.__wrapped__() != before) == counts
