"""Results as parts of the page. Every judgement, sentence and chart is the report's own."""

from collections.abc import Sequence

from balance import report
from balance.report import contents, page, words
from balance.report.blocks import Panel, Section
from balance.report.colours import coloured, palette
from balance.report.judge import aims, tuning
from balance.report.judge.advice import can_search, to_try
from balance.report.judge.checks import PROBLEM, UNKNOWN
from balance.report.judge.names import with_named_seats
from balance.report.judge.scorecard import scorecard
from balance.report.sections import length, variants, win_rates
from balance.report.sections import scorecard as scorecard_section
from balance.report.sections import tuning as tuning_section
from balance.results import CheckName, ResultsData
from balance.studio.jobs import Answer, Fix
from balance.studio.pages import rendered

NOT_YET = "Not known yet."
NOTHING_TO_TRY = "To search for a fix, list the rules that may change under “tune”, in the text."


def early(results: ResultsData) -> Answer:
    """No verdict and no advice, since more games or an analysis may overturn them."""
    named = with_named_seats(page.as_stored(results))
    rows = scorecard_section.rows(named, scorecard(named))
    rows = [row._replace(text=NOT_YET) if row.status == UNKNOWN else row for row in rows]
    return Answer(results["games"], _first(named, rows=rows, notices=named.get("notices", ())))


def settled(results: ResultsData) -> Answer:
    stored = page.as_stored(results)
    named, notices = with_named_seats(stored), list(stored.get("notices", ()))
    checks, parts = scorecard(named), contents.parts(stored, notices)
    problems = {check.name: dict(check.targets) for check in checks if check.status == PROBLEM}
    advice = to_try(named, checks)
    fixable = [name for name in problems if problems[name] and can_search(named, name)]
    unfixable = [NOTHING_TO_TRY] if advice and not fixable else []
    elsewhere = "Scorecard", "What to try", "Win rates", "Length"
    first = _first(
        named,
        rows=scorecard_section.rows(named, checks),
        fixable=fixable,
        advice=[*(advice.sentences[:-1] if advice else ()), *unfixable],  # the last leads up to a command
        verdict=contents.verdict(stored, notices),
        panels=[part for part in parts if isinstance(part, Panel) and part.title not in elsewhere],
        notices=notices,
    )
    sections = rendered("sections.html", sections=[part for part in parts if isinstance(part, Section)])
    return Answer(results["games"], first, sections, report.html(results), problems)


def _first(results: ResultsData, **shown: object) -> str:
    colours = palette(results)
    charts = [coloured(panel, colours) for panel in (*win_rates.panels(results), length.panel(results))]
    empty = dict.fromkeys(("fixable", "advice", "verdict", "panels"), ())
    return rendered("first.html", title=page.heading(results), charts=charts, **empty | shown)


def comparison(results: ResultsData, has_python: bool) -> Answer:
    named = with_named_seats(page.as_stored(results))
    section = coloured(variants.paired(named, ("Pinned", "Now")), palette(named))
    return Answer(results["games"], rendered("comparison.html", section=section, has_python=has_python))


def no_difference(has_python: bool) -> Answer:
    return Answer(0, rendered("comparison.html", section=None, has_python=has_python))


def fix(results: ResultsData, others: Sequence[CheckName]) -> Fix:
    """`others` are the problems that it leaves, and does not itself tell of."""
    named = with_named_seats(page.as_stored(results))
    said = tuning.what_to_change(named)
    said += [f"{words.capital(aims.problems(named, others))} would remain."] if others and results["best"] else []
    section = Section("", said, [block for panel in tuning_section.panels(named) for block in panel.blocks])
    return Fix(rendered("fix.html", section=section), results["tuning"]["shown"]["changes"], bool(results["best"]))
