"""What holds for any board. FUZZ=20 in the environment tries twenty times as many."""

import json
import os
import random
from unittest.mock import patch

import numpy as np
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from balance.engine.match import fastest_way
from balance.engine.records import OUTCOME, ROUNDS, UNFINISHED
from balance.errors import BalanceError
from balance.games.track import OUT
from balance.games.track.board.choices import choice_key
from balance.games.track.board.events import NAMED
from balance.games.track.board.survey import Survey
from balance.games.track.play.endings import nobody_can_play
from balance.kit import CHANCE
from balance.scenario import load
from tests.engine.records import records
from tests.games.track.race import TRACK, Race

FINISH = 14
MIDTURN = "due", "stride", "origin", "moved", "again", "forfeit"
square = st.integers(0, FINISH)
simple = st.one_of(
    st.builds("go to {}".format, square),
    st.builds("{} {}".format, st.sampled_from(["forward", "back"]), st.sampled_from([0, 1, 2, 5, 20, "d4", "2d3-3"])),
    st.sampled_from(["miss 1", "roll again", "repeat move", "trap", "stuck until 2", "stuck until 9", "out"]),
)
effect = st.recursive(
    simple,
    lambda inner: st.one_of(
        several := st.lists(inner, min_size=1, max_size=3),
        st.fixed_dictionaries({"draw": several}),
        st.fixed_dictionaries({"choose": several}),
        st.fixed_dictionaries({"name": st.sampled_from("AB"), "do": inner}),
    ),
    max_leaves=4,
)
die = st.sampled_from(["d6", "d2", "2d3", "d4-2", "d2+3"]) | st.lists(
    st.integers(-2, 6) | effect, min_size=1, max_size=4
)
entry = st.fixed_dictionaries(
    {"faces": st.sampled_from(["doubles", "doubles", [2]]), "do": effect}, optional={"from": square}
)
overshoot = st.sampled_from(["win", "stay", "bounce", "wrap", "restart", "lose"])


@st.composite
def boards(draw):
    players = draw(st.sampled_from([1, 2, 2, 3, 8]))
    optional = {
        "start": st.lists(st.integers(0, 4), min_size=players, max_size=players),
        "dice": die,
        "seat_dice": st.fixed_dictionaries({players: die}),
        "occupied": st.sampled_from(["go back", "swap", "next free", "send home", "knock back 2", "knock back d3"]),
        "shared": st.lists(square, max_size=2),
        "rolls": st.lists(entry, max_size=2),
        "last_place": effect,
        "chain": st.booleans(),
        "ending": st.just("round"),
    }
    always = {"overshoot": overshoot, "squares": st.dictionaries(square, effect, max_size=6)}
    return {"players": players, "finish": FINISH, **draw(st.fixed_dictionaries(always, optional=optional))}


def accepted(board):
    try:
        return Race(**board)
    except BalanceError:
        assume(False)


def wander(race, seed, steps):
    """Plays at random, and yields after each step."""
    choose = random.Random(seed).choice
    while not race.over and len(race.steps) < steps:
        race.step(choose(race.legal or [None]), choose)
        yield


def examples(count):
    return settings(
        max_examples=count * int(os.environ.get("FUZZ", 1)), deadline=None, suppress_health_check=list(HealthCheck)
    )


@examples(60)
@given(boards(), st.integers(0, 99))
def test_no_piece_leaves_the_board_and_turns_leave_nothing_behind(board, seed):
    race = accepted(board)
    state, rules = race.state, race.rules
    for _ in wander(race, seed, 80):
        assert all(square == OUT or rules.home <= square <= FINISH for square in state.square)
        assert not any(state.hand)
        if not state.at:
            assert not any(getattr(state, name) for name in MIDTURN)
        elif race.mover != CHANCE:
            assert choice_key(rules, state.at, state.square[race.mover], state.stride, state.due) in rules.choice_keys
    assert all(text.endswith(".") or not text for text in race.sentences)
    assert len(TRACK.picture(state, rules).spaces) == FINISH + 1


@examples(60)
@given(boards(), st.integers(0, 99))
def test_a_race_that_ends_with_no_winner_could_not_have_gone_on(board, seed):
    race = accepted(board)
    with patch("balance.games.track.play.steps.nobody_can_play") as verdict:
        ended = None
        verdict.side_effect = lambda state, rules: max(state.square) == OUT
        for _ in wander(race, seed, 80):
            assert ended in (None, race.squares)
            if not race.state.at and FINISH not in race.squares and nobody_can_play(race.state, race.rules):
                ended = race.squares


@examples(60)
@given(boards(), st.sampled_from([[2], [3], [4, 6], [5, -1], "d2"]), st.integers(0, 99))
def test_a_finish_refused_as_out_of_reach_is_never_reached(board, dice, seed):
    board |= {"dice": dice, "seat_dice": {}, "rolls": [], "overshoot": ["stay", "lose", "restart"][seed % 3]}
    try:
        Race(**board)
    except BalanceError as refusal:
        if "No seat can reach" in str(refusal):
            with patch.object(Survey, "finish_in_reach", return_value=True):
                race = Race(**board)
            assert all(race.state.at or FINISH not in race.squares for _ in wander(race, seed, 150))


@settings(examples(60), derandomize=True)
@given(boards(), st.integers(0, 99))
def test_play_stays_on_the_squares_that_the_survey_visited(board, seed):
    """Notices call the others unused."""
    board["squares"] = {square: {"name": f"On {square}", "do": each} for square, each in board["squares"].items()}
    race = accepted(board)
    fired, rests = Survey(race.rules).visited()
    events = [event.name for event in race.rules.events(TRACK.Event)]
    for _ in wander(race, seed, 80):
        assert race.state.at or set(race.squares) <= {OUT, *rests}
    names = {events[note.event] for step in race.steps for note in step.notes if note.event >= NAMED}
    assert {int(name[3:]) for name in names if name.startswith("On ")} <= fired


def scenario_of(board):
    players = accepted(board).rules.players
    rules, lineup = {rule: value for rule, value in board.items() if rule != "players"}, ["greedy", "random"] * 4
    return load({"game": "track", "rules": rules, "players": lineup[:players], "max_rounds": 15, "seating": "fixed"})


@examples(25)
@given(boards())
def test_every_game_ends_or_is_unfinished_and_compiled_play_is_the_same(board):
    scenario, players = scenario_of(board), board["players"]
    played = records(scenario, "compiled", 0, 200)
    assert ((played[OUTCOME] < 1 << players) | (played[OUTCOME] == UNFINISHED)).all()
    assert (played[ROUNDS][played[OUTCOME] == UNFINISHED] == 15).all()
    assert (played[ROUNDS] >= 1).all()
    assume(played[2:, :3].max() < 1000)  # a round that never ends is slow to interpret
    np.testing.assert_array_equal(records(scenario, "interpreted", 0, 3), played[:, :3])


@settings(examples(80), derandomize=True)
@given(boards(), st.integers(0, FINISH))
def test_known_rolls_play_the_same_games_from_all_squares_or_some(board, some):
    played = []
    for squares in 0, some, FINISH + 1:
        scenario = scenario_of(board)
        assert scenario.rules.known_squares > 0
        vars(scenario.rules)["known_squares"] = min(squares, scenario.rules.known_squares)
        played.append(records(scenario, "compiled", 0, 100))
    np.testing.assert_array_equal(played[1], played[0])
    np.testing.assert_array_equal(played[2], played[0])


@examples(20)
@given(
    st.integers(1, 8),
    st.sampled_from(["win", "stay", "bounce"]),
    st.dictionaries(st.integers(1, 40), st.sampled_from([0, 41, 90, 121]), max_size=9),
)
def test_lanes_play_the_same_games(players, overshoot, jumps):
    squares = {at: {"name": f"Jump {at % 3}", "do": to} if at % 2 else to for at, to in jumps.items()}
    rules = {"finish": 121, "overshoot": overshoot, "squares": squares}
    accepted({"players": players, **rules})
    scenario = load({"game": "track", "rules": rules, "players": players, "max_rounds": 300, "games": "3M"})
    assert fastest_way(scenario) == "lanes"
    np.testing.assert_array_equal(records(scenario, "lanes", 0, 500), records(scenario, "compiled", 0, 500))


words = st.lists(
    st.sampled_from(
        "go to forward back miss turn roll again stuck until knock d 2d6 d0 + - , 0 3 19 99999999999 ² ٣ a".split()  # noqa: SIM905
    ),
    max_size=4,
).map(" ".join)
keys = st.sampled_from(["name", "do", "draw", "choose", "faces", "from", "3-5", "5, 5", ""]) | st.integers(-1, 21)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | words | simple,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)
places = [
    *(lambda value, rule=rule: {rule: value} for rule in TRACK.Rules.model_fields if rule != "players"),
    lambda value: {"squares": {5: value}},
    lambda value: {"dice": [1, value]},
    lambda value: {"seat_dice": {2: value}},
    lambda value: {"rolls": [{"faces": 6, "do": value}]},
    lambda value: {"rolls": [{"faces": value, "from": value, "do": "out"}]},
]


@examples(200)
@given(st.sampled_from(places), junk)
def test_any_input_gives_rules_that_load_again_or_a_clean_error(place, value):
    try:
        scenario = load({"game": "track", "rules": {"finish": 20} | place(value)})
    except BalanceError as refusal:
        assert "raised" not in refusal.cause
        assert len(str(refusal)) < 400
    else:
        again = load(json.loads(json.dumps(scenario.settings))).rules
        assert (again.code, again.flags) == (scenario.rules.code, scenario.rules.flags)
