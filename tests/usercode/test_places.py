"""Edits that do not bear on play cost nothing, those that do are never missed, and errors name the right line."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import balance
from balance.compiler import check, code_type, functions
from balance.engine import comparison
from balance.engine.code import entry, game_code
from balance.kit.primitives import Code
from balance.scenario import load

pytestmark = pytest.mark.usefixtures("one_process")

GAME = """\
from enum import Enum
from typing import NamedTuple
import numpy as np
from balance import kit
from prizes import prize
class Card(NamedTuple):
    worth: int
    cost: int = 0
class Suit(Enum):
    red, black = 1, 2
CARDS, FACES, GRID = (Card(1), Card(2)), {1: 1, 2: 2}, np.array([0, 4])
class Rules(kit.Rules):
    power: int = 1
    laps: int = 0
    reach: int = 0
    @property
    def bonus(self):
        return 7
class State(kit.State):
    turn: int
    points: kit.Row = kit.row("players")
def start(state, rules, dice):
    "All is 0."
def mover(state, rules):
    return state.turn
def legal(state, rules, seat):
    return kit.bit(1) | kit.bit(2)
def times(factor):
    return lambda number: number * factor
double = times(2)
def apply(state, rules, seat, action, dice, log):
    def raised(face):
        return int((face + 1) ** rules.power % 5)
    suit = Suit.red if action == 1 else Suit.black
    state.points[seat] = raised(FACES[action]) + double(GRID[rules.reach])
    while state.turn < rules.laps:
        state.points[seat] = 0
    state.points[seat] += prize(rules.bonus) + sum(
        card.worth for card in CARDS if suit == Suit.red
    )
    state.turn += 1
def over(state, rules):
    return state.turn == rules.players
def score(state, rules, seat):
    return state.points[seat]
def mine(view, legal, dice):
    return dice.roll(2)
"""
PRIZES = "def prize(bonus, extra=1, *, more=0):\n    return 70 // bonus + extra + more\n"
OVER = "def over(state, rules):\n    return state.turn == rules.players\n"
TIDYING = {
    "a docstring": ("from enum", '"""A game."""\nfrom enum'),
    "a function's docstring": ("log):\n", 'log):\n    """Plays\n    a turn."""\n'),
    "an inner one's": ("(face):\n", '(face):\n        "Raises it."\n'),
    "a class's": ("State):\n", 'State):\n    """The table."""\n'),
    "one that is all of a function": ('"All is 0."', '"""All\n    is 0."""'),
    "text at the end of a loop": ("[seat] = 0\n", "[seat] = 0\n        'That is all.'\n"),
    "a comment": ("    while", "\n    # Round and round.\n    while"),
    "text as a comment": ("rules.laps:\n", "rules.laps:\n        '''Start\n        again.'''\n"),
    "a comment on a line": ("% 5)\n", "% 5)  # which may be large\n"),
    "one within an expression": (" if suit == Suit.red\n", " if suit == Suit.red\n\n        # Only those.\n"),
    "spaces": ("number * factor", "number*factor"),
    "describe": ("def mine", "def describe(step, rules, names):\n    return 'A turn.'\ndef mine"),
    "a move": (OVER + "def score(state, rules, seat):\n", "def score(state, rules, seat):\n"),
}
FAULTS = [
    ({"power": 90}, "** rules.power", "does not fit in a whole number"),
    ({"power": -1}, "** rules.power", "negative power"),
    ({"laps": 1}, "while state", "stuck in a loop"),
    ({"reach": 2}, "GRID[rules", "out of range"),
]


def tidied(text, *edits):
    for name in edits or TIDYING:
        assert TIDYING[name][0] in text
        text = text.replace(*TIDYING[name])
    return text if OVER in text else text.replace("def start", f"{OVER}def start")


def line_of(code, text):
    return next(number for number, line in enumerate(text.splitlines(), 1) if code in line)


@pytest.fixture
def scenario(write):
    def scenario(path, text, prizes=PRIZES):
        write(Path(path).with_name("prizes.py"), prizes)
        write(path, text)
        return {"game": path, "players": [f"{path}:mine", "random"], "games": 20, "analyses": []}

    return scenario


@pytest.fixture
def work(monkeypatch):
    """Notes whether anything is translated, and whether any game is compared with Python."""
    done, translate, compare = set(), functions.translate, comparison._compare
    monkeypatch.setattr(functions, "translate", lambda *given: done.add("compiled") or translate(*given))
    monkeypatch.setattr(comparison, "_compare", lambda *given: done.add("compared") or compare(*given))
    return done


def keys(settings):
    """Those of the compiled code, and of its check."""
    loaded = load(settings)
    compiled = code_type(game_code(loaded.game)), code_type(Code(bot=entry(loaded.players[0].bot, loaded.game)))
    return compiled, comparison._key([(loaded, 20, 0)], 100)


def complaint(scenario):
    try:
        return balance.run(scenario).to_dict()["notices"][0]
    except balance.BalanceError as error:
        return str(error)


@pytest.mark.parametrize("edit", TIDYING)
def test_tidying_changes_no_key(scenario, edit):
    assert keys(scenario("game.py", GAME)) == keys(scenario("game.py", tidied(GAME, edit)))


def test_nor_do_the_ends_of_lines(scenario):
    assert keys(scenario("game.py", GAME)) == keys(scenario("game.py", GAME.replace("\n", "\r\n")))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("% 5", "% 6"),
        ("Card(2)", "Card(3)"),
        ("cost: int = 0", "cost: int = 1"),
        ("worth: int\n    cost", "cost: int\n    worth"),
        ("2: 2}", "2: 3}"),
        ("[0, 4]", "[0, 5]"),
        ("= 1, 2", "= 1, 1"),
        ("times(2)", "times(3)"),
        ("number * factor", "number + factor"),
        ("card.worth for", "card.cost for"),
        ("    state.turn += 1", "    state.turn += 1.0"),
        ("    state.points[seat] += prize", "        state.points[seat] += prize"),
        ("70 //", "71 //"),
        ("extra=1", "extra=2"),
        ("more=0", "more=1"),
        ("roll(2)", "roll(1)"),
        ("double = ", "def prize(bonus):\n    return 0\ndouble = "),
    ],
)
def test_a_real_edit_changes_both_keys(scenario, old, new):
    before = keys(scenario("game.py", GAME))
    after = keys(scenario("game.py", GAME.replace(old, new), PRIZES.replace(old, new)))
    assert before[0] != after[0] and before[1] != after[1]


def test_an_edit_to_what_the_rules_work_out_is_checked_but_not_compiled(scenario):
    before, after = (keys(scenario("game.py", GAME.replace("return 7", new))) for new in ("return 7", "return 8"))
    assert before[0] == after[0] and before[1] != after[1]


def test_a_move_that_changes_which_function_is_meant_is_noticed(scenario):
    own = "def prize(bonus):\n    return 0\n"
    above, below = (keys(scenario("game.py", GAME.replace(line, own + line))) for line in ("from prizes", "class Card"))
    assert above[0] != below[0] and above[1] != below[1]


def test_an_edit_to_a_helper_shows_in_play(scenario, play, work):
    for extra in 1, time.time_ns() % 10**9:
        work.clear()
        settings = scenario("game.py", GAME, PRIZES.replace("extra=1", f"extra={extra}")) | {"analyses": ["flow"]}
        assert play(settings)["scores"] == play(settings, interpret=True)["scores"]
    assert work == {"compiled", "compared"}


def test_each_copy_of_a_game_has_its_own_lines(scenario, work):
    copies = {"old/game.py": GAME, "new/race.py": tidied(GAME).replace("\n", "\r\n")}
    balance.run(scenario("old/game.py", GAME))
    work.clear()
    balance.run(scenario("new/race.py", copies["new/race.py"], f"# Prizes.\n{PRIZES}"))
    assert not work
    for path, text in copies.items():
        for rules, code, words in FAULTS:
            said = complaint(scenario(path, text) | {"rules": rules})
            assert f"{path}, line {line_of(code, text)}: " in said and words in said
    assert "compiled" not in work


@pytest.mark.parametrize("file", ["game", "prizes"])
def test_a_refusal_from_the_cache_quotes_the_line_as_it_stands(scenario, refusal, work, file):
    old = {"game": "card.worth", "prizes": "// bonus"}[file]
    for folder, texts in ("old", [GAME, PRIZES]), ("new", [tidied(GAME), f"# Prizes.\n\n{PRIZES}"]):
        work.clear()
        texts = [text.replace(old, f"{old}.bit_length()") for text in texts]
        text = texts[file == "prizes"]
        number, said = line_of("bit_length", text), str(refusal(check, load(scenario(f"{folder}/game.py", *texts))))
        assert f"{folder}/{file}.py, line {number}: " in said and text.splitlines()[number - 1].strip() in said
    assert not work


def test_of_two_bots_with_one_text_only_that_which_cannot_compile_is_named(scenario, write):
    bot = "def bot(view, legal, dice):\n    return 1 + TABLE[view.seat * 0]\n"
    write("a.py", f"TABLE = [0]\n{bot}")
    write("b.py", f"TABLE = [0, 'text']\n\n{bot}")
    said = complaint(scenario("game.py", GAME) | {"players": ["a.py:bot", "b.py:bot"]})
    assert "b.py, line 4: " in said and "a.py, line" not in said


def test_an_overflow_in_one_of_two_seated_copies_names_both(scenario, write):
    bot = "def bot(view, legal, dice, power=1):\n    return 1 + 3**power % 2\n"
    write("a.py", bot)
    write("b.py", f"# A copy.\n{bot}")
    large, game = {"bot": "b.py:bot", "power": 90}, scenario("game.py", GAME)
    said = complaint(game | {"players": ["a.py:bot", large]})
    assert "a.py, line 2" in said and "b.py, line 3" in said
    said = complaint(game | {"players": ["random", large]})
    assert said.startswith("b.py, line 3: ") and "a.py" not in said


def test_a_seated_copy_of_a_games_bot_is_named_before_the_original(scenario, write):
    bot = "def odd(view, legal, dice, power=1):\n    return 1 + 3**power % 2\n"
    write("b.py", bot)
    players = [{"bot": "b.py:odd", "power": 90}, "random"]
    game = scenario("game.py", f"{GAME}{bot}BOTS = [odd]\n")
    assert complaint(game | {"players": players}).startswith("b.py, line 2: ")


def test_another_process_adds_nothing_to_the_cache_and_names_the_new_line(scenario, write):
    script = """
import balance, sys
sys.addaudithook(lambda event, paths: event == "os.rename" and str(paths[1]).endswith(".kernel") and print("saved"))
balance.run("s.yaml")
balance.run("s.yaml", power=90)
"""
    for path, text, saves in ("old/game.py", GAME, True), ("new/race.py", tidied(GAME), False):
        write("s.yaml", repr(scenario(path, text) | {"seed": hash(Path.cwd()) % 10**9}))
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        assert f"{path}, line {line_of('** rules.power', text)}: " in done.stderr
        assert ("saved" in done.stdout) == saves
