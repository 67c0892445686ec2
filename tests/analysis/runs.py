from balance.analysis.run import run
from balance.running.threads import Threads
from balance.scenario import load


def scenario(**settings):
    return load({"game": "space-race", "games": 2400, "analyses": []} | settings)


def play(threads=1, progress=None, **settings):
    with Threads(threads, progress) as runner:
        return run(scenario(**settings), runner)


def estimates(found):
    """Every estimate in some results."""
    if isinstance(found, dict) and set(found) == {"value", "low", "high"}:
        yield found
    elif isinstance(found, dict | list):
        for item in found.values() if isinstance(found, dict) else found:
            yield from estimates(item)


def covers(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]
