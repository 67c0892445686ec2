"""`winners` returns a set of seats, and one that returns a seat's number gets a notice."""

import pytest

from balance.usercode import load_game
from balance.usercode.winners import seat_for_set

WINNERS = "def winners(state, rules):\n    "
KEPT = "return state.turn\ndef apply(state, rules, seat, action, dice, log):\n    state.turn = "
NUMBERS = [
    "return 0 if state.points[0] > state.points[1] else 1",
    "return list(state.points).index(max(state.points))",
    "best = max(range(rules.players), key=lambda s: state.points[s])\n    return best",
    "for s in range(rules.players):\n        if state.points[s] == 2: return s\n    return 0",
    KEPT + "seat",
]
SETS = [
    "return kit.bit(0) if state.points[0] > 1 else 0",
    "return 1 if state.points[0] > state.points[1] else 2",
    "return 1 << list(state.points).index(2)",
    "won = 0\n    for s in range(rules.players):\n        won |= (state.points[s] == 2) << s\n    return won",
    "return 0",
    "return state.points[0]",
    "return 1 if state.points[0] > 1 else 0\nTEAMS = {'Us': [0, 1]}",
    KEPT + "seat + 1",
    KEPT + "kit.bit(seat)",
]


@pytest.mark.parametrize("body", NUMBERS + SETS)
def test_only_a_seats_number_gets_the_notice(write, tiny, body):
    game = load_game(write("game.py", f"{tiny}PLAYERS = 2\n{WINNERS}{body}"))
    assert len(list(seat_for_set(game, 2))) == (body in NUMBERS)
    assert not list(seat_for_set(game, 1))


def test_it_reaches_the_results(write, play, tiny):
    write("game.py", tiny + WINNERS + NUMBERS[0])
    [notice] = play({"game": "game.py", "players": 2, "games": 2}, interpret=True)["notices"]
    assert "game.py, line 18: winners seems" in notice and notice.endswith("Return bit(seat).")
