from dataclasses import replace
from types import SimpleNamespace

import pytest

from balance import games
from balance.errors import BalanceError
from balance.scenario import changed, context


@pytest.fixture
def loaded(monkeypatch):
    """Stands in for the loader of users' Python, and lists what the reader asks of it."""
    race, asked = games.load("space-race"), []

    def load_game(path):
        asked.append(path)
        return race

    def load_bot(path, function, label):
        asked.append((path, function))
        if function == "missing":
            raise BalanceError("There is no such function.")
        if function == "broken":
            raise BalanceError("Bad syntax.", file="my_bots.py", line=7)
        return replace(race.bots[0], name=label, trusted=False)

    monkeypatch.setattr(context, "usercode", SimpleNamespace(load_game=load_game, load_bot=load_bot))
    return asked


def test_python_files_are_found_beside_the_scenario_and_loaded_once(read, loaded, tmp_path):
    scenario = read("game: mine.py\nplayers: [my_bots.py:shy, my_bots.py:shy]\nsweep: {mars: [22, 23]}")
    assert changed(scenario, {"players": 3}).players[2].bot.name == "my_bots.py:shy"
    assert loaded == [tmp_path / "mine.py", (tmp_path / "my_bots.py", "shy")]
    assert scenario.settings["game"] == "mine.py"


def test_an_error_keeps_its_own_place_or_takes_the_scenarios(refusal, loaded):
    assert refusal("players:\n- greedy\n- my_bots.py:missing").line == 4
    assert str(refusal("players:\n- greedy\n- my_bots.py:broken")) == "my_bots.py, line 7: Bad syntax."
    assert "my_bots.py:cautious" in str(refusal("players: [greedy, my_bots.py]"))
