"""Draw worth: its figures, its intervals, and which cards are named as outliers."""

from collections import Counter, defaultdict

import numpy as np
import pytest

from balance.analysis.figures.match import sampled_figures
from balance.analysis.jobs.tallies import TalliedMatch, Tallies
from balance.engine.match import match
from balance.engine.records import OUTCOME, WHOLE_WIN
from balance.kit import Pile, draws, entries
from balance.scenario import load
from tests.worth.sheets import HERE, by_name, near, played

KUHN = {"1": -0.234375, "2": 0, "3": 0.234375}
TOY = {"Two": 0.212836, "One": 0.212836, "Blank": -0.121715}


def tally(scenario, first, games, interpreted=False):
    return Tallies([TalliedMatch(scenario, cards=True)]).work(first, games, interpreted)[0]


def samples(scenario, count, games):
    """The figures of many runs, each on dice of its own."""
    return [sampled_figures(scenario, tally(scenario, run * games, games)) for run in range(count)]


@pytest.mark.parametrize(("game", "players", "exact"), [("kuhn", ["random"] * 2, KUHN), ("toy", 1, TOY)])
def test_draw_worths_are_the_exact_ones(game, players, exact):
    results = played(game, players=players, games=1_000_000)
    assert list(by_name(results)) == list(exact)
    for name, card in by_name(results).items():
        assert near(card["draw_worth"], exact[name])
        assert card["draw_worth"]["high"] - card["draw_worth"]["low"] < 0.004
    assert game != "toy" or near(results["seats"][0]["win_rate"], 0.608359)


@pytest.mark.parametrize("games", [100, 2000])
@pytest.mark.parametrize(
    ("game", "exact"), [(HERE.parents[1] / "scenarios/cards/kuhn.py", KUHN), (HERE / "toy.py", TOY)]
)
def test_intervals_cover_about_95_times_in_100(game, exact, games):
    scenario = load({"game": str(game), "players": ["random"] * (1 if exact is TOY else 2)})
    cards = [card for figures in samples(scenario, 400, games) for card in figures["cards"]]
    covered = np.mean(
        [card["draw_worth"]["low"] <= exact[card["name"]] <= card["draw_worth"]["high"] for card in cards]
    )
    assert 0.93 < covered < (0.97 if games > 100 else 0.985)


@pytest.mark.parametrize("games", [1500, pytest.param(20_000, marks=pytest.mark.slow)])
def test_cards_that_differ_only_in_name_are_seldom_called_outliers(games):
    found = samples(load({"game": str(HERE / "fair.py")}), 200, games)
    assert all(figures["card_pools"][0]["pack"] for figures in found)
    assert sum(any(card["outlier"] for card in figures["cards"]) for figures in found) <= 16


def test_the_tally_is_the_sum_over_every_uncertain_draw(monkeypatch):
    scenario, games = load({"game": str(HERE / "jumble.py"), "players": ["random"] * 3, "seating": "fixed"}), 60
    draw, seen, plain = Pile.draw, [], match(scenario, "interpreted")

    def noting(pile, dice, to):
        chances = {card: copies / len(pile) for card, copies in Counter(card.rank - 1 for card in pile).items()}
        uncertain = len(chances) > 1 and pile._cells[entries.LOOSE] == pile._cells[entries.ENTRIES]
        card = draw(pile, dice, to)
        if uncertain and to._plan[entries.RECEIVER] >= 0:
            route = (pile._plan[entries.SOURCE] + to._plan[entries.RECEIVER] - draws.ROUTES) // draws.route_cells(14, 3)
            seen.append((scenario.routes[route], to._plan[entries.OWNER], card.rank - 1, chances))
        return card

    compiled, expected = tally(scenario, 0, games).draws, defaultdict(lambda: np.zeros((14, 3)))
    monkeypatch.setattr(Pile, "draw", noting)
    for index in range(games):
        seen.clear()
        shares = plain.shares[plain.records(index, 1, 1)[OUTCOME, 0]] / WHOLE_WIN
        for route, seat, drawn, chances in seen:
            for card, chance in chances.items():
                luck = (card == drawn) - chance
                expected[route][card] += luck * shares[seat], luck, chance
    assert {route[:2] for route in expected} == {("stock", 0), ("stock", 1), ("deck", None), ("hand", None)}
    assert compiled.keys() == expected.keys()
    for route, sums in compiled.items():
        found = sums.cards[:, :3].astype(float) / [WHOLE_WIN, 1, 1] / draws.ONE_DRAW
        assert found == pytest.approx(expected[route], abs=0.01)


def test_the_figures_are_the_same_however_the_games_are_played():
    settings = {"players": ["random"] * 3, "games": 120}
    first = played("jumble", **settings)["cards"]
    assert first == played("jumble", **settings, threads=2)["cards"]
    assert first == played("jumble", **settings, interpret=True)["cards"]
    assert all(card["draws"] for card in first)


def test_draws_that_a_bot_imagines_do_not_count():
    results = played("kuhn", players=[{"bot": "mcts", "simulations": 10}, "lookahead"], games=100)
    assert sum(card["draws"] for card in results["cards"]) == 2 * 100


def test_a_card_that_no_player_draws_has_no_worth():
    cards = [{"name": "Plain", "copies": 20}, {"name": "Big", "copies": 5, "power": 9}, {"name": "Out", "copies": 0}]
    cards += [{"name": name, "table": True} for name in ("Sun", "Moon")]
    found = by_name(played("fair", {"cards": cards}, games=2000))
    assert [name for name, card in found.items() if card["draw_worth"]] == ["Plain", "Big"]
    assert found["Big"]["draw_worth"]["low"] > 0.1


def test_each_role_has_a_pool_of_its_own_and_a_deck_builder_is_drawn_through():
    duel = played("duel", games=3000)
    assert [(pool["roles"], pool["drawn_through"]) for pool in duel["card_pools"]] == [
        ([role], False) for role in ("Ember", "Tide", "Grove")
    ]
    assert Counter(card["pool"] for card in duel["cards"]) == {1: 20, 2: 20, 3: 20}
    assert [pool["drawn_through"] for pool in played("market", games=200)["card_pools"]] == [True]
