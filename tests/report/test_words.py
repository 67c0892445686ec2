import pytest

from balance.report import cells, words
from tests.report.made_up import near


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "no games"),
        (0.00000181, "1 game in 550,000"),
        (0.00066, "1 game in 1,500"),
        (0.3104, "31.0% of games"),
        (0.99999, "over 99.9% of games"),
        (1, "every game"),
    ],
)
def test_a_share_is_never_rounded_to_none_or_all(value, text):
    assert words.of_games(value) == text


def test_numbers():
    assert [words.number(n) for n in (0, 0.0341, 1, 7.88, 9.99, 1204.4)] == [
        "0",
        "0.034",
        "1",
        "7.9",
        "10",
        "1,204",
    ]
    assert words.points(-0.0327, signed=True) == "−3.3 points"
    assert words.points(-0.0004) == "0.04 points"
    assert words.fixed(-0.001, 1, signed=True) == "0.0"
    assert [words.plural(n, "round") for n in (1, 2)] == ["1 round", "2 rounds"]
    assert [words.listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_a_duration_runs_from_half_the_assumed_pace_to_one_and_a_half():
    assert [words.duration(m) for m in (0.5, 8, 240)] == [
        "15 to 45 seconds",
        "4 to 12 minutes",
        "2 to 6 hours",
    ]


def test_a_cell_has_the_digits_that_its_interval_needs():
    assert cells.share(near(0.3104, 0.0003))[:2] == ("31.04%", "31.01 to 31.07")
    assert cells.share(near(0.3104, 0.05))[:2] == ("31.0%", "26.0 to 36.0")
    assert cells.share(near(0.31041509, 0))[:2] == ("31.0415%", "")
