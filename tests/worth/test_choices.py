"""Choice worth, and how often each card is seen, chosen and left in hand."""

import pytest

from balance import BalanceError, kit, report
from balance.scenario import load
from balance.scenario.changes.tunable import to_tune
from tests.worth.sheets import by_name, near, played, run

FOUR = [{"name": name, "power": power} for name, power in zip("ABCD", (9, 6, 3, 0), strict=True)]


def test_in_the_deck_builder_the_drawing_card_helps_and_a_useless_one_does_harm():
    buyer = {"bot": "buyer", "priorities": ["Manor", "Sovereign", "Scribe", "Shilling", "Dud"]}
    dud = {"kind": "land", "cost": 2, "copies": 10}
    results = run("market", players=[buyer] * 2, analyses=["cards"], **{"rules.cards.Dud": dud})
    cards = by_name(results.to_dict())
    assert cards["Scribe"]["choice_worth"]["low"] > 0.1
    assert cards["Dud"]["choice_worth"]["high"] < -0.03
    assert cards["Farm"]["choice_worth"] is None
    [said] = [sentence for sentence in results.verdict if "Dud" in sentence]
    assert said.startswith("With buyer playing") and "Scribe" in said and "Choosing Dud does harm" in said


def test_choice_worth_is_what_a_player_loses_who_never_buys_the_card():
    money = {"bot": "buyer", "priorities": ["Manor", "Sovereign", "Shilling"]}
    found = played("market", players=["buyer", money], analyses=["cards"], games=40_000)
    # Without Scribes the two play alike. Only the first ever chooses one, so the other's nothing is not averaged in.
    assert near(by_name(found)["Scribe"]["choice_worth"], found["players"][0]["win_rate"]["value"] - 0.5)


def test_a_ban_yields_when_nothing_else_is_legal():
    """With three cards each, all are played in the end."""
    cards = [each | {"copies": 3} for each in FOUR]
    found = played("fair", {"cards": cards, "hand": 3}, analyses=["cards"], games=2000)["cards"]
    assert [card["choice_worth"]["value"] for card in found[:3]] == [0, 0, 0]
    assert [card["left_in_hand"] for card in found] == [0, 0, 0, 0]


def test_descriptions():
    """All eight cards are dealt, and each player keeps its lowest."""
    cards = [{"name": str(power), "power": power} for power in range(8)]
    cards += [{"name": "Out", "copies": 0}, {"name": "Sun", "table": True}, {"name": "Moon", "table": True}]
    found = by_name(played("fair", {"cards": cards}, analyses=["cards"], games=8000))
    assert (found["7"]["seen"], found["7"]["chosen"], found["7"]["left_in_hand"]) == (1, 1, 0)
    assert (found["0"]["chosen"], found["0"]["left_in_hand"], found["0"]["choice_worth"]) == (0, 1, None)
    assert found["1"]["left_in_hand"] == pytest.approx(4 / 7, abs=0.025)  # the 0 is in the other hand
    assert (found["Sun"]["in_game"], found["Sun"]["chosen"], found["Sun"]["left_in_hand"]) == (1, None, None)
    assert found["Sun"]["seen"] == pytest.approx(0.5, abs=0.025)
    assert (found["Out"]["in_game"], found["Out"]["seen"]) == (0, 0)


def test_bans_go_alike_compiled_and_interpreted():
    settings = {"rules": {"cards": [each | {"copies": 3} for each in FOUR]}, "analyses": ["cards"], "games": 60}
    compiled = played("fair", **settings)["cards"]
    assert compiled == played("fair", **settings, interpret=True)["cards"]
    assert compiled[0]["choice_worth"]["value"] > 0


def test_a_bot_that_ignores_a_ban_costs_only_choice_worth():
    results = played("fair", players=["stubborn"] * 2, analyses=["cards"], games=400)
    [notice] = results["notices"]
    assert notice.startswith("Choice worth was left out") and "stubborn" in notice
    assert all(card["draw_worth"] and "choice_worth" not in card for card in results["cards"])


def test_a_budget_too_small_for_the_bans_says_so():
    results = played("fair", analyses=["cards"], analysis_budget=10_000)
    assert results["left_out"] == {"choice worth": "budget"}


@pytest.mark.parametrize("hint", [kit.Chosen[int], kit.Chosen])
def test_only_a_card_can_be_chosen(hint):
    with pytest.raises(BalanceError, match="'amount' is Chosen, but is not a card"):

        class Bid(kit.Move):
            amount: hint


@pytest.mark.parametrize("draft", [False, True])
def test_choice_worth_leads_where_cards_are_passed_on(draft):
    cards = [{"name": f"Dish {power}", "power": power, "copies": 3} for power in (-9, 0, 1, 2, 3, 9)]
    results = run("fair", {"cards": cards, "hand": 3, "draft": draft}, analyses=["cards"], games=4000)
    assert results.to_dict()["card_pools"][0].get("passed_on", False) == draft
    said = "may never choose Dish 9 loses most" if draft else "Dish 9 is the strongest card"
    assert said in " ".join(results.verdict)


def test_only_one_column_is_the_cost():
    with pytest.raises(BalanceError, match="Both gold and wood are marked"):

        class Card(kit.Card):
            gold: kit.Cost
            wood: kit.Cost


def test_a_draft_says_how_to_price_a_card_and_that_way_works():
    cards = [{"name": f"Dish {power}", "power": power, "cost": 4, "copies": 3} for power in (*range(7), 9)]
    results = run("fair", {"cards": cards, "hand": 5, "draft": True}, analyses=["cards"], games=4000).to_dict()
    [check] = [each["text"] for each in results["checks"] if each["name"] == "cards"]
    assert "Costs are not judged here, but Dish 9 has the highest choice worth" in check
    assert "“cards.Dish 9.choice_worth”" in report.html(results)
    scenario = load(results["scenario"], {"targets": {"cards.Dish 9.choice_worth": {"max": "5%"}}})
    assert to_tune(scenario, scenario.tunable, {}) == {"rules.cards.Dish 9.cost": list(range(1, 9))}
