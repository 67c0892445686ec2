import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import balance
from balance.analysis.run import run
from balance.analysis.tune import evaluation, search, tune
from balance.analysis.tune.sampler import explore
from balance.analysis.tune.space import SearchSpace
from balance.analysis.tune.winner import scenario_file
from balance.cli import cli
from balance.errors import BalanceError
from balance.report import aims, html, verdict
from balance.report.judge import targets
from balance.running.threads import Threads
from balance.scenario import changed, load
from tests.browser import PHONE, chromium, visit  # noqa: F401

SHIPPED = Path(__file__).parents[2] / "scenarios/tune-seats.yaml"
FAIR = {"seat_gap": {"max": "3%"}}
HEAD_STARTS = {"start.3": [0, 1], "start.4": {"from": 1, "to": 4}}


def race(**settings):
    return {"game": "space-race", "games": 48_000, "analyses": [], "targets": FAIR, "tune": HEAD_STARTS, **settings}


def tuned(settings, threads=None, candidates=None):
    with Threads(threads) as runner:
        return tune(load(settings), runner, aims, candidates)


def stages(results):
    return {stage["name"]: stage for stage in results["tuning"]["stages"]}


@pytest.fixture(scope="module")
def fair():
    return tuned(race())


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(settings, *flags):
        Path("race.yaml").write_text(json.dumps(settings))
        return CliRunner().invoke(cli, ["tune", "race.yaml", *flags], catch_exceptions=False)

    return invoke


def test_head_starts_make_the_seats_fair(fair):
    assert fair["best"] == {"rules": {"start": [0, 0, 1, 3]}}
    assert fair["seat_gap"]["high"] < 0.03
    assert fair["scenario"]["rules"]["start"] == [0, 0, 0, 0]  # so that the search can be repeated
    change, effect, *_ = verdict(fair)
    assert change == "To meet every target, change Seat 3’s start from 0 to 1 and Seat 4’s start from 0 to 3."
    assert re.match(r"Then the seat gap goes from 1[45]\.\d points to [12]\.\d points", effect)


def test_the_figures_are_the_winners_on_a_seed_that_did_not_choose_it(fair):
    seeds = [stages(fair)[name]["seed"] for name in ("screening", "final", "confirmation")]
    assert len(set(seeds)) == 3
    with Threads() as runner:
        again = run(load(race(**fair["best"], seed=seeds[-1])), runner)
    assert again["seats"] == fair["seats"]


def test_poor_candidates_are_dropped_early(fair):
    played = {each["games"] for each in fair["tuning"]["candidates"] if each["status"] == "missed"}
    assert min(played) < fair["games"] / 10


def test_the_report_fits_a_phone(fair, visit):  # noqa: F811
    seen = visit(html(fair), PHONE)
    assert seen.problems() == []
    assert "rules: {start: [0, 0, 1, 3]}" in seen.page.inner_text("main")


@pytest.mark.parametrize("lucky", [{"screening", "heat"}, {"screening", "heat", "final"}])
def test_a_lucky_candidate_cannot_win(monkeypatch, lucky):
    def flattered(candidate, stage, figures, *guards):
        if candidate.changes == {"rules.start.4": 1} and stage in lucky:
            figures = {**figures, "seat_gap": {"value": 0, "low": 0, "high": 0.01}}
        return evaluation.Evaluation(candidate, stage, figures, *guards)

    monkeypatch.setattr(search, "Evaluation", flattered)
    results = tuned(race(games=4800, targets={"seat_gap": {"max": "10%"}}, tune={"start.4": [1, 3]}))
    assert results["best"] == {"rules": {"start": [0, 0, 0, 3]}}


def test_fairness_is_never_bought_with_unfinished_games():
    settings = race(games=4800, tune={"max_rounds": [1]})
    assert tuned(settings)["tuning"]["candidates"][-1]["broken_guards"] == ["unfinished"]
    assert tuned(settings | {"targets": {**FAIR, "unfinished": {"max": "100%"}}})["best"] is None


def test_fairness_is_not_bought_with_games_that_nobody_wins_unless_a_target_allows_it():
    setting, guard = {"sides": [1000], "abstentions": [0]}, "no_winner"
    results = tuned(race(games=4800, tune=setting))
    spoilt = results["tuning"]["candidates"][-1]
    assert (spoilt["targets"][0]["status"], spoilt["broken_guards"]) == ("met", [guard])
    assert results["best"] is None
    assert results["tuning"]["shown"]["broken_guards"] == []
    assert any("without too many" in sentence for sentence in verdict(results))
    assert tuned(race(games=4800, tune=setting, targets={**FAIR, guard: {"max": "100%"}}))["best"]


def test_a_bots_parameter_can_be_tuned():
    targets, values = {"players.1.win_rate": {"max": "16%"}}, {"players.1.mistakes": ["1%", "60%", "100%"]}
    results = tuned(race(games=4800, targets=targets, tune=values))
    assert results["best"]["players"][0] == {"bot": "greedy", "mistakes": 0.6}
    assert verdict(results)[0] == "To meet every target, change United States’s rate of mistakes from 0% to 60%."


def test_a_target_on_an_analysis_is_measured():
    targets = {"mirrors.1.seat_gap": {"max": "11%"}}
    results = tuned(race(games=4800, analyses=["mirror"], targets=targets, tune={"start.4": [3]}))
    assert results["best"] == {"rules": {"start": [0, 0, 0, 3]}}


def test_a_scenario_that_meets_its_targets_is_left_alone():
    results = tuned(race(games=4800, targets={"rounds": {"max": 10}}, tune={"mars": [5, 24]}))
    assert results["best"] == {"rules": {}}
    assert verdict(results)[0].startswith("Change nothing")
    assert "No search was needed" in html(results)


def test_forbidden_combinations_are_skipped():
    results = tuned(race(games=4800, targets={"rounds": {"max": 7}}, tune={"mars": [5, 15]}))
    assert results["best"] == {"rules": {"mars": 15}}
    [skipped] = results["tuning"]["skipped"]
    assert skipped["changes"] == {"rules.mars": 5}
    assert "Venus" in skipped["reason"]
    assert verdict(tuned(race(games=4800, tune={"mars": [5]})))[0].startswith(
        "No change could be tried: the rules forbid"
    )


def test_a_large_space_is_sampled_alike_on_any_thread_count(capfd):
    wide = race(games=2400, targets={"rounds": {"min": 12}}, tune={"mars": {"from": 9, "to": 99}, "start.1": [0, 1, 2]})
    one, three = (tuned(wide, threads, candidates=30) for threads in (1, 3))
    assert one | {"run": None} == three | {"run": None}
    assert (one["tuning"]["method"], len(one["tuning"]["candidates"])) == ("sampled", 30)
    assert list(one["best"]["rules"]) == ["mars"]
    assert 12 < one["rounds"]["mean"]["value"] < 13
    assert capfd.readouterr() == ("", "")


def test_a_seed_always_samples_the_same_candidates():
    space, seen = SearchSpace(load(race(tune={"mars": {"from": 9, "to": 999}, "start.1": [0, 1, 2]}))), {}

    def screen(points):
        for point in points:
            seen[point] = SimpleNamespace(merit=abs(point[0] - 500) + point[1], candidate=SimpleNamespace(point=point))

    explore(space, 60, screen, seen)
    assert [*seen][::20] == [(16, 0), (536, 0), (474, 0)]


def test_head_starts_that_cancel_out_can_be_taken_back_together():
    space = SearchSpace(load(race(tune={"mars": [30], **{f"start.{seat}": [1, 2, 3] for seat in (1, 2, 3)}})))
    assert {(1, 0, 0, 0), (1, 1, 1, 2)} <= set(space.neighbours((1, 2, 2, 3)))


def test_a_search_on_an_analysis_shows_its_own_progress():
    shown, settings = set(), race(games=2400, analyses=["flow"], targets={"flow.lead": {"min": "99%"}})
    with Threads(1, lambda label, done: shown.add((label, done))) as runner:
        tune(load(settings | {"tune": {"mars": [23, 24]}}), runner, aims)
    assert ("Screening from candidate 2 of 3", 0.5) in shown


def test_a_default_that_follows_another_setting_is_pinned():
    space = SearchSpace(load(race(tune={"players": [4, 5], "dice": [3, 4]})))
    built = [space.build(point)[1] for point in space.everything()]
    assert {(len(each.players), each.rules.dice) for each in built} == {(4, 3), (4, 4), (5, 3), (5, 4)}


def test_an_interrupted_search_keeps_its_candidates(command, monkeypatch):
    measured, calls = evaluation.sampled_figures, iter(range(4))

    def interrupted(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return measured(*arguments)

    monkeypatch.setattr(evaluation, "sampled_figures", interrupted)
    done = command(race())
    assert done.exit_code == 130
    assert sorted(path.name for path in Path("reports").iterdir()) == [
        "race.tune.partial.html",
        "race.tune.partial.json",
    ]
    results = json.loads(Path("reports/race.tune.partial.json").read_text())
    assert (len(results["tuning"]["candidates"]), results["best"]) == (4, None)
    assert "interrupted after 4 candidates" in done.stdout


def test_the_winner_is_written_as_a_scenario(command):
    settings = race(games=4800, targets={"seat_gap": {"max": "10%"}}, tune={"start.4": [3]}, sweep={"mars": [23]})
    assert command(settings).exit_code == 0
    assert json.loads(Path("race.yaml").read_text()) == settings
    best = load("reports/race.tune.best.yaml")
    assert (best.rules.start, best.tune, best.variants) == ((0, 0, 0, 3), {}, ())
    assert best.targets == load("race.yaml").targets


def test_nothing_found_shows_the_nearest_and_exits_1(command):
    done = command(race(games=4800, tune={"start.4": [1, 2]}))
    assert done.exit_code == 1
    assert "None of the 3 candidates meets every target." in done.stdout
    assert "The nearest is to change Seat 4’s start from 0 to 2" in done.stdout
    assert "Seat 4’s start is at the end of its range" in " ".join(done.stdout.split())
    assert not list(Path("reports").glob("*.yaml"))


def test_a_figure_within_its_bound_is_told_why_it_is_not_enough():
    said = verdict(tuned(race(games=4800, targets={"seat_gap": {"max": "4%"}}, tune={"start": [[0, 0, 1, 3]]})))
    assert "more games may show" in said[0]
    assert re.search(r"to [123]\.\d points but may be as high as [456]\.\d points", said[1])


def test_games_that_are_cut_off_meet_no_target():
    results = tuned(race(games=4800, max_rounds=3, targets={"rounds": {"max": 10}}, tune={"mars": [24]}))
    assert results["tuning"]["outcome"] == "not found"
    assert any("is only a bound, as max_rounds cut off" in sentence for sentence in verdict(results))


def test_a_target_on_the_leader_can_be_searched():
    results = tuned(race(games=4800, analyses=["flow"], targets={"flow.lead": {"min": "50%"}}, tune={"start.1": [7]}))
    assert results["best"] == {"rules": {"start": [7, 0, 0, 0]}}
    assert results["targets"][0]["figure"] == results["flow"]["lead"]["halfway_win_rate"]


def track(**settings):
    return {"game": "track", "games": 600, "analyses": [], "players": 2, **settings}


def test_a_target_that_loses_its_figure_is_named():
    rules, targets = {"finish": 9, "squares": {4: {"name": "Mud", "do": "miss 2"}}}, {"events.Mud": {"max": 0.1}}
    results = balance.tune(track(rules=rules, targets=targets, tune={"squares.4": ["none"]}), interpret=True)
    assert not results.passed
    assert re.search("Mud.* has no figure, so its target cannot be met", results.verdict[1])


def test_the_winners_file_keeps_a_signed_value_relative(tmp_path):
    settings = "rules: {finish: 9}\ntargets: {rounds: {max: 2.4}}\ntune: {squares.4: {from: +4, to: +5}}"
    (tmp_path / "race.yaml").write_text(f"game: track\nplayers: 2\ngames: 600\nanalyses: []\n{settings}")
    results = balance.tune(tmp_path / "race.yaml", interpret=True)
    best = load(results.write(tmp_path)[-1])
    assert str(best.rules.squares.meaning[4].effect) == "forward 5"


def test_the_written_scenario_finds_its_python_files(tmp_path):
    (tmp_path / "my work").mkdir()
    (tmp_path / "my work/pig.py").write_text((SHIPPED.parent / "pig.py").read_text())
    (tmp_path / "my work/mine.py").write_text("def timid(view, legal, dice, total=2):\n    return 1\n")
    players = ["mine.py:timid", {"bot": "mine.py:timid", "name": "No: 2"}]
    (tmp_path / "my work/pig.yaml").write_text(json.dumps(race(game="pig.py", players=players, tune={"goal": [5]})))
    base, out = load(tmp_path / "my work/pig.yaml"), tmp_path / "far/away"
    out.mkdir(parents=True)
    changes = {"rules.goal": 5, "players.2.total": 9}
    (out / "best.yaml").write_text(scenario_file(base, {"changes": changes, "targets": []}, out))
    best = load(out / "best.yaml")
    assert best.rules.goal == 5
    assert [(p.name, p.parameters) for p in best.players] == [
        (p.name, p.parameters) for p in changed(base, changes).players
    ]
    assert best.players[0].bot.name == "../../my work/mine.py:timid"


@pytest.mark.parametrize(
    ("settings", "flags", "said"),
    [
        ({"variants": {"V": {"mars": 23}}, "targets": {"variants.V.seat_gap": {"max": "3%"}}}, [], "plays no variants"),
        ({"games": 10**10}, [], "10 candidates need up to"),
        (
            {"tune": {"mars": {"from": 9, "to": 999}, "sides": {"from": 1, "to": 99}}},
            ["--candidates", "20000"],
            "20,000",
        ),
    ],
)
def test_bad_searches_are_refused_before_any_game(command, monkeypatch, settings, flags, said):
    monkeypatch.delattr(search.Search, "run")
    done = command(race(**settings), *flags)
    assert done.exit_code == 2
    assert said in done.stderr
    assert not list(Path("reports").iterdir())


def test_a_precision_sets_the_finalists_games():
    assert search.Search(load(race(games=10**9, precision="1%")), None).games["final"] == 9604
    with pytest.raises(BalanceError, match="the limit is 10,000,000,000"):
        search.Search(load(race(games=10**12, precision="0.001%")), None)


@pytest.mark.slow
def test_the_shipped_search():
    with Threads() as runner:
        results = tune(load(SHIPPED), runner, aims)
        again = run(load(SHIPPED, {**results["best"], "seed": 99, "analyses": []}), runner)
    assert results["tuning"]["candidates"][0]["targets"][0]["figure"]["value"] == pytest.approx(0.152, abs=0.003)
    assert again["seat_gap"]["high"] < 0.03


@pytest.mark.parametrize(
    ("path", "value", "most", "text"),
    [
        ("seat_gap", 0.0304, 0.03, "3.04 points"),
        ("seat_gap", 0.0341, 0.03, "3.4 points"),
        ("rounds.mean", 20.3, 20, "20.3"),
        ("rounds.median", 20, 20, "20"),
    ],
)
def test_rounding_never_hides_a_miss(path, value, most, text):
    target = {"path": path, "share": path == "seat_gap", "min": None, "max": most, "figure": {"value": value}}
    assert targets.value_text(target) == text
