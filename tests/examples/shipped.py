"""The example games of cards and grids, as the tests play them."""

from pathlib import Path

import numpy as np

from balance.engine.match import match
from balance.engine.records import OUTCOME
from balance.scenario import load

SCENARIOS = Path(__file__).parents[2] / "scenarios"
GAMES = {path.stem: path for folder in ("cards", "grids") for path in sorted((SCENARIOS / folder).glob("*.py"))}


def seated(game, players, changes=None):
    return load({"game": str(GAMES[game]), "players": players, "seating": "fixed"}, changes or {})


def records(game, players, games, changes=None):
    return match(seated(game, players, changes), "compiled").records(0, 1, games)


def share_won(outcomes, seat):
    """Ties are split, and a game that nobody wins is worth nothing."""
    return (outcomes >> seat & 1) / np.maximum(1, np.bitwise_count(outcomes))


def against(game, bot, rival, games, changes=None):
    """The bot's share of the wins, from each seat in turn, less three standard errors. A draw counts as half."""
    lineups = enumerate([[bot, rival], [rival, bot]])
    outcomes = [(seat, records(game, players, games // 2, changes)[OUTCOME]) for seat, players in lineups]
    shares = np.concatenate([share_won(each, seat) + (each == 0) / 2 for seat, each in outcomes])
    return shares.mean() - 3 * shares.std() / games**0.5


def assert_near(values, expected, slack=0.0):
    """Within four standard errors, and the published figure's own uncertainty."""
    assert abs(values.mean() - expected) <= 4 * values.std() / len(values) ** 0.5 + slack, values.mean()
