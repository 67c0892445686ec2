"""Counters, conditions, dice, marks and decks, a turn at a time. A listed die shows its face's number, from 1."""

import pytest

from tests.games.track.race import Race


def test_a_counter_stays_between_its_min_and_max():
    race = Race(
        counters={"a": {"start": 2, "min": -1, "max": 4}}, squares={1: "gain 9 a", 2: "lose 9 a", 3: "set a to 3"}
    )
    assert [race.turn(1).counters for _ in range(3)] == [[4], [-1], [3]]


def test_counters_are_each_players_own_unless_shared():
    counters = {"own": [1, 5], "all": {"shared": True}}
    assert Race(2, counters=counters, squares={2: ["gain 1 own", "gain own all"]}).turns(2, 2).counters == [2, 6, 8]


@pytest.mark.parametrize(
    ("start", "change", "fired"),
    [
        (0, "gain 2 a", 0),
        (0, "gain 3 a", 1),
        (0, "gain 9 a", 12),
        (3, "gain 1 a", 0),
        (4, "lose 1 a", 1),
        (9, "set a to 0", 21),
        (3, "set a to 3", 0),
    ],
)
def test_at_fires_for_each_value_that_a_change_reaches_or_passes_nearest_first(start, change, fired):
    at = {3: "set log to log * 10 + 1", 5: "set log to log * 10 + 2"}
    assert Race(counters={"log": 0, "a": {"start": start, "at": at}}, squares={1: change}).turn(1).counters[0] == fired


def test_at_fires_at_once_and_going_out_drops_the_rest():
    counters = {"lives": {"start": 1, "at": {0: "out"}}, "coins": 0}
    race = Race(2, counters=counters, squares={1: ["lose 1 life", "gain 1 coin"]}).turn(1)
    assert (race.squares, race.counters, race.mover) == ([-1, 0], [0, 1, 0, 0], 1)


def test_the_at_of_a_shared_counter_is_for_the_mover():
    counters = {"a": {"shared": True, "at": {1: "forward 5"}}}
    race = Race(2, counters=counters, squares={1: {"who": "next", "do": "gain 1 a"}, 6: "forward 1"})
    assert race.turn(1).squares == [7, 0]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("roll is 7 and high is 5 and low is 2", True),
        ("doubles", False),
        ("odd", True),
        ("roll is not 6-8", False),
        ("1 or 7", True),
        ("roll is 2, 3 or 4", False),
        ("roll is 2 or a is 4", True),
        ("not a is 4 or square is 7", True),
        ("not (a is 4 or square is 7)", False),
        ("a is 4 or a is 5 and roll is 2", True),
        ("(a + 1) * 2 is 10", True),
        ("a + 1 * 2 is 10", False),
        ("roll % a >= 3", True),
        ("roll % (a - 4) is 0", True),
        ("a * 2-3 is 5", True),
        ("on red and not on blue", True),
        ("seat is 1 and round is 1 and lap is 1", True),
        ("rank is 2", True),
        ("rank < 2", False),
    ],
)
def test_conditions(condition, holds):
    rules = {"dice": "2d6", "start": [0, 9, 7], "counters": {"a": 4}, "marks": {"red": "1-9 every 3", "blue": [8]}}
    race = Race(3, **rules, squares={7: {"if": condition, "do": "forward 3", "else": "back 3"}}).turn(2, 5)
    assert race.squares[0] == (10 if holds else 4)


def test_dice_in_an_amount_are_rolled_afresh_and_once():
    race = Race(squares={3: {"if": "d6 is 1 or 2", "do": ["forward d4", "forward roll"]}})
    assert race.turn(3, 2, 4).squares == [10]


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("d6+d4", (5, 2), 7),
        ("2d6-d4+1", (5, 2, 3), 5),
        ("d6*2", (4,), 8),
        ("4d6kh3", (1, 6, 3, 2), 11),
        ("2d6kl1", (5, 2), 2),
        ("3d6 drop highest", (5, 2, 6), 7),
        ("2d[0,1,1]", (1, 3), 1),
        ("3-8", (2,), 4),
        ("d6!", (6, 6, 2), 14),
        ("2d6!kh1", (6, 5, 1), 7),
        ([[1, "forward 2"], 2], (1,), 3),
        ({1: 3, 5: 1}, (1,), 5),  # a weighted die is picked by its index
    ],
)
def test_dice(dice, faces, total):
    assert Race(dice=dice).turn(*faces).squares == [total]


def test_high_low_and_doubles_are_of_the_dice_as_first_thrown():
    rolls = [{"if": "doubles", "do": "set a to 100"}, {"if": "round > 0", "do": "set a to 10 * high + low"}]
    rules = {"finish": 99, "counters": {"a": 0}, "rolls": rolls}
    assert Race(dice="3d6!kh1", **rules).turn(2, 6, 4, 3).counters == [62]
    assert Race(dice="d4+d6", **rules).turn(3, 3).counters == [100]


def test_a_turn_at_home_needs_the_roll_to_enter():
    race = Race(enter=6, squares={8: "back to start"}, rolls={1: "forward 9"})
    assert [race.turn(roll).squares for roll in (5, 1, 6, 2, 3, 6)] == [[0], [0], [6], [0], [0], [6]]


def test_a_face_that_is_an_effect_meets_no_test_and_counts_nothing():
    faces = {"dice": [2, "forward 5"]}
    assert Race(**faces, enter="even").turns(2, 1, 2).squares == [7]
    assert Race(**faces, squares={2: "stuck until even"}).turns(1, 2, 2, 1).squares == [4]
    assert Race(**faces, rolls={"even": "miss 1"}, squares={5: "back roll + 1"}).turns(2, 2).squares == [9]


def test_an_entry_drops_the_roll_only_if_it_moves_the_mover():
    def after(**entry):
        return Race(2, start=[0, 5], rolls=[{"if": 3, **entry}]).turn(3).squares

    assert after(who="next", do="back 1") == [3, 4]
    assert after(who="everyone", do="forward 1") == [1, 6]
    assert after(who="last", do="back 1") == [3, 5]  # it is at home, and so does not move
    assert after(do="nothing", move=False) == after(move=False) == [0, 5]


@pytest.mark.parametrize(
    ("effect", "square"),
    [("next red", 12), ("2nd next red", 16), ("3rd next red", 20), ("previous red", 4), ("2nd previous red", 8)],
)
def test_going_to_a_mark(effect, square):
    assert Race(start=8, home=0, marks={"red": "4-16 every 4"}, dice=[f"go to {effect}", 1]).turn(1).squares == [square]


def test_cards_go_back_only_when_the_deck_has_run_out():
    race = Race(dice="draw d", decks={"d": {"forward 1": 2, "forward 5": 1}})
    left = [list(race.turn(card).state.cards)[:2] for card in (1, 0, 0, 1)]
    assert (left, race.squares) == ([[2, 0], [1, 0], [2, 1], [2, 0]], [12])


def test_an_effect_goes_on_after_its_card():
    decks = {"a": [["draw b", "forward 1"]], "b": ["forward 2", "miss 1"]}
    assert Race(decks=decks, squares={1: ["draw a", "forward 4"], 3: "out"}).turn(1, 0, 0).squares == [8]


def test_win_ends_the_game_at_once_whatever_else_the_rules_say():
    rules = {"ending": "round", "counters": {"a": [0, 9]}, "winner": "most a"}
    race = Race(2, **rules, squares={1: ["win", "forward 3"], 2: "all win", 3: "all lose"})
    assert (race.turn(1).winners, race.squares) == ([0], [1, 0])
    assert Race(2, **rules, squares={2: "all win"}).turn(2).winners == [0, 1]
    assert Race(2, **rules, squares={3: "all lose"}).turn(3).winners == []


@pytest.mark.parametrize(
    ("rules", "winners"),
    [
        ({}, [1]),
        ({"winner": "most a"}, [0, 1]),
        ({"winner": "fewest a"}, [2]),
        ({"winner": "fewest a", "squares": {1: "out"}}, [0, 1]),
        ({"teams": [[1], [2, 3]], "squares": {1: "out"}}, [1, 2]),
        ({"cooperative": True}, []),
    ],
)
def test_who_wins_after_the_last_round(rules, winners):
    assert Race(3, last_round=1, counters={"a": [4, 4, 1]}, **rules).turns(2, 5, 1).winners == winners


def test_a_finish_ends_the_game_for_the_counter_to_decide():
    assert Race(2, finish=3, counters={"a": [0, 1]}, winner="most a").turn(4).winners == [1]
    assert Race(2, finish=3, cooperative=True, last_round=1).turns(1, 4).winners == [0, 1]


def test_a_standstill_ends_the_game_only_if_nothing_else_could():
    trapped = {"squares": {"1-2": "trap"}}
    assert Race(2, **trapped).turns(1, 2).winners == []
    assert Race(2, **trapped, last_round=2).turns(1, 2, (), ()).winners == [1]
    stalled = {"finish": 3, "dice": [2, 4], "overshoot": "stay", "counters": {"a": {"at": {2: "win"}}}}
    assert Race(**stalled, rolls={4: "gain 1 a"}).turns(1, 2, 2).winners == [0]


def test_a_game_with_no_board():
    race = Race(2, finish=None, counters={"a": {"at": {9: "win"}}}, rolls={"2-6": "gain roll a"}).turns(5, 1, 3, 6, 2)
    assert (race.squares, race.counters, race.winners) == ([0, 0], [10, 6], [0])


def test_a_name_beside_an_if_counts_when_something_comes_of_it():
    door = {"name": "Door", "if": "round is 2", "do": "miss 1"}
    assert Race(squares={"1-2": door}).turns(1, 1).events["Door"] == 1
    assert Race(squares={"1-2": door | {"else": "forward 0"}}).turns(1, 1).events["Door"] == 2
