"""The part of any results that says what was played."""

from typing import Any

from balance.model import Scenario
from balance.version import FORMAT, __version__


def header(scenario: Scenario, kind: str, partial: bool, seconds: float, threads: int) -> dict[str, Any]:
    game, rules = scenario.game, scenario.rules
    return {
        "format": FORMAT,
        "kind": kind,
        "exact": kind == "solve",
        "partial": partial,
        "seed": scenario.seed,
        "scenario": dict(scenario.settings),
        "game": {
            "name": game.name,
            "title": game.title,
            "credit": game.credit,
            "rulings": [ruling._asdict() for ruling in rules.rulings()],
            "landmarks": [{"place": place, "name": name} for place, name in rules.landmarks().items()],
            "place_name": game.place_name,
            "blame_name": game.blame_name if game.blame else None,
        },
        "run": {"version": __version__, "seconds": round(seconds, 3), "threads": threads, "file": scenario.file},
    }
