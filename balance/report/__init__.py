"""Results in, sentences and a page out. Importing this is cheap: the slow libraries load on first use."""

from typing import TYPE_CHECKING

from balance.report.contents import aims, checks, verdict
from balance.report.draw import library
from balance.report.judge.targets import check
from balance.report.summaries import opening, summary
from balance.results import ResultsData

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["aims", "charts", "check", "checks", "html", "images", "opening", "summary", "verdict"]


def html(results: ResultsData) -> str:
    """The report: one page that needs nothing else. The same results give the same page."""
    from balance.report.page import render

    return render(results)


def charts(results: ResultsData) -> "dict[str, Figure]":
    """The report's charts, by name, in the page's order and the user's matplotlib style."""
    library.load()
    from balance.report.figures import figures

    return figures(results)


def images(results: ResultsData, ending: str) -> dict[str, bytes]:
    """The same charts as PNG or SVG files, which no setting of the user's changes."""
    with library.default_style():
        from balance.report import figures

        return figures.images(charts(results), ending)
