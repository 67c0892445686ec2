"""Every kind of report fits the smallest phones with all its tables open."""

import json
from functools import cache
from pathlib import Path

import pytest

from balance import report
from balance.scenario import load
from tests.analysis.samples import played
from tests.browser import SMALL_PHONES, chromium, visit  # noqa: F401
from tests.report.made_up import full

STORED = Path(__file__).parents[1] / "released/figures"
LONG = ["Bartholomew the Unready of Upper Slaughter", "Llanfairpwllgwyngyll" * 3, "Maximiliane", "宇宙飛行士" * 4]


def stored(name):
    return json.loads((STORED / f"{name}.json").read_text("utf-8"))


def eight_players():
    bots = ["venus-seeker", "greedy", "saboteur", "random"]
    players = [*({"bot": bot, "name": name} for bot, name in zip(bots, LONG, strict=True)), *bots]
    sweep = {"mars": {"from": 19, "to": 25}, "players.2.mistakes": ["0%", "12.5%", "25%", "50%", "75%", "90%", "100%"]}
    settings = {"game": "space-race", "players": players, "games": 40, "analyses": ["flow", "replays"], "sweep": sweep}
    return played(load(settings | {"targets": {"seat_gap": {"max": "90%"}}}), interpreted=False)


KINDS = {
    "a run with a variant and a one-way sweep": lambda: stored("race"),
    "teams": lambda: stored("teams"),
    "a tournament": lambda: stored("contest.tournament"),
    "a search": lambda: stored("head-start.tune"),
    "a solve": lambda: stored("duel.solve"),
    "long names": lambda: full(LONG),
    "eight players and a two-way sweep": eight_players,
}


@cache
def page(kind):
    return report.html(KINDS[kind]())


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_is_cut_off(visit, kind):  # noqa: F811
    seen = visit(page(kind)).open_tables()
    for width in SMALL_PHONES:
        seen.page.set_viewport_size({"width": width, "height": 800})
        assert seen.problems() == []


def test_a_table_that_is_too_wide_gives_each_cell_its_heading(visit):  # noqa: F811
    seen = visit(page("long names"), SMALL_PHONES[0])
    table = seen.page.locator("h3:text('Each player in each seat') + .scroll")
    heads = "cells => cells.map(cell => getComputedStyle(cell, '::before').content)"
    seen.problems()
    assert table.locator("tbody tr:last-child td").evaluate_all(heads) == [f'"Seat {n}"' for n in (1, 2, 3, 4)]
    seen.page.set_viewport_size({"width": 1280, "height": 800})
    seen.problems()
    assert table.locator("thead").is_visible()


def test_the_check_finds_text_that_a_box_hides(visit):  # noqa: F811
    box = '<div style="width:50px;overflow:{}">Unfathomable</div>'
    assert visit(box.format("auto")).problems() == ["cut off: Unfathomable"]
    assert visit(box.format("hidden;text-overflow:ellipsis")).problems() == []
