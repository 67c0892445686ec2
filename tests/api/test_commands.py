"""Each function gives what its command does."""

import json
import os
import shutil
from pathlib import Path

import pytest

import balance as package

SMALL = "game: space-race\nrules: {mars: 9, venus: 3, slingshot: 6, sides: 4, dice: 2}\nplayers: 2\nanalyses: []\n"
TUNED = "games: 4000\ntargets: {rounds: {min: %s}}\ntune: {rules.mars: [9, 12]}\n"
RIVALS = "game: space-race\nplayers: [greedy, random]\ngames: 600\n"


def contents(folder):
    """Without the seconds that each run took, which only the results file holds."""
    found = {path.name: path.read_text("utf-8") for path in Path(folder).iterdir()}
    return {name: {**json.loads(text), "run": 0} if name.endswith(".json") else text for name, text in found.items()}


@pytest.mark.parametrize(
    ("command", "scenario", "flags", "keywords", "tables"),
    [
        ("run", RIVALS + "analyses: []", [], {}, ["seats"]),
        ("check", SMALL + "games: 600\ntargets: {rounds: {max: 50}}", ["--strict"], {"strict": True}, ["targets"]),
        ("solve", SMALL, ["--best-response"], {"best_response": True}, ["best_responses", "strategy"]),
        ("tune", SMALL + TUNED % 4, ["--candidates", "5"], {"candidates": 5}, ["candidates"]),
        ("tournament", RIVALS, ["--slow-games", "2"], {"slow_games": 2}, ["ranking", "matches"]),
    ],
)
def test_a_function_fills_its_tables_and_writes_its_commands_files(balance, command, scenario, flags, keywords, tables):
    Path("mine.yaml").write_text(scenario)
    results = getattr(package, command)("mine.yaml", **keywords)
    assert sorted(os.listdir()) == ["mine.yaml", "race.yaml"]
    assert all(len(getattr(results, table)) for table in tables)
    printed = balance(command, "mine.yaml", "--csv", "--out", "theirs", *flags).stdout
    assert results.verdict
    assert all(sentence in printed for sentence in results.verdict)
    written = results.write(csv=True)
    assert contents("reports") == contents("theirs")

    loaded = package.load(written[0].with_suffix(".json"))
    assert loaded.to_dict() == json.loads(json.dumps(results.to_dict()))
    assert all(getattr(loaded, table).equals(getattr(results, table)) for table in tables)


@pytest.mark.parametrize(
    ("target", "passed", "strictly"),
    [({"max": "90%"}, True, True), ({"min": "90%"}, False, False), ({"max": "50%"}, True, False)],
)
def test_a_check_says_whether_it_passed(target, passed, strictly):
    given = {"game": "space-race", "players": 2, "games": 60, "analyses": [], "targets": {"players.1.win_rate": target}}
    results = package.check(given)
    assert (results.passed, bool(results), package.check(given, strict=True).passed) == (passed, passed, strictly)
    assert repr(results).endswith("passed>" if passed else "failed>")
    assert package.run(given).passed is None
    assert package.run(given)


def test_an_interrupted_check_does_not_pass(monkeypatch, results):
    met = results | {"partial": True, "targets": [], "unmeasured_targets": []}
    monkeypatch.setattr("balance.api.run_analysis", lambda scenario, runner: met)
    with pytest.warns(UserWarning, match="partial"):
        assert not package.check("race.yaml", targets={"rounds": {"max": 50}})


def test_a_search_that_finds_nothing_does_not_pass_and_writes_no_winner(quick_page):
    Path("mine.yaml").write_text(SMALL + TUNED % 40)
    results = package.tune("mine.yaml")
    assert results.passed is False
    assert [path.name for path in results.write()] == ["mine.tune.html", "mine.tune.json"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: package.check("race.yaml"), "no targets"),
        (lambda: package.solve("race.yaml", memory="lots"), "8GB"),
        (lambda: package.solve("race.yaml", cluster="local"), "one machine"),
        (lambda: package.tune("race.yaml", candidates=1), "candidates cannot be 1"),
        (lambda: package.tournament("race.yaml", slow_games="many"), "slow_games cannot be 'many'"),
        (lambda: package.tournament("race.yaml", marz=3), "mars"),
        (lambda: package.load("race.yaml"), "not a results file"),
        (lambda: package.load({}), "from a path"),
    ],
)
def test_bad_input_raises_the_public_error(call, message):
    with pytest.raises(package.BalanceError, match=message):
        call()


def test_where_results_are_written(results, quick_page):
    found = package.Results(results)
    assert found.write() == [Path("reports/scenario.html"), Path("reports/scenario.json")]
    assert found.write("blog/first.html") == [Path("blog/first.html"), Path("blog/first.json")]
    loaded = package.load("blog/first.json")
    assert loaded.write() == [Path("blog/first.html")]
    assert loaded.write(Path("other")) == [Path("other/first.html")]


def test_results_never_replace_their_scenario(quick_page):
    Path("x.json").write_text(scenario := '{"game": "space-race", "games": 24, "analyses": []}')
    with pytest.raises(package.BalanceError, match="would replace this file"):
        package.run("x.json").write(".")
    assert Path("x.json").read_text() == scenario


def test_the_manuals_example_runs(capsys):
    root = Path(__file__).parents[2]
    example = (root / "docs/reference/python.md").read_text("utf-8").split("```python")[1].split("```")[0]
    shutil.copytree(root / "scenarios", "scenarios")
    exec(example, names := {})
    assert names["again"].seats.equals(names["results"].seats)
    assert names["results"].verdict[0] in capsys.readouterr().out
    assert Path("seats.png").exists()
