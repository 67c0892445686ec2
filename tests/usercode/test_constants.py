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
