"""The viewer of tables, in a real browser."""

from balance import report
from balance.engine.replay import Replay
from tests.analysis.samples import parlour, played
from tests.browser import PHONE, chromium, visit  # noqa: F401


def test_stepping_through_a_table_on_a_phone(visit, tmp_path):  # noqa: F811
    scenario = parlour(tmp_path, players=[{"bot": "random", "name": "<img src=x>"}, "random"])
    results = played(scenario)
    seen, true = visit(report.html(results), PHONE), Replay(scenario, results["replays"]["games"][0]["game"], True)
    game = seen.page.locator(".replay").first
    table, middle = game.locator(".tabletop"), game.get_by_role("group", name="The middle of the table")
    panel = game.get_by_role("group", name="<img src=x>")

    def cards(area, kind="li"):
        return area.locator(f".live {kind}").all_text_contents()

    def cells(kind):
        found = table.locator(f"g:has({kind})").evaluate_all("all => all.map(it => it.dataset.at.split(','))")
        return [3 * int(row) + int(column) for row, column in found]

    assert cards(middle) == [*"01234", "11 more", "16", "17"] and "18 · hidden" in middle.inner_text()
    assert cards(panel) == ["empty"] and table.locator(".fresh").count() == 0
    height = table.bounding_box()["height"]
    game.locator(".viewer").focus()
    for step in true.steps():
        seen.page.keyboard.press("ArrowRight")
        assert cells(".token") == [cell for cell, piece in enumerate(step.after.cells) if piece]
        assert cells(".fresh") == [step.action] and cards(middle, ".fresh") == []
        assert len(cards(panel, ".fresh")) == (2 if step.seat == 0 else 0)  # a card, and the life
        assert table.bounding_box()["height"] == height
    assert cards(panel) == ["<i>Imp</i> ×2", "Rocdamage 2 (new)"]
    assert panel.locator(".live .card").last.get_attribute("title") == "cost 3, flying"
    assert f"column {step.action % 3 + 1} <img src=x>" in table.get_by_role("img").get_attribute("aria-label")

    middle.get_by_role("button", name="Show all").press("Enter")
    seen.page.keyboard.press("Home")
    assert cards(middle) == list(map(str, range(18)))
    assert seen.page.locator("main img, .replays i").count() == 0 and seen.open_tables().problems() == []
    assert "Roc cost 3, flying" in seen.page.locator(".card-list").inner_text()

    seen.page.emulate_media(media="print")
    seen.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert len(cells(".token")) == 5 and table.is_visible() and not game.locator(".unfold").first.is_visible()
