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
SMALL_PHONES = 320, 360
# Text is out of sight if it passes the side of the page, or of a box that clips it without an ellipsis. It is
# unreadable if it spills out of its tile, or if the labels along an axis run into each other.
CUT_OFF = """async () => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);  // for the page's scripts to fit it
  const found = [], range = document.createRange(), texts = document.createTreeWalker(document.body, 4);
  const inside = (a, b) => a.left > b.left - 1 && a.right < b.right + 1;
  const extent = node => (range.selectNodeContents(node), range.getBoundingClientRect());
  const known = new Map([[null, []]]);
  function limits(box) {
    if (!known.has(box)) {
      const style = getComputedStyle(box), outer = limits(box.parentElement);
      const clips = style.overflowX !== "visible" || box.matches("html, .tile, .cell, td, th");
      known.set(box, style.textOverflow === "ellipsis" ? [] : clips ? [box.getBoundingClientRect(), ...outer] : outer);
    }
    return known.get(box);
  }
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || !text.parentElement.checkVisibility({visibilityProperty: true})) continue;
    const drawn = extent(text);
    if (limits(text.parentElement).some(box => !inside(drawn, box))) found.push(`cut off: ${text.data.trim()}`);
  }
  for (const axis of document.querySelectorAll(".ticks, .heat")) {
    const labels = [...axis.querySelectorAll(".ticks span, .head")].map(extent).filter(label => label.width);
    if (labels.some((label, n) => n && labels[n - 1].right > label.left)) found.push(`crowded: ${axis.textContent}`);
  }
  return found;
}"""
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
        """Network requests, console errors and sideways scrolling, so far, and any text that cannot be read."""
        unread = self.page.evaluate(CUT_OFF)
        extra = self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
        return self.noted + unread + ([f"scrolls sideways by {extra} px"] if extra > 0 else [])

    def open_tables(self):
        self.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        return self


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
