"""Looks over a scenario that has been read, and over its variants, for what was probably not meant."""

import re
from collections.abc import Iterator

from balance.errors import Notice
from balance.model import Scenario
from balance.scenario.errors import quoted, shortened
from balance.scenario.notices import notice


def review(scenario: Scenario) -> None:
    """Gives each notice once: of the scenario if it holds there, or else of the first variant in which it does."""
    said = set()
    for text, where, _ in _notices(scenario):
        said |= {text, _without_numbers(text)}
        notice(text, *where)
    for variant in scenario.variants:
        for text, where, _ in _notices(variant.scenario):
            if (_without_numbers(text) if variant.point else text) in said:
                continue
            said |= {text, _without_numbers(text)}
            if variant.point:
                notice(f"At {shortened(variant.name)}: {text}", "sweep")
            else:
                notice(f"In the variant {quoted(variant.name)}: {text}", "variants", variant.name, *where)


def _without_numbers(text: str) -> str:
    """What the points of a sweep have in common."""
    return re.sub(r"\d+", "", text)


def _notices(scenario: Scenario) -> Iterator[Notice]:
    for text, where, _ in scenario.game.notices(scenario.rules):
        yield Notice(text, ("rules", *where))
    lineup = scenario.written.get("players")
    for index, player in enumerate(lineup if isinstance(lineup, list) else ()):
        if player.get("mistakes") == 1 and isinstance(player["mistakes"], int):
            cause = f"mistakes: 1 means 100%, so {scenario.players[index].name} makes every choice at random."
            yield Notice(f"{cause} Write 100% or 1%.", ("players", index, "mistakes"))
