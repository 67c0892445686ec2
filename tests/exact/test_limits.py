"""Games that stall, loop, break or are too large, and the command."""

import json
import math
from pathlib import Path

import pytest
from click.testing import CliRunner

from balance.analysis import solve as solving
from balance.cli import cli
from balance.errors import BalanceError
from balance.exact.frontier import Frontier
from balance.running.threads import Threads
from balance.scenario import load
from tests.analysis.runs import estimates

SMALL = {"mars": 9, "venus": 3, "slingshot": 6}
GAME = """\
from balance import kit

PLAYERS = 1


class State(kit.State):
    at: int


def start(state, rules, dice):
    state.at = dice.roll(4)


def mover(state, rules):
    return 0


def legal(state, rules, seat):
    return 3


def apply(state, rules, seat, action, dice, log):
    {apply}


def round_over(state, rules, seat):
    return state.at != 2


def over(state, rules):
    return state.at == 4


def winners(state, rules):
    return 1


def fussy(view, legal, dice):
    return dice.roll(1000) * dice.roll(1000) % 2


def first(view, legal, dice):
    return 0


BOTS = [first, fussy]
"""


@pytest.fixture
def game(tmp_path):
    def write(apply):
        (tmp_path / "game.py").write_text(GAME.format(apply=apply))
        return str(tmp_path / "game.py")

    return write


def test_stalls_and_endless_rounds_are_unfinished_at_the_cap(solved, game):
    # It stalls on 1, never ends its round on 2, wins in a round from 3, and has won before it starts on 4.
    results = solved(game("state.at += state.at == 3"), max_rounds=7, interpreted=True)
    assert results["unfinished"]["value"] == pytest.approx(0.5)
    assert results["rounds"]["histogram"] == pytest.approx([0.25, 0.25, 0, 0, 0, 0, 0, 0.5])
    assert results["turns"]["mean"]["value"] == pytest.approx((7 + 10_000 + 1) / 4, rel=1e-3)


def test_a_game_that_only_max_rounds_ends_is_solved(solved, game):
    # From 1, 2 and 3 it climbs for ever, by a die a round. On 4 it has won before it starts.
    climb = game("state.at += 10 * dice.roll(6)")
    results = solved(climb, max_rounds=3, memory=10**5, best_response=None, interpreted=True)
    assert results["unfinished"]["value"] == pytest.approx(0.75)
    assert results["rounds"]["histogram"] == pytest.approx([0.25, 0, 0, 0.75])
    assert (results["turns"]["mean"]["value"], results["turns"]["p95"]) == (pytest.approx(2.25), 3)
    assert results["stored_positions"] == 3 * 19
    assert results["left_out"] == {"best_response": "max_rounds"}


def test_a_capped_game_may_fill_the_memory_before_any_game_ends(solved, game):
    spread = game("state.at = 100 + 6 * state.at + dice.roll(6)")
    Path(spread).write_text(Path(spread).read_text().replace("dice.roll(4)", "5"))
    assert solved(spread, max_rounds=3, memory=150_000, interpreted=True)["unfinished"]["value"] == pytest.approx(1)
    with pytest.raises(BalanceError, match="too large"):
        solved(spread, max_rounds=40, memory=150_000, interpreted=True)


@pytest.mark.parametrize("rounds", [1, 2, 4])
def test_stopping_at_max_rounds_changes_no_figure(solved, monkeypatch, rounds):
    def solve():
        return solved(players=["random", "saboteur"], rules={"mars": 14, "venus": 3, "slingshot": 6}, max_rounds=rounds)

    cut = solve()
    monkeypatch.setattr("balance.exact.graph.Frontier", lambda starts, rounds: Frontier(starts, math.inf))
    whole = solve()
    assert cut["stored_positions"] <= whole["stored_positions"] - (rounds == 1)
    assert cut["rounds"]["histogram"] == pytest.approx(whole["rounds"]["histogram"])
    values = [[each["value"] for each in estimates(found)] for found in (cut, whole)]
    assert values[0] == pytest.approx(values[1])


def test_waiting_never_replaces_winning(solved, game):
    # Action 0, the default bot's, stays put, so it keeps the same chance of winning as moving on does.
    results = solved(game("state.at += action"), players=["best-response"], interpreted=True)
    assert results["seats"][0]["win_rate"]["value"] == pytest.approx(1)


@pytest.mark.parametrize("interpreted", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_fault_names_its_line(solved, game, interpreted):
    with pytest.raises(BalanceError, match="While solving, the game's apply raised ZeroDivisionError") as raised:
        solved(game("state.at = 4 + 0 // (state.at - 3)"), interpreted=interpreted)
    assert raised.value.line == 23 and "at=3" in raised.value.fix


def test_a_bot_with_too_many_outcomes_is_refused(solved, game):
    with pytest.raises(BalanceError, match=r"fussy cannot be solved.*10,000 ways"):
        solved(game("state.at = 4"), players=["fussy"], interpreted=True)


def test_threads_and_compiling_change_no_figure(solved):
    ways = [{"threads": 1}, {"threads": 3}, {"interpreted": True}]
    first, *others = (solved(players=["random", "saboteur"], rules=SMALL, **way) | {"run": None} for way in ways)
    assert all(other == first for other in others)


def test_the_memory_limit(solved):
    with pytest.raises(BalanceError, match=r"memory limit of 0\.005 GB.*balance run"):
        solved(players=3, memory=5_000_000)


@pytest.mark.slow
def test_space_is_refused(solved):
    with pytest.raises(BalanceError, match=r"too large to solve.*4 GB.*still multiplying.*balance run"):
        solved("space", players=["random"] * 4)


def test_slow_analyses_are_left_out_unless_listed(monkeypatch):
    monkeypatch.setattr(solving, "BUDGET", 1)
    scenario = {"game": "space-race", "players": ["greedy", "saboteur"], "rules": SMALL}
    with Threads() as runner:
        unlisted, listed = (solving.solve(load(scenario, more), runner) for more in ({}, {"analyses": ["actions"]}))
    assert unlisted["left_out"] == dict.fromkeys(["best_response", "actions", "mirror"], "slow")
    assert "actions" not in unlisted["scenario"]["analyses"]
    assert listed["players"][0]["action_values"] and not unlisted["players"][0]["action_values"]


def test_an_interrupted_solve_keeps_what_is_finished():
    def progress(label, done):
        if label.startswith("Best response"):
            raise KeyboardInterrupt

    with Threads(progress=progress) as runner:
        results = solving.solve(load({"game": "space-race", "players": 2, "rules": SMALL}, {}), runner)
    assert results["partial"] and results["seats"] and "best_responses" not in results


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "race.yaml").write_text("game: space-race\nplayers: 2\nrules: {mars: 9}\nsweep: {mars: [9, 10]}\n")
    done = CliRunner().invoke(cli, ["solve", "race.yaml", "--json", "--csv", "--memory", "500 MB"])
    assert done.exit_code == 0, done.output
    results = json.loads(done.stdout)
    assert (results["kind"], results["exact"], results["games"], len(results["variants"])) == ("solve", True, 0, 2)
    assert CliRunner().invoke(cli, ["report", "reports/race.solve.json"]).exit_code == 0
    assert not (tmp_path / "reports" / "race.html").exists()
    refused = CliRunner().invoke(cli, ["solve", "race.yaml", "--memory", "lots"])
    assert refused.exit_code == 2 and "8GB" in refused.stderr
