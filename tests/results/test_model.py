"""The model is the one statement of the results' shape: the commands, mypy and the reference page all follow it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import TypeAdapter

import balance
from balance.results import ResultsData, stored
from balance.results.analyses import ANALYSES
from tests.results import reference

ROOT = Path(__file__).parents[2]
FIGURES = ROOT / "tests/released/figures"
WRITTEN = {
    "run": lambda: balance.run(FIGURES / "race.yaml", precision="5%"),
    "teams": lambda: balance.run(FIGURES / "teams.yaml"),
    "tournament": lambda: balance.tournament(FIGURES / "contest.yaml", slow_games=4),
    "tune": lambda: balance.tune(FIGURES / "head-start.yaml"),
    "solve": lambda: balance.solve(FIGURES / "duel.yaml", best_response=True),
}
MISSPELT = """\
from balance.results import ResultsData

def read(results: ResultsData) -> object:
    results["seets"]
    results.get("swep")
    results["rounds"].get("interval", 0)
    if "flaw" in results or "flew" not in results: pass
    return "flow" in results, results.get("sweep"), results["events"].get("anything")
"""


@pytest.mark.parametrize("kind", WRITTEN)
def test_what_a_command_writes_is_valid_and_has_no_unknown_key(kind, tmp_path):
    (tmp_path / "results.json").write_text(stored.dumps(WRITTEN[kind]().to_dict()))
    written = stored.read(tmp_path / "results.json")
    assert TypeAdapter(ResultsData).validate_python(written) == written  # which drops unknown keys


def test_a_misspelt_key_fails_mypy(tmp_path):
    (tmp_path / "misspelt.py").write_text(MISSPELT)
    command = [sys.executable, "-m", "mypy", "--output", "json", tmp_path / "misspelt.py"]
    lines = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.splitlines()
    errors = [error for error in map(json.loads, filter(None, lines)) if error["file"].endswith("misspelt.py")]
    named = [error["message"].partition(" has no key ")[2] for error in errors]
    assert sorted(named) == ['"flaw"', '"flew"', '"interval"', '"seets"', '"swep"']


def test_every_key_is_described():
    assert list(reference.undescribed(ResultsData)) == []


def test_the_reference_page_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.text(), "Run: python -m tests.results.reference"


def test_the_released_analyses_keep_their_order():
    assert ANALYSES[:4] == ("mirror", "actions", "flow", "replays")


def test_the_model_imports_nothing_heavy():
    heavy = {"pydantic", "numpy", "numba", "pandas", "matplotlib"}
    code = f"import sys, balance.results; print(*{heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout == "\n"
