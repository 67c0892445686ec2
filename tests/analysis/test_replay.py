import re
from collections import Counter

import numpy as np
import pytest
from click.testing import CliRunner

from balance.analysis import replays
from balance.analysis.jobs.tallies import SUM, TalliedMatch, Tallies
from balance.analysis.replays import examples
from balance.cli import cli
from balance.engine import replay as engine
from balance.engine.replay import Replay
from balance.kit import CHANCE
from balance.scenario import load
from tests.analysis.samples import played, scramble

RACE = """\
game: space-race
players: [venus-seeker, {bot: greedy, mistakes: 30%}, greedy]
games: 60
max_rounds: 9
analyses: [replays]
variants:
  Near: {rules: {mars: 12}}
"""


@pytest.fixture
def race(tmp_path):
    (tmp_path / "race.yaml").write_text(RACE)
    return tmp_path / "race.yaml"


def replay(*arguments, status=0):
    result = CliRunner().invoke(cli, ["replay", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_replaying_every_game_gives_the_tallies(race):
    scenario = load(race)
    (tally,) = Tallies([TalliedMatch(scenario)]).work(0, 60, False)
    outcomes, rounds, turns, events = Counter(), Counter(), Counter(), Counter()
    for index in range(60):
        game = Replay(scenario, index, False)
        steps = list(game.steps())
        outcomes[index % 6, game.outcome] += 1
        rounds[steps[-1].round] += 1
        turns[sum(step.seat != CHANCE for step in steps)] += 1
        events.update(note.event for step in steps for note in step.notes)
    assert outcomes == {(pair.seating, pair.outcome): games for pair, games in tally.outcomes.items()}
    assert (rounds, turns) == (tally.rounds, tally.turns)
    assert [events[event] for event in scenario.game.Event] == list(tally.sums[SUM, 3:])


def test_the_printed_games_add_up_to_the_results(race):
    results = played(load(race, {"games": 18, "seed": 5}), interpreted=False)
    texts = [replay(race, index, "--seed", 5).stdout for index in range(18)]
    for player in results["players"]:
        assert sum(text.endswith(f"\n{player['name']} wins.\n") for text in texts) / 18 == player["win_rate"]["value"]
    assert sum("is unfinished" in text for text in texts) / 18 == results["unfinished"]["value"] > 0
    assert "".join(texts).count("lands on Venus") / 18 == results["events"]["slingshot"]["value"] > 0
    lengths = sorted(text.count("\nRound ") for text in texts)
    told = {kind: game for game in results["replays"]["games"] for kind in game["kinds"]}
    assert (told["shortest"]["rounds"], told["longest"]["rounds"]) == (lengths[0], lengths[-1])
    for game in told.values():
        moves = re.findall("^  (.*)", texts[game["game"]].partition("Round 1")[2], re.M)
        assert moves == [step["text"] for step in game["steps"][1:]]


def test_the_flags(race):
    plain = replay(race, 7).stdout
    assert replay(race, 7, "--interpret").stdout == plain != replay(race, 7, "--seed", 2).stdout
    varied, changed = replay(race, 7, "--variant", "near").stdout, replay(race, 7, "--set", "mars=12").stdout
    assert varied.splitlines()[1:] == changed.splitlines()[1:] != plain.splitlines()[1:]
    assert "game 5000000000," in replay(race, "5,000,000,000", "--games", "6000M").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([60], "no game 60. Choose one from 0 to 59"),
        (["1.5"], "not a game's number"),
        (["--", "-1"], "The first game is 0"),
        ([0, "--variant", "nearr"], "Did you mean 'Near'?"),
    ],
)
def test_bad_input(race, arguments, message):
    assert message in replay(race, *arguments, status=2).stderr


def test_a_game_without_words_gets_a_plain_list(tmp_path):
    scramble(tmp_path)
    text = replay(tmp_path / "scramble.yaml", 0, "--interpret").stdout
    assert "Round 1\n  Chance takes a step." in text and "Final score: " in text
    assert re.search(r"(chooses|must take) action 0\. A climber moves\.", text)


def test_words_reach_the_terminal_as_text(tmp_path):
    scramble(tmp_path, 'def describe(step, rules, names):\n    return "\\x1b[2J[bold]" * (step.seat == 0)')
    text = replay(tmp_path / "scramble.yaml", 0, "--interpret").stdout
    assert "\x1b" not in text and "Round 1\n  \\x1b[2J[bold]\n\n" in text


def test_a_faulty_game_is_told_up_to_its_fault(tmp_path):
    scramble(tmp_path, "def legal(state, rules, seat):\n    return 1 // (seat != 2)")
    result = replay(tmp_path / "scramble.yaml", 4, "--interpret", status=2)
    assert result.stdout.count("must take action 0") == 2
    assert "In game 4, the game's legal raised ZeroDivisionError" in result.stderr


def test_a_round_that_never_ends(tmp_path):
    more = "def apply(state, rules, seat, action, dice, log):\n    state.turn = 0"
    game = Replay(scramble(tmp_path, more + "\ndef legal(state, rules, seat):\n    return 1"), 0, True)
    assert game.length == 10_000 and "stopped in round 1, which never ends" in replays.ending(game)


def test_a_long_game_keeps_its_start_and_end(race, monkeypatch):
    scenario = load(race)
    whole = examples.ReplayWriter(None).game(Replay(scenario, 0, False), [])["steps"]
    monkeypatch.setattr(examples, "MOST_STEPS", 6)
    monkeypatch.setattr(examples, "FEWEST_STEPS", 6)
    monkeypatch.setattr(engine, "HELD", 50)  # room for three positions at a time
    cut = examples.ReplayWriter(None).game(Replay(scenario, 0, False), [])
    assert cut["left_out"] == len(whole) - 7 > 0
    assert cut["steps"][:4] + cut["steps"][5:] == whole[:4] + whole[-3:]
    assert "left out" in cut["steps"][4]["text"]


def test_each_way_of_ending_has_a_replay(tmp_path):
    results = played(scramble(tmp_path, players=2, max_rounds=7, analyses=["replays"]))
    assert results["no_winner"]["value"] and results["unfinished"]["value"]
    outcomes = " ".join(game["outcome"] for game in results["replays"]["games"])
    assert "Nobody wins" in outcomes and "is unfinished" in outcomes


def test_an_ending_gets_a_typical_game_of_its_own_only_if_no_other_shows_it():
    rows = [(True, rounds) for rounds in (1, 5, 5, 5, 20)] + [(False, rounds) for rounds in (3, 7, 9)]
    rows = [(index, *row, True, 1) for index, row in enumerate(rows)]
    games = np.rec.fromrecords(rows, names="index,won,rounds,finished,turns")
    assert examples._chosen(games) == {1: ["typical"], 0: ["shortest"], 4: ["longest"], 6: ["no_winner"]}
    games["won"][4] = False
    assert ["no_winner"] not in examples._chosen(games).values()
    games["finished"][5] = False
    assert examples._chosen(games)[5] == ["unfinished"]
