"""The first screen's scorecard, and what to try about its problems."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.report import cells
from balance.report.blocks import Chapter, Code, Note, Panel, Widget
from balance.report.judge.advice import to_try
from balance.report.judge.checks import Check
from balance.report.judge.scorecard import findings, label, scorecard
from balance.results import CheckName, CheckStatus, ResultsData


class Row(NamedTuple):
    name: CheckName
    label: str
    status: CheckStatus
    word: str
    text: str


def rows(results: ResultsData, checks: Sequence[Check]) -> list[Row]:
    return [Row(c.name, label(c.name, results), c.status, cells.CHECKED[c.status].text, c.text) for c in checks]


def panels(results: ResultsData) -> Iterator[Panel]:
    checks = scorecard(results)
    yield Panel("Scorecard", [Widget("scorecard.html", {"rows": rows(results, checks)})])
    if advice := to_try(results, checks):
        yield Panel("What to try", [Note(" ".join(advice.sentences), "plain"), Code(advice.command)], aside=True)


CHAPTER = Chapter(panels=panels, findings=findings)
