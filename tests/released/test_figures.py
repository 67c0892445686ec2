"""Each command gives the figures that it gave when released, and its results of then still open.

The results in figures/ are as release 0.1.0 wrote them, and are never edited or written again. Keys may be added.
A figure may change only for a correction or a change of sample size that is stated: name its path in CHANGED, with
the reason.
"""

import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

FIGURES = Path(__file__).with_name("figures")
COMMANDS = {
    "race.json": "run race.yaml",
    "teams.json": "run teams.yaml",
    "contest.tournament.json": "tournament contest.yaml --slow-games 12",
    "head-start.tune.json": "tune head-start.yaml",
    "duel.solve.json": "solve duel.yaml --best-response",
}
# A path, such as "race.json/flow/lead", and why what it holds is no longer as stored
CHANGED = {
    **{f"teams.json/events/captains_fight/{end}": "a sampled interval has some width" for end in ("low", "high")},
    "teams.json/flow/eliminated/longest_wait/high": "a mean of 31 games allows for rare games that they missed",
    **{
        f"contest.tournament.json/tournament/matches/{match}/{end}": "small runs get wider intervals"
        for match in range(9)
        for end in ("lead/low", "lead/high", "rounds/high")
    },
    "head-start.tune.json/positions/abstain": "the analyses' budget affords 15,552 of the 20,004 games",
    **{
        f"head-start.tune.json/players/{player}/action_values": "players who play alike share the first one's match"
        for player in (1, 2)
    },
}


def balance(folder, *arguments):
    # The package that is tested is the one beside these tests, even if another is installed.
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    command = [sys.executable, "-m", "balance", *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def differences(stored, found, path):
    if path in CHANGED:
        return
    if isinstance(stored, dict) and isinstance(found, dict):
        for key, value in stored.items():
            if key in found:
                yield from differences(value, found[key], f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        for index, pair in enumerate(zip(stored, found, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif not same(stored, found):
        yield f"{path} was {stored!r:.80}, and is {found!r:.80}"


def same(stored, found):
    if type(stored) is float and type(found) in (int, float):
        return math.isclose(stored, found, rel_tol=1e-9, abs_tol=1e-12)  # the solver's zeros are not exact
    return type(stored) is type(found) and stored == found


@pytest.mark.parametrize("name", COMMANDS)
def test_figures_are_as_released(name, tmp_path):
    arguments = COMMANDS[name].split()
    shutil.copy(FIGURES / arguments[1], tmp_path)
    stored = json.loads((FIGURES / name).read_text("utf-8"))
    del stored["run"]
    found = json.loads(balance(tmp_path, *arguments, "--json"))
    assert set(stored["scenario"].pop("analyses")) <= set(found["scenario"]["analyses"])  # more may become defaults
    assert list(differences(stored, found, name)) == []


@pytest.mark.parametrize("name", COMMANDS)
def test_released_results_still_open(name, tmp_path):
    shutil.copy(FIGURES / name, tmp_path)
    balance(tmp_path, "report", name)
    title = json.loads((FIGURES / name).read_text("utf-8"))["scenario"]["title"]
    assert title in (tmp_path / name).with_suffix(".html").read_text("utf-8")


@pytest.mark.parametrize(
    ("found", "differs"),
    [
        ({"a": [0.5 + 1e-12, 1], "new": 0}, False),
        ({"a": [0.5 + 1e-8, 1]}, True),
        ({"a": [0.5, True]}, True),
        ({"a": [0.5, 1, 2]}, True),
        ({"a": None}, True),
        ({}, True),
    ],
)
def test_only_new_keys_and_rounding_are_let_through(found, differs):
    assert any(differences({"a": [0.5, 1]}, found, "")) == differs
