"""Scenarios of the games in this folder, and of the shipped ones."""

from pathlib import Path
from unittest.mock import patch

import balance

HERE = Path(__file__).parent
CARDS = HERE.parents[1] / "scenarios" / "cards"


@patch("balance.analysis.jobs.checking.compare", lambda *_: [])  # it takes seconds a scenario, and has its own test
def run(game, rules=None, **settings):
    file = next(file for folder in (HERE, CARDS) if (file := folder / f"{game}.py").exists())
    overrides = {key: settings.pop(key) for key in list(settings) if "." in key or key in ("threads", "interpret")}
    scenario = {"game": str(file), "rules": rules or {}, "games": 20_000, "analyses": []} | settings
    return balance.run(scenario, **{"threads": 1} | overrides)


def played(game, rules=None, **settings):
    return run(game, rules, **settings).to_dict()


def by_name(figures):
    return {card["name"]: card for card in figures["cards"]}


def near(estimate, truth):
    """Within four standard errors."""
    return abs(estimate["value"] - truth) <= 4 * (estimate["high"] - estimate["low"]) / 2 / 1.96


def priced(count=40):
    """Cards for `fair.py` whose costs nearly make up for what they do."""
    cards = []
    for number in range(count):
        cost, keyword = 1 + number % 5, ["", "", "swift", "plain"][number % 4]
        power = 2 * cost - 3 * (keyword == "swift") + number % 3
        cards.append({"name": f"Card {number}", "cost": cost, "power": power, "keyword": keyword})
    return cards
