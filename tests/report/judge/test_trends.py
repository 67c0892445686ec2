"""What a sweep leads with, and what its charts show, for made-up figures."""

import pytest

from balance.report import verdict
from balance.report.blocks import Chart
from balance.report.judge.sweep import findings
from balance.report.sections.sweep import sections
from tests.report.made_up import add_variant, figures, near, results


def point(first=0.5, rounds=5.1, margin=0.01, unfinished=0.0, games=10**6):
    made = figures((first * (1 - unfinished), (1 - first) * (1 - unfinished)), games, unfinished=unfinished)
    made["rounds"]["mean"] = near(rounds, margin)
    return made


def swept(points, paths=("rules.laps",)):
    """`points` has the figures for each value, or each pair of values."""
    base, values = results((0.5, 0.5)), [each if isinstance(each, tuple) else (each,) for each in points]
    for value, made in zip(values, points.values(), strict=True):
        add_variant(base, str(value), {}, made, margin=1)["variants"][-1]["point"] = dict(
            zip(paths, value, strict=True)
        )
    settings = {path: list(dict.fromkeys(each)) for path, each in zip(paths, zip(*values, strict=True), strict=True)}
    return base | {"sweep": {"settings": settings, "skipped": []}}


def answer(given):
    return next(findings(given)).text


def chart(given, title):
    return next(each for each in next(sections(given)).blocks if isinstance(each, Chart) and each.title == title)


def test_a_sweep_leads_with_its_trend_and_its_best_value():
    assert verdict(swept({2: point(0.86), 10: point(0.65), 100: point(0.55)}))[0] == (
        "As laps goes from 2 to 100, Seat 1’s win rate falls from 86.0% to 55.0%. "
        "The seats are fairest at laps = 100 (a gap of 10.0 points)."
    )


@pytest.mark.parametrize("values", [(4, 15, 20), ("d4", "d15", "d20")])
def test_a_figure_that_turns_back_has_a_best_value_and_no_direction(values):
    said = answer(swept(dict(zip(values, [point(rounds=each) for each in (54, 26, 30)], strict=True))))
    assert f"Games are shortest at laps = {values[1]} (26.0 rounds)." in said
    assert f"ranges from 26.0 rounds (at {values[1]}) to 54.0 rounds (at {values[0]})." in said


def test_a_best_value_is_claimed_only_as_far_as_shown():
    said = answer(swept({1: point(rounds=54), 2: point(rounds=26, margin=0.2), 3: point(rounds=26.5, margin=0.2)}))
    assert said.endswith("Games are shortest at laps = 2 (26.0 rounds) in these games, but laps = 3 may do as well.")


def test_the_extremes_of_many_noisy_points_are_no_trend():
    noisy = {laps: point(rounds=10 + 0.03 * laps, margin=0.4) for laps in range(50)}
    assert answer(swept(noisy)).endswith("too few games were played to tell whether anything changes.")


def test_a_point_whose_games_are_cut_off_is_neither_shortest_nor_fairest():
    given = swept({1: point(0.6, rounds=8), 2: point(0.5, rounds=4, unfinished=0.9)})
    assert answer(given) == "As laps goes from 1 to 2, the share of unfinished games rises from 0% to 90.0%."
    assert [row[1].text for row in chart(given, "Mean rounds").table.rows] == ["8.000", "at least 4.000"]


def test_a_length_that_is_cut_off_is_a_bound():
    said = answer(swept({1: point(rounds=4), 2: point(rounds=8, unfinished=0.2)}))
    assert "lengthens from 4.0 rounds to at least 8.0 rounds" in said


def test_the_seat_gap_is_in_points():
    gap = chart(swept({1: point(0.6), 2: point(0.55)}), "Seat gap")
    assert gap.drawing.y.title == "Points"
    assert [row[1].text for row in gap.table.rows] == ["20.0 points", "10.0 points"]


@pytest.mark.parametrize(("longest", "shades"), [(10.5, 1), (20, 2)])
def test_a_heat_map_shades_only_what_is_shown_to_differ(longest, shades):
    points = {(1, 1): longest, (1, 2): 10, (2, 1): 10, (2, 2): 10}
    given = swept({at: point(rounds=each, margin=0.2) for at, each in points.items()}, ("rules.laps", "rules.jumps"))
    assert len({tile.colour for _, row in chart(given, "Mean rounds").drawing.rows for tile in row}) == shades


@pytest.mark.parametrize(("rounds", "said"), [(5, "Each value of laps"), (5.89, "No value of laps surely")])
def test_a_point_must_meet_a_target_by_more_than_luck(rounds, said):
    given = swept({laps: point(rounds=rounds, margin=0.1) for laps in range(20)})
    for each in given["variants"]:
        target = {"path": "rounds.mean", "min": None, "max": 6, "share": False, "status": "met"}
        each["targets"] = [target | {"figure": each["rounds"]["mean"]}]
    assert answer(given).startswith(said)
