"""Finds the chapters in `sections/`, and collects what they say of some results."""

import pkgutil
from functools import cache
from importlib import import_module

from balance.report import sections
from balance.report.blocks import Chapter, Panel, Section
from balance.report.judge.checks import PROBLEM, Targets
from balance.report.judge.findings import by_priority
from balance.report.judge.names import with_named_seats
from balance.report.judge.scorecard import scorecard
from balance.results import Check, CheckName, ResultsData

MOST_SENTENCES = 4
# The page's order, by module. Any other module goes after the analyses.
ANSWERS = "scorecard", "tournament", "tuning", "win_rates", "targets", "sweep", "variants"
ANALYSES = "fairness", "best_play", "scores", "length", "actions", "flow", "events", "places", "endings"
APPENDICES = "replays", "limits", "reproduce"


@cache
def chapters() -> list[Chapter]:
    others = [module.name for module in pkgutil.iter_modules(sections.__path__) if module.name not in APPENDICES]
    names = dict.fromkeys([*ANSWERS, *ANALYSES, *others, *APPENDICES])
    return [import_module(f"{sections.__name__}.{name}").CHAPTER for name in names]


def _applying(results: ResultsData) -> list[Chapter]:
    return [chapter for chapter in chapters() if not chapter.needs or results.get(chapter.needs)]


def parts(results: ResultsData) -> list[Panel | Section]:
    """The first screen's panels and then the sections, in the page's order."""
    results, applying = with_named_seats(results), _applying(results)
    panels = [panel for chapter in applying for panel in chapter.panels(results)]
    return [*panels, *(section for chapter in applying for section in chapter.sections(results))]


def checks(results: ResultsData) -> list[Check]:
    """The scorecard, as the results hold it."""
    found = scorecard(with_named_seats(results))
    return [{"name": check.name, "status": check.status, "text": check.text} for check in found]


def aims(results: ResultsData) -> dict[CheckName, Targets]:
    """The checks that show a problem, worst first, each with the targets under which it would be fine."""
    return {check.name: check.targets for check in scorecard(results) if check.status == PROBLEM}


def verdict(results: ResultsData) -> list[str]:
    """The few sentences that a designer most needs."""
    results = with_named_seats(results)
    findings = [finding for chapter in _applying(results) for finding in chapter.findings(results)]
    return [finding.text for finding in by_priority(findings, results)[:MOST_SENTENCES]]
