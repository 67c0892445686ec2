"""`balance run`, with real games."""

import csv
import json
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from balance import api

pytestmark = pytest.mark.usefixtures("quick_page")


def stored(name="race"):
    return json.loads(Path(f"reports/{name}.json").read_text())


def written():
    return sorted(os.listdir("reports"))


@pytest.fixture
def analysis(monkeypatch):
    """Puts a function in the place of the analysis that `balance run` uses."""
    return lambda function: monkeypatch.setattr(api, "run_analysis", function)


@pytest.fixture
def no_games(analysis):
    analysis(lambda scenario, runner: pytest.fail("games were played"))


def test_a_run_prints_its_verdict_and_the_figures_that_it_stores(balance):
    from balance.report import verdict

    printed = balance("run", "race.yaml", "--set", "players.2=saboteur").stdout  # like players get no table
    assert written() == ["race.html", "race.json"]
    results = stored()
    assert results["games"] == 600
    assert all(sentence in printed for sentence in verdict(results))
    for side in results["seats"] + results["players"]:
        rate = side["win_rate"]
        assert re.search(f"{side['name']} .* {rate['value']:.2%} +{rate['low']:.2%} to {rate['high']:.2%}", printed)
    assert printed.endswith(f"Wrote {Path('reports/race.html')}\nWrote {Path('reports/race.json')}\n")


def test_flags_change_the_scenario_and_json_is_all_of_standard_output(balance):
    flags = "--games", "1.2k", "--seed", "3", "--set", "rules.mars = 23", "--set", "seed=9", "--threads", "1"
    result = balance("run", "race.yaml", "--json", "--out", "deep/er", *flags)
    results = json.loads(result.stdout)
    assert results == json.loads(Path("deep/er/race.json").read_text())
    assert (results["games"], results["seed"], results["run"]["threads"]) == (1200, 3, 1)
    assert results["scenario"]["rules"]["mars"] == 23
    assert "race.html" in result.stderr


def test_interpreted_play_gives_the_same_figures(balance):
    compiled, interpreted = (
        json.loads(balance("run", "race.yaml", "--json", "--games", "60", *flag).stdout)
        for flag in ([], ["--interpret"])
    )
    assert {**compiled, "run": None} == {**interpreted, "run": None}


def test_prints_during_play_stay_out_of_the_json(balance, analysis, results):
    analysis(lambda scenario, runner: print("my bot is thinking") or results)
    result = balance("run", "race.yaml", "--json", "--interpret")
    assert json.loads(result.stdout) == results
    assert "my bot is thinking" in result.stderr


def test_csv_holds_the_stored_figures(balance):
    balance("run", "race.yaml", "--csv")
    assert "race.teams.csv" not in written()
    with open("reports/race.seats.csv", encoding="utf-8-sig", newline="") as sheet:
        rates = [float(row["win_rate"]) for row in csv.DictReader(sheet)]
    assert rates == [seat["win_rate"]["value"] for seat in stored()["seats"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.yaml"], "missing.yaml"),
        (["pearls.py"], "`game: pearls.py`"),
        (["race.yaml", "--set", "mars"], "PATH=VALUE"),
        (["race.yaml", "--set", "rules.marz=3"], "mars"),
        (["race.yaml", "--games", "lots"], "lots"),
        (["race.yaml", "--threads", "0"], "from 1 to 1024"),
        (["race.yaml", "--interpret", "--cluster", "local"], "Choose one"),
        (["race.yaml", "--out", "race.yaml"], "not a folder"),
        (["race.yaml", "--out", "race.yaml/below"], "Cannot write here"),
        (["race.yaml", "--out", "x" * 300], "Cannot write here"),
    ],
)
def test_bad_input_is_refused_before_any_game(balance, no_games, arguments, message):
    result = balance("run", *arguments, status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_a_folder_in_the_reports_place_is_refused_before_any_game(balance, no_games):
    Path("reports/race.html").mkdir(parents=True)
    assert "A folder has this name" in balance("run", "race.yaml", status=2).stderr


def test_results_never_replace_their_own_scenario(balance, no_games, folder):
    Path("x.json").write_text('{"game": "space-race"}')
    assert "would replace this file" in balance("run", "x.json", "--out", str(folder), status=2).stderr
    assert Path("x.json").read_text() == '{"game": "space-race"}'


def test_an_interruption_before_any_results_writes_nothing(balance, analysis):
    analysis(lambda scenario, runner: signal.raise_signal(signal.SIGINT))
    assert "Nothing was written" in balance("run", "race.yaml", status=130).stderr
    assert written() == []


def test_further_ctrl_cs_do_not_lose_the_results(balance, analysis, results, monkeypatch):
    def interrupted_twice(scenario, runner):
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        return results | {"partial": True}

    analysis(interrupted_twice)
    monkeypatch.setattr(os, "fsync", lambda handle: signal.raise_signal(signal.SIGINT))
    monkeypatch.setattr("balance.api.files.try_folder", lambda folder: folder.mkdir(exist_ok=True))
    handler = signal.getsignal(signal.SIGINT)
    balance("run", "race.yaml", status=130)
    assert written() == ["race.partial.html", "race.partial.json"]
    assert stored("race.partial")["seats"] == results["seats"]
    assert signal.getsignal(signal.SIGINT) is handler


WITH_EAGER_PROGRESS = """
import balance.cli, balance.terminal
balance.terminal.SECONDS_BETWEEN_LINES = 0
balance.cli.main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_keeps_the_games_so_far_and_the_finished_run(balance, python):
    balance("run", "race.yaml")
    finished = stored()
    process = python("-c", WITH_EAGER_PROGRESS, "run", "race.yaml", "--games", "500M", "--threads", "1")
    next(line for line in process.stderr if re.search(r" [1-9]\d*%", line))
    process.send_signal(signal.SIGINT)
    printed, errors = process.communicate(timeout=60)
    assert process.returncode == 130, errors
    assert "partial" in printed
    partial = stored("race.partial")
    assert partial["partial"]
    assert 0 < partial["games"] < 500_000_000
    assert stored() == finished
    assert written() == ["race.html", "race.json", "race.partial.html", "race.partial.json"]


def test_a_cache_that_cannot_be_used_is_named(balance, folder):
    (folder / "shared").mkdir()
    (folder / "shared").chmod(0o777)
    assert "cache" not in balance("run", "race.yaml").stderr
    assert "(shared: Other users could put code in it)" in balance("run", "race.yaml", BALANCE_CACHE="shared").stderr
    assert "(race.yaml: File exists)" in balance("run", "race.yaml", BALANCE_CACHE="race.yaml").stderr
