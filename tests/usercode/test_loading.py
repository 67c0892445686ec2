import io
import os
import pickle
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from balance.scenario import load
from balance.usercode import frames, load_bot, load_game


def bot(path="bots.py", name="mine"):
    return load_bot(Path(path), name, f"{path}:{name}")


def answer(path="bots.py"):
    return bot(path).function(None, 0, None)


def test_loading_needs_no_numba(write, tiny):
    write("game.py", tiny)
    script = "import sys, balance.scenario as s; s.load({'game': 'game.py'}); assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("bots.py", "+ 0", "+ 1"),
        ("helper.py", "= 1", "= 2"),
        ("tools/deep.py", "= 10", "= 11"),
        ("data.txt", "100", "101"),
    ],
)
def test_an_edit_takes_effect_even_at_the_same_size_and_time(write, name, before, after):
    write("helper.py", "ONE = 1")
    write("tools/__init__.py", "from .deep import TEN")
    write("tools/deep.py", "TEN = 10")
    write("data.txt", "100")
    write(
        "bots.py",
        """
        from pathlib import Path
        import helper
        from tools import TEN
        DATA = int(Path(__file__).with_name("data.txt").read_text())
        def mine(view, legal, dice):
            return helper.ONE + TEN + DATA + 0
        """,
    )
    first, stamp = bot(), os.stat(name)
    assert bot() is first
    assert (answer(), first.name, first.trusted) == (111, "bots.py:mine", False)
    write(name, Path(name).read_text().replace(before, after))
    os.utime(name, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert answer() == 112
    assert not list(Path().rglob("__pycache__"))


def test_two_folders_may_hold_modules_of_one_name(write):
    for number in 1, 2:
        write(f"{number}/helper.py", f"N = {number}")
        write(f"{number}/bots.py", "import helper\ndef mine(view, legal, dice): return helper.N")
    assert [answer("1/bots.py"), answer("2/bots.py")] == [1, 2]
    assert "helper" not in sys.modules


def test_helpers_on_an_added_path_are_followed_too(write):
    write("bots.py", "import sys\nsys.path.append('lib')\nfrom far import N\ndef mine(view, legal, dice): return N")
    for number in 1, 2:
        write("lib/far.py", f"N = {number}")
        assert answer() == number
    assert "lib" not in sys.path


def test_a_folder_of_data_hides_no_library(write):
    write("json/cards.txt", "")
    write("bots.py", "import json\nN = json.loads('4')\ndef mine(view, legal, dice): return N")
    assert answer() == 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_are_read_as_windows_saves_them(write, encoding):
    write("bots.py", "").write_bytes("# é\r\ndef mine(view, legal, dice):\r\n    return 3\r\n".encode(encoding))
    assert answer() == 3


def test_prints_at_import_stay_off_standard_output(write, capsys):
    write("bots.py", "print('hello')\nif __name__ == '__main__': exit()\ndef mine(view, legal, dice): return 0")
    bot()
    assert capsys.readouterr() == ("", "hello\n")


def test_an_endless_import_is_reported_and_can_be_interrupted(write, monkeypatch):
    monkeypatch.setattr(frames, "PATIENCE_SECONDS", 0.02)
    monkeypatch.setattr(sys, "stderr", io.StringIO())  # capsys loses what another thread prints while it is read

    def interrupt_once_reported(seconds):
        if "bots.py, line 2: Loading bots.py is slow, and may be in an endless loop" in sys.stderr.getvalue():
            raise KeyboardInterrupt
        assert time.monotonic() < deadline

    deadline = time.monotonic() + 10
    monkeypatch.setattr(time, "sleep", interrupt_once_reported)
    write("bots.py", "import time\nwhile True: time.sleep(0)")
    with pytest.raises(KeyboardInterrupt):
        bot()


def test_a_scenario_travels_with_its_sources(write, tiny):
    write("here/helper.py", "MOST = 7")
    write(
        "here/game.py", f"{tiny}import helper\nclass Rules(kit.Rules):\n    most: int = helper.MOST\n    least: int = 0"
    )
    write("here/bots.py", "def mine(view, legal, dice): return 2")
    scenario = load(write("here/s.yaml", "game: game.py\nrules: {least: 3}\nplayers: [bots.py:mine, random]"))
    sent = pickle.dumps(scenario)
    assert pickle.loads(sent).game is scenario.game
    shutil.rmtree("here")
    copy = pickle.loads(sent)
    assert copy.game is not scenario.game
    assert isinstance(copy.rules, copy.game.Rules)
    assert (copy.rules.most, copy.rules.least, copy.players[0].bot.function(None, 6, None)) == (7, 3, 2)


def test_a_games_own_bot_travels_with_it(write, tiny):
    write("here/game.py", f"{tiny}def mine(view, legal, dice): return 2\nBOTS = [mine]")
    sent = pickle.dumps(load({"game": "here/game.py", "players": ["mine", "random"]}))
    shutil.rmtree("here")
    copy = pickle.loads(sent)
    assert copy.players[0].bot.function is copy.game.bots[0].function


MINE = "def mine(view, legal, dice):\n    "


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("x = 1\ndef mine(:", 2, "not valid Python"),
        ("x = 1\nimport nowhere", 2, "no module 'nowhere'"),
        ("import sys\nsys.exit(0)", 2, "exits while it is loaded"),
        ("x = 1\ny = x / 0", 2, "ZeroDivisionError"),
        ("def mind(view, legal, dice): pass", None, "Did you mean 'mind'?"),
        ("mine = 3", None, "not a plain function"),
        ("def mine(view): pass", 1, "def mine(view, legal, dice):"),
        ("def mine(legal, view, dice): pass", 1, "'legal' stands where 'view'"),
        ("def mine(view, legal, dice, risk): pass", 1, "'risk' has no default"),
        ("def mine(view, legal, dice, mood='shy'): pass", 1, "'mood' cannot be 'shy'"),
        ("def mine(view, legal, dice, name=1): pass", 1, "Rename the parameter"),
        (f"import random\n{MINE}return random.choice([1])", 3, "dice.roll(6)"),
        (f"from random import random as r\n{MINE}return r()", 3, "ignores the scenario's seed"),
        (f"import numpy as np\n{MINE}return np.random.randint(3)", 3, "ignores the scenario's seed"),
        (f"import numpy as np\nrng = np.random.default_rng()\n{MINE}return rng.integers(3)", 4, "seed"),
        (f"from time import time\n{MINE}return time()", 3, "cannot use time"),
        (
            f"import random\nclass D:\n    def go(self): return random.random()\n{MINE}return D().go()",
            3,
            "seed",
        ),
        (f"import random\nRNGS = [random.Random()]\n{MINE}return RNGS[0].randrange(2)", 4, "seed"),
        (f"import functools, time\n@functools.cache\ndef now(): return time.time()\n{MINE}return now()", 3, "time"),
        (f"from pathlib import Path\nNOTES = Path('x')\n{MINE}return len(NOTES.read_text())", 4, "seed alone"),
        (f"TURNS = iter(range(9))\n{MINE}return next(TURNS)", 3, "use up TURNS"),
        (f"import itertools; TURNS = itertools.count()\n{MINE}return next(TURNS)", 3, "Keep the count in the game"),
        (f"def made():\n  n = 0\n  {MINE}nonlocal n; n += 1\n  return mine\nmine = made()", 4, "cannot change"),
        (f"{MINE}import random", 2, "top of the file"),
        (f"n = 0\n{MINE}global n\n    n += 1", 3, "cannot change the global 'n'"),
        (f"seen = []\n{MINE}seen.append(1)", 3, "cannot change the global 'seen'"),
        (f"seen = [0]\n{MINE}seen[0] += 1", 3, "cannot change the global 'seen'"),
        (f"{MINE}view.rules.start[0] = 1", 2, "nothing may change the rules"),
        (f"{MINE}return dice.key[0]", 2, "no 'key'"),
        ("def mine(view, legal, d):\n    d.slots[0] = 0", 2, "no 'slots'"),
        (f"{MINE}return view.state._cells[0]", 2, "private"),
        (f"def peek(d): return d[0]\n{MINE}return peek(dice)", 1, "inside the dice"),
        (f"{MINE}yield 1", 1, "yield"),
    ],
)
def test_a_faulty_bot_file_is_refused_at_its_line(write, refusal, text, line, words):
    write("bots.py", text)
    error = refusal(bot)
    assert error.line == line
    assert words in str(error)
    assert "bots.py" in str(error)


def test_an_error_in_a_helper_names_the_helper(write, refusal):
    write("bots.py", "import helper")
    write("helper.py", "\n\nx = 1\nx +")
    assert str(refusal(bot)).startswith("helper.py, line 2: This is not valid Python")
    assert "no file" in str(refusal(bot, "absent.py"))


def test_what_only_looks_like_a_change_or_a_file_is_not_refused(write):
    write(
        "bots.py",
        """
        from typing import NamedTuple
        START = [1, 2]
        class Table:
            def __init__(self):
                self._size = len(open(__file__).read())
            def save(self):
                open("table.txt", "w")
            def add(self, one, other):
                return one + other + (self._size < 0)
        class Pair(NamedTuple):
            first: int
        TABLE = Table()
        def grown(items=[]):
            items.append(1)
            return items
        def mine(view, legal, dice):
            global START
            mine = START
            mine = list(mine)
            mine[0] = 3
            return TABLE.add(grown(mine)[0], Pair(0)._replace(first=1).first)
        """,
    )
    assert answer() == 4


def test_a_row_of_faces_may_be_called_dice(write):
    write("bots.py", f"def first(dice): return dice[0] + dice.count(6)\n{MINE}return first([2, 6])")
    assert answer() == 3


def test_parameters_take_their_types_from_defaults_and_annotations(write):
    write("bots.py", "def mine(view, legal, dice, a=1, b: float = 1, *, c=True): return c")
    assert [(name, type(value)) for name, value in bot().defaults.items()] == [("a", int), ("b", float), ("c", bool)]
    assert bot().function(None, 0, None, 1, 1.0, False) is False


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("def legal", "def legals", 9, "Did you mean to call 'legals' that?"),
        ("def score", "def points", None, "def winners(state, rules):"),
        ("def over(state, rules)", "def over(state)", 14, "def over(state, rules):"),
        ("seat, action, dice", "action, seat, dice", 11, "'action' stands where 'seat'"),
        ("class State(kit.State)", "class Board(kit.State)", 2, "'State'"),
        ("class State(kit.State)", "class State(object)", 2, "class State(kit.State):"),
        ("turn: int", "turn: int = 1", 3, "starts at 0"),
        ("turn: int", "turn: float", 3, "whole numbers"),
        ('"players"', '"player"', 4, "length 'player'"),
        ("", "def standings(state, rules, seat): return 0", 18, "Did you mean 'standing'?"),
        ("", "players = 3", 18, "Did you mean 'PLAYERS'?"),
        ("", "PLAYERS = 9", 18, "from 1 to 8"),
        ('"players"', "“players”", 4, "straight quotes"),
        ("    turn: int", "\xa0\xa0\xa0\xa0turn: int", 3, "ordinary ones"),
        ("from balance", "```python\nfrom balance", 1, "Remove the lines"),
        ("from balance", "{\\rtf1 from balance", None, "plain text"),
        ("", "COST = 0", 18, "a whole number from 1"),
        ("", "COST = [1, 2]", 18, "If it is a price"),
        ("", "COST = 3\nPRICE = 2 * COST", 18, "If it is a price"),
        ("kit.bit(1) | kit.bit(2)", "max(kit.each(~state.turn))", 10, "legal & ~taken"),
        ("", "PLAYERS = 2, 4", 18, "the fewest, the usual and the most"),
        ("", "TEAMS = {'A': [0], 'B': [0, 1]}", 18, "no seat twice"),
        ("", "TEAMS = {'A': [1], 'B': [2]}", 18, "from 0 to 1"),
        ("", "KINDS = {'pass': 0}", 18, "bit(HOLD)"),
        ("", "NAMES = 'Ann'", 18, "list of different names"),
        ("", "BOTS = ['careful']", 18, "must list functions"),
        ("", "class Event(kit.Event):\n    bust = 1", 18, "What happened"),
    ],
)
def test_a_game_that_breaks_the_protocol_is_refused_at_its_line(write, refusal, tiny, old, new, line, words):
    error = refusal(load_game, write("game.py", tiny.replace(old, new) if old else tiny + new))
    assert (error.file, error.line) == ("game.py", line)
    assert words in str(error)


@pytest.mark.parametrize(
    ("saved", "typed", "words"),
    [
        ("game.py.txt", "game.py", "Rename game.py.txt"),
        ("my_game.py", "my-game.py", "Did you mean my_game.py?"),
        ("duel.py", "duel", "your own like my_game.py"),
    ],
)
def test_a_file_under_nearly_its_name_is_pointed_out(write, refusal, tiny, saved, typed, words):
    write(saved, tiny)
    assert words in str(refusal(load, {"game": typed}))


def test_cost_divides_the_default_games(write, tiny):
    write("game.py", f"{tiny}COST = 50\nCOSTS = [1, 2]\n\x1a")
    assert load({"game": "game.py"}).games == 20_000


def test_a_bot_may_share_its_name_with_a_players_setting(write, tiny):
    write("game.py", tiny + "def bot(view, legal, dice):\n    return 1\nBOTS = [bot]\n")
    scenario = load({"game": "game.py", "players": [{"bot": "bot"}, {"bot": "random"}]})
    assert [player.bot.name for player in scenario.players] == ["bot", "random"]
