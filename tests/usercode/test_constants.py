"""Plain Python may not change what every game shares, however it gets at it."""

from textwrap import dedent

import pytest

SHARED = (
    dedent("""\
    import collections, dataclasses, functools
    import numpy as np
    class Rules(kit.Rules):
        prices: list[int] = [1, 2]
    @dataclasses.dataclass
    class Card:
        uses: int = 0
        def use(self):
            self.uses += 1
        @functools.cached_property
        def worth(self):
            return 2
    CARDS, GRID, ARRAY, SEEN = [Card()], {"top": [0]}, np.zeros(2), collections.defaultdict(int)
    def same(thing):
        return thing
    def remember(seen=set()):
        same(seen).add(1)
    def start(state, rules, dice):
    """)
    + "    "
)
GAME = {"game": "game.py", "games": 2}


@pytest.mark.parametrize(
    ("body", "name", "line"),
    [
        ("CARDS[0].use()", "'CARDS'", 36),
        ("same(GRID)['top'].append(1)", "'GRID'", 36),
        ("same(ARRAY)[0] = 1", "'ARRAY'", 36),
        ("same(remember).calls = 1", "'remember'", 36),
        ("remember()", "'seen'", 33),
        ("same(rules.prices)[0] = 5", "the rules' 'prices'", None),
    ],
)
def test_a_change_is_an_error_each_time(write, play, refusal, tiny, body, name, line):
    write("game.py", tiny + SHARED + body)
    for _ in range(2):
        error = refusal(play, GAME, interpret=True)
        assert (error.file, error.line) == ("game.py", line)
        assert f"cannot change {name}" in error.cause


def test_what_reading_adds_is_no_change(write, play, tiny):
    write("game.py", tiny + SHARED + "state.turn = SEEN[3] * CARDS[0].worth")
    assert play(GAME, interpret=True)["games"] == 2


HIDDEN = """\
import functools, itertools, random, types
@functools.cache
def cards():
    return [9] * 10
def same(thing):
    return thing
def tick(turns=itertools.count()):
    return next(turns)
BOX = types.SimpleNamespace(rest=(n for n in range(10)), dice=random.Random(1))
def score(state, rules, seat):
    """
LONGER = {"game": "game.py", "games": 100}


@pytest.mark.parametrize("body", ["return cards().pop()", "mine = cards(); mine[0] += 1; return 0"])
def test_changing_a_cached_result_is_refused_at_its_line(write, play, refusal, tiny, body):
    write("game.py", tiny + HIDDEN + body)
    error = refusal(play, GAME, interpret=True)
    assert error.line == 28 and "cannot change the cached result of 'cards'" in error.cause


@pytest.mark.parametrize(
    "bonus", ["cards() and same(cards()).pop()", "tick() < 10", "next(BOX.rest, 0)", "BOX.dice.random() < 0.5"]
)
def test_whatever_else_outlasts_a_game_shows_when_it_is_played_again(write, play, refusal, tiny, one_process, bonus):
    write("game.py", f"{tiny}{HIDDEN}return 1 if seat == 0 else 2 * bool({bonus})")
    assert "went another way when it was played again" in refusal(play, LONGER).cause


def test_a_cached_result_may_be_read_and_a_copy_changed(write, play, tiny, one_process):
    write("game.py", tiny + HIDDEN + "mine = cards()[:]; return mine.pop() * state.points[seat] + cards()[0]")
    assert play(LONGER) | {"notices": []} == play(LONGER, interpret=True)
