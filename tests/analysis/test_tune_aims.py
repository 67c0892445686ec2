"""Tuning with no targets, or no settings to tune."""

import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance import report
from balance.analysis.tune import tune
from balance.api.runners import analyse
from balance.cli import cli
from balance.running.threads import Threads
from balance.scenario import load

SCENARIOS = Path(__file__).parents[2] / "scenarios"
RACE = {"game": "space-race", "games": 48_000, "analyses": []}
HEAD_STARTS = {"start.3": [1], "start.4": [3]}


def command(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def tuned_by(aims, **settings):
    with Threads(1) as runner:
        return tune(load(RACE | settings), runner, aims)


def aims_for(**limits):
    """The usual scorecard, on which a mean time outside these limits is a problem too."""
    usual = report.aims

    def aims(results):
        short = not limits.get("min", 0) <= results["minutes"]["mean"]["value"] <= limits.get("max", 99)
        return usual(results) | ({"length": {"minutes.mean": limits}} if short else {})

    return aims


def test_the_shipped_question_of_seats_is_answered_with_nothing_added(tmp_path):
    done = command("tune", SCENARIOS / "seats.yaml", "--out", tmp_path)
    said, winner = " ".join(done.stdout.split()), tmp_path / "seats.tune.best.yaml"
    assert done.exit_code == 0
    assert "To mend the problem with the seats, change Seat 3’s start from 0 to 1 and Seat 4’s start" in said
    assert "it searched “start” and “skipper”." in said
    checked = balance.check(winner, strict=True, seed=99, analyses=[])
    assert checked.passed
    assert checked.to_dict()["seat_gap"]["high"] < 0.03
    assert "problem" not in [
        check["status"] for check in balance.load(tmp_path / "seats.tune.json").to_dict()["checks"]
    ]


def test_the_squares_that_leave_no_winner_are_named_and_mended(tmp_path):
    squares = {"6-8": {"name": "Pit", "do": "out"}, 11: {"name": "Net", "do": "trap"}}
    scenario = {"game": "track", "players": 3, "games": 3000, "analyses": [], "rules": {"finish": 14}}
    played = balance.run(scenario, squares=squares).to_dict()
    said = report.summary(played).to_try.sentences
    assert "For the endings, try changing “Pit (squares 6-8)” and “Net (square 11)”." in said
    results = balance.tune(scenario, **played["run"]["overrides"], targets={"no_winner": {"max": "3%"}})
    assert "change the effect of Pit (squares 6-8) from out to " in results.verdict[0]
    assert balance.check(results.write(tmp_path)[-1]).passed


def test_the_advised_command_adds_to_the_scenarios_own_targets(tmp_path):
    file = tmp_path / "my race.yaml"
    file.write_text("game: track\ngames: 2000\nanalyses: []\nrules: {finish: 10}\ntargets: {rounds: {max: 9}}\n")
    _, _, named, _, change = shlex.split(report.summary(balance.run(file).to_dict()).to_try.command)
    path, _, value = change.partition("=")
    assert [(each.name, each.max) for each in load(named, {path: value}).targets] == [
        ("rounds.mean", 9),
        ("seat_gap", 0.03),
    ]


def test_a_search_with_no_answer_says_how_to_search_harder():
    results = balance.tune(RACE, games=2400, candidates=5, tune={"start.4": {"from": 0, "to": 6}}).to_dict()
    results["tuning"]["outcome"] = "too close to call"
    said = " ".join(report.verdict(results))
    assert "try --games 10000. There are 7 combinations in all" in said
    assert "with the nearest change made" in said


def test_the_whole_change_is_said():
    results = balance.tune(RACE, games=2400, tune=HEAD_STARTS).to_dict()
    tuning, paths = results["tuning"], [f"rules.rule{number}" for number in range(9)]
    tuning["settings"] |= {path: {"name": path[6:], "about": "", "now": 1, "values": [1, 2, 3]} for path in paths}
    tuning["shown"]["changes"] = dict.fromkeys(paths, 2)
    assert all(f"{path[6:]} from 1 to 2" in " ".join(report.verdict(results)) for path in paths)


def test_a_game_with_no_problem_is_left_alone(tmp_path):
    results = balance.tune(RACE, start=[0, 0, 1, 3])
    assert results.passed
    assert results.verdict[0].startswith("Change nothing: no check of the scorecard shows a problem.")
    assert results.seats.equals(balance.run(RACE, start=[0, 0, 1, 3]).seats)
    page, stored = results.write(tmp_path)  # there is no winner to write
    assert balance.load(stored).verdict == results.verdict
    assert "How was the search made?" not in page.read_text("utf-8")


def test_targets_alone_search_the_rules_that_bear_on_them():
    results = balance.tune(RACE, games=2400, candidates=20, targets={"rounds": {"max": 6.5}}).to_dict()
    assert list(results["tuning"]["settings"]) == ["rules.mars", "rules.sides", "rules.overshoot"]
    assert (results["tuning"]["outcome"], results["tuning"]["declared"]) == ("found", True)
    assert "aims" not in results["tuning"]


def test_settings_alone_are_aimed_at_the_problems():
    results = balance.tune(RACE, tune=HEAD_STARTS).to_dict()
    assert results["best"] == {"rules": {"start": [0, 0, 1, 3]}}
    assert results["tuning"]["aims"] == {"problems": ["seats"], "aimed": ["seats"], "added": [], "left": []}
    assert results["scenario"]["targets"] == {"seat_gap": {"max": 0.03}}


def test_one_problem_is_not_mended_by_causing_another():
    results = tuned_by(aims_for(min=4.7), tune=HEAD_STARTS | {"seconds_per_turn": [11]})
    assert results["tuning"]["aims"] == {
        "problems": ["seats"],
        "aimed": ["seats"],
        "added": ["minutes.mean"],
        "left": [],
    }
    assert results["minutes"]["mean"]["low"] > 4.7
    assert report.verdict(results)[0].startswith("To mend the problem with the seats without causing another, change")


def test_the_rules_for_a_side_effect_wait_until_the_others_have_failed():
    race = {"game": "track", "players": 2, "games": 20_000, "analyses": [], "rules": {"finish": 8}}

    def aims(results):
        return {"length": length} if "tuning" in results else {"seats": {"seat_gap": {"max": 0.1}}}

    for most, widened in (99, False), (1.05, True):
        length = {"rounds.mean": {"max": most}}
        with Threads(1) as runner:
            tuning = tune(load(race), runner, aims, 60)["tuning"]
        assert "rounds.mean" in tuning["aims"]["added"]
        assert ("rules.finish" in tuning["settings"]) == widened


def test_a_cure_that_must_cause_another_problem_is_no_winner():
    results = tuned_by(aims_for(min=4.7), tune=HEAD_STARTS)
    assert results["best"] is None
    said = "None of the 4 candidates mends the problem with the seats without causing another."
    assert report.verdict(results)[0] == said


def test_a_problem_that_cannot_be_mended_is_named_and_the_rest_are_mended(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "aims", aims_for(max=3))
    results = balance.tune(RACE, tune=HEAD_STARTS)
    assert not results.passed
    assert results.verdict[0].startswith("To mend the problem with the seats, change")
    assert "That leaves the problem with the length" in results.verdict[0]
    assert balance.check(results.write(tmp_path)[-1]).passed


def test_a_problem_on_which_no_declared_rule_bears_is_not_searched():
    results = tuned_by(lambda results: {"strategy": {}})
    assert (results["best"], results["tuning"]["outcome"]) == (None, "not found")
    assert report.verdict(results)[0].startswith("Nothing was searched")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"game": str(SCENARIOS / "tic_tac_toe.py")}, "the game declares no rules"),
        ({"game": "track", "rules": {"finish": 9}, "targets": {"player_gap": {"max": "3%"}}}, "none of the rules"),
    ],
)
def test_with_no_rule_to_try_it_says_how_to_give_some(tmp_path, settings, said):
    (tmp_path / "game.yaml").write_text(json.dumps(settings))
    done = command("tune", tmp_path / "game.yaml", "--out", tmp_path)
    assert done.exit_code == 2
    assert all(part in " ".join(done.stderr.split()) for part in (said, "tune: {rules.NAME", "kit.Tunable"))


def test_a_problem_that_the_change_makes_worse_is_said_to_be_so(monkeypatch):
    real = report.aims
    monkeypatch.setattr(report, "aims", lambda results: real(results) | {"length": {"seats.4": {"max": 0.01}}})
    results = analyse(
        load(RACE, {"tune": HEAD_STARTS}),
        lambda *given: tune(*given, report.aims, only="seats"),
        None,
        None,
        False,
        "tune",
    )
    assert results["tuning"]["aims"]["aimed"] == ["seats"]
    assert re.search(r"unmended\. It makes .*Seat 4.* worse: from 1\d\.\d% to 2\d\.\d%\.", report.verdict(results)[0])
