"""Results in, sentences and a page out. Importing this is cheap: the slow libraries load on first use."""

from contextlib import suppress
from typing import TYPE_CHECKING

from balance.report import contents
from balance.report.contents import aims, checks, verdict
from balance.report.draw import library
from balance.report.judge.targets import check
from balance.report.summaries import summary
from balance.results import ResultsData

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["aims", "charts", "check", "checks", "html", "images", "summary", "verdict", "warm_up"]


def html(results: ResultsData) -> str:
    """The report: one page that needs nothing else. The same results give the same page."""
    with library.default_style():
        from balance.report.page import render

        return render(results)


def warm_up() -> None:
    """Does the slow imports now, so that an interrupted run can write its report at once."""
    with suppress(Exception), library.default_style():  # an error is met again, once the results are safe
        from balance.report import page
        from balance.report.draw import svg
        from balance.report.draw.charts import histogram

        contents.chapters()
        page.TEMPLATES.get_template("page.html")
        svg.svg(histogram([(0, 1, 1)], "", "", []))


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
