"""Each rule of a race, on scripted dice."""

import pytest

from balance.games.track import OUT
from balance.kit import CHANCE
from tests.games.track.race import Race

MISSED = ()


def test_seats_move_in_order_and_the_first_to_finish_wins():
    race = Race(3, finish=6).turns(1, 2, 3)
    assert (race.squares, race.round, race.mover) == ([1, 2, 3], 2, 0)
    assert race.turns(1, 4).winners == [1]
    assert race.round == 2


def test_nothing_moves_below_the_lowest_start():
    race = Race(2, start=[3, 5], squares={4: "back 9", 6: "go to 0"}).turns(1, 1)
    assert race.squares == [3, 3]


@pytest.mark.parametrize(
    ("dice", "faces", "square"),
    [
        ("2d6", (3, 4), 12),
        ("2d6+1", (3, 4), 13),
        ("d6-3", (1,), 3),
        ([1, 8, -2], (2,), 13),
        ([1, 8, -2], (3,), 3),
        ([1, "+4"], (2,), 9),
        ([1, "go to 17"], (2,), 17),
        ([1, "forward d4"], (2, 3), 8),
    ],
)
def test_dice(dice, faces, square):
    assert Race(2, start=[5, 0], dice=dice).turn(*faces).squares[0] == square


def test_a_seat_can_have_its_own_dice():
    assert Race(3, seat_dice={2: [2, 16], 3: "2d4"}).turns(2, 2, (1, 2)).squares == [2, 16, 3]


@pytest.mark.parametrize(
    ("overshoot", "square"), [("win", 20), ("stay", 18), ("bounce", 17), ("wrap", 4), ("restart", 2), ("lose", OUT)]
)
def test_overshoot_by_a_roll_and_by_an_effect(overshoot, square):
    assert Race(2, start=[18, 2], overshoot=overshoot).turn(5).squares[0] == square
    assert Race(2, start=[15, 2], overshoot=overshoot, squares={18: "+5"}).turn(3).squares[0] == square


def test_a_piece_that_stays_fires_nothing_but_one_that_bounces_back_to_its_square_does():
    board = {"start": 18, "squares": {18: "miss 1"}}
    assert Race(overshoot="stay", **board).turn(4).state.misses[0] == 0
    assert Race(overshoot="bounce", **board).turn(4).state.misses[0] == 1


def test_a_long_overshoot_stays_on_the_board():
    assert Race(finish=4, start=1, dice=[3, 30], overshoot="bounce").turn(2).squares == [1]
    assert Race(finish=4, start=1, dice=[3, 30], overshoot="wrap").turn(2).squares == [3]


@pytest.mark.parametrize("face", [0, -2, "forward 0", "go to 3"])
def test_a_move_of_zero_fires_nothing(face):
    assert Race(start=3, dice=[face, 1], squares={3: "go to 9"}).turn(1).squares == [3]


@pytest.mark.parametrize(
    ("effect", "faces", "square"),
    [
        (12, (), 12),
        ("+3", (), 8),
        (-3, (), 2),
        ("go to 2d6", (6, 5), 11),
        ("forward 2d4", (1, 2), 8),
        ("back d4", (4,), 1),
        (["go to 10", "forward 2"], (), 12),
        ({"draw": ["+1", "go to 9", "back 1"]}, (2,), 9),
        ([{"draw": ["+1", "+2"]}, "+10"], (2,), 17),
    ],
)
def test_effects_that_move(effect, faces, square):
    assert Race(squares={5: effect}).turn(5, *faces).squares == [square]


def test_a_list_is_finished_before_a_square_fires():
    assert Race(squares={1: ["go to 5", "forward 1"], 5: 15, 6: 9}).turn(1).squares == [9]


def test_chain():
    board = {"dice": [1, "go to 5", 2], "squares": {1: 5, 5: 9}, "rolls": [{"faces": [2], "do": "go to 5"}]}
    for face in 1, 2, 3:
        assert Race(**board).turn(face).squares == [9]
        assert Race(chain=False, **board).turn(face).squares == [5]


def test_a_chain_as_long_as_the_board_spreads_over_steps():
    race = Race(finish=2000, squares={"1-1999": "+1"}).turn(1)
    assert (race.winners, race.round) == ([0], 1)
    assert {step.seat for step in race.steps[1:]} == {CHANCE}


def test_missed_turns_are_part_of_their_rounds():
    race = Race(squares={2: "miss 2"}).turns(2, MISSED, MISSED, 1)
    assert (race.squares, race.round, race.events["missed_turn"]) == ([3], 5, 2)


def test_roll_again_is_a_new_turn_in_the_same_round():
    race = Race(2, squares={2: "roll again"}).turn(2)
    assert (race.mover, race.round) == (0, 1)
    assert (race.turns(1, 2).mover, race.round) == (1, 1)
    assert (race.turn(3).squares, race.round) == ([3, 5], 2)


def test_two_extra_rolls_give_one():
    race = Race(2, squares={2: "roll again"}, rolls=[{"faces": 2, "do": "roll again"}])
    assert race.turns(2, 1).mover == 1


@pytest.mark.parametrize("effect", ["miss 1", "out", "go to 20"])
def test_missing_going_out_or_finishing_cancels_roll_again(effect):
    assert Race(2, ending="round", squares={2: ["roll again", effect]}).turn(2).mover == 1


def test_roll_again_comes_after_occupied():
    race = Race(2, start=[0, 2], occupied="go back", squares={2: "roll again"}).turn(2)
    assert (race.squares, race.mover) == ([0, 2], 0)


def test_repeat_move():
    assert Race(squares={"3, 6": "repeat move"}).turn(3).squares == [9]
    assert Race(squares={5: "back 2", 3: "repeat move"}).turn(5).squares == [1]
    assert Race(squares={2: "go to 10", 10: "repeat move"}).turn(2).squares == [12]


def test_repeat_move_goes_backward_after_a_bounce():
    assert Race(2, start=[17, 0], overshoot="bounce", squares={18: "repeat move"}).turn(5).squares[0] == 13


def test_repeat_move_repeats_the_roll_where_no_move_was_counted():
    race = Race(squares={10: "repeat move"}, rolls=[{"faces": [3], "do": "go to 10"}])
    assert race.turn(3).squares == [13]


def test_a_trap_holds_a_piece_while_it_is_alone_and_never_blocks():
    race = Race(2, occupied="go back", squares={3: "trap"}).turns(3, 1, MISSED, 2)
    assert race.squares == [3, 3]
    assert race.turns(4, MISSED, 1).squares == [8, 3]


def test_a_trap_that_is_drawn_holds_only_its_victim():
    race = Race(2, occupied="go back", squares={3: {"draw": ["trap", "forward 0"]}}).turns((3, 1), 1, MISSED, (2, 2))
    assert race.squares == [3, 3]
    assert race.turns(1, 2).squares == [4, 5]


def test_stuck_until_a_roll_which_is_then_moved():
    race = Race(dice="2d6", squares={3: "stuck until 7"}, rolls=[{"faces": "doubles", "do": "go to 19"}])
    assert race.turns((1, 2), (6, 6), (2, 4)).squares == [3]
    assert race.turns((3, 4), (1, 2)).squares == [13]


def test_the_last_piece_left_must_still_finish():
    race = Race(2, finish=8, squares={1: "out"}).turns(1, 2)
    assert (race.squares, race.over, race.mover, race.round) == ([OUT, 2], False, 1, 2)
    assert race.turn(6).winners == [1]


def test_the_first_matching_roll_applies_in_any_order_of_faces():
    rolls = [
        {"faces": [4, 5], "from": 0, "do": "go to 1"},
        {"faces": [5, 4], "do": "go to 2"},
        {"faces": [4, 5], "do": "go to 3"},
    ]
    race = Race(dice="2d6", rolls=rolls)
    assert [race.turn(*faces).squares[0] for faces in [(5, 4), (4, 5), (3, 6)]] == [1, 2, 11]


def test_a_roll_effect_that_does_not_move_follows_the_move():
    race = Race(2, dice="3d6", chain=False, squares={6: 10}, rolls=[{"faces": "doubles", "do": "roll again"}])
    assert (race.turn(2, 2, 2).squares, race.mover) == ([10, 0], 0)
    assert race.turn(2, 2, 1).mover == 1


def test_a_drawn_roll_effect_replaces_the_move_only_if_it_moves():
    rolls = [{"faces": 6, "draw": ["forward 1", "miss 1"]}]
    assert [Race(rolls=rolls).turn(6, branch).squares for branch in (1, 2)] == [[1], [6]]


def test_one_die_is_never_doubles():
    assert Race(rolls=[{"faces": "doubles", "do": "go to 9"}]).turn(2).squares == [2]


@pytest.mark.parametrize(
    ("occupied", "knock", "squares"),
    [
        ("share", (), [6, 6, 6, 7, 1]),
        ("go back", (), [3, 6, 6, 7, 1]),
        ("swap", (), [6, 3, 3, 7, 1]),
        ("next free", (), [8, 6, 6, 7, 1]),
        ("send home", (), [6, 1, 1, 7, 1]),
        ("knock back 2", (), [6, 4, 4, 7, 1]),
        ("knock back 9", (), [6, 1, 1, 7, 1]),
        ("knock back 2d4", (1, 3), [6, 2, 2, 7, 1]),
    ],
)
def test_occupied(occupied, knock, squares):
    assert Race(5, start=[3, 6, 6, 7, 1], occupied=occupied, shared=[]).turn(3, *knock).squares == squares


def test_occupied_applies_on_the_final_square_only():
    assert Race(2, start=[0, 3], occupied="go back", squares={3: 9}).turn(3).squares == [9, 3]
    assert Race(2, start=[0, 9], occupied="go back", squares={3: 9}).turn(3).squares == [0, 9]


def test_occupied_spares_shared_squares_which_are_home_unless_set():
    board = {"start": [4, 0], "occupied": "swap", "squares": {5: 0}}
    assert Race(2, **board).turn(1).squares == [0, 0]
    assert Race(2, shared=[], **board).turn(1).squares == [0, 4]
    assert Race(2, start=[0, 3], occupied="swap", shared="2-4").turn(3).squares == [3, 3]


def test_a_piece_that_does_not_move_bumps_nobody():
    assert Race(3, start=[18, 18, 0], occupied="send home", overshoot="stay").turn(6).squares == [18, 18, 0]


def test_a_bumped_piece_fires_nothing_and_misses_no_turn_for_the_square_it_left():
    race = Race(2, start=[0, 3], occupied="next free", squares={3: ["miss 1", "stuck until 6"], 4: 15})
    assert race.turns(3, 3, 1).squares == [5, 6]


def test_a_turn_missed_for_a_roll_survives_a_bump():
    race = Race(2, start=[0, 3], occupied="go back", rolls=[{"faces": 3, "do": "miss 1"}])
    assert race.turns(3, 1, MISSED, 1).squares == [0, 5]


def test_a_rival_that_is_moved_loses_its_missed_turns_and_fires_nothing():
    race = Race(2, occupied="knock back 1", squares={3: "miss 2", 2: 15}).turns(3, 3)
    assert (race.squares, list(race.state.misses)) == ([2, 3], [0, 2])


def test_next_free_can_reach_the_finish():
    assert Race(2, start=[17, 19], occupied="next free").turn(2).winners == [0]


def test_go_back_may_return_to_an_occupied_square():
    assert Race(3, start=[2, 2, 5], occupied="go back", shared=[]).turn(3).squares == [2, 2, 5]


def test_those_who_finish_in_the_last_round_share_the_win():
    race = Race(3, finish=5, ending="round", occupied="send home").turns(5, 1)
    assert not race.over
    assert (race.turn(6).winners, race.round) == ([0, 2], 1)


def test_last_place_goes_to_whoever_began_the_round_alone_there():
    race = Race(2, finish=40, last_place="forward 10").turns(3, 1)
    assert race.squares == [3, 1]  # they began level
    assert race.turns(1, 6).squares == [4, 17]  # though its own move put it ahead
    assert race.turns(1, 1).squares == [15, 18]


def test_last_place_follows_the_square_once_a_round_and_chains():
    race = Race(2, start=[0, 1], last_place="forward 2", squares={1: ["go to 5", "roll again"], 7: 10})
    assert race.turns(1, 1).squares == [11, 1]


def test_last_place_spares_a_finisher_a_lone_piece_and_a_missed_turn():
    assert Race(2, finish=5, start=[0, 1], overshoot="lose", last_place="forward 2").turn(5).winners == [0]
    assert Race(last_place="forward 2").turn(1).squares == [1]
    assert Race(2, last_place="forward 9", squares={1: "miss 1"}).turns(1, 2, MISSED, 1).squares == [1, 3]


@pytest.mark.parametrize(
    ("rules", "rolls"),
    [
        ({"squares": {"1, 2": "trap"}}, [1, 2]),
        ({"squares": {1: "out", 2: "trap"}}, [1, 2]),
        ({"squares": {1: "out"}}, [1, 1]),
        ({"squares": {1: "stuck until 7"}}, [1, 1]),
        ({"dice": [1, 2, "trap"], "start": [0, 1]}, [3, 3]),
        ({"dice": [2, 3, "miss 1"], "start": 17, "overshoot": "stay"}, [1, 1]),
        ({"dice": [2, 3], "start": 17, "overshoot": "stay", "last_place": "back 1"}, [1, 1]),
        ({"dice": [2, 3], "start": [17, 0], "overshoot": "stay", "squares": {2: "trap"}}, [1, 1]),
    ],
)
def test_the_race_ends_once_nobody_can_ever_move(rules, rolls):
    race = Race(2, **rules)
    assert (race.turns(*rolls).winners, race.round) == ([], 1)


def test_the_race_goes_on_while_any_piece_can_move():
    assert not Race(2, squares={1: "trap"}).turns(1, 1).over
    assert not Race(2, squares={1: "stuck until 6"}).turns(1, 1).over
    assert not Race(2, seat_dice={2: "d8"}, squares={1: "stuck until 7"}).turns(1, 1).over
    assert not Race(dice=[2, 3, "back 1"], start=17, overshoot="stay").turn(1).over
    stalled = {"dice": [3, 4], "start": [16, 15], "overshoot": "stay"}
    assert Race(2, **stalled).turns(1, 1).winners == []
    assert not Race(2, last_place="forward 1", **stalled | {"start": 15, "dice": [3, 4, 5]}).turns(1, 2).over


@pytest.mark.parametrize(
    ("options", "more", "best"),
    [
        (["forward 2", "forward 3"], {}, 1),
        (["forward 3", "forward d6"], {}, 1),
        (["forward 4", "forward d6"], {}, 0),
        (["forward 2", {"draw": ["forward 9", "back 4"]}], {}, 1),
        (["forward 2", {"choose": ["out", "forward 3"]}], {}, 1),
        (["forward 2", "forward 3"], {7: 15}, 0),
        (["forward 2", "forward 16"], {}, 0),
        (["forward 4", "repeat move"], {}, 1),
        (["miss 1", "forward 0"], {}, 0),
        (["forward 1", "back 2"], {6: 5}, 1),
    ],
)
def test_greedy_takes_the_furthest_on_average(options, more, best):
    race = Race(overshoot="lose", squares={5: {"choose": options}, **more})
    race.step(dice=[5])
    assert (race.mover, race.legal, race.ask()) == (0, [0, 1], best)


def test_a_player_may_take_any_option():
    board = {"squares": {5: {"choose": [f"go to {square}" for square in range(10, 73)]}}, "finish": 99}
    assert [Race(**board).turn(5, choose=option).squares for option in (0, 62)] == [[10], [72]]


def test_names_are_counted_together_wherever_they_stand():
    race = Race(
        dice=[1, {"name": "Dog", "do": 2}],
        squares={1: {"name": "Gate", "do": "+1"}, 4: {"name": "gate", "draw": [{"name": "Overshoot", "do": "+1"}]}},
        overshoot="stay",
    ).turns(1, (2, 1))
    assert race.events == {"Gate": 2, "Dog": 1, "Overshoot": 1, "jump_forward": 2}
    names = [event.name for event in race.rules.events(None) if event.counted]
    assert names == ["jump_forward", "any_overshoot", "Gate", "Overshoot", "Dog"]
