"""The shipped Space Race scenarios, played for real: each first screen answers its title's question."""

import re
from functools import cache
from html import unescape
from pathlib import Path

import pytest

from balance.analysis.run import run
from balance.report import html, verdict
from balance.running.threads import Threads
from balance.scenario import load
from tests.browser import DESKTOP, PHONE, chromium, visit  # noqa: F401

SCENARIOS = Path(__file__).parents[2] / "scenarios"


def play(path, **overrides):
    with Threads() as runner:
        return run(load(path, overrides), runner)


@cache
def played(name):
    analyses = ["mirror", "actions"] if name == "venus" else []
    return play(SCENARIOS / f"{name}.yaml", games=120_000, analyses=analyses)


def test_abstaining_for_venus_does_not_pay():
    first = verdict(played("venus"))[0]
    assert re.match(r"“Never abstain for Venus” pays: Venus seeker then wins 2\d\.\d% of games, up from", first)


def test_the_seats_are_unfair_and_a_game_takes_five_minutes():
    seats, length, *_ = verdict(played("seats"))
    assert re.match(r"The seats are unfair: Seat 1 wins 3\d\.\d% of games and Seat 4 wins 1\d\.\d%", seats)
    assert "about 5 minutes" in length


def test_backstabbing_pays_and_spoils_games():
    first = verdict(played("sabotage"))[0]
    assert first.startswith("Playing as saboteur pays: Saboteur wins")
    assert "games with no winner fall" in first


def test_the_printed_scenario_gives_the_same_figures(tmp_path):
    first = play(SCENARIOS / "venus.yaml", games=2400, seed=7, rules={"mars": 22}, analyses=[])
    command, text = map(unescape, re.findall(r"<pre><code>(.*?)</code>", html(first), flags=re.S)[-2:])
    assert command == "balance run venus-again.yaml"
    (tmp_path / "venus-again.yaml").write_text(text, encoding="utf-8")
    again = play(tmp_path / "venus-again.yaml")
    assert again | {"run": None} == first | {"run": None}


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_report_opens_cleanly_in_a_browser(visit, width):  # noqa: F811
    seen = visit(html(played("venus")), width)
    page = seen.page
    if width == DESKTOP:
        assert page.locator("#first-screen").bounding_box()["height"] <= 800
    assert not page.locator("details table").first.is_visible()
    page.locator("summary").first.click()
    assert page.locator("details table").first.is_visible()
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert seen.problems() == []
    sizes = "spans => spans.map(each => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.locator("figure span").evaluate_all(sizes)) >= 12


def test_the_tables_are_printed(visit):  # noqa: F811
    page = visit(html(played("seats"))).page
    page.emulate_media(media="print")
    assert page.locator("details table").first.evaluate("table => table.checkVisibility()")
