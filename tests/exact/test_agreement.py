"""The simulator and the solver check each other."""

from itertools import accumulate
from math import sqrt

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from balance.errors import BalanceError

GAMES = 20_000
ERRORS = 5  # standard errors; the properties compare some thousands of figures


def estimates(part, path=()):
    if isinstance(part, dict) and "value" in part:
        yield path, part
    elif isinstance(part, dict | list):
        for key, item in part.items() if isinstance(part, dict) else enumerate(part):
            yield from estimates(item, (*path, key))


def assert_agree(sampled, exact):
    figures = dict(estimates(exact))
    for path, found in estimates(sampled):
        if path[0] != "positions":
            truth = figures[path]
            assert truth["low"] == truth["value"] == truth["high"]
            error = max(found["high"] - found["value"], found["value"] - found["low"]) / 1.96
            assert abs(found["value"] - truth["value"]) <= ERRORS * error + 1e-9, path
    games, shares = sampled["games"], exact["rounds"]["histogram"]
    assert sum(shares) == pytest.approx(1, abs=1e-9)
    assert len(sampled["rounds"]["histogram"]) <= len(shares)
    for seen, share in zip(accumulate(sampled["rounds"]["histogram"]), accumulate(shares), strict=False):
        assert abs(seen / games - share) < 2.5 / sqrt(games)
    if not exact["unfinished"]["value"]:
        for key, (low, high) in sampled["turns"]["intervals"].items():
            assert 2 * low - high - 3 <= exact["turns"][key] <= 2 * high - low + 3


@st.composite
def space_races(draw):
    mars = draw(st.integers(3, 9))
    bots = st.sampled_from(["greedy", "venus-seeker", "saboteur", "random"])
    player = st.fixed_dictionaries({"bot": bots, "mistakes": st.sampled_from(["0%", "0%", "30%"])})
    return {
        "players": draw(st.lists(player, min_size=2, max_size=3)),
        "seating": draw(st.sampled_from(["all", "rotate", "fixed"])),
        "max_rounds": draw(st.sampled_from([2, 5, 60])),
        "rules": {
            "mars": mars,
            "venus": draw(st.none() | st.integers(1, mars - 1)),
            "slingshot": draw(st.integers(1, 6)),
            "dice": draw(st.integers(1, 3)),
            "sides": draw(st.integers(1, 4)),
            "abstentions": draw(st.integers(0, 2)),
            "overshoot": draw(st.sampled_from(["lose", "stay", "bounce", "win"])),
            "spoilers": draw(st.booleans()),
            "skipper": draw(st.sampled_from(["rotates", "fixed", "last-place"])),
        },
    }


@st.composite
def tracks(draw):
    finish = draw(st.integers(6, 12))
    effects = ["roll again", "miss 1", "trap", "out", "go to 0", "back d2", "forward 2", "stuck until 2"]
    effects += [{"draw": ["back 1", "roll again"]}, {"choose": ["forward 1", "forward d3"]}]
    return {
        "players": draw(st.lists(st.sampled_from(["greedy", "random"]), min_size=1, max_size=3)),
        "max_rounds": draw(st.sampled_from([4, 60])),
        "rules": {
            "finish": finish,
            "dice": draw(st.sampled_from(["d3", "2d2", [1, 2, -1, "roll again"]])),
            "overshoot": draw(st.sampled_from(["win", "stay", "bounce", "wrap", "lose"])),
            "occupied": draw(st.sampled_from(["share", "go back", "swap", "send home"])),
            "ending": draw(st.sampled_from(["first", "round"])),
            "squares": draw(st.dictionaries(st.integers(1, finish - 1), st.sampled_from(effects), max_size=3)),
        },
    }


@settings(max_examples=20, deadline=None)
@given(space_races())
def test_random_space_races(solved, played, scenario):
    assert_agree(played(games=GAMES, **scenario), solved(**scenario))


@settings(max_examples=20, deadline=None)
@given(tracks())
def test_random_tracks(solved, played, scenario):
    try:
        sampled = played("track", games=GAMES, **scenario)
    except BalanceError:  # a board that cannot be finished
        reject()
    assert_agree(sampled, solved("track", **scenario))


def test_variants_mirrors_and_the_values_of_actions(solved, played):
    scenario = {
        "players": ["venus-seeker", "saboteur"],
        "rules": {"mars": 9, "venus": 3, "slingshot": 6, "dice": 2},
        "analyses": ["mirror", "actions"],
        "variants": {"Further": {"rules": {"mars": 11}}},
        "targets": {"seat_gap": {"max": "30%"}},
    }
    exact = solved(**scenario)
    assert_agree(played(games=100_000, **scenario), exact)
    assert [target["status"] for target in exact["targets"]] == ["met"]
