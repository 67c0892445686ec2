"""Exchange rates, and the costs that bring outliers into the pack."""

import re
from types import SimpleNamespace

import pytest

from balance.analysis.optional.prices.fit import fit
from balance.analysis.optional.prices.trials import Trials
from balance.results.cards import in_pack
from balance.scenario import load
from tests.worth.sheets import CARDS, by_name, played, priced, run

MCTS = {"players": [{"bot": "mcts", "simulations": 30}] * 2, "games": 8000, "threads": 2}
PLANTED = [("Volcano Lord", "Slag Brute"), ("Coral Bastion", "Cinder Imp"), ("Leech Vine", "Eel Knight")]


@pytest.mark.parametrize(
    "settings", [{"games": 30_000}, pytest.param(MCTS, marks=pytest.mark.slow)], ids=["own", "mcts"]
)
@pytest.mark.parametrize(("cheap", "dear"), PLANTED)
def test_a_card_too_cheap_and_one_too_dear_are_named_and_mended(cheap, dear, settings):
    own = {card.name: card.cost for card in load({"game": str(CARDS / "duel.py")}).cards}
    costs = {cheap: own[cheap] - 3, dear: own[dear] + 4}

    def paths():
        return {f"rules.cards.{name}.cost": cost for name, cost in costs.items()}

    results = run("duel", analyses=["prices"], **settings, **paths())
    [said] = [sentence for sentence in results.verdict if cheap in sentence]
    assert said.startswith(f"With {'mcts' if settings is MCTS else 'brawler'} playing, {cheap} is the strongest card")
    assert f"{dear} is the weakest" in said or f"{dear} is among the weakest" in said
    best = {each["name"]: each["best"] for each in results.to_dict()["prices"]["cards"]}
    costs = {name: best[name] for name in costs}
    fresh = played("duel", seed=77, **settings, **paths())
    assert all(in_pack(fresh, by_name(fresh)[name]) for name in costs)


def test_exchange_rates_are_the_games_own():
    results = played("fair", {"cards": priced(), "hand": 3}, analyses=["prices"], games=300_000)
    rates = {each["word"] or each["column"]: each["cost"]["value"] for each in results["prices"]["rates"]}
    assert rates == pytest.approx({"power": 0.5, "swift": 1.5}, rel=0.1)  # and none for "plain", which does nothing
    assert results["prices"]["per_cost"]["high"] < 0


def test_no_rate_is_given_where_the_fit_cannot_support_one():
    cards = [card | {"power": 2 * card["cost"], "luck": number % 3} for number, card in enumerate(priced())]
    worths = [0.01 * card["luck"] - 0.02 * card["cost"] for card in cards]
    assert fit(cards, worths, [1] * 40, "cost").per_cost is None  # cost and power rise together
    assert fit(priced(8), worths[:8], [1] * 8, "cost").explained is None
    even = [card | {"power": 2 * card["cost"], "keyword": ""} for card in priced()]
    assert played("fair", {"cards": even}, analyses=["prices"])["prices"]["rates"] == []


def test_a_card_that_no_cost_can_mend_is_said_to_be_so():
    cards = [*priced(), {"name": "Curse", "cost": 0, "power": -15}]
    results = run("fair", {"cards": cards, "hand": 3}, analyses=["prices"])
    curse, *_ = results.to_dict()["prices"]["cards"]
    assert (curse["name"], curse["best"], curse["in_pack"]) == ("Curse", 0, False)
    assert "Curse at" not in " ".join(results.verdict)


def test_costs_in_hundreds_stay_so_and_names_may_hold_dots():
    cards = [
        *({"name": f"No. {n}", "cost": 10, "power": 20} for n in range(20)),
        {"name": "Mr. Big", "cost": 5, "power": 30},
    ]
    big, *_ = played("fair", {"cards": cards, "hand": 3}, analyses=["prices"])["prices"]["cards"]
    assert all(trial["cost"] % 5 == 0 for trial in big["trials"])
    assert (big["name"], big["best"], big["in_pack"]) == ("Mr. Big", 15, True)


def test_a_cost_at_which_the_card_is_never_played_is_no_cure():
    """Most cards do nothing, so that one which cannot be played would look ordinary."""
    cards = [*({"name": f"Dud {n}", "cost": 1} for n in range(20)), {"name": "Nuke", "cost": 1, "power": 25}]
    results = run("fair", {"cards": cards, "most_cost": 3}, analyses=["prices"])
    [nuke] = results.to_dict()["prices"]["cards"]
    assert (nuke["in_pack"], nuke["best"] <= 3) == (False, True)
    cards += [{"name": "Dear dud", "cost": 6}]
    [nuke] = played("fair", {"cards": cards, "most_cost": 3}, analyses=["prices"])["prices"]["cards"]
    assert (nuke["best"], nuke["in_pack"], nuke["unplayed_from"]) == (3, False, 4)
    assert "Try" not in " ".join(results.verdict)


def test_a_new_cost_that_unbalances_the_roles_says_so():
    """Grove is the strongest faction, and one of its cards is too dear."""
    results = run("duel", analyses=["prices"], games=60_000, **{"rules.cards.Moss Badger.cost": 7})
    assert re.search(r"Try Moss Badger at cost [23] \(now 7\)\. But that widens the gap", results.verdict[0])


def test_a_lesser_change_that_would_undo_a_greater_one_is_not_suggested():
    """The dragon is ordinary at 3, unless the queen costs more too."""

    def figures(costs):
        dragon, queen = costs.get(0, 1), costs.get(1, 3)
        worths = 0.1 * (3 - dragon) + 0.08 * (queen - 3), 0.05 * (4 - queen)
        cards = [{"pool": 1, "draw_worth": {"value": each, "low": each, "high": each}} for each in worths]
        return {"cards": cards, "card_pools": [{"middle": 0, "pack": [-0.04, 0.04]}]}

    class Interacting(Trials):
        def _play(self, costs, seed):
            return figures(self.mended | costs)

    trials = Interacting(SimpleNamespace(seed=1, card_names=["Dragon", "Queen"]), "cards", "cost", [1, 3], 0, None)
    found, together = trials.prices(figures({}), [0, 1])
    assert [(each["name"], each["best"], each["in_pack"]) for each in found] == [("Dragon", 3, True)]
    assert together == figures({0: 3})
