"""A cluster gives what this machine gives."""

import json
import os
import shutil
from functools import partialmethod
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance.api import run_analysis
from balance.api.runners import analyse
from balance.cli import cli
from balance.running.cluster import Cluster
from balance.running.threads import Threads
from balance.scenario import load

SCENARIOS = Path(__file__).parents[2] / "scenarios"
RACE = """\
game: space-race
players: [greedy, venus-seeker, greedy, saboteur]
games: 2400
analyses: []
targets: {rounds: {max: 100}}
tune: {rules.mars: {from: 22, to: 23}}
"""
BOT = """\
from taste import choose


def picky(view, legal, dice):
    return choose(legal)
"""
TASTE = "from balance.kit import lowest\n\n\ndef choose(legal):\n    return {}\n"


def figures(results):
    return {key: value for key, value in results.items() if key != "run"}


def both_ways(scenario, address, **changes):
    return [figures(balance.run(scenario, cluster=cluster, **changes).to_dict()) for cluster in (None, address)]


@pytest.mark.parametrize("command", ["run", "check", "tune", pytest.param("tournament", marks=pytest.mark.slow)])
def test_each_command_gives_the_same_results(shared, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("balance.report.html", lambda results: "")
    Path("race.yaml").write_text(RACE)

    def results(*flags):
        done = CliRunner().invoke(cli, [command, "race.yaml", "--json", *flags], catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)

    here = results("--threads", "1")
    monkeypatch.delattr("balance.running.threads.Threads.submit")
    there = results("--cluster", shared.address)
    assert figures(there) == figures(here)
    assert there["run"]["threads"] == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "file", sorted([*SCENARIOS.glob("*.yaml"), *SCENARIOS.glob("races/*")]), ids=lambda file: file.stem
)
def test_every_shipped_scenario_gives_the_same_results(shared, file):
    here, there = both_ways(file, shared.address, games=480)
    assert there == here


@pytest.fixture(params=["interpreted", pytest.param("compiled", marks=pytest.mark.slow)])
def play(request, toys, monkeypatch):
    """A scenario's figures, from here or from a cluster. Jobs travel alike however they are played."""
    if request.param == "interpreted":

        def interpreted(self, run, job, *more):
            return run(self, toys.Interpreted(job), *more)

        monkeypatch.setattr("balance.analysis.jobs.checking.compare", lambda matches, steps: [])
        for runner in Threads, Cluster:
            monkeypatch.setattr(runner, "run", partialmethod(interpreted, runner.run))
    return lambda scenario, address=None: figures(analyse(scenario, run_analysis, None, address, False))


@pytest.mark.parametrize("game", ["space-race", "space", "track", str(SCENARIOS / "pig.py")], ids=os.path.basename)
def test_games_and_the_bots_made_for_them_travel(shared, play, game):
    players = [{"bot": "lookahead", "rollouts": 1}, "random"] * 2
    settings = {"game": game, "players": players, "seating": "fixed", "games": 4, "max_rounds": 2, "analyses": []}
    scenario = load(settings, {"rules.finish": 12} if game == "track" else {})
    assert play(scenario, shared.address) == play(scenario)


def own_bot(folder, choice):
    folder.mkdir(exist_ok=True)
    (folder / "mine.py").write_text(BOT)
    (folder / "taste.py").write_text(TASTE.format(choice))
    shutil.copy(SCENARIOS / "pig.py", folder)
    (folder / "pig.yaml").write_text("game: pig.py\nplayers: [mine.py:picky, hold-at]\ngames: 40\nanalyses: []\n")
    return load(folder / "pig.yaml", {})


def test_users_files_travel_and_edits_take_effect(shared, play, tmp_path):
    found = []
    for choice in "lowest(legal)", "1 if legal & 2 else 0":
        scenario = own_bot(tmp_path / "mine", choice)
        here = play(scenario)
        shutil.rmtree(tmp_path / "mine")  # so the workers cannot see them
        found.append(play(scenario, shared.address))
        assert found[-1] == here
    assert found[0]["players"] != found[1]["players"]


def test_a_fault_in_a_bot_is_the_same_error(shared, play, tmp_path):
    scenario = own_bot(tmp_path / "mine", "1 // (legal - 3) * 0 + lowest(legal)")
    shutil.rmtree(tmp_path / "mine")
    errors = []
    for cluster in None, shared.address:
        with pytest.raises(balance.BalanceError) as raised:
            play(scenario, cluster)
        errors.append(str(raised.value))
    assert errors[0] == errors[1]
    assert errors[0].startswith(f"{tmp_path / 'mine' / 'taste.py'}, line 5")


def test_a_fault_that_only_compiled_code_meets_is_given_its_line_by_the_worker(shared, tmp_path, monkeypatch):
    monkeypatch.setattr("balance.analysis.jobs.checking.compare", lambda matches, steps: [])
    scenario = own_bot(tmp_path / "mine", "3 ** (legal * 40) % 1 + lowest(legal)")
    with pytest.raises(balance.BalanceError, match=r"taste\.py, line 5: .* does not fit in a whole number"):
        analyse(scenario, run_analysis, None, shared.address, False)
