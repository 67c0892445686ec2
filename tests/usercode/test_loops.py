"""The limit on loops, in plain Python."""

from pathlib import Path

import pytest

from balance.usercode import loops
from balance.usercode.guards import EndlessLoop
from balance.usercode.source import source

ENDLESS = [
    "while True: pass",
    "for _ in itertools.count(): pass",
    "return max(range(10**15), key=lambda n: n % 7)",
    "return len([n for n in range(10**10)])",
    "return {a: b for a in range(10**4) for b in range(10**4)}",
    "return sum(range(10**15))",
    "return list(map(abs, range(10**15)))",
    "return [*range(10**15)]",
    "[].extend(itertools.repeat(1))",
    "return any(n < 0 for n in itertools.count())",
]
HOMES = {
    "function": "def spin():\n    {}",
    "method": "class Deck:\n    def spin(self):\n        {}\nspin = Deck().spin",
    "closure": "def make(n):\n    def spin(*, m=n):\n        {}\n    return spin\nspin = make(1)",
    "cached": "@functools.cache\ndef spin():\n    {}",
}


@pytest.fixture
def module(write, monkeypatch):
    monkeypatch.setattr(loops, "MOST_PASSES", loops.FEW_PASSES)
    return lambda text: source(write("code.py", f"import functools, itertools\n{text}\n")).module


@pytest.mark.parametrize(
    ("home", "body"), [*(("function", body) for body in ENDLESS), *((home, ENDLESS[0]) for home in list(HOMES)[1:])]
)
def test_an_endless_loop_is_stopped_at_its_line(module, home, body):
    spin = module(HOMES[home].format(body)).spin
    with pytest.raises(EndlessLoop) as stopped, loops.as_if_compiled():
        spin()
    file, first, _ = stopped.value.args
    assert body in Path(file).read_text().splitlines()[first - 1]


def test_loops_that_end_mean_what_they_did(module):
    text = """
def mixed(next, count=3):
    '''Its names hide none that the counting needs.'''
    def evens():
        for n in itertools.count(0, 2):
            yield n
    for n in range(10**18):
        if n == count:
            break
    else:
        n = -1
    firsts = [a for a, _ in zip(evens(), range(next))]
    items = iter(range(5))
    return n, firsts, any(items), list(items), max(n, count), 10**14 in range(10**15), len(range(10**12))
"""
    mixed = module(text).mixed
    expected, meter = mixed(2), loops.Meter()
    with loops.as_if_compiled(meter):
        assert mixed(2) == expected == (3, [0, 2], True, [2, 3, 4], 3, True, 10**12)
    assert meter.passes >= 6


def test_there_is_no_limit_outside_play_or_on_calls_taken_together(module):
    found = module("def add(n):\n    return sum(1 for _ in range(n))\nLOADED = add(300_000)")
    with loops.as_if_compiled():
        assert sum(found.add(90_000) for _ in range(3)) == 270_000
    assert found.add(300_000) == found.LOADED == 300_000


def test_a_helper_under_numbas_decorator_plays_as_plain_python(module):
    found = module("import numba\n@numba.njit\ndef size(thing):\n    return sum(1 for _ in thing)")
    with loops.as_if_compiled():
        assert found.size({"a": None}) == 1
