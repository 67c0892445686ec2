"""Percent is for shares, and points for their differences. What a sentence quotes is in its table."""

import json
import re
from pathlib import Path

import pytest

from balance.report import cells, html
from balance.report.judge import targets
from tests.report.made_up import full, near
from tests.report.test_page import text


@pytest.mark.parametrize(
    ("path", "least", "wanted", "found"),
    [
        ("seat_gap", None, "at most 3 points", "4.1 points"),
        ("mirrors.1.player_gap", 0.01, "1 to 3 points", "4.1 points"),
        ("players.1.action_values.rest", -0.03, "−3 to 3 points", "4.1 points"),
        ("positions.rest.all.gain", 0.03, "exactly 3 points", "4.1 points"),
        ("variants.1.change.no_winner", None, "at most 3 points", "4.1 points"),
        ("variants.1.no_winner", 0.01, "1% to 3%", "4.1%"),
    ],
)
def test_a_target_has_the_unit_of_its_figure(path, least, wanted, found):
    target = {"path": path, "min": least, "max": 0.03, "share": True, "figure": near(0.041, 0.005)}
    assert (targets.wanted(target), cells.measured(target).text, targets.value_text(target)) == (wanted, found, found)


def test_a_gap_in_a_table_of_win_rates_is_in_points():
    said = text(html(full()))
    assert "Best minus worst 12.0 points" in said
    assert "Best minus worst 10.0 points" in said  # in the mirror matches


def test_the_tables_of_flow_hold_what_its_sentences_quote():
    race = json.loads((Path(__file__).parents[1] / "released/figures/race.json").read_text("utf-8"))
    said = text(html(race))
    median = re.search(r"typically ends (\d+) spaces ahead", said)[1]
    eliminated = re.search(r"In ([\d.]+%) of games someone is eliminated", said)[1]
    assert f"Its median {median} " in said
    assert f"Games in which someone is eliminated early {eliminated} " in said
