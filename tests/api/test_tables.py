"""The tables of sweeps, flow and the other commands, and the layout of the results file."""

import json
from pathlib import Path

import pytest

from balance.api.frames import spreadsheets
from balance.api.results import Results
from balance.results import stored
from balance.scenario import load


def about(value):
    return {"value": value, "low": value - 0.25, "high": value + 0.25}


def rows(table, *columns):
    return table[list(columns)].to_numpy().tolist()


def test_a_format_1_scenario_means_what_it_meant(results):
    for scenario in Path(__file__).parents[1] / "cli/format-1.yaml", results["scenario"]:
        settings = load(scenario).settings
        assert {key: settings[key] for key in results["scenario"]} == results["scenario"]


def test_a_sweep_has_a_column_for_its_setting(results):
    points = results["variants"][1:]
    expected = [[mars, point["seat_gap"]["value"]] for mars, point in zip((23, 24), points, strict=True)]
    assert rows(Results(results).sweep, "rules.mars", "seat_gap") == expected


def test_flow_and_places_hold_the_stored_figures(results):
    found, flow = Results(results), results["flow"]
    figures = found.flow.set_index("figure").value
    assert figures["lead.margin.mean"] == flow["lead"]["margin"]["mean"]["value"]
    assert figures["choices.by_seat.4"] == flow["choices"]["by_seat"][3]["value"]
    first = flow["lead"]["by_standing"][0]
    assert list(found.standings.iloc[1])[:3] == [first["played"], 2, first["win_rates"][1]["value"]]
    given = found.wins_given.set_index("event").win_rate_without
    assert given["slingshot"] == flow["wins_given"]["slingshot"]["win_rate_without"]["value"]
    board = {"labels": ["1", "2"], "names": {"1": "Inn"}}
    results["places"] = {"board": board, "events": [{"name": "landed", "by_space": [about(1), about(2)]}]}
    assert list(Results(results).places.iloc[1]) == ["landed", "2", "Inn", 2, 1.75, 2.25]


def test_scores_name_teams_before_lone_seats(results):
    spreads = [{"mean": about(n), "p5": 0, "median": n, "p95": 9} for n in range(4)]
    results |= {"teams": [{"name": "Red", "seats": [1, 3]}], "scores": {"sides": spreads[:3], "margin": spreads[3]}}
    expected = [["Red", 0], ["Seat 2", 1], ["Seat 4", 2], ["Winning margin", 3]]
    assert rows(Results(results).scores, "name", "mean") == expected


def test_a_candidate_shows_the_settings_that_it_leaves_alone(results):
    target = {"path": "seat_gap", "figure": about(0.5)}
    tried = {"changes": {"rules.dice": [1, 2]}, "size": 1, "stage": "heat", "games": 9, "status": "met"}
    settings = {"rules.dice": {"now": "d6"}, "rules.squares.3": {"now": "+3"}}
    results |= {"variants": [], "tuning": {"settings": settings, "candidates": [tried | {"targets": [target]}]}}
    row = spreadsheets(results)["candidates"].splitlines()[1]
    assert row == b'1,"[1, 2]","\'+3",1,"heat",9,"met","seat_gap",0.5,0.25,0.75'


def test_matches_and_perfect_play(results):
    match = {"bot": "a", "field": None, "games": 9, "win_rate": about(0.5), "lead": None}
    match |= {"field_win_rate": None, "no_winner": about(0.25)}
    place = {"place": 7, "moves": [None, {"offered": 2, "best": 0.5, "cost": 0.1}]}
    results |= {
        "tournament": {"matches": [match]},
        "strategy": {"has_places": True, "moves": ["hold", "roll"], "by_place": [place]},
        "best_responses": [{"player": 4, "win_rate": about(0.5), "gain": about(0.25)}],
    }
    found = Results(results)
    assert rows(found.matches, "bot", "win_rate_high", "lead") == [["a", 0.75, None]]
    assert rows(found.strategy, "place", "move", "best") == [[7, "roll", 0.5]]
    assert rows(found.best_responses, "name", "gain") == [["Beginner", 0.25]]


def test_the_file_keeps_plain_values_on_one_line(results):
    text = stored.dumps(results)
    assert json.loads(text) == results
    assert f'\n "seat_gap": {json.dumps(results["seat_gap"])},\n' in text
    assert json.dumps(results["rounds"]["histogram"]) in text
    with pytest.raises(ValueError, match="JSON"):
        stored.dumps({"seats": [{"value": float("nan")}]})
