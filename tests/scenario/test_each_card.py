"""Settings to tune for each card."""

import pytest

from balance.analysis.figures.results import new_results
from balance.scenario import load
from balance.scenario.changes.tunable import to_tune

COSTED = "    cost: kit.Cost = Field(ge=0)\n    attack: int = 0\n    text: str = ''\n"
SHEET = "Name,Qty,Cost,Attack\nImp,1,1,2\nBolt,1,0,\nDr. No,1,4,3\nBoss,1,20,9\nSpare,0,2,2\n"


@pytest.fixture
def costed(market):
    market.game(card=COSTED)
    market.write("game/cards.csv", SHEET)
    return market


def many(market, count):
    market.write("game/cards.csv", "Name,Cost,Attack\n" + "".join(f"Card {n},3,2\n" for n in range(count)))


def test_a_star_leaves_out_cards_that_lack_the_number_or_lie_outside(costed):
    scenario = costed.load("tune: {cards.*.cost: {from: 0, to: 9}, rules.cards.*.Attack: {from: 0, to: 9}}")
    names = [path.removeprefix("rules.cards.") for path in scenario.tune]
    assert names == ["Imp.cost", "Bolt.cost", "Dr. No.cost", "Imp.attack", "Dr. No.attack", "Boss.attack"]
    [notice] = scenario.notices
    assert notice.startswith("market.yaml, line 2: A search leaves out 'Boss', whose cost is not from 0 to 9.")
    assert list(scenario.settings["tune"]) == ["rules.cards.*.cost", "rules.cards.*.attack"]
    assert load({**scenario.settings}).tune == scenario.tune


@pytest.mark.parametrize("order", [1, -1])
def test_a_card_that_is_named_keeps_its_own_values(costed, order):
    lines = ["cards.*.cost: [0, 1, 4]", "cards.boss.cost: [19, 20]", "cards.imp.cost: [1]"][::order]
    scenario = costed.load(f"tune: {{{', '.join(lines)}}}")
    found = {path.split(".", 2)[2]: values for path, values in scenario.tune.items()}
    assert found == {"Imp.cost": (1,), "Boss.cost": (19, 20), "Bolt.cost": (0, 1, 4), "Dr. No.cost": (0, 1, 4)}
    assert not scenario.notices


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tune: {cards.*.text: [a, b]}", "needs a column of numbers"),
        ("tune: {cards.*.cots: [1, 2]}", "Did you mean 'cost'?"),
        ("tune: {cards.*.cost: [1, none]}", "for every card"),
        ("tune: {cards.*.cost: [1, 2.5]}", "whole number"),
        ("tune: {cards.*.cost: {from: 30, to: 40}}", "No card's cost is from 30 to 40"),
        ("tune: {cards.*.cost: {from: 0, to: 400}}", "the limit is 400"),
        ("tune: {cards.*.cost: [1, 2], cards.Imq.cost: [1, 2]}", "Did you mean 'Imp'?"),
        ("sweep: {cards.*.cost: [1, 2]}", "There is no card '*'"),
    ],
)
def test_a_mistake_is_refused_at_its_line(costed, text, said):
    refusal = costed.refusal(text)
    assert refusal.startswith("market.yaml, line 2: ") and said in refusal


def test_a_thousand_settings_fit_and_no_more(costed):
    text = "tune: {cards.*.cost: [2, 3], cards.*.attack: [1, 2]}"
    many(costed, 500)
    assert len(costed.load(text).tune) == 1000
    many(costed, 501)
    assert "line 2: tune has 1,002 settings of cards. The limit is 1,000." in costed.refusal(text)


def test_costs_are_declared_as_one_setting_until_a_search_needs_them(costed):
    scenario = costed.load()
    [declared] = new_results(scenario, "run", {"seats": [], "players": []})["game"]["tunable"]
    assert (declared["name"], declared["checks"]) == ("each card’s cost", ["roles", "cards"])
    assert to_tune(scenario, scenario.tunable, {}) == {
        "rules.cards.Imp.cost": [1, 2, 3],
        "rules.cards.Bolt.cost": [0, 1, 2],
        "rules.cards.Dr. No.cost": [2, 3, 4, 5, 6],
        "rules.cards.Boss.cost": [18, 19, 20, 21, 22],
    }


def test_a_games_own_choice_of_cards_replaces_the_costs(costed):
    costed.game('cards: Annotated[kit.Cards[Card], kit.Tunable(lambda r: {"Imp.attack": [1]})] = "cards.csv"', COSTED)
    assert list(costed.load().tunable) == ["rules.cards.Imp.attack"]
