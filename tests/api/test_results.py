"""`balance.run` and its results."""

import html
import json
import os
import re
from pathlib import Path

import pytest

import balance as package
from balance.api.tables import TABLES


def test_run_gives_what_the_command_stores_and_writes_nothing(balance, quick_page):
    results = package.run("race.yaml", games="1.2k", mars=23, threads=1)
    assert os.listdir() == ["race.yaml"]
    assert repr(results) == "<Results of Space Race: 1,200 games>"
    stored = json.loads(balance("run", "race.yaml", "--json", "--games", "1200", "--set", "mars=23").stdout)
    assert {**results.to_dict(), "run": None} == {**stored, "run": None}


def test_run_takes_a_dict_and_leaves_it_alone():
    scenario = {"game": "space-race", "players": 3, "games": 60, "analyses": [], "rules": {"venus": 7}}
    rules = package.run(scenario, rules={"mars": 22}).to_dict()["scenario"]["rules"]
    assert (rules["mars"], rules["venus"]) == (22, 7)
    assert scenario["rules"] == {"venus": 7}


def test_bad_input_raises_the_public_error():
    with pytest.raises(package.BalanceError, match="mars"):
        package.run("race.yaml", marz=23)


def test_an_interrupted_run_warns(monkeypatch, results):
    monkeypatch.setattr("balance.api.run_analysis", lambda scenario, runner: results | {"partial": True})
    with pytest.warns(UserWarning, match="partial"):
        assert repr(package.run("race.yaml")).endswith(", partial>")


def test_tables_hold_the_stored_figures(results):
    found = package.Results(results)
    assert list(found.seats.win_rate_low) == [seat["win_rate"]["low"] for seat in results["seats"]]
    assert list(found.players.bot) == [player["bot"] for player in results["players"]]
    assert found.summary.set_index("figure").value["rounds.p95"] == results["rounds"]["p95"]
    assert found.events.set_index("event").per_game["slingshot"] == results["events"]["slingshot"]["value"]
    assert (found.rounds["round"] * found.rounds.share).sum() == pytest.approx(results["rounds"]["mean"]["value"])
    assert found.mirrors.win_rate.iloc[-1] == results["mirrors"][-1]["seats"][-1]["win_rate"]["value"]
    assert found.action_values.gain[0] == results["players"][0]["action_values"]["abstain"]["value"]
    everywhere = found.positions[found.positions.place.isna()].set_index("positions")
    assert everywhere.gain["chosen"] == results["positions"]["abstain"]["chosen"]["gain"]["value"]
    variant = results["variants"][0]
    row = found.variants.set_index(["variant", "figure"]).loc[variant["name"], "no_winner"]
    assert (row.value, row.change) == (variant["no_winner"]["value"], variant["change"]["no_winner"]["value"])
    assert found.teams.empty
    assert "win_rate" in found.teams


def test_every_table_is_an_attribute_and_in_the_manual(results):
    manual = (Path(__file__).parents[2] / "docs/reference/python.md").read_text("utf-8")
    del results["sweep"]  # the manual cannot name a column for each swept path
    results["variants"] = []
    for name in TABLES:
        row = re.search(rf"^\| `{name}` \|.*", manual, re.MULTILINE)[0]
        for column in getattr(package.Results(results), name):
            assert f"`{re.sub('_(low|high)$', '', column)}`" in row


def test_changing_the_dict_does_not_change_the_results(results):
    found = package.Results(results)
    found.to_dict()["seats"].clear()
    assert len(found.seats) == 4


def test_a_notebook_shows_the_report_in_a_sandbox(results, monkeypatch):
    page = '"></iframe><script>alert("&amp;")</script>'
    monkeypatch.setattr("balance.report.html", lambda results: page)
    frame = package.Results(results)._repr_html_()
    assert frame.startswith('<iframe sandbox="allow-scripts" ')
    assert html.unescape(re.search('srcdoc="([^"<]*)"', frame)[1]) == page
