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


def test_the_list_of_moves_follows_the_viewer_and_keeps_the_keyboard(visit, story):  # noqa: F811
    _, results, html = story
    seen = visit(html, PHONE).open_tables()
    number, told = max(enumerate(results["replays"]["games"]), key=lambda pair: len(pair[1]["steps"]))
    game, last = seen.page.locator(".replay").nth(number), len(told["steps"]) - 1
    game.locator(".moves span").nth(2).click()
    seen.page.keyboard.press("ArrowRight")
    assert game.locator(".when").text_content().endswith(f"step 3 of {last}")
    page_top = seen.page.evaluate("scrollY")
    seen.page.keyboard.press("End")
    moves, current = game.locator(".moves").bounding_box(), game.locator("[aria-current]").bounding_box()
    assert game.locator(".moves").evaluate("list => list.scrollTop") > 0
    assert moves["y"] <= current["y"] <= moves["y"] + moves["height"] - current["height"]
    assert abs(seen.page.evaluate("scrollY") - page_top) < 100  # the board above may change its height


def test_only_a_piece_that_moved_is_ringed_and_the_marks_have_a_key(visit, story):  # noqa: F811
    results = json.loads(json.dumps(story[1]))
    places = [(0, 1, ""), (0, 2, ""), (1, 3, "asleep"), (1, 3, ""), (2, 0, "")]
    replays = results["replays"]
    replays["pieces"] = [{"seat": s, "space": at, "label": "", "status": how, "at": str(at)} for s, at, how in places]
    for told in replays["games"]:  # one of two like pieces joins the other, while a rival wakes where it stands
        told["steps"] = [told["steps"][0] | {"pieces": pieces} for pieces in ("0 1 2 4", "1 1 3 4")]
    game = visit(report.html(results)).page.locator(".replay").first

    def marked(how):
        return game.locator(f".board .{how}").evaluate_all("all => all.map(it => +it.closest('.cell').dataset.space)")

    assert (marked("moved"), marked("marked")) == ([], [3])
    game.get_by_role("button", name="Next").click()
    assert (marked("moved"), marked("marked")) == ([2], [])
    key = game.locator(".piece-key").inner_text()
    assert "Ringed: it has just moved." in key and "Struck through: asleep." in key


def test_a_crowd_of_pieces_stays_within_its_space(visit, story):  # noqa: F811
    results = json.loads(json.dumps(story[1]))
    start = results["replays"]["games"][0]["steps"][0]
    start["pieces"] = " ".join([start["pieces"]] * 4)
    cell = visit(report.html(results), 320).page.locator(".replay .cell").first
    box, pieces = cell.bounding_box(), [each.bounding_box() for each in cell.locator(".piece").all()]
    assert len(pieces) == 12
    assert all(box["y"] <= each["y"] <= box["y"] + box["height"] - each["height"] for each in pieces)
