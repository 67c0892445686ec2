"""Which bots a game has."""

import pickle

import pytest

from balance import bots, games

GENERAL = ["random", "best-response", "lookahead", "optimal", "mcts"]


def test_the_order_is_fixed_and_a_new_module_is_no_bot(tmp_path, monkeypatch):
    (tmp_path / "newcomer.py").touch()
    monkeypatch.setattr(bots, "__path__", [*bots.__path__, str(tmp_path)])
    assert bots.names(games.load("space-race")) == ["greedy", "venus-seeker", "saboteur", *GENERAL]


@pytest.mark.parametrize("name", ["greedy", *GENERAL])
def test_a_bot_has_its_name_and_travels_by_it(name):
    bot = bots.load(games.load("space-race"), name)
    assert bot.name == name
    assert pickle.loads(pickle.dumps(bot)) is bot
