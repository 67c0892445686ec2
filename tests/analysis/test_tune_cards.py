"""Searches over every card's numbers."""

import csv
from pathlib import Path
from random import Random

import pytest

import balance
from balance.report import html

DUEL = Path(__file__).parents[2] / "scenarios/cards/duel.py"
FACTIONS = "Ash", "Bay", "Elm"
LEVEL = {"role_gap": {"max": "3%"}}
COSTS = {"rules.cards.*.cost": {"from": 1, "to": 9}}


def duel(kinds, **settings):
    """Three factions with the same cards, so that any gap is planted."""
    random = Random(1)
    costs = [2 + number % 3 for number in range(kinds)]
    deck = [(cost, cost + (lean := random.randint(0, 1)), cost + 1 - lean) for cost in costs]
    cards = [
        {"name": f"{faction} {number}", "faction": faction, "cost": cost, "attack": attack, "health": health}
        | {"copies": max(1, 36 // kinds)}
        for faction in FACTIONS
        for number, (cost, attack, health) in enumerate(deck)
    ]
    return {"game": str(DUEL), "rules": {"cards": cards}, "games": 50_000, "analyses": [], **settings}


def planted(scenario, column, by, *names):
    for card in scenario["rules"]["cards"]:
        card[column] += by * (card["name"] in names)
    return scenario


def before_and_after(results):
    tuning = results.to_dict()["tuning"]
    return [each["targets"][0]["figure"] for each in (tuning["candidates"][0], tuning["shown"])]


def played_again(results, folder):
    """The new sheet, in a plain run on a seed that the search never saw."""
    results.write(folder)
    sheet = str(folder / "scenario.tune.best.csv")
    return balance.run({"game": str(DUEL), "rules": {"cards": sheet}}, games=100_000, seed=99, analyses=[]).to_dict()


def listed(folder):
    with (folder / "scenario.tune.changes.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_declared_costs_level_the_factions(tmp_path):
    scenario = planted(planted(duel(18, targets=LEVEL), "attack", 2, "Ash 1", "Ash 2"), "cost", 1, "Elm 1")
    results = balance.tune(scenario)
    before, after = before_and_after(results)
    assert results.passed and before["low"] > 0.1 and after["high"] <= 0.03
    again = played_again(results, tmp_path)
    assert again["role_gap"]["value"] < 0.03
    changes = listed(tmp_path)
    assert 0 < len(changes) <= 10
    assert not [card for card in again["cards"] if card["outlier"] and card["name"] in {c["card"] for c in changes}]
    for each in changes:
        assert f"{each['card']}’s cost from {each['from']} to {each['to']}" in results.verdict[0]
    assert "with brawler playing" in results.verdict[1] and "the cost of 54 cards" in results.verdict[2]
    assert list(results.candidates)[:3] == ["candidate", "cards", "size"]


@pytest.mark.parametrize(("column", "harm"), [("cost", -3), pytest.param("attack", 7, marks=pytest.mark.slow)])
def test_an_outlier_is_brought_back_whichever_way_its_column_works(column, harm):
    tune = {f"rules.cards.*.{column}": {"from": 1, "to": 15}}
    scenario = planted(duel(18, targets={"card_gap": {"max": "12%"}}, tune=tune, games=10_000), column, harm, "Bay 2")
    scenario["rules"]["cards"][20]["keyword"] = "rush"
    results = balance.tune(scenario)
    assert results.passed and before_and_after(results)[0]["low"] > 0.12
    changes = results.to_dict()["best"]["rules"]["cards"]
    assert len(changes) <= 2 and harm * (changes["Bay 2"][column] - scenario["rules"]["cards"][20][column]) < 0


def test_a_cost_that_is_too_far_out_for_the_declared_steps_starts_from_the_suggested_one():
    scenario = {"game": str(DUEL), "games": 20_000, "analyses": [], "targets": {"cards.Slag Brute": {"min": "-3%"}}}
    results = balance.tune(scenario, **{"rules.cards.Slag Brute.cost": 8})
    assert results.passed and results.to_dict()["best"]["rules"]["cards"]["Slag Brute"]["cost"] < 8 - 2


def test_roles_are_not_levelled_by_breaking_a_card():
    target = {"roles.Bay": {"min": "55%"}}
    results = balance.tune(duel(18, targets=target, tune={"rules.cards.Bay 2.cost": [1, 4]}, games=6000))
    assert not results.passed and "without making a card an outlier" in results.verdict[0]


def test_a_seed_gives_one_answer_on_any_threads_and_keeps_to_its_candidates():
    scenario = planted(duel(18, targets=LEVEL, tune=COSTS, games=1200), "attack", 3, "Ash 1", "Ash 2")
    one, three = (balance.tune(scenario, threads=n, candidates=18).to_dict()["tuning"] for n in (1, 3))
    assert one == three and one["method"] == "descent" and 12 < len(one["candidates"]) <= 18


@pytest.mark.slow
def test_two_hundred_cards_with_three_columns_each(tmp_path):
    tune = {f"rules.cards.*.{column}": {"from": 1, "to": 9} for column in ("cost", "attack", "health")}
    scenario = duel(67, targets=LEVEL, tune=tune)
    results = balance.tune(
        planted(scenario, "attack", 2, *(f"Ash {number}" for number in (0, 1, 2, 6, 7, 8, 12, 13, 15, 16)))
    )
    assert results.passed and before_and_after(results)[0]["low"] > 0.1
    assert played_again(results, tmp_path)["role_gap"]["value"] < 0.03
    assert len(listed(tmp_path)) <= 10
    assert html(results.to_dict()).count("Elm 66’s") < 3
