import pytest

from balance.report.judge.sizes import Size, gap_limit, size
from tests.report.made_up import near


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("value", "margin", "expected"),
    [
        (0.05, 0.01, Size.LARGE),
        (0.03, 0.01, Size.BORDERLINE),
        (0.002, 0.0005, Size.SMALL),
        (0.002, 0.005, Size.NONE),
        (1e-15, 0, Size.NONE),
        (0.2, 0.3, Size.UNKNOWN),
    ],
)
def test_size_weighs_the_effect_and_its_interval(sign, value, margin, expected):
    assert size(near(sign * value, margin), 0.03) is expected


def test_a_gap_matters_sooner_among_more_players():
    assert gap_limit(1 / 8) < gap_limit(1 / 4) == gap_limit(1 / 2) == 0.03
