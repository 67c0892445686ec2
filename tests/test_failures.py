"""A failing analysis, or a slip in a game's words or picture, costs only its own part of a run."""

import json
from pathlib import Path

import pytest

import balance as package
from balance.failures import Failure
from balance.report import contents
from balance.results import stored
from tests.cli.conftest import balance, folder, quick_page  # noqa: F401

# ruff: noqa: F811
GAME = (Path(__file__).parent / "analysis/scramble.py").read_text()
STORED = Path(__file__).parent / "released/figures/contest.tournament.json"
LINE = GAME.count("\n") + 1  # of what a test adds
RACE = {"game": "space-race", "players": 2, "games": 200, "variants": {"far": {"mars": 22}}}


def write(more):
    Path("game.py").write_text(f"{GAME}{more}\n")
    Path("game.yaml").write_text("game: game.py\nplayers: 2\ngames: 6\nrules: {goal: 3}")


@pytest.mark.parametrize(
    ("more", "said", "lost"),
    [
        ("def describe(step, rules, names): return names[9 + step.round]", "describe raised IndexError", ""),
        ("def describe(step, rules, names): pass", "describe returned None", ""),
        ("def describe(step, rules, names): raise SystemExit(1)", "describe raised SystemExit", ""),
        ("def picture(state, rules): return state.nothing", "picture raised AttributeError", "places"),
        ("def picture(s, r, p=picture): return 1 // (not s.wind) and p(s, r)", "picture raised Zero", "places replays"),
    ],
)
def test_a_slip_in_a_games_words_or_picture_is_named_and_the_run_is_kept(balance, quick_page, more, said, lost):
    write(more)
    done = balance("run", "game.yaml", "--interpret", status=2)
    results = stored.read(Path("reports/game.json"))
    [notice] = results["failed"]
    assert notice.startswith(f"game.py, line {LINE}: The game's {said}")
    assert notice in results["notices"] and f"Error: {notice}" in done.stderr
    assert "Notice:" not in done.stdout and "Notice:" in balance("report", "reports/game.json").stdout
    assert {"flow", "places", "replays", "scores"} - results.keys() == set(lost.split())


@pytest.mark.parametrize(
    ("picture", "said"), [("Picture([Space('a')], [Piece(0, 4)])", "no space 4"), ("Picture([], [])", "has 0 spaces")]
)
def test_from_python_a_slip_is_a_warning(picture, said):
    write(f"def picture(state, rules): return {picture}")
    with pytest.warns(Failure, match=said):
        assert package.run("game.yaml", interpret=True).to_dict()["replays"]["boards"] == []


@pytest.mark.parametrize("function", ["action_name(state, rules, seat, action)", "picture(state, rules)"])
def test_a_slip_leaves_the_map_of_perfect_play(balance, quick_page, function):
    write(f"def {function}: return {{}}[3]\ndef meek(view, legal, dice): return 1\nBOTS = [meek]")
    done = balance("solve", "game.yaml", "--interpret", "--json", "--set", "players=1", status=2)
    assert f"game.py, line {LINE}: " in done.stderr and "KeyError" in done.stderr
    assert json.loads(done.stdout)["strategy"]["slips"][0]["worst"]


def test_a_fault_in_play_is_still_an_error(balance):
    write("def standing(state, rules, seat): return 1 // 0")  # which only the analyses call
    assert "standing raised ZeroDivisionError" in balance("run", "game.yaml", "--interpret", status=2).stderr
    assert not Path("reports/game.json").exists()


@pytest.mark.parametrize(
    ("name", "function", "fault"),
    [
        ("mirror", "mirror.sampled_figures", lambda *_: 1 / 0),
        ("actions", "actions.position_values", lambda *_: 1 / 0),  # when half of its figures are in the results
        ("flow", "flow.activity.observe_turns", lambda *_: 1 / 0),  # in the sample, which the replays share
        ("flow", "flow.activity.choices", lambda *_: float("inf")),
    ],
)
def test_a_failing_analysis_leaves_what_a_run_without_it_gives(monkeypatch, name, function, fault):
    others = [each for each in ("mirror", "actions", "flow", "replays") if each != name]
    without = package.run(RACE, analyses=others).to_dict()
    monkeypatch.setattr(f"balance.analysis.optional.{function}", fault)
    with pytest.warns(Failure, match=f"An internal error in balance/.*“{name}” was left out"):
        results = package.run(RACE).to_dict()
    assert results.pop("failed") == results["notices"]
    apart = dict.fromkeys(["run", "scenario", "notices", "checks"])
    assert results | apart == without | apart


def test_a_check_cannot_pass_by_losing_a_targets_figure(monkeypatch):
    monkeypatch.setattr("balance.analysis.optional.actions.position_values", lambda *_: 1 / 0)
    with pytest.warns(Failure):
        assert not package.check(RACE, targets={"players.1.action_values.abstain": {"max": "90%"}})


def test_a_failure_outranks_a_missed_target(balance, quick_page, monkeypatch):
    monkeypatch.setattr("balance.analysis.optional.mirror.sampled_figures", lambda *_: 1 / 0)
    balance("check", "race.yaml", "--set", "targets={rounds: {max: 1}}", status=1)
    balance("check", "race.yaml", "--set", "targets={rounds: {max: 1}}", "--set", "analyses=[mirror]", status=3)


def test_a_failing_analysis_leaves_the_rest_of_a_solve(monkeypatch):
    monkeypatch.setattr("balance.analysis.solve.player_wins", lambda *_: 1 / 0)
    with pytest.warns(Failure):
        results = package.solve({"game": "space-race", "players": 2, "rules": {"mars": 9}}).to_dict()
    assert len(results["notices"]) == 2 and results["mirrors"] and "best_responses" not in results


def test_a_failing_scorecard_leaves_the_results(monkeypatch):
    monkeypatch.setattr("balance.report.checks", lambda results: 1 / 0)
    with pytest.warns(Failure):
        assert "no scorecard" in package.run("race.yaml").to_dict()["notices"][-1]


def page_of(balance, status):
    balance("report", str(STORED), "--out", ".", status=status)
    return Path(f"{STORED.stem}.html").read_text("utf-8")


@pytest.mark.parametrize(("part", "sections_lost"), [("sections", 1), ("findings", 0)])
def test_a_failing_chapter_costs_only_its_own_part_of_the_page(balance, monkeypatch, part, sections_lost):
    sections = page_of(balance, 0).count("<section")
    monkeypatch.setitem(
        contents.chapters(), "length", contents.chapters()["length"]._replace(**{part: lambda _: 1 / 0})
    )
    first_screen, rest = page_of(balance, 3).split("</header>")
    assert first_screen.count("ZeroDivisionError") == 1 and "chapter “length”" in first_screen
    assert rest.count("<section") == sections - sections_lost


def test_a_chart_that_cannot_be_drawn_leaves_a_warning_in_its_place(balance, monkeypatch):
    whole = page_of(balance, 0)
    monkeypatch.setattr("balance.report.draw.svg._through", lambda *_, **__: 1 / 0)
    page = page_of(balance, 3)
    assert page.count("<section") == whole.count("<section")
    assert page.count("is missing from the report") == whole.count("<figure") - page.count("<figure") > 0
