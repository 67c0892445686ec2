"""The first screen's scorecard, and what to try about its problems."""

from collections.abc import Iterator

from balance.report import cells
from balance.report.blocks import Chapter, Code, Note, Panel, Widget
from balance.report.judge.advice import to_try
from balance.report.judge.scorecard import findings, label, scorecard
from balance.results import ResultsData


def panels(results: ResultsData) -> Iterator[Panel]:
    checks = scorecard(results)
    rows = [
        (label(check.name, results), check.status, cells.CHECKED[check.status].text, check.text) for check in checks
    ]
    yield Panel("Scorecard", [Widget("scorecard.html", {"rows": rows})])
    if advice := to_try(results, checks):
        yield Panel("What to try", [Note(" ".join(advice.sentences), "plain"), Code(advice.command)], aside=True)


CHAPTER = Chapter(panels=panels, findings=findings)
