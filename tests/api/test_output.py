"""Whose files a run may replace, what it leaves of an earlier run, and what survives a failure."""

import errno
import hashlib
import json
import os
import shutil
import sys
import threading
from pathlib import Path

import pytest

import balance as package
from balance import api
from balance.api.frames import spreadsheets
from balance.failures import Failure
from balance.results import stored

pytestmark = pytest.mark.usefixtures("quick_page")
OUT = Path("reports")
RELEASED = Path(__file__).parents[1] / "released/figures"
# A digest of the CSV files that release 0.1.0 made of each.
RELEASED_SHEETS = {
    "contest.tournament.json": "fab149dc0cad4d1f",
    "duel.solve.json": "1341ef1700d2dc6e",
    "head-start.tune.json": "424d65283238e7f2",
    "race.json": "39e5aa32d3bada90",
    "teams.json": "a609b487d065a1a1",
}
RELEASED_PAGE = "<!doctype html>\n<html>\n<footer>A game. Report by balance 0.1.0.</footer>\n</html>"


def contents():
    return {path.name: path.read_bytes() for path in OUT.iterdir()}


@pytest.fixture
def run(balance, results, monkeypatch):
    """Runs race.yaml with stored results in place of games. `run.seeds` lists the runs that got as far as playing."""

    def analysis(scenario, runner):
        command.seeds.append(scenario.seed)
        command.meanwhile()
        return results | {"seed": scenario.seed, "seatings": scenario.seed}

    def command(*flags, seed=1, status=0):
        return balance("run", "race.yaml", "--seed", str(seed), *flags, status=status)

    command.seeds, command.meanwhile = [], lambda: None
    monkeypatch.setattr(api, "run_analysis", analysis)
    monkeypatch.setattr("balance.report.images", lambda results, ending: {"wins": b"chart %d" % results["seed"]})
    OUT.mkdir()
    return command


@pytest.fixture
def hold(monkeypatch):
    """Holds a file open, as Excel does on Windows, where it can then be neither moved nor replaced."""
    replace, held = Path.replace, set()

    def refusing(source, target):
        if held & {source.name, target.name}:
            raise PermissionError(errno.EACCES, "The process cannot access the file")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    return held.add


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("race.json", '{"format": 1, "cards": []}'),
        ("race.html", "<!doctype html><p>See the Report by balance 0.1.0.</p>"),
        ("race.partial.json", "[]"),
        ("race.seats.csv", "seat,name"),
    ],
)
def test_a_users_file_is_refused_before_any_game(run, name, text):
    (OUT / name).write_text(text)
    assert f"{name}: The output would replace this file, and balance did not" in run("--csv", status=2).stderr
    assert (run.seeds, contents()) == ([], {name: text.encode()})


@pytest.mark.parametrize("name", ["scenario.html", "scenario.json", "scenario.seats.csv"])
def test_write_refuses_a_users_file(results, name):
    OUT.mkdir()
    (OUT / name).write_text("mine")
    with pytest.raises(package.BalanceError, match="did not write it"):
        package.Results(results).write(csv=True)
    assert contents() == {name: b"mine"}


def test_report_refuses_a_users_page(balance):
    shutil.copy(RELEASED / "race.json", "cards.json")
    Path("cards.html").write_text("mine")
    balance("report", "cards.json", status=2)
    assert Path("cards.html").read_text() == "mine"


def test_a_users_file_with_a_charts_name_costs_neither_it_nor_the_results(run):
    (OUT / "race.wins.png").write_text("mine")
    assert "`balance report reports/race.json`" in run("--figures", status=2).stderr
    assert contents().keys() == {"race.wins.png", "race.json"} and contents()["race.wins.png"] == b"mine"


def test_other_files_of_the_name_are_left_alone(run):
    mine = dict.fromkeys(["race.cover.png", "race.seats.csv", "race.notes.csv"], b"mine")
    for name in mine:
        (OUT / name).write_bytes(b"mine")
    (OUT / "race.json").touch()  # as `--json > reports/race.json` does
    run("--figures")
    assert run(seed=2).stderr == ""
    assert contents().items() > mine.items() and len(contents()) == 5


def test_the_files_of_other_results_are_replaced_or_removed(run):
    run("--csv", "--figures")
    run("--csv", "--figures", seed=2)
    assert contents()["race.wins.png"] == b"chart 2"
    assert f"Removed {OUT / 'race.seats.csv'}" in run(seed=3).stdout
    assert contents().keys() == {"race.html", "race.json"}


def test_the_files_of_the_same_results_stay(run, balance):
    run("--csv")
    balance("report", "reports/race.json", "--figures", "svg")
    before = contents()
    run()
    assert contents() == before and {"race.seats.csv", "race.wins.svg"} < before.keys()
    run(seed=2)
    assert len(contents()) == 2


@pytest.mark.parametrize(("name", "flag"), [("race.seats.csv", "--csv"), ("race.wins.png", "--figures")])
def test_an_edited_file_is_neither_replaced_nor_removed(run, name, flag):
    run(flag)
    (OUT / name).write_bytes(edited := contents()[name] + b"my notes")
    assert "it has been edited" in run(flag, seed=2, status=2).stderr
    assert f"{name} is from another run" in run(seed=3).stderr
    run(flag, seed=4, status=2)
    assert contents()[name] == edited and 2 not in run.seeds


@pytest.mark.parametrize("flags", [[], ["--csv"]])
def test_the_files_of_release_0_1_are_ours(run, flags):
    shutil.copy(RELEASED / "race.json", OUT)
    (OUT / "race.html").write_text(RELEASED_PAGE)
    old = spreadsheets(json.loads((OUT / "race.json").read_text()))["seats"]
    (OUT / "race.seats.csv").write_bytes(old)
    run(*flags)
    assert contents().get("race.seats.csv") != old


@pytest.mark.parametrize("name", RELEASED_SHEETS)
def test_every_kind_of_released_results_is_ours_and_gives_its_csv_files_again(run, name):
    shutil.copy(RELEASED / name, OUT / "race.json")
    sheets = spreadsheets(stored.read(OUT / "race.json"))
    assert hashlib.sha256(b"".join(map(sheets.get, sorted(sheets)))).hexdigest()[:16] == RELEASED_SHEETS[name]
    assert "Wrote" in run().stdout


def test_released_results_are_ours_in_any_order_but_not_inside_a_users_file(run, results):
    (OUT / "race.json").write_text(stored.dumps({"mine": results}))
    run(status=2)
    (OUT / "race.json").write_text(stored.dumps({"mirrors": []} | results))  # as after some searches
    assert "Wrote" in run().stdout


def test_a_winner_is_replaced_only_as_it_was_written(balance):
    Path("race.yaml").write_text(
        "game: space-race\nplayers: 2\ngames: 200\nanalyses: []\ntargets: {rounds: {max: 50}}\ntune: {mars: [20, 21]}"
    )
    OUT.mkdir()
    (winner := OUT / "race.tune.best.yaml").write_text("game: mine")
    assert "did not write it" in balance("tune", "race.yaml", status=2).stderr
    winner.write_text("# Written by `balance tune`, which replaces it when run again.\ngame: space-race")
    balance("tune", "race.yaml")
    balance("report", "reports/race.tune.json")
    winner.write_text(winner.read_text() + "title: Mine")
    assert "it has been edited" in balance("tune", "race.yaml", status=2).stderr


@pytest.mark.parametrize("flags", [[], ["--csv"]])
def test_a_file_that_is_held_open_is_refused_before_any_game(run, hold, flags):
    run("--csv")
    before = contents()
    hold("race.seats.csv")
    error = run(*flags, seed=2, status=2).stderr
    assert "race.seats.csv" in error and "close it" in error and "--out" not in error
    assert (run.seeds, contents()) == ([1], before)


def test_a_file_that_is_opened_during_the_run_costs_neither_set(run, hold):
    run("--csv")
    before, run.meanwhile = contents(), lambda: hold("race.seats.csv")
    done = run("--csv", seed=2, status=2)
    assert "close it" in done.stderr and "balance report reports/race.2.json" in done.stderr and "seed 2" in done.stdout
    after = contents()
    assert json.loads(after.pop("race.2.json"))["seed"] == 2 and after == before


def test_the_results_are_on_the_disk_before_the_page_is_drawn(run, monkeypatch):
    def seeds_on_disk(results):
        return str(sorted(json.loads(path.read_text())["seed"] for path in OUT.glob("*.json")))

    monkeypatch.setattr("balance.report.html", seeds_on_disk)
    for seed, seen in (1, b"[1]"), (2, b"[1, 2]"):
        run(seed=seed)
        assert contents()["race.html"].startswith(seen) and len(contents()) == 2


@pytest.mark.parametrize(
    ("function", "lost"),
    [
        ("report.html", None),
        ("report.summary", None),
        ("report.images", "race.wins.png"),
        ("api.frames.spreadsheets", "race.seats.csv"),
    ],
)
def test_a_failure_costs_only_its_own_file(run, monkeypatch, function, lost):
    run("--csv", "--figures")
    monkeypatch.setattr(f"balance.{function}", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in run("--csv", "--figures", seed=2, status=3).stderr
    assert json.loads(contents()["race.json"])["seed"] == 2 and b"Seed 1" not in contents()["race.html"]
    assert {"race.wins.png", "race.seats.csv"} - contents().keys() == {lost} - {None}


def test_from_python_a_page_that_fails_is_a_warning(results, monkeypatch):
    monkeypatch.setattr("balance.report.html", lambda results: 1 / 0)
    with pytest.warns(Failure, match="could not be drawn"):
        page, file = package.Results(results).write()
    assert package.load(file).to_dict() == results and "ZeroDivisionError" in page.read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX locks")
def test_two_runs_at_once_leave_the_files_of_one_of_them(results, monkeypatch):
    second = threading.Thread(target=package.Results(results | {"seed": 2}).write)
    replace = Path.replace

    def let_the_second_run_cut_in(source, target):
        replace(source, target)
        if second.ident is None and source != target:
            second.start()
            second.join(0.3)

    monkeypatch.setattr(Path, "replace", let_the_second_run_cut_in)
    package.Results(results | {"seed": 1}).write(csv=True)
    second.join()
    assert sorted(os.listdir(OUT)) == ["scenario.html", "scenario.json"]
    assert b"Seed 2" in contents()["scenario.html"] and json.loads(contents()["scenario.json"])["seed"] == 2
