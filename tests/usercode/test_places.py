"""Edits that do not bear on play cost nothing, and errors still name the right file and line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import balance
from balance.compiler import functions
from balance.engine import comparison

pytestmark = pytest.mark.usefixtures("one_process")

GAME = """\
from enum import Enum
from typing import NamedTuple
from balance import kit
from prizes import prize
class Card(NamedTuple):
    worth: int
class Suit(Enum):
    red, black = 1, 2
CARDS, FACES = (Card(1), Card(2)), {1: 1, 2: 2}
class Rules(kit.Rules):
    power: int = 1
    laps: int = 0
    @property
    def bonus(self):
        return 7
class State(kit.State):
    turn: int
    points: kit.Row = kit.row("players")
def start(state, rules, dice):
    state.turn = 0
def mover(state, rules):
    return state.turn
def legal(state, rules, seat):
    return kit.bit(1) | kit.bit(2)
def apply(state, rules, seat, action, dice, log):
    suit = Suit.red if action == 1 else Suit.black
    state.points[seat] = (FACES[action] + 1) ** rules.power
    while state.turn < rules.laps:
        state.points[seat] = 0
    state.points[seat] += prize(rules.bonus) + sum(card.worth for card in CARDS if suit == Suit.red)
    state.turn += 1
def over(state, rules):
    return state.turn == rules.players
def score(state, rules, seat):
    return state.points[seat]
def mine(view, legal, dice):
    return dice.roll(2)
"""
PRIZES = "def prize(bonus):\n    return bonus + 1\n"
OVER = "def over(state, rules):\n    return state.turn == rules.players\n"
TIDIED = (
    f'"""A game."""\n{OVER}\n{GAME.replace(OVER, "")}'.replace("log):\n", 'log):\n    """Plays\n    a turn."""\n')
    .replace("    while", "\n    # Round and round.\n    while")
    .replace("rules.power\n", "rules.power  # which may be large\n")
    + "def describe(step, rules, names):\n    return 'A turn.'\n"
)
FAULTS = [
    ({"power": 90}, "** rules.power", "does not fit in a whole number"),
    ({"power": -1}, "** rules.power", "negative power"),
    ({"laps": 1}, "while state", "stuck in a loop"),
]


def line_of(code, text):
    return next(number for number, line in enumerate(text.splitlines(), 1) if code in line)


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BALANCE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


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


def complaint(command, scenario):
    try:
        return command(scenario).to_dict()["notices"][0]
    except balance.BalanceError as error:
        return str(error)


def test_tidying_and_moving_cost_nothing_and_each_copy_has_its_own_lines(scenario, work):
    copies = {"old/game.py": GAME, "new/race.py": TIDIED}
    balance.run(scenario("old/game.py", GAME))
    work.clear()
    balance.run(scenario("new/race.py", TIDIED, f"# Prizes.\n{PRIZES}"))
    assert not work
    for path, text in copies.items():
        for rules, code, words in FAULTS:
            said = complaint(balance.run, scenario(path, text) | {"rules": rules})
            assert f"{path}, line {line_of(code, text)}: " in said and words in said
    assert "compiled" not in work


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Card(2)", "Card(3)", {"compiled", "compared"}),
        ("bonus + 1", "bonus + 2", {"compiled", "compared"}),
        ("return 7", "return 8", {"compared"}),
    ],
)
def test_a_real_edit_is_noticed(scenario, work, old, new, expected):
    before = balance.run(scenario("game.py", GAME), interpret=False)
    work.clear()
    balance.run(scenario("game.py", GAME.replace(old, new), PRIZES.replace(old, new)))
    assert work == expected and before


def test_a_refusal_from_the_cache_quotes_the_line_as_it_stands(scenario, work):
    for path, text in ("game.py", GAME), ("race.py", TIDIED):
        work.clear()
        text = text.replace("** rules.power", "** rules.power.bit_length()")
        number = line_of("bit_length", text)
        said = complaint(balance.run, scenario(path, text))
        assert f"{path}, line {number}: " in said and text.splitlines()[number - 1].strip() in said
    assert not work


def test_of_two_bots_with_one_text_only_that_which_cannot_compile_is_named(scenario, write):
    bot = "def bot(view, legal, dice):\n    return 1 + TABLE[0]\n"
    write("b.py", f"TABLE = [0, 'text']\n\n{bot}".replace("[0]", "[view.seat * 0]"))
    write("a.py", f"TABLE = [0]\n{bot}".replace("TABLE[0]", "TABLE[view.seat * 0]"))
    said = complaint(balance.run, scenario("game.py", GAME) | {"players": ["a.py:bot", "b.py:bot"]})
    assert "b.py, line 4: " in said and "a.py, line" not in said


def test_an_overflow_in_one_of_two_seated_copies_names_both(scenario, write):
    bot = "def bot(view, legal, dice, power=1):\n    return 1 + 3**power % 2\n"
    write("a.py", bot)
    write("b.py", f"# A copy.\n{bot}")
    large, game = {"bot": "b.py:bot", "power": 90}, scenario("game.py", GAME)
    said = complaint(balance.run, game | {"players": ["a.py:bot", large]})
    assert "a.py, line 2" in said and "b.py, line 3" in said
    said = complaint(balance.run, game | {"players": ["random", large]})
    assert said.startswith("b.py, line 3: ") and "a.py" not in said


def test_another_process_needs_nothing_new_and_names_the_new_line(scenario, write):
    balance.run(scenario("old/game.py", GAME), seed=5)
    kept = set(os.listdir(os.environ["BALANCE_CACHE"]))
    write("s.yaml", repr(scenario("new/race.py", TIDIED) | {"seed": 5}))
    script = "import balance; balance.run('s.yaml'); balance.run('s.yaml', set={'rules.power': 90})"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert f"race.py, line {line_of('** rules.power', TIDIED)}: " in done.stderr
    assert len(set(os.listdir(os.environ["BALANCE_CACHE"])) - kept) <= 1
