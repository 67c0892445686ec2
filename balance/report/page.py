"""The report as one HTML page."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from balance.failures import contained
from balance.report import contents, words
from balance.report.blocks import Block, Chart, Note, Panel, Section, Widget
from balance.report.draw.drawings import Drawing, HeatMap, Plot
from balance.report.draw.svg import svg
from balance.results import ResultsData

FOLDER = Path(__file__).parent / "templates"
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_RTL}]+(?: +[{_RTL}]+)*")


def prose(text: str) -> Markup:
    """Escapes text, and isolates right-to-left names so that the figures beside them keep their order."""
    return Markup(RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(escape(text))))


def template(part: Block | Drawing) -> str:
    """The file in templates/ that shows it, which for most is named after its class."""
    if isinstance(part, Widget):
        return part.template
    return "rows.html" if isinstance(part, Plot) and part.rows else f"{type(part).__name__.lower()}.html"


def shown(block: Block) -> Markup:
    """The block as HTML, or else a warning in its place."""
    failed: list[str] = []
    with contained("A chart or table is missing from the report.", failed):
        return Markup(TEMPLATES.get_template(template(block)).render(block=block))
    return Markup(TEMPLATES.get_template("note.html").render(block=Note(failed[0], "warning")))


TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(prose=prose, shown=shown, svg=svg, template=template)


def as_stored(results: ResultsData) -> ResultsData:
    """A key such as square 52 is then text."""
    stored: ResultsData = json.loads(json.dumps(results))
    return stored


def heading(results: ResultsData) -> str:
    return results["scenario"]["title"] or f"How does {results['game']['title']} play?"


def render(results: ResultsData) -> str:
    results = as_stored(results)
    notices = list(results.get("notices", ()))
    parts, verdict, game = contents.parts(results, notices), contents.verdict(results, notices), results["game"]
    blocks = [block for part in parts for block in part.blocks]
    widgets = [block for block in blocks if isinstance(block, Widget)]
    scripts = assets(["tables.js", *(widget.js for widget in widgets)])
    size = "solved exactly" if results["exact"] else words.plural(results["games"], "game")
    page = TEMPLATES.get_template("page.html").render(
        title=heading(results),
        facts=[game["title"], words.plural(len(results["players"]), "player"), size],
        partial=_partial(results),
        notices=notices,
        verdict=verdict,
        panels=[part for part in parts if isinstance(part, Panel)],
        sections=[part for part in parts if isinstance(part, Section)],
        styles=assets(
            ["report.css", *["heatmap.css"] * any(map(_has_heat_map, blocks)), *(each.css for each in widgets)]
        ),
        scripts=scripts,
        script_sources=" ".join(map(script_source, scripts)),
        credit=game["credit"],
        version=results["run"]["version"],
    )
    return words.printable(page)


def _has_heat_map(block: Block) -> bool:
    return isinstance(block, Chart) and any(isinstance(drawing, HeatMap) for _, drawing in block.drawings)


def assets(names: Sequence[str], folder: Path | None = None) -> list[str]:
    """The text of each script or style sheet, once. An entry may hold several names, or none."""
    paths = ((folder or FOLDER) / name for name in dict.fromkeys(" ".join(names).split()))
    return [path.read_text(encoding="utf-8") for path in paths]


def script_source(script: str) -> str:
    """Lets this script, and no other, past the page's security policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _partial(results: ResultsData) -> str:
    if not results["partial"]:
        return ""
    if results["kind"] != "run":
        return "It was interrupted, so this report holds only what had been finished."
    return (
        f"It was interrupted after {words.plural(results['games'], 'game')}. The figures are sound for "
        "those games, but a whole run may play more, and some analyses may be missing."
    )
