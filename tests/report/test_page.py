import json
import re
from html import unescape

import pytest
from pydantic import TypeAdapter

from balance.report import contents, html, sections
from balance.report.blocks import Chapter, Section, Widget
from balance.report.judge.findings import Finding, Priority
from balance.report.page import TEMPLATES
from balance.results import ResultsData, stored
from tests.browser import DESKTOP, PHONE, chromium, visit  # noqa: F401
from tests.report.made_up import full, near, results

ODD_NAMES = [
    '<img src="x.png"></svg><script>document.title = "ran"</script>',
    r"$\frac{1}{$ & {{ 7 * 7 }}",
    "宇宙飛行士 علي 🚀\x1b[31m\u202e",
    "Llanfairpwllgwyngyll" * 4,
]
KNOB = """
from balance.report.blocks import Chapter, Section

CHAPTER = Chapter(lambda results: [Section("Does it turn?", ["It does."])], needs="mirrors")
"""


def text(page):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", page, flags=re.S)).split())


@pytest.fixture(scope="module")
def page():
    return html(full())


def test_stored_results_give_the_same_page(page):
    assert html(json.loads(json.dumps(full()))) == page


@pytest.mark.parametrize(
    "said",
    [
        "A race has three laps.",
        "fair share 24.2%",
        "Player 1 playing as steady instead of as bold",
        "With the same bot in every seat, the seats are unfair by 10.0 points for bold",
        "gains at furlong 1, but loses at furlong 0.",  # not at furlong 3, where three positions gained 90
        "Ditch",
        "The jump ends in a fall 25.0% of them",
        "With these bots, “A horse bolts” happens in only 1 game in 500,000.",
        "The blame falls on the weather in 50.0%",
        "balance run derby-again.yaml",
        "Derby is a made-up game.",
    ],
)
def test_the_page_says(page, said):
    assert said in text(page)


def test_every_chart_has_its_table(page):
    charts = re.findall(r"<figure>.*?</figure>", page, flags=re.S)
    assert len(charts) >= 8
    assert all("<svg" in chart and "<td>" in chart for chart in charts)


def test_a_partial_run_says_so_and_reproduces_only_its_own_games(page):
    given = results(games=2400) | {"partial": True}
    given["scenario"]["games"] = 10**9
    said = text(html(given))
    assert "This run is partial. It was interrupted after 2,400 games" in said
    assert "games: 2400 " in said
    assert "is partial" not in page


def test_exact_results_speak_of_no_sample():
    said = text(html(full(games=0)))
    assert "solved exactly" in said
    assert "balance solve" in said
    assert not re.search(r"\b0 (games|pairs)|interval|Too few", said)


def test_results_without_any_optional_key_still_render():
    given = full()
    del given["unmeasured_targets"], given["variants"][0]["unmeasured_targets"], given["scenario"]["games"]
    assert "balance run" in html(given)


@pytest.mark.parametrize("games", [0, 1000])
def test_made_up_results_are_valid(games, tmp_path):
    (tmp_path / "derby.json").write_text(stored.dumps(full(games=games)))
    TypeAdapter(ResultsData).validate_python(stored.read(tmp_path / "derby.json"), strict=True)


def test_a_new_module_is_found_and_goes_before_the_replays(monkeypatch, tmp_path):
    (tmp_path / "knob.py").write_text(KNOB)
    monkeypatch.setattr(sections, "__path__", [*sections.__path__, str(tmp_path)])
    monkeypatch.setattr(contents, "chapters", contents.chapters.__wrapped__)
    questions = [part.question for part in contents.parts(full()) if isinstance(part, Section)]
    assert questions[-3:] == ["How do games end?", "Does it turn?", "How can this be reproduced?"]
    assert "Does it turn?" not in html(results())


def test_what_each_chapter_needs_is_a_key_of_the_results():
    assert {chapter.needs for chapter in contents.chapters().values()} <= {"", *ResultsData.__annotations__}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_odd_names_stay_text_and_fit(visit, width):  # noqa: F811
    given = full(ODD_NAMES)
    given["scenario"]["title"] = given["game"]["landmarks"][0]["name"] = ODD_NAMES[0] + ODD_NAMES[3]
    seen = visit(html(given), width)
    seen.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert seen.problems() == []
    assert seen.page.locator("img").count() == 0
    shown = seen.page.inner_text("header")
    assert all(name in shown for name in [*ODD_NAMES[:2], "宇宙飛行士 علي 🚀"])
    assert "\x1b" not in shown


def test_the_browser_check_can_fail(visit):  # noqa: F811
    seen = visit('<p style="width:900px"><img src="x.png"><script>console.error("oops")</script>', PHONE)
    problems = " ".join(seen.problems())
    assert all(word in problems for word in ["requested", "oops", "sideways"])


def test_a_new_chapter_brings_its_own_sentence_style_and_script(visit, monkeypatch, tmp_path):  # noqa: F811
    (tmp_path / "knob.html").write_text("<button>{{ block.data.label }}</button>")
    (tmp_path / "knob.css").write_text("button { width: 123px; }")
    (tmp_path / "knob.js").write_text("document.querySelector('button').onclick = () => document.title = 'pressed';")
    knob = Widget("knob.html", {"label": "Press"}, css="knob.css", js="knob.js")
    chapter = Chapter(
        sections=lambda _: [Section("Does it turn?", ["It does."], [knob])],
        findings=lambda _: [Finding(Priority.COMMAND_ANSWER, "The knob turns.")],
    )
    known = contents.chapters()
    monkeypatch.setattr(contents, "chapters", lambda: known | {"own": chapter})
    monkeypatch.setattr("balance.report.page.FOLDER", tmp_path)
    monkeypatch.setattr(TEMPLATES.loader, "searchpath", [*TEMPLATES.loader.searchpath, str(tmp_path)])
    for name in "report.css", "tables.js":
        (tmp_path / name).write_text("")
    seen = visit(html(results()))
    seen.page.click("text=Press")
    assert seen.page.title() == "pressed"
    assert seen.page.locator("button").bounding_box()["width"] == 123
    assert seen.page.inner_text("#verdict li") == "The knob turns."
    assert seen.noted == []


@pytest.mark.parametrize(("gain", "explained"), [(-0.06, True), (0.06, False)])
def test_an_action_that_helps_over_a_game_but_hurts_in_a_position_is_explained(gain, explained):
    given = results()
    for player in given["players"]:
        player["action_values"] = {"rest": near(0.2, 0.001)}
    view = {"count": 900, "gain": near(gain, 0.001)}
    given["positions"] = {"rest": {"games": 900, "all": view, "chosen": view, "by_place": []}}
    assert ("can both hold" in text(html(given))) == explained


def test_like_bots_are_not_compared():
    said = text(html(results((0.3, 0.3, 0.2, 0.1))))
    assert "Who is blamed" in said
    assert not re.search("Which strategy|By player", said)


def test_a_rule_that_the_scenario_leaves_out_is_given_no_old_value():
    given = full()
    given["variants"][0]["patch"] = {"rules": {"hurdles": 4, "laps": None}}
    assert "hurdles is 4; laps is none instead of 3." in text(html(given))


def test_a_square_that_a_variant_clears_is_said_to_be_removed():
    given = full()
    given["scenario"]["rules"] = {"squares": {"87": {"name": "Long chute", "do": 24}}}
    given["variants"][0]["patch"] = {"rules": {"squares": {"87": None}}}
    assert "What differs: Long chute (square 87) is removed." in text(html(given))


def test_a_live_run_with_numbers_for_keys_gives_the_page_of_its_stored_results():
    live, patch = full(), {"rules": {"squares": {52: {"do": "miss 3"}}}}
    live["scenario"] |= {"rules": {"squares": {"52": {"do": "trap"}}}, "variants": {"Calmer": patch}}
    live["variants"][0]["patch"] = patch
    page = html(live)
    assert "the effect of square 52 is “miss 3” instead of “trap”." in text(page)
    assert page == html(json.loads(stored.dumps(live)))
