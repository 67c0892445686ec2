"""Which code must play as plain Python, and the lines at fault."""

import pickle
from pathlib import Path
from textwrap import dedent

import pytest
from llvmlite.binding import ModuleRef

from balance import compiler
from balance.compiler import functions
from balance.compiler.functions import Inlined
from balance.engine.match import Match
from balance.errors import BalanceError, NeedsPython
from balance.scenario import load

GAME = """\
from balance import kit
class Rules(kit.Rules):
    limit: int | None = None
class State(kit.State):
    turn: int
def start(state, rules, dice):
    state.turn = dice.roll(2)
def mover(state, rules):
    return 0
def legal(state, rules, seat):
    return 3
def apply(state, rules, seat, action, dice, log):
    state.turn += 1
def over(state, rules):
    return state.turn > 3
def score(state, rules, seat):
    return 0
def mine(view, legal, dice):
    return 1
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BALANCE_CACHE", str(tmp_path / "cache"))

    def check(text):
        Path("game.py").write_text(text)
        compiler.check(load({"game": "game.py", "players": ["game.py:mine", "random"]}))

    return check


def test_every_function_at_fault_is_named_at_once_and_only_found_once(check, monkeypatch):
    text = GAME.replace("> 3", "> 3 and rules.limit is None").replace("return 1", "return (3).bit_length() - legal")
    text = text.replace("+= 1", "+= (one := 1)")
    for _ in range(2):
        with pytest.raises(NeedsPython) as caught:
            check(text)
        lines = pickle.loads(pickle.dumps(caught.value)).lines
        assert [(each.file, each.line) for each in lines] == [("game.py", 13), ("game.py", 15), ("game.py", 19)]
        assert "the rules' 'limit'" in lines[1].cause
        text += "# another file, with the same functions\n"
        monkeypatch.delattr(Inlined, "translate", raising=False)


def test_an_edit_translates_only_the_function_that_changed_and_only_once(check, monkeypatch):
    def play(text):
        check(text)
        Match(load({"game": "game.py", "players": ["random", "random"]}), "compiled").records(0, 2, 1)

    play(GAME.replace("+= 1", "+= 2"))
    names, translate = [], functions.translate
    monkeypatch.setattr(functions, "translate", lambda *given: names.append(given[0].__name__) or translate(*given))
    play(GAME.replace("+= 1", "+= 3"))
    assert names == ["apply", "apply"]  # it, and its guard


def test_reading_finds_every_line_in_every_helper(check):
    text = GAME.replace("return 1", "return ping(2) + STEPS[legal]() + len(f'{legal}')") + dedent("""\
        def ping(n):
            def again(): return again()
            print(f"only a message: {str(n)}")
            return pong(n)
        def pong(n):
            return n and ping(n - 1)
        STEPS = [ping]
        """)
    with pytest.raises(NeedsPython) as caught:
        check(text)
    causes = [(19, "holds functions"), (19, "formatted text"), (21, "'again' calls"), (25, "'ping' calls")]
    for each, (line, words) in zip(caught.value.lines, causes, strict=True):
        assert each.line == line and words in each.cause and each.fix


def test_a_failure_within_numba_is_left_to_python(check, monkeypatch):
    check(GAME)
    monkeypatch.setattr(ModuleRef, "link_in", lambda *modules, **options: 1 / 0)
    with pytest.raises(NeedsPython, match=r"game.py, line 18: numba failed .* ZeroDivisionError"):
        Match(load({"game": "game.py", "players": ["game.py:mine", "random"]}), "compiled")


def test_a_slip_is_an_error(check):
    with pytest.raises(BalanceError, match=r"line 13: .* Did you mean 'turn'") as caught:
        check(GAME.replace("+= 1", "= state.tune").replace("> 3", "> (most := 3)"))
    assert not isinstance(caught.value, NeedsPython)
