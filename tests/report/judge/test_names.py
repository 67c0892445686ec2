import pytest

from balance.report.judge import names
from tests.report.made_up import full


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("seat_gap", "the seat gap"),
        ("no_winner", "the share of games with no winner"),
        ("rounds.p95", "the 95th-percentile number of rounds"),
        ("seats.2.win_rate", "Seat 2’s win rate"),
        ("seats.6.win_rate", "Seat 6’s win rate"),
        ("players.1.by_seat.3", "Player 1’s win rate as Seat 3"),
        ("players.1.blamed", "the share of games in which Player 1 is blamed"),
        ("events.jump", "the times a game that “A horse jumps” happens"),
        ("positions.rest.by_place.3.chosen.gain", "the gain from “rest” where the bot chose it, on furlong 3"),
        ("mirrors.3.seat_gap", "the seat gap with sly in every seat"),
        ("variants.1.change.players.2.win_rate", "the change in Player 2’s win rate in the variant “Calmer”"),
    ],
)
def test_a_figure_has_the_designers_words(path, name):
    assert names.figure_in_sentence(full(), path) == name


def test_a_point_names_its_settings():
    point = {"rules.start.3": 1, "players.1.mistakes": 0.05}
    assert names.point(full(), point) == "Seat 3’s start = 1 with Player 1’s rate of mistakes = 5%"
