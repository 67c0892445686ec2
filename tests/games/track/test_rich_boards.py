"""What holds for random boards with counters, conditions, other players, marks, decks and laps."""

import json
import re
from itertools import pairwise
from math import sqrt

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import balance
from balance.engine.records import OUTCOME, ROUNDS, UNFINISHED
from balance.errors import BalanceError
from balance.games.track import OUT
from balance.games.track.board.events import DETAILS, Detail, Event
from balance.games.track.board.possible import TooIntricate
from balance.games.track.board.survey import Survey
from balance.games.track.language.effects import Do
from balance.scenario import load
from tests.engine.records import records
from tests.games.track.race import TRACK
from tests.games.track.test_properties import MIDTURN, accepted, examples, scenario_of, wander

FINISH, ROUNDS_PLAYED = 7, 15
one_of = st.sampled_from
square = st.integers(0, FINISH - 1)
amount = one_of(["1", "2", "d2", "coin", "a", "roll", "high", "rank", "lap + 1", "a % 2", "d2*2-1", "2d2kl1"])
condition = one_of(["a >= 1", "b is 0", "even", "roll > 1", "on red", "not on red or a is 2", "rank is 1", "d2 is 1"])
condition |= one_of(["seat is 1", "square < 3 and odd", "round % 2 is 0", "low is 1"])
who = one_of(["leader", "last", "next", "others", "everyone", "chosen", "seat 1"])
counting = st.builds("{} {} {}".format, one_of(["gain", "lose"]), amount, one_of("ab")) | one_of(["set a to 1"])
simple = st.one_of(
    counting,
    st.builds("{} {}".format, one_of(["forward", "back"]), amount),
    st.builds("swap with {}".format, who),
    st.builds("stuck until {}".format, condition),
    one_of(["go to next red", "go to 2nd next red", "go to previous red", "go to 3", "back to start", "repeat move"]),
    one_of(["draw cards", "draw cards", "nothing", "trap", "out", "win", "all win", "all lose"]),
)
effect = st.recursive(
    simple,
    lambda inner: st.one_of(
        several := st.lists(inner, min_size=2, max_size=2),
        st.fixed_dictionaries({"draw": several}),
        st.fixed_dictionaries({"choose": several}),
        st.fixed_dictionaries({"if": condition, "do": inner}, optional={"else": inner, "name": st.just("A")}),
        st.fixed_dictionaries({"who": who, "do": inner.filter(lambda each: "roll again" not in str(each))}),
    ),
    max_leaves=3,
)
counter = st.fixed_dictionaries(
    {"max": st.just(2), "start": st.integers(0, 2)},
    optional={"min": st.just(-1), "at": st.dictionaries(st.integers(0, 2), effect, max_size=2)},
)


@st.composite
def boards(draw, players=(1, 2, 3, 8)):
    always = {
        "players": one_of(players),
        "counters": st.fixed_dictionaries({"a": counter, "b": counter.map(lambda each: each | {"shared": True})}),
        "marks": st.fixed_dictionaries({"red": st.lists(square, min_size=1, max_size=3)}),
        "decks": st.fixed_dictionaries({"cards": st.lists(effect, min_size=1, max_size=3)}),
        "squares": st.dictionaries(square, effect, min_size=1, max_size=3),
        "dice": one_of(["d3", "2d2", "d3+dF", "best of 2d3", {1: 2, 2: 1, "draw cards": 1}, [2, -1, 1, "gain 1 b"]]),
        "laps": one_of([1, 1, 2, "endless"]),
    }
    optional = {
        "passing": st.dictionaries(square, one_of(["gain 1 a", "miss 1", {"who": "others", "do": "trap"}]), max_size=2),
        "rolls": st.lists(st.fixed_dictionaries({"if": condition, "do": effect, "move": st.booleans()}), max_size=2),
        "enter": condition,
        "overshoot": one_of(["stay", "bounce", "wrap", "restart", "lose"]),
        "occupied": one_of(["go back", "swap", "next free", "capture", "knock back a + d2"]),
        "last_place": effect,
        "ending": st.just("round"),
        "winner": one_of(["most a", "fewest a"]),
        "cooperative": st.booleans(),
        "last_round": st.integers(1, 6),
    }
    board = draw(st.fixed_dictionaries(always, optional=optional))
    endless = {"last_round": 6} if board["laps"] == "endless" else {}
    teams = {"teams": [[1, 3]]} if board["players"] > 2 and "cooperative" not in board else {}
    return {"finish": FINISH, **endless, **teams, **board}


@settings(examples(120), derandomize=True)
@given(boards(), st.integers(0, 99))
def test_counters_stay_in_range_cards_are_conserved_and_turns_leave_nothing_behind(board, seed):
    race = accepted(board)
    state, rules, drawn = race.state, race.rules, []
    *copies, size = rules.copies
    ranges = [c for c in rules.counters.meaning.values() for _ in range(1 if c.shared else rules.players)]
    for _ in wander(race, seed, 60):
        assert all(each.min <= value <= each.max for each, value in zip(ranges, race.counters, strict=True))
        details = [divmod(value, DETAILS) for event, _, value in race.steps[-1].notes if event == Event.detail]
        for (address, kind), (card, _) in pairwise(details):
            if kind == Detail.instruction and rules._tables.program.effects[address].do == Do.draw_card:
                drawn = [*drawn, card][: (len(drawn) + 1) % size]
        assert list(state.cards) == [*(each - drawn.count(kind) for kind, each in enumerate(copies)), size - len(drawn)]
        assert all(each == OUT or 0 <= each <= FINISH for each in race.squares)
        assert all(0 <= lap < (rules.laps.meaning or 10**6) for lap in race.laps)
        if not state.at and not race.over:
            assert not any(getattr(state, name) for name in (*MIDTURN, "actor", "depth", "roll", "spent"))
            assert not any([*state.hand, *state.pending, *state.passing])
    assert all(text.endswith(".") or not text for text in race.sentences)
    assert len(TRACK.picture(state, rules).pieces) == rules.players


@settings(examples(80), derandomize=True)
@given(boards(players=(1, 2)), st.integers(0, 99))
def test_play_stays_where_the_survey_went_unless_it_gave_up(board, seed):
    race = accepted(board)
    try:
        _, rests = Survey(race.rules).visited()
    except TooIntricate:
        assume(False)
    for _ in wander(race, seed, 60):
        assert (
            race.state.at
            or race.over
            or {each % FINISH for each in race.squares if each != OUT} <= {each % FINISH for each in rests}
        )


@settings(examples(60), derandomize=True)
@given(boards())
def test_every_game_ends_or_is_unfinished_and_compiled_play_is_the_same(board):
    scenario = scenario_of(board)
    played = records(scenario, "compiled", 0, 100)
    assert ((played[OUTCOME] < 1 << board["players"]) | (played[OUTCOME] >= UNFINISHED)).all()
    assert (played[ROUNDS][played[OUTCOME] >= UNFINISHED] == ROUNDS_PLAYED).all()
    assert (played[ROUNDS][played[OUTCOME] < UNFINISHED] <= board.get("last_round", ROUNDS_PLAYED)).all()
    assume(played[2:, :4].max() < 1000)  # a round that never ends is slow to interpret
    np.testing.assert_array_equal(records(scenario, "interpreted", 0, 4), played[:, :4])


@settings(examples(25), derandomize=True)
@given(boards(players=(1, 2)))
def test_simulation_agrees_with_the_solver(board):
    scenario, games = scenario_of(board | {"last_round": min(board.get("last_round", 3), 3)}), 20_000
    played = records(scenario, "compiled", 0, games)
    assume(played[2:].max() < 300)
    solved = balance.solve(dict(scenario.settings), analyses=[], best_response=False).to_dict()
    wins = (played[OUTCOME] & 1) / np.where(played[OUTCOME] == 3, len(scenario.sides), 1)
    for exact, each in (
        (solved["no_winner"]["value"], played[OUTCOME] == 0),
        (solved["rounds"]["mean"]["value"], played[ROUNDS]),
        (solved["turns"]["mean"]["value"], played[2]),
        (solved["seats"][0]["win_rate"]["value"], wins),
    ):
        assert abs(each.mean() - exact) <= 4.5 * each.std() / sqrt(games) + 10 / games


WORDS = """go to forward back miss lose gain set draw swap with next 2nd stuck until and or not then is on even doubles
roll high lap a b red cards leader ( ) + - * % < >= ! , . [ ] d d6 2d6 d[0,1] dF kh3 keep highest best of 0 1 3 1-6
999999999999 ² é"""
words = st.lists(one_of(WORDS.split()), max_size=7).flatmap(lambda each: one_of([" ".join(each), "".join(each)]))
slips = st.builds(lambda good, at, slip: good[:at] + slip[:6] + good[at:], simple | condition, square, words)
text = words | slips
keys = one_of("name do draw choose if else who move faces from to at start min max shared copies a red".split())  # noqa: SIM905
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 12) | st.floats() | st.text(max_size=4) | text | simple,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys | st.integers(0, 8) | text, inner, max_size=3),
    max_leaves=5,
)
DECLARED = {"finish": FINISH, "counters": {"a": 0, "b": 1}, "marks": {"red": [2]}, "decks": {"cards": ["miss 1"]}}
places = [
    *(lambda value, rule=rule: {rule: value} for rule in TRACK.Rules.model_fields if rule != "players"),
    *[lambda value: {"squares": {5: value}}, lambda value: {"squares": {5: {"if": value, "do": "out"}}}] * 4,
    *[lambda value: {"dice": value}, lambda value: {"rolls": [value]}, lambda value: {"passing": {3: value}}] * 2,
    lambda value: {"counters": {"a": value, "b": {"at": {1: value}}}},
    lambda value: {"counters": {"a": 0, "b": {"at": {1: value}}}},
    lambda value: {"decks": {"cards": value}},
    lambda value: {"marks": {"red": value}},
    lambda value: {"squares": {5: {"who": value, "do": "out"}}},
]


@settings(examples(600), derandomize=True)
@given(one_of(places), text | junk)
def test_any_words_give_a_board_or_a_clean_error(place, value):
    try:
        scenario = load({"game": "track", "rules": DECLARED | place(value)})
    except BalanceError as refusal:
        assert not re.search("raised|Traceback|object at", str(refusal))
        assert len(str(refusal)) < 400
    else:
        assert load(json.loads(json.dumps(scenario.settings))).rules.code == scenario.rules.code
        assert records(scenario, "compiled", 0, 2)[ROUNDS].min() >= 1
