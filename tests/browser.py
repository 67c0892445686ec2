"""Opens a page in a real Chromium, and notes all that it should not do.

from tests.browser import chromium, visit  # noqa: F401

def test_page(visit):
    seen = visit(html, width=PHONE)
    seen.page.click("button")
    assert seen.problems() == []
"""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

PHONE, DESKTOP = 375, 1280
PROGRAMS = "chromium", "chromium-browser", "google-chrome"


def find_chromium(playwright):
    """The path of a browser, or None."""
    if chosen := os.environ.get("BALANCE_CHROMIUM"):
        return shutil.which(chosen) or pytest.fail(f"BALANCE_CHROMIUM names {chosen}, which is not a program.")
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, PROGRAMS)), own if Path(own).exists() else None)


def without_browser(reason):
    if os.environ.get("BALANCE_REQUIRE_BROWSER") == "1":
        pytest.fail(f"BALANCE_REQUIRE_BROWSER is set, but {reason}", pytrace=False)
    pytest.skip(f"The browser test was skipped: {reason}")


# One for each module: Playwright's event loop must be gone before tests that run their own.
@pytest.fixture(scope="module")
def chromium():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        without_browser("Playwright is not installed.")
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            without_browser("no Chromium was found. Run `playwright install chromium`, or set BALANCE_CHROMIUM.")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@dataclass
class Visit:
    page: object
    noted: list = field(default_factory=list)

    def problems(self):
        """Network requests, console errors and sideways scrolling, so far."""
        extra = self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
        return self.noted + ([f"scrolls sideways by {extra} px"] if extra > 0 else [])


@pytest.fixture
def visit(chromium, tmp_path):
    """visit(html, width, height) opens the text as a file. Any request is noted, and never sent."""
    pages = []

    def open_page(html, width=DESKTOP, height=800):
        file = tmp_path / f"page-{len(pages)}.html"
        file.write_text(html, encoding="utf-8")
        page = chromium.new_page(viewport={"width": width, "height": height})
        pages.append(page)
        seen = Visit(page)

        def intercept(route):
            if route.request.url == file.as_uri():
                route.continue_()
            else:
                seen.noted.append(f"requested {route.request.url}")
                route.abort()

        page.route("**/*", intercept)
        page.on("console", lambda line: line.type in ("error", "warning") and seen.noted.append(line.text))
        page.on("pageerror", lambda error: seen.noted.append(str(error)))
        page.goto(file.as_uri())
        return seen

    yield open_page
    for page in pages:
        page.close()
