"""Win rates and length are printed before the analyses, once, and as the results will hold them."""

import json
import re
import signal
from dataclasses import replace
from pathlib import Path

import pytest

import balance as api
from balance.analysis.optional import Analysis, mirror
from balance.cli.summary import PARTIAL, REPLAYED
from balance.errors import BalanceError, NeedsPython
from balance.report import opening

pytestmark = pytest.mark.usefixtures("quick_page")

RUN = "run", "race.yaml", "--set", "analyses=[mirror]", "--set", "players.2=saboteur"
TERMINAL = {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm", "NO_COLOR": "1"}


@pytest.fixture
def first_analysis(monkeypatch):
    """Has a function called once, when the analyses begin."""

    def set_up(function):
        calls = [function]
        monkeypatch.setattr(mirror, "ANALYSIS", Analysis(lambda played, results: calls and calls.pop()()))

    return set_up


def fail(error):
    raise error


@pytest.mark.parametrize("more", [[], ["--set", "precision=2%", "--games", "1M"]])
def test_they_come_before_the_analyses_and_the_whole_is_what_report_prints(balance, first_analysis, more):
    first_analysis(lambda: print("ANALYSING"))
    before, after = balance(*RUN, *more).stdout.split("ANALYSING\n")
    results = json.loads(Path("reports/race.json").read_text())
    assert all(f"{side['win_rate']['value']:.2%}" in before for side in results["seats"] + results["players"])
    assert before.endswith(f"{opening(results).length}\n\n") and opening(results).length not in after
    assert (before + after).split("Wrote")[0] == balance("report", "reports/race.json").stdout.split("Wrote")[0]


def test_a_progress_bar_does_not_take_them_from_standard_output(balance):
    result = balance(*RUN, **TERMINAL)
    assert "Starting" in result.stderr and "95% interval" not in result.stderr
    assert result.stdout.count("95% interval") == 2


def test_ctrl_c_in_the_analyses_leaves_a_report_and_repeats_nothing(balance, first_analysis):
    first_analysis(lambda: signal.raise_signal(signal.SIGINT))
    printed = balance(*RUN, status=130).stdout
    assert printed.count("95% interval") == 2 and printed.index(PARTIAL) > printed.rindex("95% interval")
    assert Path("reports/race.partial.html").exists()


def test_figures_that_a_fresh_start_changes_are_withdrawn(balance, first_analysis, monkeypatch):
    monkeypatch.setattr("balance.analysis.plain.fitted", lambda scenario, *_: replace(scenario, games=60))
    first_analysis(lambda: fail(NeedsPython(BalanceError("It cannot be compiled."))))
    printed = balance(*RUN, "--threads", "1").stdout
    assert re.findall(f"{REPLAYED}|\\d+ games, seed", printed) == ["600 games, seed", REPLAYED, "60 games, seed"]


def test_the_library_prints_nothing(capsys):
    api.run("race.yaml")
    assert capsys.readouterr().out == ""
