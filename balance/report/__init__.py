"""Results in, sentences and a page out. Importing this is cheap: the slow libraries load on first use."""

from typing import TYPE_CHECKING, Any

from balance.report.sections import findings, gather, topics

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["charts", "html", "verdict", "warm_up"]

MOST_SENTENCES = 4


def verdict(results: dict[str, Any]) -> list[str]:
    """The three or four sentences that a designer most needs."""
    return [finding.text for finding in findings(results)[:MOST_SENTENCES]]


def html(results: dict[str, Any]) -> str:
    """The report: one page that needs nothing else. The same results give the same page."""
    from balance.report.page import render

    return render(results, verdict(results))


def warm_up() -> None:
    """Does the slow imports now, so that an interrupted run can write its report at once."""
    from balance.report import page
    from balance.report.draw import svg
    from balance.report.draw.charts import columns

    topics()
    page.TEMPLATES.get_template("page.html")
    svg.svg(columns([(1, 1, 1)], "", ""))


def charts(results: dict[str, Any]) -> "dict[str, Figure]":
    """The report's charts, by name, in the page's order."""
    from balance.report.figures import figures

    return figures([*gather("first_screen", results), *gather("sections", results)])
