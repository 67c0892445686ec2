"""Tuning: the smallest change to the settings under `tune:` that meets the targets."""

import re
import time
from typing import Any

from balance.analysis.figures import seat_name
from balance.analysis.figures.targets import MET, TOO_CLOSE
from balance.analysis.header import header
from balance.analysis.tune.search import Search
from balance.analysis.tune.space import Setting
from balance.analysis.tune.trials import Trial
from balance.analysis.tune.winner import patch
from balance.model import Scenario
from balance.running.runner import Runner

__all__ = ["tune"]


def tune(scenario: Scenario, runner: Runner, candidates: int | None = None) -> dict[str, Any]:
    """The results of an ordinary run of the winner, or else of the nearest, and `best` and `tuning`."""
    start, search = time.perf_counter(), Search(scenario, runner, candidates)
    try:
        shown = search.run()
        figures = search.reports[shown.candidate.point]
        outcome = {MET: "found" if shown.candidate.changes else "already met", TOO_CLOSE: TOO_CLOSE}.get(
            shown.status, "not found"
        )
    except KeyboardInterrupt:
        runner.interrupted = True
        if not search.latest():
            raise
        shown, outcome = min(search.latest(), key=lambda trial: trial.merit), "interrupted"
        figures = {"action_games": 0, "mirrors": [], "variants": [], "positions": {}, **shown.figures}
        figures |= {"targets": shown.targets, "unmeasured_targets": shown.unmeasured}
    heading = header(shown.candidate.scenario, "tune", runner.interrupted, time.perf_counter() - start, runner.workers)
    return {
        **figures,
        **heading,
        "scenario": dict(scenario.settings),
        "best": patch(shown.candidate) if outcome in ("found", "already met") else None,
        "tuning": {"outcome": outcome, "shown": _entry(shown), "most_candidates": candidates, **_account(search)},
    }


def _entry(trial: Trial) -> dict[str, Any]:
    return {
        "changes": dict(trial.candidate.changes),
        "patch": patch(trial.candidate),
        "size": trial.candidate.size,
        "stage": trial.stage,
        "seed": trial.seed,
        "games": trial.figures["games"],
        "status": trial.status,
        "miss": trial.miss,
        "targets": trial.targets,
        "broken_guards": trial.broken,
        "no_winner": trial.figures["no_winner"],
        "unfinished": trial.figures["unfinished"],
        "rounds": trial.figures["rounds"]["mean"],
    }


def _described(scenario: Scenario, setting: Setting) -> dict[str, Any]:
    """What a designer would call it, such as "Seat 4's start", and what the game says of it."""
    name, about, count = setting.path.removeprefix("rules."), "", len(scenario.players)
    match setting.path.split("."):
        case ["players"]:
            name = "the number of players"
        case ["players", number, *rest] if int(number) <= count:
            name = f"{scenario.players[int(number) - 1].name}’s {rest[0] if rest else 'bot'}"
        case ["rules", rule, *rest] if field := scenario.game.Rules.model_fields.get(rule):
            about, value = field.description or "", getattr(scenario.rules, rule)
            by_seat = isinstance(value, list | tuple) and len(value) == count and re.search(r"\b(a|each) seat", about)
            if by_seat and len(rest) == 1:
                name = f"{seat_name(scenario, int(rest[0]) - 1)}’s {rule}"
    return {"name": name, "about": about, "now": setting.values[setting.now]}


def _account(search: Search) -> dict[str, Any]:
    space = search.space
    by_size = sorted(search.latest(), key=lambda trial: (trial.candidate.size, trial.miss))
    return {
        "method": "exhaustive" if search.exhaustive else "optuna",
        "combinations": space.combinations,
        "settings": {setting.path: _described(search.scenario, setting) for setting in space.settings},
        "guards": {guard.name: guard.max for guard in search.guards},
        "stages": [
            {"name": stage, "candidates": entered, "games": search.games[stage], "seed": search.seeds[stage]}
            for stage, entered in search.entered.items()
        ],
        "candidates": [_entry(trial) for trial in by_size],
        "skipped": [{"changes": space.changes(point), "reason": reason} for point, reason in search.skipped.items()],
    }
