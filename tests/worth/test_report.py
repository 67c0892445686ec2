"""What the report, the tables and the targets make of cards."""

import json

import pytest

import balance
from balance import BalanceError, report
from balance.scenario import load
from tests.browser import DESKTOP, PHONE, chromium, visit  # noqa: F401
from tests.worth.sheets import CARDS, played, priced, run

BROKEN = [*priced(), {"name": "<b>Titan", "cost": 1, "power": 14}, {"name": "=Out", "copies": 0}]


@pytest.fixture(scope="module")
def broken():
    variants = {"Novices": {"players": ["random"] * 2}}
    return run("fair", {"cards": BROKEN}, analyses=["cards", "prices"], variants=variants, games=60_000)


def check(results):
    return next(each for each in report.checks(results) if each["name"] == "cards")


def test_the_verdict_names_the_card_the_bot_the_cost_and_what_holds_at_both_levels(broken):
    said, levels = broken.verdict[:2]
    assert said.startswith("With keen playing, <b>Titan is the strongest card")
    assert "Try <b>Titan at cost 6 (now 1)" in said
    assert levels == "Both with keen and with random, <b>Titan is unusually strong."
    assert check(broken.to_dict()) == {
        "name": "cards",
        "status": "problem",
        "text": "With keen playing, <b>Titan is unusually strong. =Out was in no game.",
    }


def test_a_conclusion_that_depends_on_the_bot_is_said_to():
    """A keen player never plays the trap, so that drawing it costs only a card."""
    cards = [*({"name": f"Card {n}"} for n in range(30)), {"name": "Trap", "power": -20}]
    results = run("fair", {"cards": cards}, variants={"Novices": {"players": ["random"] * 2}})
    assert "It matters who plays: Trap is ordinary with keen, but is unusually weak with random." in results.verdict


@pytest.mark.parametrize(
    ("games", "status", "text"), [(200, "unknown", "more games"), (60_000, "fine", "no card stands")]
)
def test_like_cards_are_fine_only_once_the_games_show_it(games, status, text):
    results = run("fair", games=games)
    found = check(results.to_dict())
    assert found["status"] == status and text in found["text"]
    assert "strongest" not in " ".join(results.verdict)


def test_games_that_all_end_alike_weigh_no_card():
    assert "no wins to weigh" in check(played("toy", {"goal": 99}, games=500))["text"]


def test_cards_that_are_only_drawn_to_the_table_are_said_to_have_no_worth():
    assert "none has a draw worth" in check(played("goofspiel", games=200))["text"]


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_page_has_one_table_which_sorts(broken, visit, width, tmp_path):  # noqa: F811
    seen = visit(broken.write(tmp_path)[0].read_text(), width=width)
    table = seen.page.locator(".sortable")

    def names():
        return table.locator("tbody th > span").evaluate_all("all => all.map(each => each.firstChild.data.trim())")

    assert (names()[0], names()[-1], len(names())) == ("<b>Titan", "=Out", len(BROKEN))
    worth = table.get_by_role("button", name="Draw worth").first
    worth.click()
    worth.click()
    assert names()[-2:] == ["<b>Titan", "=Out"]  # blanks stay last
    table.get_by_role("button", name="Card").click()
    assert [name for name in names() if name.startswith("Card")] == [card["name"] for card in priced()]
    assert seen.problems() == []


def test_the_table_and_its_csv(broken, tmp_path):
    table = broken.cards.set_index("name")
    assert list(table.index) == [card["name"] for card in BROKEN]
    assert table.loc["<b>Titan", "outlier"] == "strong" and table.loc["<b>Titan", "suggested_cost"] > 5
    broken.write(tmp_path, csv=True)
    [file] = tmp_path.rglob("*cards.csv")
    assert '\n"\'=Out",' in file.read_text(encoding="utf-8-sig")


def test_results_open_again_and_an_edited_pool_is_refused(broken, tmp_path):
    data, file = broken.to_dict(), tmp_path / "fair.json"
    file.write_text(json.dumps(data))
    assert balance.load(file).verdict == broken.verdict
    data["cards"][0]["pool"] = 9
    file.write_text(json.dumps(data))
    with pytest.raises(BalanceError, match="cards does not fit"):
        balance.load(file)


def test_targets_on_cards_are_judged_at_every_point_of_a_sweep():
    targets = {"card_gap": {"max": "10%"}, "cards.<b>titan": {"min": "-5%", "max": "5%"}}
    sweep = {"rules.cards.<b>Titan.cost": [1, 7]}
    results = played("fair", {"cards": BROKEN}, targets=targets, sweep=sweep)
    assert [[each["status"] for each in point["targets"]] for point in results["variants"]] == [
        ["missed"] * 2,
        ["met"] * 2,
    ]
    assert "cards" not in played("fair", {"cards": BROKEN}, sweep=sweep, games=100)["variants"][0]


def test_a_target_on_choice_worth_is_judged_in_variants_too():
    settings = {"targets": {"cards.<b>Titan.choice_worth": {"max": "3%"}}, "analyses": ["cards"]}
    results = played("fair", {"cards": BROKEN}, variants={"Dear": {"rules.cards.<b>Titan.cost": 6}}, **settings)
    assert [figures["targets"][0]["status"] for figures in (results, *results["variants"])] == ["missed", "met"]


@pytest.mark.parametrize(
    ("game", "path", "error"),
    [
        ("fair", "cards.Crad 1", "Did you mean 'Card 1'"),
        ("fair", "cards.*", "write card_gap"),
        ("fair", "cards.Card 1.choice_worth", "needs the cards analysis"),
        ("liars_dice", "card_gap", "The game has no cards"),
    ],
)
def test_a_target_that_cannot_be_measured_is_refused(game, path, error):
    with pytest.raises(BalanceError, match=error):
        run(game, targets={path: {"max": "5%"}})


@pytest.mark.parametrize(
    ("settings", "notice"),
    [
        ({"rules.cards.Flare.faction": "Neutral"}, "'Neutral' is played as a role"),
        ({"rules.cards.Flare.faction": "Embre"}, "some card's faction. Did you mean 'Ember'?"),
        ({"rules.factions": ["Ember", "Tides"]}, "No card's faction is the role 'Tides'. Did you mean 'Tide'?"),
        ({"rules.factions": ["Ember", "Tide"]}, ""),
    ],
)
def test_roles_that_do_not_agree_with_the_sheet_get_a_notice(settings, notice):
    notices = " ".join(load({"game": str(CARDS / "duel.py")}, settings).notices)
    assert notice in notices and bool(notices) == bool(notice)
