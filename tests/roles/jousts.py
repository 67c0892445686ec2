"""Scenarios of the game in joust.py, and their results."""

from pathlib import Path
from unittest.mock import patch

import balance
from balance import report

GAME = str(Path(__file__).with_name("joust.py"))
CYCLE = {"counter": 4}  # Paper beats Rock, which beats Scissors, which beats Paper


def joust(rules=None, **settings):
    return {"game": GAME, "rules": rules or {}, "games": 12_000, "analyses": []} | settings


@patch("balance.analysis.jobs.checking.compare", lambda *_: [])  # it takes seconds a scenario, and has its own test
def run(rules=None, **settings):
    return balance.run(joust(rules, **settings), threads=1)


def played(rules=None, **settings):
    return run(rules, **settings).to_dict()


def solved(rules=None, **settings):
    return balance.solve(joust(rules, **settings), threads=1, best_response=False, interpret=True).to_dict()


def heroes(count):
    return [f"Hero {number}" for number in range(1, count + 1)]


def rates(figures):
    return {role["name"]: role["win_rate"] for role in figures["roles"]}


def checks(results):
    return {check["name"]: check for check in report.checks(results)}
