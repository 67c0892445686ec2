import pytest

from balance.analysis.figures.results import header
from balance.results.settings import setting_name
from balance.scenario import load
from tests.report.made_up import results

SQUARES = {"52": {"name": "Prison", "do": "trap"}, "5, 9, 20-23": {"name": "Goose", "do": "repeat move"}, "7": "miss 1"}
RULES = {"finish": 63, "squares": SQUARES, "dice": [1, 2, 3, {"name": "Nap", "do": "miss 2"}]}


def race(**settings):
    players = [{"bot": "greedy", "name": "Hare"}, "greedy", "greedy", "greedy"]
    scenario = load({"game": "track", "players": players, "rules": RULES, **settings})
    return results(names=[player.name for player in scenario.players]) | header(scenario, "run")


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("rules.start.3", "Seat 3’s start"),
        ("rules.seat_dice.1", "Seat 1’s dice"),
        ("rules.last_place", "last place"),
        ("rules.finish", "Finish"),
        ("rules.squares.52.do", "the effect of Prison (square 52)"),
        ("rules.squares.22", "Goose (square 22)"),
        ("rules.squares.5, 9, 20-23", "Goose (squares 5, 9, 20-23)"),
        ("rules.squares.7", "square 7"),
        ("rules.squares.8.do", "the effect of square 8"),
        ("rules.dice.2", "entry 2 of dice"),  # as many faces as seats, but not one for each
        ("rules.dice.4.do", "the effect of Nap (entry 4 of dice)"),
        ("rules.prices.gold_bar", "“gold bar” in prices"),
        ("players", "the number of players"),
        ("players.1", "Hare’s bot"),
        ("players.1.hold_at", "Hare’s “hold at”"),
        ("players.2.mistakes", "Player 2’s rate of mistakes"),
        ("players.6.bot", "Player 6’s bot"),
        ("seconds_per_turn", "seconds per turn"),
    ],
)
def test_a_setting_has_the_designers_words(path, name):
    assert setting_name(race(), path) == name


def test_a_named_player_who_keeps_a_seat_gives_it_that_name():
    fixed = race(seating="fixed")
    assert [setting_name(fixed, f"rules.start.{seat}") for seat in (1, 2)] == ["Hare’s start", "Seat 2’s start"]


def test_a_sweep_of_lineups_is_not_one_of_their_size():
    assert setting_name(race(sweep={"players": [["greedy"] * 2, ["random"] * 2]}), "players") == "the lineup"
