"""`balance report`, and what it prints and writes for stored results."""

import csv
import io
import json
import os
import re
import sys
from pathlib import Path

import pytest

ESTIMATE = {"value": 0.041, "low": 0.04, "high": 0.042}


def store(results, name="old.json", encoding="utf-8"):
    Path(name).write_text(json.dumps(results, indent=1), encoding)
    return name


def test_format_1_renders_without_numba_or_matplotlib(python, results):
    process = python("-X", "importtime", "-m", "balance", "report", store(results))
    printed, imports = process.communicate()
    assert process.returncode == 0, imports
    assert "jinja2" in imports
    assert "numba" not in imports and "matplotlib" not in imports
    assert results["scenario"]["title"] in Path("old.html").read_text("utf-8")
    assert printed.endswith("Wrote old.html\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_saved_by_a_windows_shell_open(balance, quick_page, results, encoding):
    assert json.loads(balance("report", store(results, encoding=encoding), "--json").stdout) == results


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda r: "", "cut short or damaged"),
        (lambda r: json.dumps(r)[:2000], "cut short or damaged"),
        (lambda r: "[" * 100_000, "cut short or damaged"),
        (lambda r: r | {"fair_share": float("nan")}, "cut short or damaged"),
        (lambda r: r | {"seat_gap": ESTIMATE | {"high": 1e308}}, "cut short or damaged"),
        (lambda r: [], "not a results file"),
        (lambda r: r["scenario"], "not a results file"),
        (lambda r: r | {"format": "1"}, "not a results file"),
        (lambda r: {"format": 2}, "in format 2"),
        (lambda r: r | {"kind": "league"}, "Update balance"),
        (lambda r: r | {"kind": "tune"}, "tuning is missing"),
        (lambda r: {"format": 1}, "kind is missing"),
        (lambda r: r | {"seats": [{"name": "A", "win_rate": 0.5}]}, "seats.1.win_rate holds the wrong kind"),
        (lambda r: {key: r[key] for key in r if key != "rounds"}, "damaged"),
        (lambda r: r | {"no_winner": "few"}, "damaged"),
    ],
)
def test_a_bad_results_file_is_named_and_replaces_nothing(balance, results, damage, message):
    damaged = damage(results)
    Path("old.json").write_text(damaged if isinstance(damaged, str) else json.dumps(damaged))
    Path("old.html").write_text("the old report")
    error = balance("report", "old.json", status=2).stderr
    assert error.startswith("Error: old.json")
    assert message in error
    assert Path("old.html").read_text() == "the old report"


@pytest.mark.parametrize(("file", "message"), [("race.yaml", "balance run"), ("no.json", "Cannot read")])
def test_other_files_are_refused(balance, file, message):
    assert message in balance("report", file, status=2).stderr


def test_the_report_never_replaces_its_results(balance, quick_page, results):
    balance("report", store(results, "old.html"), status=2)
    assert json.loads(Path("old.html").read_text()) == results


def test_names_stay_text_on_the_terminal(balance, quick_page, results):
    results["scenario"]["title"] = "\x1b]0;title\x07"
    for player, name in zip(results["players"], ["[/bold]:smile:", "\x1b[2J\x9b", "\u202eA"], strict=False):
        player["name"] = name
    printed = balance("report", store(results)).stdout
    for spelled in r"\x1b]0;title\x07", "[/bold]:smile:", r"\x1b[2J\x9b", r"\u202eA":
        assert spelled in printed
    assert not re.search("[\x1b\x07\x9b\u202e]", printed + balance("report", "\x1b[2J", status=2).stderr)


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "\t=A1", "＝A1"])
def test_names_stay_text_in_a_spreadsheet(results, name):
    from balance.api.frames import spreadsheets

    first, second = results["players"][:2]
    first["name"], second["name"] = name, 'Россия, "the Bear";=1'
    first["action_values"]["abstain"]["value"] = -0.25
    sheet = spreadsheets(results)["action_values"]
    assert sheet.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))
    assert [row["name"] for row in rows[:2]] == [f"'{name}", second["name"]]
    assert rows[0]["gain"] == "-0.25"


def test_terminal_codes_are_spelled_out_in_a_spreadsheet(results):
    from balance.api.frames import spreadsheets

    results["seats"][0]["name"] = "A\x1b[2J"
    assert rb"A\x1b[2J" in spreadsheets(results)["seats"]


def test_an_ascii_terminal_keeps_minus_signs(balance, quick_page, results):
    results["players"][0]["name"] = "中国 −3"
    assert "?? -3" in balance("report", store(results), charset="ascii").stdout
    assert json.loads(balance("report", "old.json", "--json", charset="ascii").stdout) == results


def test_targets_and_a_ranking_get_tables(results, capsys):
    from balance import report
    from balance.api.results import Results
    from balance.cli.summary import Printer

    results["ranking"] = [{"bot": "best", "win_rate": ESTIMATE}]
    rounds = {"value": 7.5, "low": 7.25, "high": 7.75}
    results["targets"] = [
        {"path": "seat_gap", "min": None, "max": 0.03, "share": True, "figure": ESTIMATE, "status": "missed"},
        {"path": "rounds", "min": 0, "max": 10, "share": False, "figure": rounds, "status": "met"},
    ]
    Printer().summary(report.summary(results))
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "1 best 4.10% 4.00% to 4.20%" in lines
    assert "Seat gap at most 3 points missed 4.10 points 4.00 to 4.20" in lines
    assert "Rounds 0 to 10 met 7.50 7.25 to 7.75" in lines
    assert list(Results(results).targets.status) == ["missed", "met"]
    assert list(Results(results).ranking.iloc[0]) == [1, "best", 0.041, 0.04, 0.042]


@pytest.mark.skipif(sys.platform == "win32", reason="uses a shell script as the browser")
def test_open_hands_the_report_to_the_browser_and_keeps_it_off_stdout(balance, quick_page, results, capfd):
    browser = Path("browser").resolve()
    browser.write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    balance("report", store(results), "--open", "--out", "my reports", BROWSER=os.fspath(browser))
    out, err = capfd.readouterr()
    assert (out, err) == ("", f"opened {Path('my reports/old.html').resolve().as_uri()}\n")
