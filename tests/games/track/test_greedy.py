"""The greedy bot's choices where counters, cards or other players are involved."""

import pytest

from tests.games.track.race import Race

RICHEST = {"counters": {"coins": 5}, "winner": "most coins"}
LIVES = {"counters": {"lives": {"start": 1, "at": {0: "out"}}}}
ORCHARD = {
    "counters": {"apples": 0, "pears": {"start": 3, "at": {0: "gain 1 tree"}}, "trees": {"at": {2: "all win"}}},
}
FRUIT = {"start": 3, "shared": True, "at": {0: "all win"}}


def pick(kind):
    return {"if": f"{kind} > 0", "do": [f"lose 1 {kind}", "lose 1 fruit"]}


def choice(options, players=2, **rules):
    race = Race(players, **{**rules, "squares": {2: {"choose": options}, **rules.get("squares", {})}})
    race.step(dice=[2])
    return race.ask()


@pytest.mark.parametrize(
    ("better", "worse", "rules"),
    [
        ("gain 1 coin", "forward 9", RICHEST),
        ("forward 1", "gain 9 coins", {"counters": {"coins": 5}}),
        ("lose 1 coin", "gain 1 coin", RICHEST | {"winner": "fewest coins"}),
        ("gain 3 coins", "gain d4 coins", RICHEST),
        ({"draw": ["gain 10 coins", "nothing", "nothing"]}, "gain 3 coins", RICHEST),
        ("gain 3 coins", {"draw": {"gain 10 coins": 1, "nothing": 3}}, RICHEST),
        ("gain 2d6kh1 coins", "gain 4 coins", RICHEST),
        ("gain d6! coins", "gain 4 coins", RICHEST),
        ("forward 3", "gain 1 coin", RICHEST | {"squares": {5: "gain 2 coins"}}),
        ("forward 3", "gain 1 coin", RICHEST | {"passing": {4: "gain 2 coins"}}),
        ("draw d", "gain 2 coins", RICHEST | {"decks": {"d": {"gain 3 coins": 3, "nothing": 1}}}),
        ({"choose": ["lose 5 coins", "gain 3 coins"]}, "gain 2 coins", RICHEST),
        ({"if": "coins is 5", "do": "forward 3", "else": "back 1"}, "forward 2", {"counters": {"coins": 5}}),
        ({"who": "next", "do": "lose 3 coins"}, "gain 2 coins", RICHEST),
        ({"who": "leader", "do": "back 5"}, "forward 2", {"start": [0, 9]}),
        ("swap with leader", "forward 9", {"start": [0, 9]}),
        ("nothing", ["forward 9", "lose 1 life"], LIVES),
        ("gain 1 life", "nothing", LIVES),
        ("gain 1 gem", "forward 3", {"laps": "endless", "counters": {"gems": {"at": {5: "win"}}}}),
        ("win", {"who": "others", "do": "back 9"}, {"start": [0, 19]}),
        ("go to finish", {"who": "others", "do": "back 19"}, {"start": [0, 19]}),
        ("nothing", {"who": "everyone", "do": "forward 5"}, {"start": [0, 17]}),
        ("win", "nothing", {"counters": {"strikes": 0}, "winner": "fewest strikes"}),
        (pick("pears"), pick("apples"), {"counters": ORCHARD["counters"] | {"pears": 3, "fruit": FRUIT}}),
        ("lose 1 pear", "lose 1 apple", ORCHARD),
        ("nothing", "go to finish", RICHEST | {"counters": {"coins": [0, 1]}}),
    ],
    ids=str,
)
def test_it_takes_the_option_that_leaves_it_best_placed(better, worse, rules):
    assert (choice([better, worse], **rules), choice([worse, better], **rules)) == (0, 1)


def test_the_first_wins_a_tie():
    options = ["gain 7 coins", "gain 2d6 coins"]
    assert choice(options, **RICHEST) == choice(options[::-1], **RICHEST) == 0


def test_it_counts_the_cards_that_are_left():
    race = Race(
        **RICHEST, decks={"d": ["gain 6 coins", "nothing"]}, squares={"2, 4": {"choose": ["gain 2 coins", "draw d"]}}
    )
    assert race.turn(2, 0).turn(2).counters == [13]


def test_as_chosen_it_picks_the_rival_who_is_furthest_on():
    race = Race(4, start=[0, 3, 9, 5], squares={2: {"who": "chosen", "do": "back 2"}})
    assert race.turn(2).squares == [2, 3, 7, 5]
