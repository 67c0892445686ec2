from pathlib import Path

import pytest

from balance.analysis.run import run
from balance.analysis.solve import solve
from balance.running.threads import Threads
from balance.scenario import load

SCENARIOS = Path(__file__).parents[2] / "scenarios"


def _scenario(game, **settings):
    return load({"game": str(SCENARIOS / game) if game.endswith(".py") else game, "analyses": [], **settings}, {})


@pytest.fixture(scope="session")
def solved():
    def results(game="space-race", *, best_response=False, memory=4 * 10**9, threads=2, interpreted=False, **settings):
        with Threads(threads, interpreted=interpreted) as runner:
            return solve(_scenario(game, **settings), runner, memory, best_response)

    return results


@pytest.fixture(scope="session")
def played():
    def results(game="space-race", *, interpreted=False, **settings):
        with Threads(interpreted=interpreted) as runner:
            return run(_scenario(game, **settings), runner)

    return results
