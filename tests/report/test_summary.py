"""The terminal's summary, and the outcome of a check."""

import pytest

from balance.report import check, summary, verdict
from balance.report.cells import Cell
from tests.report.made_up import full, near, results


def target(path, status):
    return {"path": path, "min": None, "max": 0.03, "share": True, "figure": near(0.04, 0.001), "status": status}


def test_a_summary_has_the_verdict_and_the_main_tables():
    given = full() | {"targets": [target("seat_gap", "missed")], "left_out": {"mirror": "memory"}}
    found = summary(given)
    assert (found.opening.title, found.opening.size) == ("Derby", "1,000,000 games, seed 1.")
    assert found.verdict == [sentence for sentence in verdict(given) if sentence != found.opening.length]
    assert [table.head[0] for table in (*found.opening.tables, *found.tables)] == ["Seat", "Player", "Target"]
    [row] = found.tables[0].rows
    assert row == ["Seat gap", "at most 3 points", Cell("missed", tone="bad"), "4.00 points", "3.90 to 4.10"]
    assert found.notes == ["Mirror matches were left out, because they need more memory. To get them, raise --memory."]


def test_exact_results_have_no_intervals():
    (table,) = summary(results((0.6, 0.4), games=0) | {"kind": "solve"}).tables
    assert (table.head, table.rows) == (["Seat", "Wins"], [["Seat 1", "60.00%"], ["Seat 2", "40.00%"]])


@pytest.mark.parametrize("seats", [(1,), (0, 0)])
def test_win_rates_that_say_nothing_get_no_table(seats):
    found = summary(results(seats))
    assert found.opening.tables == found.tables == []


@pytest.mark.parametrize(
    ("status", "unmeasured", "strict", "said"),
    [
        ("met", [], True, "passed. Every target is met."),
        ("missed", ["rounds.mean"], False, "failed. Missed: the seat gap. Not measured: the mean number of rounds."),
        (
            "too close to call",
            [],
            False,
            "passed. Too close to call: the seat gap, which may be as high as 4.1 points. With --strict it would fail.",
        ),
        ("too close to call", [], True, "failed. Too close to call: the seat gap, which may be as high as 4.1 points."),
        ("met", ["rounds.mean"], True, "failed. Not measured: the mean number of rounds."),
    ],
)
def test_a_check(status, unmeasured, strict, said):
    given = results() | {"targets": [target("seat_gap", status)], "unmeasured_targets": unmeasured}
    assert check(given, strict) == (said.startswith("passed"), f"The check {said}")
