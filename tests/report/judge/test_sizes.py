import pytest
from scipy import stats

from balance.report.judge.sizes import Size, size
from balance.results.sizes import QUESTIONS, gap_limit, widened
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


def test_a_claim_picked_from_more_comparisons_needs_more_evidence():
    found = [size(near(0.02, 0.009), 0.005, among) for among in (1, 100, 10_000)]
    assert found == [Size.LARGE, Size.BORDERLINE, Size.UNKNOWN]


@pytest.mark.parametrize("among", [1, 7, 500])
def test_all_the_comparisons_of_a_page_share_one_chance_in_twenty(among):
    errors = widened(near(0, stats.norm.isf(0.025)), among)["high"]
    assert 2 * stats.norm.sf(errors) * among * QUESTIONS == pytest.approx(0.05)


def test_many_comparisons_cost_nothing_to_what_is_exact_or_within_the_limit():
    assert size(near(0.011, 0), 0.01, 10**6) is Size.LARGE
    assert size(near(0.001, 0.008), 0.01, 10**6) is Size.NONE
