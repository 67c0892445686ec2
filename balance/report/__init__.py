"""Results in, sentences and a page out. Importing this is cheap: the slow libraries load on first use."""

from typing import TYPE_CHECKING

from balance.report import contents
from balance.report.contents import aims, checks, verdict
from balance.report.judge.targets import check
from balance.report.summaries import summary
from balance.results import ResultsData

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["aims", "charts", "check", "checks", "html", "summary", "verdict", "warm_up"]


def html(results: ResultsData) -> str:
    """The report: one page that needs nothing else. The same results give the same page."""
    from balance.report.page import render

    return render(results)


def warm_up() -> None:
    """Does the slow imports now, so that an interrupted run can write its report at once."""
    from balance.report import page
    from balance.report.draw import svg
    from balance.report.draw.charts import histogram

    contents.chapters()
    page.TEMPLATES.get_template("page.html")
    svg.svg(histogram([(0, 1, 1)], "", "", []))


def charts(results: ResultsData) -> "dict[str, Figure]":
    """The report's charts, by name, in the page's order."""
    from balance.report.figures import figures

    return figures(results)
