"""What a designer does in the studio, in a real browser against the real server."""

import os
import re
import threading

import psutil
import pytest
from playwright.sync_api import expect

import balance
from balance import report, starters
from tests.browser import PHONE
from tests.studio.driver import PATIENCE

RACE = """\
# Mine
game: space-race
rules:
  mars: 25   # far
games: 24k
analyses: [replays]
"""
TRACK = """\
game: track
players: 2
rules:
  finish: 30
  counters: {coins: 0}
  squares:
    5, 9: gain 1 coin  # twice
games: 20k
analyses: []
"""
BOT = "from balance import kit\n\n\ndef mine(view, legal, dice):\n    {}\n    return kit.lowest(legal)\n"
WITH_BOT = "game: space-race\nplayers: [{}.py:mine, greedy]\ngames: 200\nanalyses: []\n"


def settled(page):
    expect(page.locator("#state")).to_contain_text("Settled")


def text_has(page, words):
    expect(page.locator("textarea")).to_have_value(re.compile(re.escape(words)))


def rates(page):
    return page.locator("#first aside .rows .value").all_inner_texts()


def rates_of(results):
    return [f"{100 * seat['win_rate']['value']:.1f}%" for seat in results.to_dict()["seats"]]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def control(page, role, name):
    return page.get_by_role(role, name=name, exact=True)


def square(page, number):
    return page.locator(f'#squares [data-space="{number}"]')


def enter(field, value):
    field.fill(value)
    field.press("Enter")


def test_an_empty_folder_offers_starters_and_examples(studio, page):
    page.get_by_role("button", name="A race on a board").click()
    expect(square(page, 13)).to_contain_text("Picnic")
    expect(page.locator("textarea")).to_be_hidden()
    button(page, "‹ Scenarios").click()
    page.get_by_role("button", name="cards/duel.yaml").click()
    expect(control(page, "textbox", "Cinder Imp: cost")).to_have_value("1")
    assert sorted(os.listdir(studio.folder)) == ["duel.csv", "duel.py", "duel.yaml", "track.yaml"]
    button(page, "‹ Scenarios").click()
    page.get_by_role("button", name="My race").click()
    expect(page.locator("#file")).to_have_text("track.yaml saved")


def test_controls_change_the_text_and_the_settled_figures_are_those_of_a_run(studio, page):
    studio.open("controls.yaml", RACE)
    expect(page.locator(".field", has=control(page, "slider", "Mars"))).to_contain_text("The space to land on exactly.")
    control(page, "slider", "Mars").fill("30")
    control(page, "switch", "Spoilers").click()
    control(page, "combobox", "Overshoot").select_option("bounce")
    button(page, "No Venus").click()
    control(page, "slider", "Start: Seat 4").fill("2")
    control(page, "combobox", "Number of players").select_option("5")
    page.locator('[data-path="players.2.bot"]').select_option("saboteur")
    page.locator('[type=range][data-path="players.1.mistakes"]').fill("10")
    text_has(page, "mistakes: 10%")
    settled(page)
    button(page, "Save").click()
    expect(page.locator("#file")).to_have_text("controls.yaml saved")
    saved = studio.folder / "controls.yaml"
    assert (
        saved.read_text()
        == RACE.replace(
            "  mars: 25   # far\n",
            "  mars: 30   # far\n  spoilers: false\n  overshoot: bounce\n  venus: none\n  start: [0, 0, 0, 2, 2]\n",
        )
        + "players:\n  - {bot: greedy, mistakes: 10%}\n  - saboteur\n"
        + "  - greedy\n" * 3
    )
    results = balance.run(saved)
    assert rates(page)[-5:] == rates_of(results)
    assert page.locator("#verdict li").all_inner_texts() == results.verdict
    with page.expect_download() as download:
        button(page, "Download report").click()
    assert download.value.suggested_filename == "controls.html"
    expected = report.html(results._data).replace(str(saved), saved.name)
    assert download.value.path().read_text(encoding="utf-8") == expected


def test_a_value_that_the_rules_forbid_is_refused_at_its_control(studio, page):
    studio.open("refused.yaml", RACE)
    control(page, "slider", "Mars").fill("5")
    expect(page.locator('[data-key="rules.mars"] + .refusal')).to_contain_text("Venus, on space 8, must lie between")
    expect(control(page, "slider", "Mars")).to_have_value("25")
    expect(page.locator("#file")).to_have_text("refused.yaml saved")


def test_a_dragged_slider_is_answered_before_it_is_let_go_and_is_undone_in_one_step(studio, page):
    studio.open("drag.yaml", RACE)
    settled(page)
    before, box = rates(page), control(page, "slider", "Mars").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, middle := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, middle, steps=12)
    text_has(page, "mars: 50")
    expect(page.locator("#first aside .rows .value").first).not_to_have_text(before[0])
    page.mouse.up()
    page.keyboard.press("Control+z")
    expect(page.locator("textarea")).to_have_value(RACE)
    expect(control(page, "slider", "Mars")).to_have_value("25")
    button(page, "Redo").click()
    expect(control(page, "spinbutton", "Mars")).to_have_value("50")


def test_a_board_takes_effects_ladders_and_snakes(studio, page):
    studio.open("board.yaml", TRACK)
    square(page, 9).click()
    expect(page.get_by_label("Effect")).to_have_value("gain 1 coin")
    page.get_by_label("Effect").fill("lo")
    expect(page.locator("#completions button")).to_have_text(["lose 1 coin"])
    page.locator("#completions button").click()
    enter(page.locator("#square").get_by_label("Name"), "Toll")
    expect(square(page, 9)).to_contain_text("Toll")
    square(page, 2).drag_to(square(page, 16))
    expect(square(page, 2)).to_have_attribute("data-leads-to", "16")
    square(page, 25).drag_to(square(page, 11))
    text_has(page, "    5: gain 1 coin  # twice\n    9: {name: Toll, do: lose 1 coin}\n")
    text_has(page, "  ladders: {2: 16}\n  snakes: {25: 11}\n")
    square(page, 2).click()
    enter(page.get_by_label("Effect"), "forwad 2")
    expect(page.locator("#square + .refusal")).to_contain_text("Did you mean 'forward 2'?")
    button(page, "Clear square").click()
    text_has(page, "ladders: {}")
    square(page, 9).drag_to(square(page, 20))
    expect(page.locator(".refusal")).to_contain_text("Square 9 has an effect already")


def test_what_is_typed_is_not_lost_by_looking_elsewhere(studio, page):
    studio.open("typing.yaml", TRACK)
    enter(counters := control(page, "textbox", "Counters"), typed := "{coins: 0, lives: {strat: 2}}")
    expect(page.locator(".refusal")).to_contain_text("strat")
    page.locator("#file").click()
    settled(page)
    expect(counters).to_have_value(typed)
    for number in 12, 14:
        square(page, number).click()
        expect(page.locator("#square h3")).to_have_text(f"Square {number}")
        page.keyboard.type("forward 1")
    with page.expect_response(re.compile("/do/save")):
        page.keyboard.press("Control+s")
    assert "    12: forward 1\n    14: forward 1\n" in (studio.folder / "typing.yaml").read_text()


def test_roles_can_be_added_changed_and_given_to_players(studio, page):
    studio.open("roles.yaml", TRACK)
    page.get_by_text("Roles", exact=True).click()
    for name in "Hare", "Tortoise":
        enter(page.get_by_label("Add a role"), name)
        expect(button(page, f"Remove {name}")).to_be_visible()
    enter(page.get_by_label("Hare: Dice"), "2d6")
    control(page, "slider", "Tortoise: Start").fill("4")
    text_has(page, "roles: {Hare: {dice: 2d6}, Tortoise: {start: 4}}")
    expect(page.locator("#first")).to_contain_text("By role")
    control(page, "combobox", "Player 1: Role").select_option("Hare")
    text_has(page, "- {bot: greedy, role: Hare}")


def test_cards_change_by_their_controls_and_in_their_sheet(studio, page):
    starters.copy("cards", studio.folder)
    studio.open("cards.yaml", "game: my_cards.py\ngames: 600\nanalyses: []\n")
    sheet = studio.folder / "my-cards.csv"
    before = sheet.read_text()
    enter(control(page, "textbox", "Thief: copies"), "5")
    text_has(page, "cards: {file: my-cards.csv, Thief: {copies: 5}}")
    button(page, "Pin these rules").click()
    expect(page.locator("#comparison")).to_be_visible()
    assert sheet.read_text() == before
    sheet.write_text(re.sub(r"Baron,\d+", "Baron,6", before))
    expect(control(page, "textbox", "Baron: copies")).to_have_value("6")
    expect(page.locator("#comparison")).to_contain_text(re.compile("What differs: .*Baron.* is 6 instead of 1"))
    expect(page.locator(".overridden")).to_have_attribute("title", "The sheet has 3")
    enter(control(page, "textbox", "Thief: copies"), "")
    expect(control(page, "textbox", "Thief: copies")).to_have_value("3")
    text_has(page, "cards: my-cards.csv\n")


def test_an_error_shows_at_its_line_while_the_old_answer_stays(studio, page):
    studio.open("typed.yaml", RACE)
    settled(page)
    before = rates(page)
    button(page, "Text").click()
    page.locator("textarea").fill(RACE.replace("mars", "marz"))
    expect(page.locator(".callout")).to_have_text("There is no rule 'marz'. Did you mean 'mars'?")
    expect(page.locator("#lines .wrong")).to_have_text("marz: 25 # far")
    expect(page.locator("#state")).to_contain_text("Old answer")
    expect(button(page, "Download report")).to_be_disabled()
    assert rates(page) == before
    page.locator("textarea").fill(RACE.replace("25", "3"))
    page.locator("textarea").evaluate("(field, at) => field.setSelectionRange(at, at)", RACE.index("25") + 1)
    page.keyboard.type("1 ", delay=30)
    expect(control(page, "slider", "Mars")).to_have_value("31")
    expect(page.locator("textarea")).to_have_value(RACE.replace("25", "31 "))
    expect(page.locator(".callout")).to_be_hidden()


def test_figures_tighten_and_can_be_stopped_and_a_newer_change_cancels_them(studio, page):
    studio.open("long.yaml", RACE.replace("24k", "900B"))
    state = page.locator("#state")
    expect(state).to_have_text(re.compile(r"So far: [\d,]{9,} games"))
    expect(page.locator("#first h2")).to_have_text(["Scorecard so far", "Win rates", "Length"])
    expect(page.locator("#scorecard")).to_contain_text("Not known yet.")
    expect(page.locator("#status .stage")).to_have_text("Playing")
    button(page, "Stop").click()
    expect(state).to_contain_text("Stopped")
    button(page, "Play again").click()
    expect(state).to_contain_text("So far")
    page.get_by_text("How it is played").click()
    enter(control(page, "textbox", "Games"), "2400")
    expect(state).to_have_text("Settled: 2,400 games")
    expect(page.locator("#sections")).to_contain_text("How long does a game last?")


def test_a_change_is_compared_with_pinned_rules_and_kept_as_a_variant(studio, page):
    studio.open("pinned.yaml", RACE)
    settled(page)
    button(page, "Pin these rules").click()
    control(page, "slider", "Start: Seat 4").fill("3")
    comparison = page.locator("#comparison")
    expect(comparison.locator("h2")).to_have_text("Against the pinned rules: 24,000 games each")
    expect(comparison).to_contain_text("The seat gap narrows")
    shown = comparison.locator(".rows .value").all_inner_texts()[:4]
    enter(page.get_by_label("The variant's name"), "Head start")
    expect(page.locator("textarea")).to_have_value(RACE + "variants:\n  Head start: {rules: {start: [0, 0, 0, 3]}}\n")
    expect(comparison).to_contain_text("Nothing differs")
    page.keyboard.press("Control+s")
    expect(page.locator("#file")).to_have_text("pinned.yaml saved")
    [variant] = balance.run(studio.folder / "pinned.yaml").to_dict()["variants"]
    assert shown == [report.words.fixed(100 * s["win_rate"]["value"], 1, True) for s in variant["change"]["seats"]]
    button(page, "Remove Variant “Head start”").click()
    expect(page.locator("textarea")).to_have_value(RACE)
    button(page, "Unpin").click()
    expect(comparison).to_be_hidden()


def test_a_problem_is_mended_by_the_tuners_answer(studio, page):
    studio.open("unfair.yaml", RACE.replace("24k", "240k") + "tune: {rules.start.4: [0, 3], rules.start.3: [0, 1]}\n")
    button(page, "Find a fix for the seats").click()
    expect(page.locator("#fix h2")).to_have_text("Searching for a fix")
    expect(page.locator("#fix")).to_contain_text("To mend the problem with the seats, change")
    button(page, "Apply").click()
    text_has(page, "  start: [0, 0, 1, 3]\n")
    settled(page)
    expect(page.locator("#scorecard li", has_text="Seats")).not_to_have_class("problem")
    expect(page.locator("#fix")).to_be_hidden()


def test_a_replay_can_be_stepped_through_after_every_change(studio, page):
    studio.open("replay.yaml", RACE)
    for mars in "26", "27":
        control(page, "slider", "Mars").fill(mars)
        replay = page.locator(".replay").first
        expect(replay.locator(f'[data-space="{mars}"]')).to_have_attribute("data-name", "Mars")
        replay.get_by_role("button", name="Next").click()
        expect(replay.locator(".when")).to_contain_text("step 1 of")


def test_unsaved_work_survives_a_reload_and_never_overwrites_another_programs(studio, page):
    studio.open("shared.yaml", RACE)
    file, mars = studio.folder / "shared.yaml", control(page, "slider", "Mars")
    expect(mars).to_have_value("25")
    file.write_text(RACE.replace("25", "22"))
    expect(mars).to_have_value("22")
    mars.fill("28")
    text_has(page, "mars: 28")
    page.reload()
    expect(mars).to_have_value("28")
    expect(page.locator("#file")).to_have_text("shared.yaml not saved")
    file.write_text(theirs := RACE.replace("25", "21"))
    expect(page.locator("#conflict")).to_be_visible()
    button(page, "Save").click()
    expect(page.locator(".refusal")).to_contain_text("another program has changed it")
    button(page, "Save mine as a copy").click()
    expect(page.locator("#file")).to_have_text("shared.2.yaml saved")
    mars.fill("29")
    button(page, "Revert").click()
    expect(mars).to_have_value("28")
    assert (file.read_text(), (studio.folder / "shared.2.yaml").read_text()) == (theirs, RACE.replace("25", "28"))


def test_saving_a_python_file_or_its_helper_updates_the_page(studio, page):
    (bot := studio.folder / "edited.py").write_text("import helper\n" + BOT.format("pass"))
    (helper := studio.folder / "helper.py").write_text("def broken(:\n")
    studio.open("edited.yaml", WITH_BOT.format("edited"))
    expect(page.locator("#status .error")).to_contain_text("helper.py, line 1: This is not valid Python")
    helper.write_text("")
    settled(page)
    bot.write_text(BOT.format('"""Takes the first."""'))
    expect(page.locator("#controls")).to_contain_text("Takes the first.")


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("raises", BOT.format("1 // (view.seat - view.seat)"), "raises.py, line 5"),
        ("crashes", "import os\nos._exit(7)\n", "ended, with status 7"),
    ],
    ids=["raises", "crashes"],
)
def test_python_that_fails_costs_only_its_answer(studio, page, name, source, said):
    (studio.folder / f"{name}.py").write_text(source)
    studio.open(f"{name}.yaml", RACE)
    settled(page)
    button(page, "Text").click()
    page.locator("textarea").fill(WITH_BOT.format(name))
    expect(page.locator("#status .error")).to_contain_text(said)
    expect(page.locator("#state")).to_contain_text("Old answer")
    expect(page.locator("textarea")).to_have_value(WITH_BOT.format(name))
    button(page, "Undo").click()
    settled(page)


def test_a_bot_that_hangs_can_be_stopped(studio, page):
    # One endless call of a built-in, which no count of loops sees, and in which no other thread can run.
    (studio.folder / "hangs.py").write_text("import re\n" + BOT.format('re.match("(a+)+b", "a" * 99)'))
    studio.open("hangs.yaml", WITH_BOT.format("hangs"))
    expect(page.locator("#status .stage")).to_have_text("Trying plain Python")
    page.wait_for_timeout(2000)  # for the process that plays it to start
    server, *workers = studio.processes()
    stuck = [each for each in workers if each.ppid() != server.pid]
    button(page, "Stop").click()
    expect(page.locator("#state")).to_have_text("No answer")
    page.locator('[data-path="players.1.bot"]').select_option("saboteur")
    settled(page)
    assert stuck and not psutil.wait_procs(stuck, timeout=PATIENCE)[1]


def test_a_file_that_never_finishes_loading_can_be_stopped(studio, page):
    (studio.folder / "endless.py").write_text("while True:\n    pass\n")
    studio.open("endless.yaml", RACE)
    settled(page)
    assert studio.do("write", file="endless.yaml", text=WITH_BOT.format("endless"), gesture="") is None
    with page.expect_request(re.compile("/do/change")):
        control(page, "slider", "Mars").fill("30")  # which has to wait for it
    for _ in "the answer", "the change":
        with page.expect_response(re.compile("/do/stop")):
            button(page, "Stop").click()
    expect(page.locator(".refusal")).to_contain_text("its work was stopped")
    button(page, "Undo").click()
    settled(page)


def test_stopping_the_games_does_not_undo_a_change_that_is_being_made(studio, page):
    (studio.folder / "slow.py").write_text("import time\ntime.sleep(3)\n" + BOT.format("pass"))
    studio.open("slow.yaml", RACE.replace("24k", "900B"))
    expect(page.locator("#state")).to_contain_text("So far")
    change = {"file": "slow.yaml", "path": "players.1.bot", "value": "slow.py:mine"}
    threading.Thread(target=studio.do, args=["change"], kwargs=change).start()
    expect(page.locator("#state")).to_contain_text("Old answer")
    button(page, "Stop").click()
    text_has(page, "slow.py:mine")
    expect(button(page, "Play again")).to_be_visible()


def test_users_text_stays_text(studio, seen):
    page, evil = seen.page, "<img src=x onerror=alert(1)>"
    rules = f"rules:\n  finish: 12\n  squares: {{4: {{name: '{evil}', do: miss 1}}}}\n"
    text = f"title: '{evil}'\ngame: track\n{rules}players: [{{name: '{evil}'}}, greedy]\ngames: 200\n"
    (studio.folder / "<b>&'.yaml").write_text(text + f"variants: {{'{evil}': {{finish: 14}}}}\n# </textarea></script>")
    page.get_by_role("button", name=evil).click()
    settled(page)
    expect(page.locator("#first h1")).to_have_text(evil)
    expect(page.locator("#file bdi")).to_have_text("<b>&'.yaml")
    square(page, 5).click()
    enter(page.get_by_label("Effect"), evil)
    expect(page.locator(".refusal")).to_contain_text("<img")
    assert page.locator("img").count() == 0


def test_it_works_by_keyboard_alone(studio, page):
    (studio.folder / "keys.yaml").write_text(TRACK)
    keys = page.keyboard

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(80):
            keys.press("Tab")
            if target.evaluate("each => each === document.activeElement"):
                return
        pytest.fail("Tab never reaches it.")

    tab_to(page.get_by_role("button", name="keys.yaml"))
    keys.press("Enter")
    tab_to(square(page, 0))
    for key in "ArrowRight", "ArrowDown", "Enter":
        keys.press(key)
    keys.type("go to 20\n")
    text_has(page, "12: go to 20")
    expect(square(page, 12)).to_be_focused()
    tab_to(finish := control(page, "slider", "Finish"))
    for _ in range(3):
        keys.press("ArrowRight")
    text_has(page, "finish: 33")
    expect(finish).to_be_focused()
    keys.press("Control+s")
    expect(page.locator("#file")).to_have_text("keys.yaml saved")


def test_it_fits_a_laptop_a_tablet_and_a_phone(studio, seen):
    page = seen.page
    studio.open("fits.yaml", TRACK.replace("analyses: []\n", ""))
    button(page, "Text").click()
    settled(page)
    for width, height in (1366, 768), (1024, 768), (768, 1024), (PHONE, 700):
        page.set_viewport_size({"width": width, "height": height})
        assert seen.problems() == []
        for pane in "#side", "#text", "#answer":
            expect(page.locator(pane)).to_be_in_viewport(ratio=0.99)
            assert page.locator(pane).evaluate("pane => pane.scrollWidth <= pane.clientWidth"), (width, pane)
