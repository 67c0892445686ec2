"""Whatever the reader is given, it returns a scenario whose settings load again, or a clean error."""

import json
import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from balance import games
from balance.errors import BalanceError
from balance.scenario import load

FULL = """\
title: A race
game: space-race
rules: &rules {mars: 25, start: [0, 0, 1]}
players:
  - venus-seeker
  - {bot: greedy, name: Russia, mistakes: 10%}
  - saboteur
games: 10M
variants:
  No Venus: {rules: {<<: *rules, venus: none}}
sweep:
  rules.mars: {from: 24, to: 25}
targets:
  seat_gap: {max: 3%}
tune:
  players.1.waits: [yes, no]
"""
WORDS = "rules players variants sweep tune targets title games seed precision analyses seating mars venus start dice"
WORDS += " bot name mistakes waits from to step min max rounds seats events none greedy venus-seeker 0 1 2 -1 +3 5%"
WORDS += " 1e99 0.5 yes squares rolls do faces finish draw trap 2d6 3-5 seat_dice"
MARKS = [*"{}[]:,-&*!|>?%#'\"“”\\\t\n\x1b\x00\ufeff", ": ", "\n  ", "---\n", "<<: ", "%YAML 9.9\n", '"\\U99999999"']

words = st.sampled_from(WORDS.split())
paths = st.lists(words, min_size=1, max_size=3).map(".".join)
leaves = words | st.none() | st.booleans() | st.integers(-1, 9) | st.integers() | st.floats() | st.text(max_size=3)
values = st.recursive(
    leaves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(paths | st.integers(0, 9), inner, max_size=3),
    max_leaves=6,
)
PLACES = "rules rules.start start.2 dice players players.1 players.2.mistakes players.1.name variants.A sweep.mars"
PLACES += " sweep.players tune.start.1 tune.players.1 targets.rounds targets.seat_gap title analyses precision"
PLACES += " squares squares.5 squares.5.do rolls rolls.1 sweep.squares.5"
places = st.sampled_from(PLACES.split())
fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)), suppress_health_check=list(HealthCheck), deadline=None
)


def check(reading):
    try:
        scenario = reading()
    except BalanceError as error:
        assert not any(ord(c) < 32 or 127 <= ord(c) < 160 for c in str(error))
        assert len(str(error)) < 2000
        assert "Rules raised" not in str(error)
    else:
        again = load(json.loads(json.dumps(scenario.settings, allow_nan=False)))
        assert again.players == scenario.players
        assert again.settings["rules"] == scenario.settings["rules"]
        assert [v.name for v in again.variants] == [v.name for v in scenario.variants]


@fuzz
@given(st.lists(st.tuples(st.integers(0, len(FULL)), st.integers(0, 6), words | st.sampled_from(MARKS)), max_size=3))
def test_damaged_text(read, edits):
    text = FULL
    for at, cut, typed in edits:
        text = text[:at] + typed + text[at + cut :]
    check(lambda: read(text.encode()))


@fuzz
@given(st.binary(max_size=30))
def test_any_bytes(read, raw):
    check(lambda: read(raw))


@fuzz
@given(st.dictionaries(words, values, max_size=2))
def test_any_data(data):
    check(lambda: load({"game": "space-race", **data}))


@fuzz
@given(st.sampled_from(games.names()), st.dictionaries(places | paths, values, min_size=1, max_size=2))
def test_any_overrides(game, overrides):
    rules = {"finish": 20, "squares": {"5, 9": "miss 1"}} if game == "track" else {}
    check(lambda: load({"game": game, "rules": rules}, overrides))
