"""The parts of the results that every command has."""

import time
from collections.abc import Iterable
from typing import cast

from balance.analysis.figures.targets import judge
from balance.analysis.lineups import strategy_name
from balance.model import Player, Scenario
from balance.results import Figures, Header, Kind, ResultsData, ScenarioSettings
from balance.results.figures import VariantFigures
from balance.results.settings import setting_name
from balance.running.runner import Runner
from balance.version import FORMAT, __version__


def header(scenario: Scenario, kind: Kind) -> Header:
    game, rules = scenario.game, scenario.rules
    return {
        "format": FORMAT,
        "kind": kind,
        "exact": kind == "solve",
        "partial": False,
        "seed": scenario.seed,
        "scenario": cast(ScenarioSettings, dict(scenario.settings)),
        "game": {
            "name": game.name,
            "title": game.title,
            "credit": game.credit,
            "rulings": [{"text": str(text), "rule": str(rule) if rule else None} for text, rule in rules.rulings()],
            "landmarks": [{"place": place, "name": name} for place, name in rules.landmarks().items()],
            "place_name": game.place_name,
            "blame_name": game.blame_name if game.blame else None,
            "seat_rules": scenario.seat_rules,
        },
        "run": {"version": __version__, "seconds": 0, "threads": 0, "file": scenario.file},
        "notices": list(scenario.notices),
    }


def _players(scenario: Scenario) -> list[Player]:
    """A sweep may try hundreds of settings of one bot, so it adds only the bots that are new."""
    players = list(scenario.players)
    for variant in scenario.variants:
        known = {player.bot.name for player in players if variant.point}
        players += [player for player in variant.scenario.players if player.bot.name not in known]
    return players


def add_bots(results: ResultsData, players: Iterable[Player]) -> None:
    """Says how these players play, if the results do not yet."""
    bots = results.setdefault("bots", [])
    for player in players:
        if (name := strategy_name(player)) not in [each["name"] for each in bots]:
            bots.append(
                {
                    "name": name,
                    "bot": player.bot.name,
                    "summary": player.bot.summary,
                    "parameters": player.settings,
                    "mistakes": player.mistakes,
                }
            )
            if player.peeks:
                bots[-1]["peeks"] = True


def new_results(scenario: Scenario, kind: Kind, figures: Figures) -> ResultsData:
    """A command adds to these, and then calls `finish`. If the figures are a whole run's, its analyses are kept."""
    heading = header(scenario, kind)
    empty = {"action_games": 0, "mirrors": [], "variants": [], "positions": {}, "targets": []}
    missing = {key: value for key, value in empty.items() if key not in figures}
    results = cast(ResultsData, {**heading, **figures, **missing} | dict(heading))
    results["game"]["tunable"] = [
        {"path": path, "name": setting_name(results, path), "values": list(each.values), "checks": list(each.checks)}
        for path, each in scenario.tunable.items()
    ]
    if scenario.game.codes:
        results["game"]["has_moves"] = True
    if scenario.cost_column:
        results["game"]["cost_column"] = scenario.cost_column
    if scenario.game.hides:
        results["game"]["secrets"] = list(scenario.game.State._structure.secrets)
    add_bots(results, _players(scenario))
    return results


def add_variants(results: ResultsData, scenario: Scenario, variants: list[VariantFigures]) -> None:
    results["variants"] = variants
    if scenario.sweep:
        results["sweep"] = {
            "settings": {path: list(values) for path, values in scenario.sweep.items()},
            "skipped": [{"name": s.name, "point": dict(s.point), "reason": s.reason} for s in scenario.skipped],
        }


def finish(results: ResultsData, scenario: Scenario, runner: Runner, start: float) -> ResultsData:
    """Judges the targets, and notes how the work went since `start`, by `time.perf_counter`."""
    for figures in results, *results["variants"]:
        judged = judge(scenario.targets, figures, results["exact"], known=figures["targets"])
        figures["targets"], figures["unmeasured_targets"] = judged
    results["notices"] = list(dict.fromkeys([*results.get("notices", []), *runner.notices, *results.get("failed", [])]))
    results["partial"] = runner.interrupted
    if scenario.overrides:
        results["run"]["overrides"] = dict(scenario.overrides)
    results["run"] |= {"seconds": round(time.perf_counter() - start, 3), "threads": runner.workers}
    return results
