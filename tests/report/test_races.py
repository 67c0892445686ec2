"""What the report shows of a race: counters, losers, endings, cards and conditions, marks and rings."""

import json
from functools import cache
from pathlib import Path

import pytest

import balance
from balance import report
from balance.results import stored
from tests.browser import DESKTOP, PHONE, chromium, visit  # noqa: F401
from tests.report.reading import page_text

RACES = Path(__file__).parents[2] / "scenarios/races"
NAME = "</script><img src=x>'"


def played(players=2, games=4000, **rules):
    return balance.run({"game": "track", "players": players, "rules": rules, "games": games}).to_dict()


@cache
def example(name):
    return balance.run(RACES / f"{name}.yaml", games=6000).to_dict()


def values(estimates):
    return [each["value"] for each in estimates]


def test_counters_are_followed_for_winners_and_losers():
    rolls = [{"if": "round > 0", "do": ["gain seat coins", "gain 1 clock"]}]
    counters = {"clock": {"shared": True}, "coins": 0}
    results = played(last_round=10, winner="most coins", counters=counters, rolls=rolls)
    clock, coins = results["race"]["counters"]
    assert (values(coins["losers"]), values(coins["winners"])) == ([*range(11)], [*range(0, 21, 2)])
    assert (values(coins["by_seat"]), clock["final"]["median"]) == ([10, 20], 20)
    assert results["race"]["losers"] is None
    text = page_text(results)
    assert "A typical game ends with “clock” at 20." in text
    assert "The mean is 20.0 for winners and 10.0 for losers." in text
    assert "Each game played ends by “Round 10 ends”." in text


def test_a_counter_that_meets_the_usual_max_is_in_the_verdict():
    rules = {"last_round": 40, "winner": "most coins", "rolls": {"1-6": "gain 10 * roll coins"}}
    assert "“coins” reached 1,000" in " ".join(report.verdict(played(counters={"coins": 0}, **rules)))
    assert "reached" not in " ".join(report.verdict(played(counters={"coins": {"max": 1000}}, **rules)))


def test_where_the_losers_stood():
    results = played(finish=10, laps=2, dice=[1], seat_dice={1: [4]}, squares={3: {"draw": ["out", "nothing"]}})
    losers = results["race"]["losers"]
    assert (losers["place"]["median"], losers["behind"]["median"]) == (4, 16)
    assert losers["out"]["low"] - 0.01 < 0.5 < losers["out"]["high"] + 0.01
    assert "A typical loser who is still in ends on square 4 of lap 1, which is 16 short of the finish." in page_text(
        results
    )


@pytest.mark.parametrize("command", [balance.run, balance.solve])
def test_each_way_to_end_each_card_and_each_condition_is_counted(command):
    squares = {1: {"name": "Gate", "if": "coin is 1", "do": "draw luck", "else": "forward 0"}, 2: "all lose"}
    rules = {"finish": 3, "dice": "d4", "last_round": 1, "squares": squares, "decks": {"luck": {"win": 1, "miss 1": 3}}}
    results = command({"game": "track", "players": 1, "rules": rules, "games": 200_000}).to_dict()
    endings = {each["name"]: each["share"]["value"] for each in results["endings"]}
    expected = {"all lose": 1 / 4, "luck: win": 1 / 32, "A piece finishes": 1 / 2, "Round 1 ends": 7 / 32}
    assert endings == pytest.approx(expected | {"Nobody can play on": 0}, abs=0.005)
    counted = {"Gate": 1 / 4, "if coin is 1: draw luck": 1 / 8, "luck: win": 1 / 32, "luck: miss 1": 3 / 32}
    assert {name: results["events"][name]["value"] for name in counted} == pytest.approx(counted, abs=0.005)
    assert results["event_details"]["if coin is 1: draw luck"]["part_of"] == "Gate"


def test_nothing_is_said_of_leaders_where_nothing_says_who_leads():
    assert played(dice=[1, 2, "win"])["flow"]["lead"] is None
    gems = {"counters": {"gems": {"at": {20: "win"}}}, "rolls": {"1-6": "gain roll gems"}}
    assert played(**gems)["flow"]["lead"]["halfway_win_rate"]["low"] > 0.6


def test_teams_are_the_sides():
    results = played(4, finish=12, teams={"Red": [1, 3], "Blue": [2, 4]})
    assert [(team["name"], team["seats"]) for team in results["teams"]] == [("Red", [1, 3]), ("Blue", [2, 4])]
    assert sum(values(team["win_rate"] for team in results["teams"])) == pytest.approx(1)


@pytest.mark.parametrize("name", sorted(path.stem for path in RACES.glob("*.yaml")))
def test_each_example_is_saved_and_opened_whole(name, tmp_path):
    results = example(name)
    assert results["notices"] == []
    (tmp_path / "race.json").write_text(stored.dumps(results), encoding="utf-8")
    opened = balance.load(tmp_path / "race.json")
    assert opened.to_dict()["race"] == json.loads(stored.dumps(results))["race"]
    assert len(opened.counters) == 11 * len(results["race"]["counters"])
    assert "Where did the losers stand?" in page_text(opened.to_dict())


@pytest.mark.parametrize(("size", "width"), [(28, DESKTOP), (13, PHONE), (70, PHONE)])
def test_a_ring_is_drawn_closed_with_its_marks(visit, size, width):  # noqa: F811
    results = played(games=200, finish=size, laps=2, marks={"red": [1, 5], NAME: [5]}, counters={NAME[2:8]: 0})
    seen = visit(report.html(results), width)
    board = seen.page.locator(".maps .board")
    places = board.locator(".cell").evaluate_all(
        "cells => cells.map(c => [+c.style.gridRowStart, +c.style.gridColumnStart])"
    )
    steps = [abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in zip(places, [*places[1:], places[0]], strict=True)]
    assert set(steps[:-1]) == {1}
    assert steps[-1] <= 2 or board.locator("path.round").count() == 1
    assert board.locator('[data-space="5"]').get_attribute("title").count(",") == 2
    colours = board.locator(".stripe span").evaluate_all("stripes => stripes.map(each => each.style.background)")
    assert (len(colours), colours.count("rgb(215, 38, 61)")) == (3, 2)
    assert f"{NAME}: 5." in seen.page.locator(".maps .board-key").text_content()
    assert seen.problems() == []


def test_a_rings_figure_has_the_same_shape():
    chart = next(each for name, each in balance.Results(example("ring")).charts().items() if "lands" in name)
    assert chart.axes[0].collections[0].get_array().reshape(8, 8).mask[1:-1, 1:-1].all()
