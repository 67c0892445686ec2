"""The wheel holds all that a user needs, away from the checkout."""

import json
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]

USE_IT = """
import importlib.metadata, sys
import balance
assert balance.__file__.startswith(sys.argv[1]), balance.__file__
[script] = importlib.metadata.distribution("boardgame-balance").entry_points
for arguments in ["new", "examples"], ["new", "space-race"], sys.argv[2:]:
    sys.argv[1:] = arguments
    try:
        script.load()()
    except SystemExit as leaving:
        assert not leaving.code
"""


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}


def test_the_wheel_writes_the_examples_and_runs_one(python, folder):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder / "dist"), versions=["standard"])
    site = folder / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    installed = files(site)

    run = "run", "scenarios/venus.yaml", "--games", "24", "--set", "analyses=[]", "--interpret"
    process = python("-c", USE_IT, str(site), *run, path=site)
    _, errors = process.communicate()
    assert process.returncode == 0, errors
    assert files(folder / "scenarios") == files(ROOT / "scenarios")
    assert Path("space-race.yaml").exists()
    assert json.loads(Path("reports/venus.json").read_text())["games"] == 24
    assert "<svg" in Path("reports/venus.html").read_text("utf-8")
    assert files(site) == installed  # it would work read-only
