"""Every example game of cards or grids passes `check_game`, and its scenario gives a report that shows the table."""

import pytest

import balance
from balance.testing import check_game
from tests.examples.shipped import GAMES


@pytest.mark.filterwarnings("error")  # such as that it cannot be compiled
@pytest.mark.parametrize("name", GAMES)
def test_it_compiles_agrees_with_python_and_keeps_its_secrets(name, monkeypatch):
    monkeypatch.setattr("balance.testing.conformance.STEPS", 300)
    check_game(GAMES[name], games=200, players=2)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_so_it_does_with_every_count_of_players_and_with_searching_bots(name):
    check_game(GAMES[name])
    searching = [{"bot": "mcts", "simulations": 5}, {"bot": "lookahead", "rollouts": 5}]
    check_game(GAMES[name], games=3, players=searching, rules={"size": 5} if name == "hex" else {})


@pytest.mark.parametrize("name", GAMES)
def test_its_scenario_loads_and_its_replays_show_the_table(name):
    scenario = GAMES[name].with_name(f"{name.replace('_', '-')}.yaml")
    changes = {"players": ["random"] * 2, "variants": None, "sweep": None, "analyses": ["replays"]}
    assert balance.scenario.load(scenario).games <= 1_000_000
    results = balance.run(scenario, games=2, interpret=True, **changes).to_dict()
    assert not results["notices"]
    steps = results["replays"]["games"][0]["steps"]
    assert all("table" in step for step in steps)
    assert steps[1]["text"].startswith("Player")
