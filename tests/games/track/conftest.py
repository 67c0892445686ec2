import pytest

from balance.scenario import load


@pytest.fixture
def typed(tmp_path):
    """Loads rules as they are typed, from line 4 of a file whose finish is 20."""

    def read(rules, more="", **overrides):
        lines = [f"  {line}" for line in rules.splitlines()]
        text = "\n".join(["game: track", "rules:", "  finish: 20", *lines, more])
        (tmp_path / "race.yaml").write_text(text, encoding="utf-8")
        return load(tmp_path / "race.yaml", overrides)

    return read
