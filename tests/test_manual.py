"""The manual's links lead somewhere, and the README leads to every page."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md")), *ROOT.glob("scenarios/*.md")]


def prose(page):
    return "".join(page.read_text("utf-8").split("```")[::2])


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    broken = (f"{to.name}#{at}" for to, at in links(page) if not to.exists() or (at and at not in anchors(to)))
    assert list(broken) == []


def test_the_readme_links_to_every_page():
    assert set(PAGES[1:]) - {to for to, _ in links(PAGES[0])} == set()
