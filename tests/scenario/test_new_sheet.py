"""The sheet and the list of changes that a search writes."""

from pathlib import Path

import pytest

import balance
from balance.api import tuned_cards
from balance.errors import BalanceError
from balance.scenario import changed, load
from tests.scenario.market import SHEET, table
from tests.scenario.test_sheets import SAME, xlsx

CHANGES = {"rules.cards.Café Owl.cost": 7, "rules.cards.007.power": 1.125}
SEARCH = "tune: {cards.*.cost: [0, 4]}\ntargets: {seat_gap: {max: 40%}}\ngames: 200\nanalyses: []\n"


DUEL = Path(__file__).parents[2] / "scenarios/cards/duel.py"


def new_sheet(market, changes, text=""):
    """It must give the changed cards when a scenario plays it."""
    scenario = market.load(text)
    market.write("new.csv", sheet := tuned_cards.sheet(scenario, {"shown": {"changes": changes}}))
    assert table(market.load("rules: {cards: new.csv}")) == table(changed(scenario, changes))
    return sheet


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_gives_a_sheet_of_the_changed_cards(market, form):
    market.write("game/cards.csv", SAME[form]())
    new_sheet(market, CHANGES)


def test_only_the_changed_cells_differ(market):
    sheet = (
        '\ufeffsep=;\r\nMy game\r\n\r\nArt;Title;COST;Power\r\n"a\nb";"Imp";4,00 €;2,5\r\n=A1;Elf;1;\r\nredraw;;;\r\n'
    )
    market.write("game/cards.csv", sheet)
    changes = {"cards.Elf.cost": 2, "cards.Elf.power": 0.5}
    assert new_sheet(market, changes) == sheet.replace("Elf;1;", "Elf;2;0,5")


def test_the_scenarios_own_changes_are_in_it(market):
    market.write("game/cards.csv", "Name,Cost,Art\nImp,1,i\nElf,2,e\nOrc,3,o")
    own = "rules: {cards: {file: game/cards.csv, Elf: none, Troll: {cost: 5, flying: yes}}}"
    sheet = new_sheet(market, {"cards.Imp.cost": 2}, own)
    assert sheet == "Name,Cost,Art,flying\nImp,2,i,FALSE\nOrc,3,o,FALSE\nTroll,5,,TRUE\n"


def test_cards_from_a_list_get_a_sheet(market):
    new_sheet(market, {"cards.Imp.cost": 2}, "rules: {cards: [{name: Imp, cost: 1, text: 'a, b'}]}")


def test_a_workbooks_text_does_not_become_a_formula(market):
    market.write("game/cards.csv", xlsx(Units={"H1": "Note", "H2": "+1 attack", "H3": -1}))
    rows = new_sheet(market, CHANGES).splitlines()
    assert [row.rpartition(",")[2] for row in rows[:3]] == ["Note", "'+1 attack", "-1"]


def search(market, text=SEARCH, **overrides):
    return balance.tune(market.load(text, overrides), interpret=True, threads=1)


def test_a_search_writes_its_changes_with_names_as_text(market):
    market.write("game/cards.csv", sheet := SHEET.replace("Ember Drake", "=<b>Drake"))
    results = search(market, SEARCH.replace("[0, 4]", "[0, 4], cards.007.cost: [3], cards.Café Owl.cost: [1]"))
    page, *_ = results.write("game")
    listed = Path("game/market.tune.changes.csv").read_text("utf-8-sig").splitlines()
    assert listed == ['"card","column","from","to"', '"\'=<b>Drake","cost",4,0']
    assert Path("game/market.tune.best.csv").read_text("utf-8") == sheet.replace("Drake,2,4", "Drake,2,0")
    assert Path("game/cards.csv").read_text("utf-8") == sheet
    assert "=&lt;b&gt;Drake" in page.read_text("utf-8") and "<b>Drake" not in page.read_text("utf-8")


def test_the_list_has_the_scenarios_own_changes_to_the_sheet_too():
    scenario = load({"game": str(DUEL)}, {"rules.cards.Flare.burn": 1})
    listed = tuned_cards.changes(scenario, {"shown": {"changes": {"rules.cards.Ebb.cost": 9}}}).splitlines()
    assert [line.split(",")[::3] for line in listed[1:]] == [['"Flare"', "1"], ['"Ebb"', "9"]]


@pytest.mark.parametrize("ending", ["best.csv", "changes.csv"])
def test_a_designers_file_of_the_same_name_is_safe(market, ending):
    market.write(name := f"game/market.tune.{ending}", SHEET)
    for overrides in {}, {"cards": name}:
        with pytest.raises(BalanceError, match="The output would replace this file"):
            search(market, **overrides).write("game")
    assert Path(name).read_text("utf-8") == SHEET


def test_the_new_sheet_lasts_until_another_winner_and_is_safe_while_it_is_played(market):
    search(market).write()
    sheet = Path("reports/market.tune.best.csv")
    with pytest.raises(BalanceError, match="The output would replace this file"):
        search(market, cards=str(sheet)).write()
    search(market, targets={"rounds": {"min": 5}}).write()
    assert sheet.exists()
    search(market, targets={"seat_gap": {"max": "100%"}}).write()
    assert not list(Path("reports").glob("*.csv"))
