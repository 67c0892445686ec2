"""The studio: from a slider to new win rates on the page, and its memory over a long sitting."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from balance import starters
from benchmarks.rows import Row
from tests.browser import find_chromium
from tests.studio.driver import Studio

MOVES = 30
CHANGES, EDITS = 1000, 50
# Moves a slider, and gives the milliseconds until a frame is drawn with win rates that are not marked as old.
MOVE = """([path, value]) => new Promise(done => {
  const slider = document.querySelector(`[type=range][data-path="${path}"]`), first = document.querySelector("#first");
  const start = performance.now(), revision = state.draft.revision;
  const watcher = new MutationObserver(() => {
    if (state.draft.revision === revision || first.matches(".old") || !first.querySelector(".rows .value")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  });
  watcher.observe(first, { attributes: true, subtree: true, childList: true, characterData: true });
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
})"""


@contextmanager
def _opened(starter: str) -> Iterator[tuple[Studio, Page]]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = starters.copy_scenario(starters.scenarios()[starter], Path(folder))
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        with Studio(Path(folder), file.name) as studio:
            (page := browser.new_page(viewport={"width": 1366, "height": 768})).goto(studio.address)
            studio.settled()
            page.locator("#state.settled").wait_for()
            yield studio, page


def slider() -> Iterator[Row]:
    """The pauses between moves vary, so that a move meets the last one's run at every stage."""
    for starter, path, least in ("space-race", "rules.mars", 20), ("track", "rules.finish", 41):
        with _opened(starter) as (_, page):
            waits = []
            for move in range(MOVES):
                waits.append(page.evaluate(MOVE, [path, least + move]) / 1000)
                time.sleep(move % 6 * 0.3)
        detail = f"the slowest of {MOVES} moves; the median is {statistics.median(waits):.2f} s"
        yield Row(f"Studio, `{starter}` starter: a slider to new win rates", max(waits), " s", most=0.5, detail=detail)


def _megabytes(studio: Studio) -> float:
    total = 0
    for process in studio.processes():
        with suppress(psutil.Error):  # one that compiles ahead may have just ended
            total += process.memory_info().rss
    return total / 1e6


def _growth(name: str, sizes: list[float]) -> Row:
    """Peaks, since processes are renewed now and then. The first fifth warms up."""
    fifth = len(sizes) // 5
    early, late = max(sizes[fifth : 2 * fifth]), max(sizes[-fifth:])
    detail = f"{late:,.0f} MB at the peak of the last fifth, over {early:,.0f} MB in the second"
    return Row(f"Studio: memory over {name}", late / early, "×", most=1.1, detail=detail)


def _nodes(studio: Studio, page: Page) -> int:
    """All that the browser holds, on the page or off it, with the starter's own rules."""
    assert studio.do("reload", file="track.yaml") is None
    studio.settled()
    page.locator("#file small", has_not_text="not").wait_for()
    page.locator("#state.settled").wait_for()
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    return int(tools.send("Memory.getDOMCounters")["nodes"])


def studio_memory() -> Iterator[Row]:
    with _opened("track") as (studio, page):
        sizes, nodes = [], _nodes(studio, page)
        for change in range(CHANGES):  # each to rules that it has not seen
            lap, step = divmod(change, 37)
            page.evaluate(MOVE, ["rules.finish", 41 + step] if step else ["rules.start.2", lap + 1])
            if change % 20 == 19:
                studio.settled()
                sizes.append(_megabytes(studio))
        yield _growth(f"{CHANGES:,} changes", sizes)
        yield Row("Studio: the page's nodes after those changes / before", _nodes(studio, page) / nodes, "×", most=1.1)
    with _opened("game") as (studio, page):
        sizes, file = [], studio.folder / "my_game.py"
        source = file.read_text(encoding="utf-8")
        for edit in range(EDITS):
            file.write_text(source.replace("+= card", f"+= card + {edit + 1}"), encoding="utf-8")  # new code each time
            studio.until(lambda state: not state["flags"]["settled"])
            studio.settled()
            sizes.append(_megabytes(studio))
    yield _growth(f"{EDITS} edits of a Python file", sizes)
