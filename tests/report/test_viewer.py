"""The replay viewer and the maps, clicked through in a real browser."""

import json

import pytest

from balance import report
from balance.engine.replay import Replay
from balance.results import stored
from tests.analysis.samples import played, scramble
from tests.browser import PHONE, chromium, visit  # noqa: F401

NAME = "</script><img src=x>'\""


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    players = [{"bot": "random", "name": NAME}, "random", "random"]
    scenario = scramble(tmp_path_factory.mktemp("game"), players=players, games=30)
    results = json.loads(stored.dumps(played(scenario)))
    return scenario, results, report.html(results)


def positions(game):
    """Each player's space on the drawn board."""
    script = "pieces => pieces.map(piece => [piece.textContent - 1, +piece.closest('.cell').dataset.space])"
    return dict(game.locator(".board .piece").evaluate_all(script))


def on_board(state, replay):
    return {player: space for player, space in zip(replay.seating, state.at, strict=True) if space >= 0}


def test_clicking_through_a_game(visit, story):  # noqa: F811
    scenario, results, html = story
    seen, told = visit(html), results["replays"]["games"][0]
    game, true = seen.page.locator(".replay").first, Replay(scenario, told["game"], True)
    assert positions(game) == on_board(true.start, true)
    for step, stored_step in zip(true.steps(), told["steps"][1:], strict=True):
        game.get_by_role("button", name="Next").click(force=True)
        assert positions(game) == on_board(step.after, true)
        assert game.locator(".told").text_content() == stored_step["text"]
        assert game.locator(".aside").text_content().count("fallen") == 3 - len(on_board(step.after, true))
    assert game.get_by_role("button", name="Next").is_disabled()
    game.get_by_role("button", name="Back").click()
    assert positions(game) == on_board(step.before, true)
    game.get_by_role("button", name="Start").click()
    assert game.locator(".when").text_content() == f"Step 0 of {true.length}"
    assert seen.problems() == []


def test_the_keyboard_on_a_phone(visit, story):  # noqa: F811
    _, results, html = story
    seen, last = visit(html, PHONE), len(results["replays"]["games"][-1]["steps"]) - 1
    game = seen.page.locator(".replay").last
    game.locator(".viewer").focus()
    keys = (
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("End", last),
        ("ArrowRight", last),
        ("ArrowLeft", last - 1),
        ("Home", 0),
    )
    for key, step in keys:
        seen.page.keyboard.press(key)
        assert game.locator(".when").text_content().endswith(f"tep {step} of {last}")
    game.get_by_role("slider").press("ArrowRight")
    assert game.locator(".when").text_content() == f"Round 1, step 1 of {last}"
    assert seen.page.locator(".replay .when").first.text_content().startswith("Step 0")
    # Names stay text, and those that do not fit their spaces stand in a key.
    assert NAME in game.locator(".seating").inner_text() and "<i>Well</i>" in game.locator(".board-key").inner_text()
    assert seen.page.locator("main img, .replay i, .maps i").count() == 0
    assert seen.problems() == []


def test_the_map_and_paper(visit, story):  # noqa: F811
    _, results, html = story
    page = visit(html).page
    rates = [each["value"] for each in results["places"]["events"][0]["by_space"]]
    assert page.locator(".map .count").all_text_contents() == [f"{100 * rate:.0f}" for rate in rates]
    assert page.locator(".map svg path").count() == 1
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    game = page.locator(".replay").first
    assert game.locator(".moves span").last.get_attribute("aria-current") == "step"
    assert game.locator(".moves").evaluate("list => list.checkVisibility() && list.scrollHeight <= list.clientHeight")
    assert game.locator(".board").is_visible() and not game.locator("button").first.is_visible()


def test_a_game_without_a_picture_gets_the_move_list(visit, tmp_path):  # noqa: F811
    results = played(scramble(tmp_path, "del picture, PLACED", games=6, analyses=["replays"]))
    seen = visit(report.html(results))
    moves = seen.page.locator(".moves").first.locator("span")
    assert moves.all_inner_texts() == [step["text"] for step in results["replays"]["games"][0]["steps"]]
    assert seen.page.locator(".board").count() == 0 and seen.problems() == []
