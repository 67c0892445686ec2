"""Faults that show only in play."""

import _thread
import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from balance import report
from balance.analysis.jobs.tallies import Tallies
from balance.cli import cli
from balance.testing import check_game
from balance.usercode import frames

FAULTY = Path(__file__).with_name("faulty.py")
GAME = {"game": str(FAULTY), "games": 5000, "seed": 4}

pytestmark = pytest.mark.usefixtures("one_process")


def line_of(text):
    [number] = (n for n, line in enumerate(FAULTY.read_text().splitlines(), 1) if text in line)
    return number


def index(error):
    return int(re.search(r"game ([\d,]+)", error.cause)[1].replace(",", ""))


def clumsy(fault):
    return GAME | {"players": [{"bot": "clumsy", "fault": fault}, "random"]}


@pytest.mark.parametrize(
    ("scenario", "code", "words"),
    [
        (GAME | {"rules": {"fault": "mover"}}, '== "mover"', "the game's mover returned 2."),
        (GAME | {"rules": {"fault": "legal"}}, '== "legal"', "the game's legal returned 0."),
        (GAME | {"rules": {"fault": "winners"}}, '== "winners"', "the game's winners returned 4."),
        (GAME | {"rules": {"fault": "blame"}}, '== "blame"', "the game's blame returned -2."),
        (GAME | {"rules": {"fault": "index"}}, '== "index"', "the game's apply used an index that is out of range"),
        (GAME | {"rules": {"fault": "event"}}, '== "event"', "an event that the game does not have"),
        (GAME | {"rules": {"fault": "divide"}}, '!= "divide"', "the game's apply raised ZeroDivisionError"),
        (GAME | {"rules": {"fault": "loop"}}, '== "loop"', "the game's apply was stuck in a loop"),
        (clumsy(1), "    return 1", "the bot clumsy returned 1. It must return one of the legal actions: 0, 2."),
        (clumsy(2), "is odd", "the bot clumsy raised AssertionError: 3 is odd."),
        (clumsy(3), "return 0.5", "the bot clumsy returned 0.5."),
        (clumsy(4), "return best", "the bot clumsy raised UnboundLocalError"),
        (clumsy(5), "return True", "the bot clumsy returned True."),
        (clumsy(6), "fault == 5", "Is a return missing?"),
    ],
)
def test_a_fault_names_the_code_the_game_and_the_state(play, refusal, scenario, code, words):
    error = refusal(play, scenario)
    assert (Path(error.file).name, error.line) == ("faulty.py", line_of(code))
    assert words in str(error)
    assert "unlucky=1, cells=[0, 0, " in str(error)
    assert index(error) == index(refusal(play, clumsy(1), interpret=True))


@pytest.mark.parametrize("loop", ["max(range(10**15), key=lambda n: n % 7)", "len([n for n in range(10**10)])"])
def test_an_endless_loop_in_compiled_play_is_met_once_and_not_on_every_thread(write, play, refusal, monkeypatch, loop):
    write("bots.py", f"def mine(view, legal, dice):\n    return {loop} % 1")
    monkeypatch.setattr(Tallies, "work", None)
    error = refusal(play, GAME | {"players": ["bots.py:mine", "random"]})
    assert (error.file, error.line, index(error)) == ("bots.py", 2, 0) and "was stuck in a loop" in error.cause


def test_a_replay_is_not_stopped_by_another_games_endless_loop(write, play, refusal):
    write("s.yaml", f"game: {FAULTY}\nrules: {{fault: loop}}\nanalyses: []\nseed: 4")
    stuck = index(refusal(play, "s.yaml"))
    before, at = (CliRunner().invoke(cli, ["replay", "s.yaml", str(game)]) for game in (stuck - 1, stuck))
    assert (before.exit_code, at.exit_code) == (0, 2) and "was stuck in a loop" in at.stderr


def test_the_fault_is_the_first_whatever_the_threads_and_chunks(play, refusal):
    for seed in range(1, 6):
        errors = [refusal(play, clumsy(1), seed=seed, threads=n, games=10**n) for n in (4, 5, 6)]
        errors.append(refusal(play, clumsy(1), seed=seed, threads=1))
        assert len(set(map(str, errors))) == 1
        if before := index(errors[0]) // 2 * 2:
            assert play(clumsy(1), seed=seed, games=before)["games"] == before


def test_a_fault_that_only_an_analysis_meets_is_named_too(play, refusal):
    scenario = GAME | {"rules": {"fault": "place"}}
    play(scenario)
    error = refusal(play, scenario, analyses=["flow"])
    assert "the game's place used an index" in str(error)
    assert index(error) == index(refusal(play, clumsy(1)))


def test_a_number_past_64_bits_is_no_silent_result(play, refusal):
    error = refusal(play, GAME | {"rules": {"fault": "grow"}})
    assert error.line == line_of("2**62")
    assert "64 bits" in str(error) and "//" not in str(error)


def test_the_command_exits_2(write):
    write("s.yaml", f"game: {FAULTY}\nrules: {{fault: index}}\nanalyses: []")
    result = CliRunner().invoke(cli, ["run", "s.yaml", "--json"])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "index that is out of range" in result.stderr
    assert not Path("reports/s.json").exists()


def test_interpreted_play_is_the_same_and_prints_each_game_once(play, capsys):
    compiled = play(GAME, games=50)
    assert capsys.readouterr().out == ""
    assert play(GAME, games=50, interpret=True) == compiled
    assert capsys.readouterr().out == "".join(f"deciding {turn}\n" for turn in range(4)) * 50


def test_a_breakpoint_stops_in_the_bot_and_needs_interpreting(write, play, monkeypatch):
    write("bots.py", "def mine(view, legal, dice):\n    breakpoint()\n    return 0")
    scenario, stops = GAME | {"players": ["bots.py:mine", "random"], "games": 2}, []
    monkeypatch.setattr(sys, "breakpointhook", lambda: stops.append(sys._getframe(1).f_code.co_name))
    play(scenario, interpret=True)
    assert stops == ["mine"] * 4
    assert "bots.py, line 2: Compiled play cannot stop at a breakpoint." in play(scenario)["notices"][0]
    assert len(stops) == 4


def test_an_interpreted_endless_loop_is_reported_and_can_be_interrupted(play, monkeypatch):
    said = []
    monkeypatch.setattr(frames, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(frames, "print", lambda text, file: (said.append(text), _thread.interrupt_main()), False)
    with pytest.warns(UserWarning, match="interrupted"):
        assert play(GAME | {"rules": {"fault": "loop"}}, interpret=True)["partial"]
    assert "may be in an endless loop" in said[0]


@pytest.mark.parametrize(
    ("body", "words", "interpreted"),
    [
        ("state.turn = 0", "Only a game's start and apply may change the state", "may change the state"),
        ("state.cells[0] = 1", "Only a game's start and apply may change the state", "may change the state"),
        ("row = TABLE; row[0] = 1", "cannot change the global 'TABLE'", "cannot change the global 'TABLE'"),
        ("x = state.tune", "Did you mean 'turn'?", "Did you mean 'turn'?"),
        ("x = rules.end", "Did you mean 'ends'?", "no attribute 'end'"),
        ("x = view.player", "A view has no 'player'", "no attribute 'player'"),
        ("x = tabel[0]", "'tabel' is not defined", "'tabel' is not defined"),
        ("x = 2 in legal", "can(legal, action)", "can(legal, action)"),
        ("x = state.cells[seat / 2]", "not a whole number", "not a whole number"),
        ("x = nothing() + 1", "Does a function lack its return?", "TypeError"),
        ("x = nothing(1)", "takes 0 positional arguments", "TypeError"),
        ("x = THING.size", "no attribute 'size'", "no attribute 'size'"),
        ("d = dice; x = d.key[0]", "cannot look inside the dice", None),
    ],
)
def test_a_slip_gets_its_line_and_a_hint(write, play, refusal, body, words, interpreted):
    write(
        "bots.py",
        f"""
        TABLE, THING = [1, 2], object()
        def nothing(): pass
        def helper(view, legal, dice):
            state, rules, seat = view
            {body}
        def mine(view, legal, dice):
            helper(view, legal, dice)
            return 0
        """,
    )
    scenario = GAME | {"players": ["bots.py:mine", "random"]}
    for options, expected in ({}, words), ({"interpret": True}, interpreted):
        if expected:
            error = refusal(play, scenario, **options)
            assert (error.file, error.line) == ("bots.py", 5)
            assert expected in str(error)
            assert len(str(error)) < 400


@pytest.mark.parametrize(
    ("body", "words"),
    [("x = ~(view.seat > 0)", "Use `not`"), ("x = 'a' if view.seat else 1; y = x", "kind")],
)
def test_what_only_python_can_play_gets_its_line_and_a_hint(write, play, body, words):
    write("bots.py", f"def mine(view, legal, dice):\n    {body}\n    return 0")
    [notice] = play(GAME | {"players": ["bots.py:mine", "random"], "games": 2})["notices"]
    assert "- bots.py, line 2: " in notice and words in notice


def test_a_game_that_stores_a_decimal_is_refused_each_time(write, play, refusal, tiny):
    write("game.py", tiny.replace("    pass", "    state.turn = 1 / 2"))
    for _ in range(2):
        error = refusal(play, {"game": "game.py"})
        assert (error.file, error.line) == ("game.py", 6) and "Use // to divide" in error.fix


def test_a_fault_in_the_rules_is_named(write, play, refusal, tiny):
    write("game.py", tiny + "class Rules(kit.Rules):\n    @property\n    def half(self): return 1 // 0")
    assert "line 20: The game's Rules raised" in str(refusal(play, {"game": "game.py", "games": 2}, interpret=True))


def test_check_game_finds_flaws(refusal):
    check_game(FAULTY, games=5)
    assert "the game's legal returned 0" in str(refusal(check_game, FAULTY, rules={"fault": "legal"}))
    assert "the game's place" in str(refusal(check_game, FAULTY, rules={"fault": "place"}))
    assert "not over after 9 rounds" in str(refusal(check_game, FAULTY, rules={"ends": False}, max_rounds=9))
    check_game(FAULTY, rules={"ends": False}, max_rounds=9, must_end=False, games=5)


def test_a_bot_that_takes_a_withheld_action_costs_only_the_action_values(write, play, tiny):
    three = tiny.replace("kit.bit(1) | kit.bit(2)", "kit.bit(1) | kit.bit(2) | kit.bit(3)")
    write("game.py", three + 'KINDS = {"grab": kit.bit(3)}\ndef grabber(view, legal, dice):\n    return 3\n')
    scenario = {"game": "game.py", "players": ["game.py:grabber", "random"], "games": 20, "analyses": ["actions"]}
    found = play(scenario, interpret=True)
    assert found["left_out"] == {"actions": "bot"} and found["players"][0]["action_values"] == {}
    assert found["players"][0]["win_rate"]["value"] > 0.6
    assert "can(legal, action)" in report.html(found | {"run": {"version": "", "file": None}})
