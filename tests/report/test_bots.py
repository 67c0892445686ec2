"""The line on how each bot plays."""

from pathlib import Path

import pytest

from balance import bots, games
from balance.analysis.figures.results import new_results
from balance.report.sections.bots import sections
from balance.scenario import load
from balance.usercode import load_game
from tests.report.made_up import figures

ROOT = Path(__file__).parents[2]
EXAMPLES = "scenarios/pig.py", "scenarios/tic_tac_toe.py", "balance/starters/game/my_game.py"


def lines(scenario):
    results = new_results(scenario, "run", figures([0.5, 0.5], 100))
    for found, player in zip(results["players"], scenario.players, strict=True):
        found |= {"bot": player.bot.name, "parameters": dict(player.parameters), "mistakes": player.mistakes}
    [section] = sections(results)
    return {name.text: (name.detail, line) for name, line in section.blocks[0].rows}


def test_a_line_has_the_docstring_the_parameters_and_the_mistakes():
    players = [{"bot": "venus-seeker", "waits": False, "mistakes": "5%"}, "greedy"]
    sweep = {"players.2.bot": ["greedy", "random"], "players.2.mistakes": ["10%", "20%"]}
    found = lines(load({"game": "space-race", "players": players, "sweep": sweep}))
    assert list(found) == ["venus-seeker (waits: false, mistakes: 5%)", "greedy", "random (mistakes: 10%)"]
    who, line = found["venus-seeker (waits: false, mistakes: 5%)"]
    assert who == "Player 1"
    assert line.endswith("until that die comes. Here “waits” is false. It makes 5% of its choices at random instead.")


def test_a_users_bot_without_a_docstring(tmp_path):
    (tmp_path / "mine.py").write_text("def timid(view, legal, dice):\n    return 0\n")
    (tmp_path / "mine.yaml").write_text("game: space-race\nplayers: [mine.py:timid, mine.py:timid]\n")
    assert list(lines(load(tmp_path / "mine.yaml")).values()) == [
        ("every player", "Not described: a docstring in its function goes here.")
    ]


def test_the_starters_bot_explains_its_parameter():
    scenario = load(ROOT / "balance/starters/bot/my-bot.yaml")
    assert "`margin`" in scenario.players[0].bot.summary


@pytest.mark.parametrize("name", [*games.names(), *EXAMPLES])
def test_every_shipped_bot_says_how_it_plays_and_what_its_parameters_do(name):
    game = load_game(ROOT / name) if name in EXAMPLES else games.load(name)
    for bot in (bots.load(game, each) for each in bots.names(game)):
        assert bot.summary.endswith(".")
        assert all(f"`{parameter}`" in bot.summary for parameter in bot.defaults)
