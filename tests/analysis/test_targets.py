import json
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner

from balance.analysis.figures import intervals
from balance.analysis.figures.targets import judge
from balance.cli import cli
from balance.model import Target
from balance.report import html
from tests.analysis.runs import play


@pytest.mark.parametrize(
    ("least", "most", "status"),
    [
        (1, 5, "met"),
        (2, 4, "met"),
        (None, 3.5, "too close to call"),
        (None, 2.5, "too close to call"),
        (2.9, 3.1, "too close to call"),
        (None, 1.9, "missed"),
        (4.1, None, "missed"),
    ],
)
def test_a_target_is_judged_by_the_whole_interval(least, most, status):
    figure = {"value": 3.0, "low": 2.0, "high": 4.0}
    assert judge([Target("x", ("x",), False, least, most)], {"x": figure})[0] == [
        {"path": "x", "min": least, "max": most, "share": False, "figure": figure, "status": status}
    ]


@pytest.mark.parametrize("figures", [{}, {"seats": []}, {"seats": [None]}, {"seats": [{"win_rate": None}]}])
def test_a_target_without_a_figure_is_not_judged(figures):
    targets = [Target("seats.1.win_rate", ("seats", 0, "win_rate"), True, max=1)]
    assert judge(targets, figures) == ([], ["seats.1.win_rate"])


def test_percentile_intervals_cover_the_truth():
    samples = np.random.default_rng(1).integers(1, 100_001, (1000, 400)).tolist()
    found = [intervals.length(None, Counter(sample))["intervals"] for sample in samples]
    for key, truth in ("median", 50_000), ("p95", 95_000):
        assert 0.935 <= np.mean([each[key][0] <= truth <= each[key][1] for each in found]) <= 0.985


def test_plain_numbers_can_be_too_close_to_call():
    first = play(games=48, players=["saboteur"] * 4)
    bounds = {f"{length}.{key}": first[length][key] for length, key in [("turns", "median"), ("minutes", "median")]}
    bounds["fair_share"] = first["fair_share"]
    targets = {path: {"max": bound} for path, bound in bounds.items()}
    results = play(games=48, players=["saboteur"] * 4, targets=targets)
    assert [target["status"] for target in results["targets"]] == ["too close to call"] * 3


def test_only_solved_figures_are_certain():
    figures = play(games=48) | {"no_winner": intervals.exactly(0)}
    targets = [Target("fair_share", ("fair_share",), True, max=figures["fair_share"] - 0.001)]
    assert [judge(targets, figures, exact)[0][0]["status"] for exact in (False, True)] == [
        "too close to call",
        "missed",
    ]


def test_each_point_is_judged_on_the_targets_that_exist_there():
    targets = {"events.slingshot": {"min": 0.1}, "seats.4": {"min": "20%"}}
    results = play(targets=targets, sweep={"players": [3, 4]})
    assert [[target["status"] for target in each["targets"]] for each in (results, *results["variants"])] == [
        ["met", "missed"],
        ["met"],
        ["met", "missed"],
    ]
    page = html(results)
    assert "✗ missed" in page.partition("</header>")[0]
    assert "The target on Seat 4’s win rate has no figure at the number of players = 3" in page


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("balance.report.html", lambda results: "")

    def invoke(text, *flags):
        (tmp_path / "race.yaml").write_text(f"game: space-race\ngames: 2400\nanalyses: []\n{text}")
        return CliRunner().invoke(cli, ["check", "race.yaml", *flags], catch_exceptions=False)

    return invoke


@pytest.mark.parametrize(
    ("text", "plain", "strict", "said"),
    [
        ("targets: {seat_gap: {max: 30%}}", 0, 0, "Every target is met"),
        ("targets: {seat_gap: {max: 3%}}", 1, 1, "Missed: seat_gap"),
        ("targets: {seat_gap: {max: 15%}}", 0, 1, "Too close to call: seat_gap"),
        ("targets: {players.1.by_seat.2: {max: 3%}}\nseating: fixed", 0, 1, "Not measured: players.1.by_seat.2"),
        ("targets: {seat_gap: {max: 30%}}\nvariants: {Bad: {skipper: fixed}}", 0, 0, "Every target is met"),
        ("", 2, 2, "race.yaml: There are no targets to check"),
    ],
)
def test_check_exits_by_its_targets(check, text, plain, strict, said):
    result = check(text)
    assert (result.exit_code, check(text, "--strict").exit_code) == (plain, strict)
    assert said in result.output


def test_check_keeps_its_json_clean(check):
    result = check("targets: {seat_gap: {max: 3%}}", "--json")
    assert (result.exit_code, json.loads(result.stdout)["targets"][0]["status"]) == (1, "missed")


def test_an_interrupted_check_neither_passes_nor_fails(check, monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("balance.analysis.optional.sample_size", interrupt)
    assert check("targets: {seat_gap: {max: 3%}}", "--set", "analyses=replays").exit_code == 130
    assert json.loads((tmp_path / "reports/race.partial.json").read_text())["games"] == 2400
