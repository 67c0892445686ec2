"""Small races whose exact figures were worked out apart from this program, by solving and by playing."""

import pytest

import balance

GAMES = 100_000


def case(seats, rounds, **rules):
    return pytest.param(seats, rounds, rules, id=" ".join(rules))


def wait_for(chance):
    """One player, who wins with this chance on each turn."""
    return [1], 1 / chance


CASES = [
    case(*wait_for(1 / 6), finish=6, enter=6),
    case(*wait_for(11 / 36), finish=1, enter=6, dice="best of 2d6"),
    case(*wait_for(1 / 36), finish=1, enter="> 12", dice="d6!"),
    case(*wait_for(3 / 9), finish=1, enter="doubles", dice=[[1, 2, 3], [1, 2, 3]]),
    case(*wait_for(1 / 4), finish=1, dice={1: "25%", "nothing": "75%"}),
    # The one good card of four is as likely to be in any place.
    case(
        [1], 2.5, finish=9, dice="draw cards", marks={"red": [9]}, decks={"cards": {"go to next red": 1, "nothing": 3}}
    ),
    # Three heads before three tails, which takes 3, 4 or 5 tosses with chances 2/8, 3/8 and 3/8.
    case([0.5], 33 / 8, finish=3, dice=[1, "gain 1 crow"], counters={"crow": {"shared": True, "at": {3: "all lose"}}}),
    # Two sixes in a row take 6 + 36 rolls.
    case([1], 42, counters={"run": {"at": {2: "win"}}}, rolls={6: "gain 1 run", "1-5": "set run to 0"}),
    # Each throw wins for seat 1 one time in three, so only a throw of seat 2's is in round 1 too.
    case(
        [1 / 3, 2 / 3],
        1,
        finish=1,
        rolls=[
            {"if": f"roll {test} 2", "move": False, "who": f"seat {seat}", "do": "forward 1"}
            for seat, test in ((1, "<="), (2, ">"))
        ],
    ),
    # Seat 1 passes square 0 with half of its rolls, and seat 2 with all. A tie is half a win.
    case(
        [1 / 4, 3 / 4],
        1,
        finish=4,
        laps="endless",
        dice="d2",
        start=[2, 3],
        last_round=1,
        winner="most coins",
        counters={"coins": 0},
        passing={0: "gain 2 coins"},
    ),
    # A ring of one square is passed at every step, so this is the wait for three heads.
    case(
        [1], 6, finish=1, laps="endless", dice="coin", counters={"gems": {"at": {3: "win"}}}, passing={0: "gain 1 gem"}
    ),
    # These were worked out as Markov chains.
    case(
        [0.8297453],
        37.691652,
        finish=40,
        dice=[1, 2, 3, 4, -1, -2, "gain 1 clue"],
        counters={"clues": {"at": {9: "all lose"}}},
    ),
    case([0.4035737, 0.3264949, 0.2699314], 4.858988, finish=16, squares={"5, 11": {"who": "leader", "do": "back 3"}}),
    case([1], 11.285714, finish=10, start=5, home=0, dice="1 or 2", snakes={8: 2}),
    case(
        [0.5010028, 0.4989972],
        7.710307,
        finish=15,
        dice="draw a card",
        marks={"star": "1-13 every 3", "moon": "2-14 every 3"},
        decks={"sky": {"go to next star": 2, "go to next moon": 2, "go to 2nd next star": 1, "start again": 1}},
    ),
    case(
        [0.4225441, 0.5774559],
        6,
        finish=10,
        laps="endless",
        last_round=6,
        start=[0, 2],
        winner="most eggs",
        counters={"eggs": 0},
        passing={0: "collect 2 eggs"},
        squares={7: "lose an egg"},
    ),
    case(
        [0.5696862, 0.4303138],
        6.847612,
        finish=30,
        counters={"run": {"at": {3: "start again and set run to 0"}}},
        rolls={"6 and run is 2": "gain 1 run", 6: "gain 1 run and roll again", "1-5": "set run to 0"},
    ),
]


@pytest.mark.parametrize(("seats", "rounds", "rules"), CASES)
def test_solving_and_playing_give_the_exact_figures(seats, rounds, rules):
    scenario = {"game": "track", "players": len(seats), "rules": rules, "analyses": [], "seating": "fixed"}
    solved, played = balance.solve(scenario).to_dict(), balance.run(scenario, games=GAMES).to_dict()
    for results in solved, played:
        found = [*(seat["win_rate"] for seat in results["seats"]), results["rounds"]["mean"]]
        for figure, exact in zip(found, [*seats, rounds], strict=True):
            assert abs(figure["value"] - exact) <= 6e-7 + (figure["high"] - figure["low"]) * 4 / 3.92
