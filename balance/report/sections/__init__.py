"""The report's topics. To add one, put a module in this folder; no other file changes.

    ORDER = 45                   # its place on the page
    NEEDS = ("flow",)            # it is left out unless the results hold these keys, and not empty

    def sections(results) -> Iterator[Section]: ...      # a question, its answer, and blocks
    def first_screen(results) -> Iterator[Panel]: ...    # beside or under the verdict
    def findings(results) -> Iterator[Finding]: ...      # single sentences that compete for the verdict
    def flags(results) -> Iterator[str]: ...             # what the command needs, to give these results again

Each function is optional, and may yield nothing. A topic reads the results and nothing else, names no
game, and copes with exact results, which have no intervals and no count of games.

Build on `blocks` (tables, charts, notes, templates of your own), `charts` and `plot` (drawings),
`words` (numbers in sentences and cells), `sizes` (what is large enough to matter) and `lineup`
(who played). Import matplotlib and ruamel.yaml inside functions: the verdict needs neither.

ORDER: 0 win rates, 10 variants, 20 seats, 30 players, 40 length, 50 actions, 60 events, 70 endings,
90 rulings, 100 how to reproduce.

Ranks: 0 the game does not work, 10 the answer of a command other than `run`, 20 a variant that changes
one player, 21 what the title asks about, 30 unfair seats, 35 many games with no winner, 37 fair seats,
40 length, 41 and 45 other variants, 50 players, 60 actions, 80 and above whatever fills a short verdict.
"""

import pkgutil
import re
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from balance.report.blocks import Finding, Results
from balance.report.lineup import with_named_seats

ASKED = 21


@cache
def topics() -> list[ModuleType]:
    modules = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    return sorted(modules, key=lambda module: module.ORDER)


def gather(part: str, results: Results) -> list[Any]:
    """All that the topics' functions of this name yield, in the page's order."""
    results = with_named_seats(results)
    return [
        item
        for topic in topics()
        if hasattr(topic, part) and all(results.get(key) for key in getattr(topic, "NEEDS", ()))
        for item in getattr(topic, part)(results)
    ]


def findings(results: Results) -> list[Finding]:
    title = results["scenario"].get("title") or ""

    def order(finding: Finding) -> tuple[int, int]:
        asked = finding.cue and re.search(rf"\b(?:{finding.cue})", title, re.IGNORECASE)
        return min(finding.rank, ASKED) if asked else finding.rank, finding.rank

    return sorted(gather("findings", results), key=order)
