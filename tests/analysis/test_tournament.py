"""Tournaments of a game whose answers are known: each side picks a number, and a rule says which picks win."""

import json
from itertools import pairwise
from math import sqrt

import numpy as np
import pytest
from click.testing import CliRunner

from balance.analysis.figures import intervals
from balance.analysis.jobs import schedule
from balance.analysis.tournament import TournamentPlan, tournament
from balance.cli import cli
from balance.errors import BalanceError
from balance.report import html, verdict
from balance.results import stored
from balance.running.threads import Threads
from balance.scenario import load

GAME = """\
from typing import Literal

from balance import kit
from balance.kit import bit

PLAYERS = 1, 2, 4


class Rules(kit.Rules):
    wins: Literal["highest", "next", "first", "two"] = "highest"


class State(kit.State):
    turn: int
    picks: kit.Row = kit.row("players")


def start(state, rules, dice):
    pass


def mover(state, rules):
    return state.turn


def legal(state, rules, seat):
    return 7


def apply(state, rules, seat, action, dice, log):
    state.picks[seat] = action
    state.turn += 1


def over(state, rules):
    return state.turn == rules.players


def winners(state, rules):
    won = 0
    for seat in range(rules.players):
        pick = state.picks[seat]
        if rules.wins == "highest" and pick == max(state.picks):
            won |= bit(seat)
        if rules.wins == "next" and (pick + 1) % 3 not in state.picks:
            won |= bit(seat)
        if (rules.wins == "first" and seat == 0) or (rules.wins == "two" and pick == 2):
            won |= bit(seat)
    return won


def pick(view, legal, dice, number=1):
    return number
"""
BOTS = "\nBOTS = [pick]\n"
TEAMS = "TEAMS = {'Red': [0, 2], 'Blue': [1, 3]}\n"
LOW, MIDDLE, HIGH = "pick (number: 0)", "pick", "pick (number: 2)"


def picks(*numbers):
    return [{"bot": "pick", "number": number} for number in numbers]


@pytest.fixture
def scenario(tmp_path, monkeypatch):
    # Interpreted, lookahead's usual 400 rollouts would be most of the time.
    monkeypatch.setattr(TournamentPlan, "_standard", few_rollouts(TournamentPlan._standard))

    def make(players, wins="highest", more=BOTS, **settings):
        (tmp_path / "picks.py").write_text(GAME + more)
        given = {"game": "picks.py", "rules": {"wins": wins}, "players": players, "games": 1500, **settings}
        (tmp_path / "picks.yaml").write_text(json.dumps(given))
        return load(tmp_path / "picks.yaml")

    return make


def few_rollouts(standard):
    def player(plan, name):
        found = standard(plan, name)
        return type(found)(name, found.bot, {"rollouts": 6}) if name == "lookahead" else found

    return player


def play(scenario, **flags):
    with Threads(interpreted=True) as runner:
        return tournament(scenario, runner, **{"slow_games": 12, **flags})


def rates(results):
    return {(each["bot"], each["field"]): each["win_rate"]["value"] for each in results["tournament"]["matches"]}


def ranked(results):
    return {entry["bot"]: entry["win_rate"]["value"] for entry in results["ranking"]}


def test_settings_of_one_bot_are_entrants_and_the_highest_dominates(scenario):
    results = play(scenario(picks(0, 1, 2)))
    assert list(ranked(results)) == [HIGH, MIDDLE, LOW]
    assert ranked(results) == {HIGH: 1, MIDDLE: 0.5, LOW: 0}
    assert verdict(results)[1] == f"One strategy dominates: {HIGH} beats {MIDDLE} and {LOW}."
    assert results["kind"] == "tournament"
    assert results["players"][2]["win_rate"]["value"] == 1  # the ordinary run's figures are there too
    assert "Each bot alone (row) against a field of each other bot" in html(results)


def test_a_cycle_is_found(scenario):
    results = play(scenario(picks(0, 1, 2), "next"))
    assert any(sentence.startswith("No bot is clearly first") for sentence in verdict(results))
    ring = f"{LOW} beats {HIGH}, {HIGH} beats {MIDDLE} and {MIDDLE} beats {LOW}"
    assert f"No strategy dominates, because they form a cycle: {ring}." in verdict(results)


def test_every_bot_plays_from_every_seat(scenario):
    results = play(scenario(picks(0, 1, 1, 1), "first", seating="fixed"))
    assert set(rates(results).values()) == {0.25}
    assert all(abs(match["lead"]["value"]) < 1e-12 for match in results["tournament"]["matches"])


def test_a_team_of_each_bot_meets_a_team_of_each_other(scenario):
    results = play(scenario(picks(0, 1, 2, 1), more=BOTS + TEAMS))
    assert results["tournament"]["sides"] == 2
    assert (rates(results)[MIDDLE, LOW], rates(results)[LOW, MIDDLE]) == (1, 0)
    assert "against a team of random" in " ".join(verdict(results))


def test_one_kind_of_player_brings_in_all_bots_but_the_solvers(scenario):
    assert TournamentPlan(scenario(2)).entrants == ["pick", "random", "lookahead"]
    assert TournamentPlan(scenario(picks(0, 2))).entrants == [LOW, HIGH]
    assert TournamentPlan(scenario(picks(0, 2)), all_bots=True).entrants == [LOW, HIGH, "pick", "random", "lookahead"]
    assert TournamentPlan(scenario(["optimal", "pick"])).entrants == ["optimal", "pick"]


def test_a_best_response_never_meets_copies_of_itself(scenario):
    plan = TournamentPlan(scenario(["best-response", "pick", "random"]))
    assert max(lineup.count("best-response") for lineup in plan.lineups) == 1


def test_a_game_for_one_without_bots_ranks_the_general_ones(scenario):
    results = play(scenario(1, "two", more=""), slow_games=100)
    assert ranked(results) == {"lookahead": 1, "random": pytest.approx(1 / 3, abs=0.06)}
    assert verdict(results)[0].startswith("The best bot is lookahead: it wins every game")
    assert verdict(results)[1].startswith("Skill counts for more than luck")
    assert "dominate" not in html(results)


def test_a_game_that_cannot_be_lost_does_not_pretend_to_rank_by_wins(scenario):
    first, *others = verdict(play(scenario(1, "first")))
    assert (
        first
        == "Every bot wins every game, and none is clearly quicker by enough to matter: pick takes 1 round on average."
    )
    assert "Skill" not in " ".join(others)


def test_slow_bots_get_fewer_games_and_do_not_hold_back_the_others():
    plan = TournamentPlan(load({"game": "space-race", "players": ["lookahead", "greedy", "greedy", "saboteur"]}))
    games = dict(zip(plan.lineups, (match.games for match in plan.matches(30)), strict=True))
    quick = games["saboteur", "greedy", "greedy", "greedy"]
    assert quick > 10 * games["lookahead", "greedy", "greedy", "greedy"]
    assert games["lookahead", "greedy", "greedy", "greedy"] > games["greedy", "lookahead", "lookahead", "lookahead"]
    matches = plan.matches(30)
    assert all(one.first + one.games <= other.first for one, other in pairwise(matches))


def test_a_huge_tournament_is_refused_before_it_plays():
    with pytest.raises(BalanceError, match=r"too large.* the limit is 10,000,000,000"):
        tournament(load({"game": "space-race", "games": 10**12}), runner=None)


def test_intervals_hold_with_unequal_counts():
    chances, games = np.array([0.5, 0.02, 0.3]), np.array([40, 50_000, 1500])
    wins = np.random.default_rng(1).binomial(games, chances, (2000, 3))
    found = [intervals.average([intervals.share(*part) for part in zip(row, games, strict=True)]) for row in wins]
    covered = np.mean([each["low"] <= chances.mean() <= each["high"] for each in found])
    assert 0.93 < covered < 0.975
    assert found[0]["high"] - found[0]["low"] == pytest.approx(2 * 1.96 * sqrt(0.25 / 40) / 3, rel=0.15)


def test_threads_change_no_tally(monkeypatch):
    race = load({"game": "space-race"})
    matches = [schedule.ScheduledMatch(race, 4800), schedule.ScheduledMatch(race, 960, first=4800)]

    def played(threads, size):
        monkeypatch.setattr(schedule, "RANGE_GAMES", size)
        with Threads(threads) as runner:
            return [(each.outcomes, each.rounds) for each in schedule.tally_all(matches, runner, "").values()]

    one = played(1, 100_000)
    assert one == played(3, 700)
    assert [rounds.total() for _, rounds in one] == [4800, 960]


@pytest.mark.parametrize("ranges", [0, 7])
def test_an_interrupted_tournament_keeps_its_matches(scenario, monkeypatch, tmp_path, ranges):
    work = schedule.Schedule.work

    def interrupted(job, first, games, interpreted):
        if first + games > ranges:
            raise KeyboardInterrupt
        return work(job, first, games, interpreted)

    monkeypatch.setattr(schedule.Schedule, "work", interrupted)
    monkeypatch.setattr("balance.running.runner.CHUNK_SECONDS", 0)
    results = play(scenario(picks(0, 1, 2)))
    assert results["partial"]
    assert results["ranking"] == []
    assert bool(results["tournament"]["matches"]) == bool(ranges)
    (tmp_path / "saved.json").write_text(stored.dumps(results))
    assert "interrupted before every bot had met every other" in html(stored.read(tmp_path / "saved.json"))


def test_the_settings_in_the_results_play_the_same_tournament(monkeypatch):
    monkeypatch.setattr("balance.analysis.tournament.OWN_GAMES", 240)
    monkeypatch.setattr(schedule, "tally_all", lambda *_: {})  # the matches take no part in this
    with Threads(1) as runner:
        first = tournament(load({"game": "space-race"}), runner)
        again = tournament(load(first["scenario"]), runner)
    assert (again["games"], again["mirrors"], again["tournament"]) == (240, [], first["tournament"])


def test_the_command_writes_under_its_own_name(scenario, tmp_path):
    file = scenario(picks(0, 2)).file
    flags = ["--interpret", "--slow-games", "4", "--out", str(tmp_path / "out"), "--csv"]
    done = CliRunner().invoke(cli, ["tournament", file, *flags], catch_exceptions=False)
    assert done.exit_code == 0
    assert "The best bot is pick (number: 2)" in done.stdout
    assert (tmp_path / "out/picks.tournament.ranking.csv").read_text().count("pick (number") == 2
    assert "-again.yaml --slow-games 4" in (tmp_path / "out/picks.tournament.html").read_text()
