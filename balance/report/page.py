"""Puts the topics' sections into one page."""

import base64
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from balance.report import words
from balance.report.blocks import Custom, Results
from balance.report.draw.svg import svg
from balance.report.sections import gather

FOLDER = Path(__file__).parent / "templates"
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_RTL}]+(?: +[{_RTL}]+)*")


def prose(text: str) -> Markup:
    """Escapes text, and isolates right-to-left names so that the figures beside them keep their order."""
    return Markup(RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(escape(text))))


TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(prose=prose, svg=svg)


def render(results: Results, verdict: Sequence[str]) -> str:
    panels, sections = gather("first_screen", results), gather("sections", results)
    custom = [block for part in panels + sections for block in part.blocks if isinstance(block, Custom)]
    styles = _read(["report.css", *(block.css for block in custom)])
    scripts = _read([block.js for block in custom])
    game = results["game"]["title"]
    page = TEMPLATES.get_template("page.html").render(
        title=results["scenario"].get("title") or f"How does {game} play?",
        facts=[game, *_facts(results)],
        partial=_partial(results),
        verdict=verdict,
        panels=panels,
        sections=sections,
        styles=styles,
        scripts=scripts,
        script_sources=" ".join(map(_source, scripts)) or "'none'",
        credit=results["game"].get("credit"),
        version=results.get("run", {}).get("version", ""),
    )
    return words.printable(page)


def _read(names: Sequence[str]) -> list[str]:
    return [(FOLDER / name).read_text(encoding="utf-8") for name in dict.fromkeys(names) if name]


def _source(script: str) -> str:
    """Lets this script, and no other, past the page's security policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _facts(results: Results) -> list[str]:
    players = [words.plural(len(results["players"]), "player")] if results.get("players") else []
    if results["exact"]:
        return [*players, "solved exactly"]
    return players + ([words.plural(results["games"], "game")] if results.get("games") else [])


def _partial(results: Results) -> str:
    if not results["partial"]:
        return ""
    if results["kind"] != "run" or not results.get("games"):
        return "It was interrupted, so this report holds only what had been finished."
    return (
        f"It was interrupted after {words.plural(results['games'], 'game')}. The figures are sound for "
        "those games, but their intervals are wider and some analyses may be missing."
    )
