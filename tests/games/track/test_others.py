"""Effects on other players, and rings of laps."""

import pytest

from tests.games.track.race import Race


@pytest.mark.parametrize(
    ("who", "squares"),
    [
        ("leader", [3, 10, 1, 10]),
        ("last", [3, 9, 2, 9]),
        ("next", [3, 10, 1, 9]),
        ("others", [3, 10, 2, 10]),
        ("everyone", [4, 10, 2, 10]),
        ("seat 3", [3, 9, 2, 9]),
        ("chosen", [3, 10, 1, 9]),
    ],
)
def test_who(who, squares):
    assert Race(4, start=[0, 9, 1, 9], squares={3: {"who": who, "do": "forward 1"}}).turn(3).squares == squares


def test_who_fixes_its_players_first_and_goes_round_from_the_mover():
    effect = {"who": "everyone", "do": "set log to log * 10 + seat"}
    assert Race(3, counters={"log": {"shared": True}}, squares={2: effect}).turns(1, 2).counters == [231]
    assert Race(3, start=[0, 9, 8], squares={2: {"who": "leader", "do": "back 5"}}).turn(2).squares == [2, 4, 8]


def test_the_others_still_get_their_effect_when_the_mover_goes_out():
    counters = {"lives": {"start": [1, 2, 1], "at": {0: "out"}}}
    race = Race(3, counters=counters, squares={2: {"who": "everyone", "do": "lose 1 life"}}).turn(2)
    assert (race.squares, race.mover, race.events["out"]) == ([-1, 0, -1], 1, 2)


def test_a_shared_counter_still_fires_once_the_mover_is_out():
    lives = {"start": [1, 1, 5], "at": {0: ["gain 1 fallen", "out"]}}
    counters = {"lives": lives, "fallen": {"shared": True, "at": {2: "all lose"}}}
    assert Race(3, counters=counters, squares={1: {"who": "everyone", "do": "lose 1 life"}}).turn(1).winners == []


def test_a_choice_within_who_is_that_players():
    race = Race(2, squares={2: {"who": "next", "choose": ["forward 1", "forward 4"]}})
    race.step(dice=[2])
    assert (race.mover, race.legal) == (1, [0, 1])
    race.step(1)
    assert (race.squares, race.round) == ([2, 4], 1)


def test_a_piece_that_another_moves_fires_nothing_displaces_nobody_and_is_freed():
    squares = {1: "stuck until 6", 2: {"who": "seat 1", "do": "forward 4"}, 5: "out"}
    rules = {"occupied": "capture", "counters": {"a": 0}, "passing": {4: "gain 1 a"}, "start": [0, 0, 5]}
    race = Race(3, squares=squares, **rules).turns(1, 2)
    assert (race.squares, race.counters) == ([5, 2, 5], [0, 0, 0])
    assert race.turns(1, 3).squares == [8, 2, 6]


def test_pieces_that_finish_together_share_the_win():
    assert Race(3, start=[0, 17, 18], squares={2: {"who": "others", "do": "forward 3"}}).turn(2).winners == [1, 2]
    race = Race(3, start=[0, 17, 3], ending="round", squares={2: {"who": "next", "do": "forward 3"}}).turn(2)
    assert (race.mover, race.turn(1).winners) == (2, [1])


def test_swap():
    def after(who, start):
        return Race(3, start=start, squares={2: f"swap with {who}", 9: "out"}).turn(2).squares

    assert after("leader", [0, 9, 9]) == [9, 2, 9]
    assert after("leader", [0, 1, 1]) == [2, 1, 1]
    assert after("last", [0, 9, 1]) == [1, 9, 2]


def test_chosen_is_never_a_teammate_unless_all_are():
    def offered(**rules):
        race = Race(4, squares={2: {"who": "chosen", "do": "miss 1"}}, **rules)
        race.step(dice=[2])
        return race.legal

    assert (offered(teams=[[1, 3], [2, 4]]), offered(cooperative=True)) == ([1, 3], [1, 2, 3])


def ring(players=1, laps=3, **rules):
    return Race(players, finish=10, laps=laps, **rules)


def test_moves_cross_square_0_either_way_but_not_back_from_the_first_lap():
    race = ring(dice=[6, -3])
    found = [(race.turn(face).laps[0], race.squares[0]) for face in (2, 1, 1, 2, 1, 1, 1, 1)]
    assert found == [(0, 0), (0, 6), (1, 2), (0, 9), (1, 5), (2, 1), (2, 7), (2, 10)]
    assert race.winners == [0]


@pytest.mark.parametrize(
    ("effect", "place"),
    [
        ("go to 1", (1, 1)),
        ("go to next red", (2, 1)),
        ("go to 3rd previous red", (0, 2)),
        ("go to 9th next red", (2, 10)),
        ("go to 9th previous red", (1, 4)),
        ("back to start", (0, 0)),
    ],
)
def test_going_to_a_square_of_a_ring(effect, place):
    race = ring(dice=[14, 1], marks={"red": [1, 2]}, squares={4: effect}).turn(1)
    assert (race.laps[0], race.squares[0]) == place


def test_a_square_called_start_or_finish_changes_neither_word():
    for name, effect, place in ("Start", "back to start", (0, 0)), ("Finish", "go to finish", (2, 10)):
        race = ring(dice=[14, 1], squares={0: {"name": name, "do": "nothing"}, 4: effect}).turn(1)
        assert (race.laps[0], race.squares[0]) == place


def test_passing_fires_in_order_for_counted_moves_forward_and_before_the_square():
    def log(digit):
        return f"set log to log * 10 + {digit}"

    rules = {"counters": {"log": {"max": 10**6}}, "passing": {0: log(1), 2: log(2), 8: log(3)}, "squares": {2: log(4)}}
    assert ring(dice=[12], **rules).turn(1).counters == [23124]
    assert ring(dice=["go to 9", 1], **rules).turn(1).counters == [0]
    assert ring(dice=[-8, 1], start=9, **rules).turn(1).counters == [0]


def test_the_last_move_fires_passing_but_not_the_square():
    rules = {"counters": {"a": 0}, "passing": {"0, 1": "gain 1 a"}, "squares": {0: "gain 100 a"}}
    race = ring(laps=2, dice=[23], **rules).turn(1)
    assert (race.counters, race.winners) == ([4], [0])
    assert ring(laps=2, dice=[23, 10], overshoot="stay", **rules).turn(1).counters == [0]
    assert ring(laps=2, dice=[23, 10], overshoot="bounce", **rules).turn(1).counters == [4]


def test_further_on_means_by_lap_and_pieces_meet_on_any_lap():
    race = ring(2, dice=[12, 5, 2], squares={5: {"who": "leader", "do": "back 1"}}).turns(1, 2)
    assert (race.laps, race.squares) == ([1, 0], [1, 5])
    race = ring(2, dice=[12, 5, 2], occupied="capture").turns(1, 3)
    assert (race.laps, race.squares) == ([0, 0], [0, 2])
    race = ring(2, dice=[12, 5, 2], occupied="swap").turns(1, 3)
    assert (race.laps, race.squares) == ([1, 0], [0, 2])


def test_an_endless_ring_counts_laps_only_if_they_matter():
    rules = {"laps": "endless", "dice": [12], "counters": {"a": {"at": {9: "win"}}}, "passing": {0: "gain 1 a"}}
    assert ring(**rules).turns(1, 1).laps == [0]
    assert ring(**rules, squares={1: "back 2"}).turns(1, 1).laps == [2]
    assert ring(**rules, rolls={"a is 8": "back to start"}).turns(1, 1).laps == [2]
    assert ring(**rules, squares={1: "gain lap a"}).turns(1, 1).laps == [2]
