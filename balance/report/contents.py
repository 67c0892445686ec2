"""Finds the chapters in `sections/`, and collects what they say of some results."""

import pkgutil
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import TypeVar

from balance.failures import contained
from balance.report import sections
from balance.report.blocks import Chapter, Panel, Section
from balance.report.colours import coloured, palette
from balance.report.judge.checks import PROBLEM
from balance.report.judge.findings import by_priority
from balance.report.judge.names import with_named_seats
from balance.report.judge.scorecard import scorecard
from balance.results import Check, CheckName, ResultsData
from balance.results.checks import Targets

T = TypeVar("T")

MOST_SENTENCES = 4
# The page's order, by module. Any other module goes after the analyses.
ANSWERS = "scorecard", "bots", "tournament", "tuning", "win_rates", "targets", "sweep", "variants"
ANALYSES = (
    "roles",
    "cards",
    "fairness",
    "best_play",
    "scores",
    "length",
    "actions",
    "flow",
    "counters",
    "events",
    "places",
    "losers",
    "endings",
)
APPENDICES = "replays", "limits", "reproduce"


@cache
def chapters() -> dict[str, Chapter]:
    others = [module.name for module in pkgutil.iter_modules(sections.__path__) if module.name not in APPENDICES]
    names = dict.fromkeys([*ANSWERS, *ANALYSES, *others, *APPENDICES])
    return {name: import_module(f"{sections.__name__}.{name}").CHAPTER for name in names}


def _gathered(results: ResultsData, said: Callable[[Chapter], Iterable[T]], notices: list[str] | None) -> list[T]:
    """What each chapter that applies has to say. One that fails adds to `notices` instead."""
    found: list[T] = []
    for name, chapter in chapters().items():
        if not chapter.needs or results.get(chapter.needs):
            with contained(f"The report and its verdict may lack what its chapter “{name}” says.", notices):
                found += list(said(chapter))
    return found


def parts(results: ResultsData, notices: list[str] | None = None) -> list[Panel | Section]:
    """The first screen's panels and then the sections, in the page's order."""
    above, results = panels(results, notices), with_named_seats(results)
    below, colours = _gathered(results, lambda chapter: chapter.sections(results), notices), palette(results)
    return [*above, *(coloured(section, colours) for section in below)]


def panels(results: ResultsData, notices: list[str] | None = None) -> list[Panel]:
    results = with_named_seats(results)
    found, colours = _gathered(results, lambda chapter: chapter.panels(results), notices), palette(results)
    return [coloured(panel, colours) for panel in found]


def checks(results: ResultsData) -> list[Check]:
    """The scorecard, as the results hold it."""
    found = scorecard(with_named_seats(results))
    return [{"name": check.name, "status": check.status, "text": check.text} for check in found]


def aims(results: ResultsData) -> dict[CheckName, Targets]:
    """The checks that show a problem, worst first, each with the targets under which it would be fine."""
    return {check.name: check.targets for check in scorecard(results) if check.status == PROBLEM}


def verdict(results: ResultsData, notices: list[str] | None = None) -> list[str]:
    """The few sentences that a designer most needs."""
    results = with_named_seats(results)
    findings = _gathered(results, lambda chapter: chapter.findings(results), notices)
    return [finding.text for finding in by_priority(findings, results)[:MOST_SENTENCES]]
