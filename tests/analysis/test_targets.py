import json
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner

import balance
from balance.analysis.figures import intervals
from balance.analysis.figures.targets import judge
from balance.analysis.run import run_for_targets
from balance.cli import cli
from balance.model import Target
from balance.report import html, summary, verdict
from balance.running.threads import Threads
from tests.analysis.runs import play, scenario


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
    assert judge([Target("x", ("x",), False, least, most)], {"x": figure, "unfinished": intervals.exactly(0)})[0] == [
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
    assert "The target on Seat 4’s win rate has no figure at 3 players" in page


def statuses(figures):
    return [("cut off" if "cut_off" in each else each["status"]) for each in figures["targets"]]


@pytest.mark.parametrize(
    ("max_rounds", "path", "bounds", "status"),
    [
        (1, "seat_gap", {"max": "3%"}, "cut off"),
        (1, "player_gap", {"min": "3%"}, "cut off"),
        (1, "no_winner", {"max": "5%"}, "cut off"),
        (1, "shared_win", {"max": "5%"}, "cut off"),
        (1, "seats.1", {"min": "20%"}, "cut off"),
        (1, "mirrors.1.seat_gap", {"max": "3%"}, "cut off"),
        (1, "players.1.action_values.abstain", {"max": "1%"}, "cut off"),
        (1, "unfinished", {"max": "5%"}, "missed"),
        (8, "rounds", {"max": 10}, "cut off"),
        (8, "rounds", {"min": 9}, "cut off"),
        (8, "rounds", {"min": 5}, "met"),
        (8, "rounds", {"max": 5}, "missed"),
        (8, "events.slingshot", {"max": 5}, "cut off"),
        (9, "rounds.p95", {"max": 9}, "cut off"),
        (9, "minutes.p95", {"max": 60}, "cut off"),
        (9, "rounds.median", {"max": 9}, "met"),
        (11, "seat_gap", {"max": "50%"}, "met"),
    ],
)
def test_a_figure_that_max_rounds_cuts_off_is_only_a_bound(max_rounds, path, bounds, status):
    with Threads(1) as runner:
        capped = scenario(max_rounds=max_rounds, analyses="all", targets={path: bounds})
        results = run_for_targets(capped, runner)
    assert results["unfinished"]["value"] > 0.001
    assert statuses(results) == [status]


def test_a_variant_is_cut_off_by_its_own_games():
    targets = {"rounds": {"max": 10}, "variants.Short.rounds": {"max": 10}, "variants.Short.change.rounds": {"max": 0}}
    results = play(targets=targets, variants={"Short": {"max_rounds": 3}})
    assert (statuses(results), statuses(results["variants"][0])) == (["met", "cut off", "cut off"], ["cut off"])


def test_a_solved_figure_is_cut_off_too():
    race = {"game": "track", "players": 2, "max_rounds": 2, "rules": {"finish": 14}, "analyses": []}
    results = balance.solve(race, targets={"seat_gap": {"max": "3%"}, "rounds": {"max": 10}}, interpret=True).to_dict()
    assert statuses(results) == ["cut off", "cut off"]
    assert any("cannot be judged while max_rounds cuts off every game" in each for each in verdict(results))


def test_a_target_on_an_analysis_is_measured_in_each_variant_as_in_a_run_of_its_own():
    targets = {"flow.lead": {"max": "60%"}, "flow.choices": {"min": "10%"}, "mirrors.2.seat_gap": {"max": "3%"}}
    settings = {"players": ["greedy", "random", "greedy"], "analyses": ["flow", "mirror"], "targets": targets}
    results = play(**settings, variants={"Near": {"mars": 12}}, sweep={"players": [2]})
    near = play(**settings, rules={"mars": 12})
    assert near["targets"][0]["figure"] == near["flow"]["lead"]["halfway_win_rate"] != results["targets"][0]["figure"]
    assert results["variants"][0]["targets"] == near["targets"]
    assert len(results["variants"][1]["targets"]) == 3
    assert summary(results).tables[-1].rows[0][0] == "Halfway leader’s win rate"


def test_a_run_for_targets_works_out_nothing_else():
    with Threads(1) as runner:
        targets = {"players.2.action_values.abstain": {"min": "1%"}}
        results = run_for_targets(scenario(analyses="all", targets=targets), runner)
    assert [list(player["action_values"]) for player in results["players"]] == [[], ["abstain"], [], []]
    assert (results["positions"], results["mirrors"], results.get("flow")) == ({}, [], None)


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
        ("targets: {seat_gap: {max: 3%}}", 1, 1, "Missed: the seat gap."),
        ("targets: {seat_gap: {max: 15%}}", 0, 1, "Too close to call: the seat gap, which may be as high as 1"),
        (
            "targets: {players.1.by_seat.2: {max: 3%}}\nseating: fixed",
            0,
            1,
            "Not measured: United States’s win rate as",
        ),
        ("targets: {seat_gap: {max: 30%}}\nvariants: {Bad: {skipper: fixed}}", 0, 0, "Every target is met"),
        ("targets: {rounds.p95: {max: 8}}\nmax_rounds: 8", 0, 1, "cannot be judged while max_rounds"),
        ("targets: {minutes: {max: 3m}}", 1, 1, "Missed: the mean number of minutes"),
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
