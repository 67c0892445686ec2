"""The worked example in docs/internals/architecture.md, applied to a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from textwrap import indent

import pytest

from tests.analysis.samples import scramble, watch

ROOT = Path(__file__).parents[2]


def apply_example(folder):
    """Returns the files that it changes."""
    page = (ROOT / "docs/internals/architecture.md").read_text("utf-8")
    section = page.partition("## Adding an analysis")[2].partition("\n## ")[0]
    blocks = re.findall(r"```python\n# (\S+\.py)(?:, (above|at the end of) `(.*?)`)?\n(.*?)```", section, re.S)
    for name, where, start, code in blocks:
        if where:
            text = (folder / name).read_text("utf-8")
            old = re.search(rf"^{start}\b.*\n(\n* .*\n)+", text, re.M)[0]
            code = text.replace(old, f"{code}\n\n{old}" if where == "above" else old + indent(code, "    "))
        (folder / name).write_text(code, "utf-8")
    return {name for name, *_ in blocks}


def test_an_analysis_takes_three_files(tmp_path):
    for part in "balance", "tests/results":
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "tests/__init__.py", tmp_path / "tests")
    (tmp_path / "docs/reference").mkdir(parents=True)
    assert len(apply_example(tmp_path)) == 3

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr

    scenario = scramble(tmp_path, games=30)
    settings = "game: scramble.py\nmax_rounds: 8\ngames: 30\nanalyses: [first_lead]\ntargets: {first_lead.win_rate: "
    (tmp_path / "lead.yaml").write_text(settings + "{max: 100%}}")
    python("-m", "balance", "run", "lead.yaml", "--interpret")
    results = json.loads((tmp_path / "reports/lead.json").read_text("utf-8"))

    wins = []
    for game in (watch(scenario, index) for index in range(30)):
        wins += [game.wins[row.index(max(row))] for row in game.standings if row.count(max(row)) == 1][:1]
    assert results["first_lead"]["games"] == len(wins)
    assert results["first_lead"]["win_rate"]["value"] == pytest.approx(fmean(wins))
    assert [target["status"] for target in results["targets"]] == ["met"]
    assert f"The first to get ahead wins {fmean(wins):.1%} of" in (tmp_path / "reports/lead.html").read_text("utf-8")

    python("-m", "tests.results.reference")
    assert "[`first_lead`](../../balance/results/analyses.py)" in (tmp_path / "docs/reference/results.md").read_text(
        "utf-8"
    )
