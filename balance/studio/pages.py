"""The studio's own HTML. Its templates can use the report's, and escape all text as those do."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import FileSystemLoader

from balance import starters
from balance.report import page as report_page
from balance.report import words
from balance.studio.controls import CardTable, Group
from balance.studio.folder import Listed, title_of

FOLDER = Path(__file__).parent / "templates"
TEMPLATES = report_page.TEMPLATES.overlay(loader=FileSystemLoader([FOLDER, report_page.FOLDER]))
SCRIPTS = "morph.js", "server.js", "controls.js", "text.js", "squares.js", "studio.js"
REPORT_SCRIPTS = "tables.js", "sortable.js", "board.js", "tabletop.js", "replays.js"  # run for each new answer
REPORT_STYLES = "report.css", "heatmap.css", "sortable.css", "board.css", "tabletop.css"


def rendered(template: str, **values: object) -> str:
    return words.printable(TEMPLATES.get_template(template).render(**values))


@cache
def page() -> str:
    """All in one, so that the server hands out no file."""
    script = "\n".join(report_page.assets(SCRIPTS, FOLDER))
    of_report = report_page.assets(REPORT_SCRIPTS)
    return rendered(
        "studio.html",
        styles=[*report_page.assets(REPORT_STYLES), *report_page.assets(["studio.css"], FOLDER)],
        script=script,
        report_scripts=of_report,
        script_sources=" ".join(map(report_page.script_source, [script, *of_report])),
    )


def start(folder: Path, scenarios: Sequence[Listed], unsaved: Sequence[str]) -> str:
    listed = dict.fromkeys(unsaved, "") | dict(scenarios)
    return rendered(
        "start.html", folder=folder, listed=listed, unsaved=unsaved, starters=starters.ABOUT, examples=_examples()
    )


@cache
def _examples() -> dict[str, str | None]:
    return {name: title_of(path) for name, path in starters.scenarios().items() if name not in starters.ABOUT}


def controls(groups: Sequence[Group], cards: CardTable | None) -> str:
    return rendered("controls.html", groups=groups, cards=cards)
