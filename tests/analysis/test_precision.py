import pytest

from balance.analysis import run
from balance.report import verdict
from balance.report.judge.limits import why_stopped
from tests.analysis.runs import estimates, play

MANY = 10**9


def test_it_stops_at_the_same_game_on_any_thread_count():
    one, three = (play(threads, precision="0.4%", games=MANY, variants={"Near": {"mars": 21}}) for threads in (1, 3))
    assert one | {"run": None} == three | {"run": None}
    assert one["precision"]["stopped"] == "reached"
    variant, change = one["variants"][0], one["variants"][0]["change"]
    watched = [each[key] for each in (one, variant, change) for key in ("seats", "players")] + [change["seat_gap"]]
    assert 0.003 < max((each["high"] - each["low"]) / 2 for each in estimates(watched)) <= 0.004
    assert f"stopped after {one['games']:,} games because each seat’s and player’s win rate" in " ".join(verdict(one))


def test_its_stretches_add_up_to_a_plain_run():
    results = play(precision="0.15%", games=MANY)
    assert results["games"] == pytest.approx(1.96**2 * 0.31 * 0.69 / 0.0015**2, rel=0.08)
    plain = play(games=results["games"])
    assert all(results[key] == plain[key] for key in ("seats", "rounds", "events"))


def test_it_has_a_minimum():
    results = play(precision="5%", games=MANY)
    assert (results["games"], results["precision"]["stopped"]) == (10_008, "reached")


@pytest.mark.parametrize("most", [2400, 24_000])
def test_it_has_a_maximum(most):
    results = play(precision="0.1%", games=most)
    assert (results["games"], results["precision"]["stopped"]) == (most, "most games")
    assert results["precision"]["needed"] == pytest.approx(822_000, rel=0.05)
    assert f"stopped at its maximum of {most:,} games" in " ".join(verdict(results))


def test_ctrl_c_between_stretches_keeps_the_games(monkeypatch):
    real, interruptions = run.sampled_figures, [KeyboardInterrupt, KeyboardInterrupt]

    def figures(*arguments):
        if interruptions:
            raise interruptions.pop()
        return real(*arguments)

    monkeypatch.setattr(run, "sampled_figures", figures)
    results = play(precision="0.1%", games=MANY)
    assert (results["partial"], results["games"], results["precision"]["stopped"]) == (True, 10_008, "interrupted")
    assert "was interrupted after 10,008 games" in " ".join(verdict(results))


def test_the_precision_is_not_claimed_for_a_gap_that_lacks_it():
    results = play(players=2, precision="0.8%", games=MANY, variants={"Same": {"mars": 25}})
    assert results["seat_gap"]["high"] - results["seat_gap"]["value"] > 0.008
    assert why_stopped(results).endswith("win rate, and each variant’s change in it, was known to ±0.8 points.")
