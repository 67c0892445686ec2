"""A game's cards as a rule: where they come from, paths to them, and how results keep them."""

import json
import pickle
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance import kit
from balance.analysis.tune.winner import scenario_file
from balance.api.output import Output
from balance.cli.commands import list_games
from balance.errors import BalanceError
from balance.report.judge.edits import edits
from balance.results.settings import setting_name
from balance.scenario import changed, load, value_at
from balance.yamltext import yaml_text
from tests.scenario.market import TABLE, column, table

OTHER = "Name,Cost\nImp,1\nElf,2\n"
VARIANTS = """\
variants:
  Cheap: {rules: {cards: {ember drake: {Cost: 3}}}}
  Paths: {rules.cards.DR. NO JR..cost: 5, cards.007.kind: none, cards.Café Owl: none}
  Added: {rules: {cards: {<i>Imp: {cost: 1}, Ember Drake 2: {name: Ember Drake 2, cost: 6}}}}
  Other: {rules.cards: other.csv, rules.cards.imp.cost: 7}
  Nested: {rules: {cards: {file: other.csv, Elf: {cost: 8}}}}
"""
COSTS = [[3, 1, 2, 3], [4, 5, 3], [4, 1, 2, 3, 1, 6], [7, 2], [1, 8]]


def test_a_sheet_lies_beside_the_file_that_names_it(market, monkeypatch):
    market.write("cards.csv", OTHER)
    assert table(market.load()) == TABLE
    assert column(market.load("rules: {cards: cards.csv}"), "name") == ["Imp", "Elf"]
    monkeypatch.chdir("game")
    assert column(load("../market.yaml", {"rules.cards": "game\\cards.csv"}), "cost") == [4, 1, 2, 3]


def test_a_missing_sheet_is_named_where_it_is_asked_for_and_only_if_it_is_played(market):
    market.write("other.csv", OTHER)
    Path("game/cards.csv").unlink()
    assert market.refusal().startswith("game/market.py, line 19: There is no file game/cards.csv.")
    typo = "There is no file othr.csv. Did you mean other.csv?"
    assert market.refusal("rules: {cards: othr.csv}") == f"market.yaml, line 2: {typo}"
    assert market.refusal("", {"cards": "othr.csv"}) == f"With cards=othr.csv: {typo}"
    assert column(market.load("rules: {cards: othr.csv}", {"cards.imp.cost": "5", "cards": "other.csv"}), "cost") == [
        5,
        2,
    ]


@pytest.mark.parametrize(
    "cards",
    ["[{name: 007, cost: 1}, {Name: no, cost: 2, flying: yes}]", "{007: {cost: 1}, no: {cost: 2, flying: yes}}"],
)
def test_a_scenario_can_hold_the_table(market, cards):
    market.game("cards: kit.Cards[Card]")
    scenario = market.load(f"rules: {{cards: {cards}}}\nplayers: [{{name: A}}, {{name: B}}]")
    assert [(card.name, card.cost, card.flying) for card in scenario.rules.cards] == [
        ("007", 1, False),
        ("no", 2, True),
    ]
    assert not scenario.notices
    assert "cards is required" in market.refusal()


def test_a_map_at_the_top_is_the_whole_table_unless_it_names_a_sheet(market):
    alone = market.load("rules: {cards: {Ember Drake: {cost: 3}}}")
    assert column(alone, "cost") == [3] and "leaves out 3 of the game's cards" in alone.notices[0]
    assert column(market.load("rules: {cards: {file: game/cards.csv, Ember Drake: {cost: 3}}}"), "cost") == COSTS[0]


def test_variants_change_remove_and_add_cards(market):
    market.write("other.csv", OTHER)
    scenario = market.load(VARIANTS)
    assert [column(variant.scenario, "cost") for variant in scenario.variants] == COSTS
    assert table(scenario) == TABLE and not scenario.notices
    assert len({each.match_key for each in (scenario, *(variant.scenario for variant in scenario.variants))}) == 6
    assert [variant.patch["rules"]["cards"] for variant in scenario.variants[:2]] == [
        {"Ember Drake": {"cost": 3}},
        {"Café Owl": None, "Dr. No Jr.": {"cost": 5}, "007": {"kind": ""}},
    ]


@pytest.mark.parametrize("write", [json.dumps, yaml_text])
def test_the_saved_scenario_needs_no_sheet(market, write):
    market.write("other.csv", OTHER)
    first = market.load(VARIANTS + "sweep: {cards.007.cost: [1, 2]}\ntune: {cards.007.power: [1, 2]}")
    assert first.settings["rules"]["cards"] == TABLE
    for sheet in first.sheets:
        sheet.unlink()
    market.write("again.yaml", write(dict(first.settings)))
    again = load("again.yaml")
    assert again.settings == first.settings
    assert [table(each.scenario) for each in again.variants] == [table(each.scenario) for each in first.variants]
    assert column(changed(first, {"cards.007.cost": 9}), "cost") == [4, 1, 2, 9]


def test_odd_names_and_texts_survive_the_saved_scenario(market):
    odd = ["“Ace”", "none", "<<", "- a #1", "File", "columns", "1e3", "-1", "1", "yes", "a: [b]", "="]
    market.write("game/cards.csv", "Name,Cost,Text\n" + "".join(f"{each},1,{each}\n" for each in odd))
    first = market.load("variants: {A: {cards.-1.cost: 2, cards.file.cost: 3, cards.“Ace”.cost: 4, cards.<<.cost: 5}}")
    market.write("again.yaml", yaml_text(first.settings))
    variant = load("again.yaml").variants[0].scenario
    assert column(variant, "name") == column(variant, "text") == odd
    assert column(variant, "cost") == [4, 1, 5, 1, 3, 1, 1, 2, 1, 1, 1, 1]
    assert column(load("again.yaml"), "text") == odd


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "variants: {A: {rules: {cards: {Ember Drak: {cost: 3}}}}}",
            "no card 'Ember Drak'. Did you mean 'Ember Drake'?",
        ),
        ("variants: {A: {cards.Ember Drak: none}}", "Did you mean 'Ember Drake'?"),
        ("variants: {A: {cards.Zork.cost: 3}}", "no card 'Zork'. Choose from: Ember Drake,"),
        ("variants: {A: {cards.7.cost: 3}}", "no card '7'"),
        ("variants: {A: {cards.Zork: {power: 3}}}", "To add a new card, give its cost."),
        ("variants: {A: {cards.Ember Drake.cots: 3}}", "no column 'cots'. Did you mean 'cost'?"),
        ("variants: {A: {cards.Ember Drake: {cots: 3}}}", "no column 'cots'. Did you mean 'cost'?"),
        ("variants: {A: {cards.Ember Drake: 3}}", "does not end in a column"),
        ("variants: {A: {cards.Ember Drake.name: Bob}}", "name cannot change"),
        ("variants: {A: {cards.Ember Drake.cost: none}}", "In the card 'Ember Drake': The card has no cost."),
        ("variants: {A: {cards.Ember Drake.cost: -1}}", "In the card 'Ember Drake': cost must be at least 0"),
        ("variants: {A: {cards.Ember Drake.cost: 1, cards.ember drake.cost: 2}}", "given twice"),
        ("variants: {A: {cards.007.copies: 10000}}", "10,006 cards in all"),
        ("sweep: {cards.Ember Drak.cost: [1, 2]}", "Did you mean 'Ember Drake'?"),
        ("tune: {cards.Ember Drak.cost: [1, 2]}", "Did you mean 'Ember Drake'?"),
        ("rules: {cards: [{name: Imp, cost: 1}, {name: IMP, cost: 2}]}", "Another card has this name"),
        ("rules: {cards: [{cost: 1}]}", "name must be text, not blank"),
        ("rules: {cards: {Imp: 3}}", "A card is a map of its columns"),
        ("rules: {cards: []}", "There are no cards"),
    ],
)
def test_a_bad_change_is_refused_at_its_line(market, text, said):
    refusal = market.refusal(text)
    assert refusal.startswith("market.yaml, line 2: ") and said in refusal


def test_a_sweep_takes_the_cards_own_spelling_and_skips_what_is_forbidden(market):
    scenario = market.load("sweep: {cards.ember_drake.COST: {from: -1, to: 1}}")
    assert list(scenario.sweep) == ["rules.cards.Ember Drake.cost"]
    assert [column(each.scenario, "cost")[0] for each in scenario.variants] == [0, 1]
    assert [each.name for each in scenario.skipped] == ["cards.Ember Drake.cost = -1"]
    assert value_at(scenario, "cards.dr. no jr..power") == 0.5
    assert value_at(scenario, "cards") == "game/cards.csv"


def test_a_plus_sign_gets_a_notice(market):
    [notice] = market.load("variants: {A: {rules: {cards: {Ember Drake: {cost: +1}}}}}").notices
    assert "does not add to its 4" in notice


def test_a_default_may_be_a_list_or_follow_other_rules(market):
    market.game('cards: kit.Cards[Card] = [Card(name="Imp", cost=1), {"name": "Elf", "cost": 2}]')
    assert column(market.load("", {"cards.elf.cost": 5}), "cost") == [1, 5]
    made = "Field(default_factory=lambda rules: kit.deck(rules['ranks']))"
    market.game(f"ranks: int = 2\n    cards: kit.Cards[kit.PlayingCard] = {made}")
    scenario = market.load(
        "variants: {More: {ranks: 3}, Twice: {cards.2.copies: 2}, One: {ranks: 1, cards.1.copies: 3}}"
    )
    for each in scenario, load(dict(scenario.settings)):
        assert [column(variant.scenario, "copies") for variant in each.variants] == [[1, 1, 1], [1, 2], [3]]


def test_python_can_give_card_objects(market):
    market.game("cards: kit.Cards[kit.PlayingCard]")
    assert column(market.load("", {"cards": kit.deck(2, 2)}), "name") == ["1♠", "1♥", "2♠", "2♥"]


def test_a_games_tunable_cards_are_those_that_the_scenario_has(market):
    tunable = 'kit.Tunable(lambda rules: {"dr. no jr..cost": ["1", 2], "Gone.cost": [1]})'
    market.game(f'cards: Annotated[kit.Cards[Card], {tunable}] = "cards.csv"')
    assert {path: each.values for path, each in market.load().tunable.items()} == {
        "rules.cards.Dr. No Jr..cost": (1, 2)
    }


def test_a_large_sheet_is_swept_quickly(market):
    market.write("game/cards.csv", "Name,Cost\n" + "".join(f"Card {n},{n}\n" for n in range(1000)))
    start = time.process_time()
    scenario = market.load("sweep: {cards.card 999.cost: {from: 1, to: 50}}")
    assert time.process_time() - start < 5
    assert scenario.variants[-1].patch == {"rules": {"cards": {"Card 999": {"cost": 50}}}}


def test_the_table_travels_without_the_files(market):
    sent = pickle.dumps(market.load("variants: {A: {cards.007.cost: 9}}"))
    shutil.rmtree("game")
    code = "import pickle, sys; s = pickle.load(sys.stdin.buffer); print(s.variants[0].scenario.match_key[0])"
    received = subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True, check=True).stdout
    assert json.loads(received)["cards"] == [*TABLE[:3], TABLE[3] | {"cost": 9}]


def test_a_run_plays_the_cards_and_names_them(market):
    market.write("other.csv", OTHER)
    results = balance.run(market.load(VARIANTS + "games: 40\nanalyses: []"), interpret=True, threads=1)
    data = results.to_dict()
    assert data["scenario"]["rules"]["cards"] == TABLE
    assert [edits(data, variant) for variant in data["variants"][:4]] == [
        ["Ember Drake’s cost is 3 instead of 4"],
        ["Café Owl is removed", "Dr. No Jr.’s cost is 5 instead of 2", "007’s kind is “” instead of “Beast”"],
        ["<i>Imp is added", "Ember Drake 2 is added"],
        ["another table of 2 kinds of card"],
    ]
    assert setting_name(data, "rules.cards.Dr. No Jr.") == "Dr. No Jr."
    page = balance.report.html(data)
    assert "&lt;i&gt;Imp is added" in page and "<i>Imp" not in page


def test_tune_finds_a_cost_and_writes_it_beside_the_sheets_name(market):
    search = "tune: {cards.ember drake.cost: [0, 4]}\ntargets: {seat_gap: {max: 40%}}\ngames: 200\nanalyses: []"
    scenario = market.load(search)
    data = balance.tune(scenario, interpret=True, threads=1).to_dict()
    assert data["best"] == {"rules": {"cards": {"Ember Drake": {"cost": 0}}}}
    Path("reports").mkdir()
    market.write("reports/best.yaml", text := scenario_file(scenario, data["tuning"]["shown"], Path("reports")))
    assert "file: ../game/cards.csv" in text and "Owl" not in text
    assert column(load("reports/best.yaml"), "cost") == [0, 1, 2, 3]


def test_no_output_replaces_a_sheet_even_one_that_balance_wrote(market):
    market.game(card="    cost: int = 1\n")
    first = market.load("games: 2\nanalyses: []")
    data = balance.run(first, interpret=True, threads=1).to_dict()
    Output(Path(), "market", first, csv=True).write(data)
    second = market.load("variants: {A: {cards: market.seats.csv}}")
    for csv in (True, False):  # without it, the file would be removed as stale
        with pytest.raises(BalanceError, match=r"market\.seats\.csv: The output would replace this file\. "):
            Output(Path(), "market", second, csv=csv).check(winner=False)


@pytest.mark.parametrize(("default", "shown"), [('"cards.csv"', "cards.csv"), ("kit.deck(13, 4)", "52 kinds of card")])
def test_the_list_of_rules_shows_the_default_and_the_columns(market, default, shown):
    market.game(f"cards: kit.Cards[Card] = {default}", card="    rank: int\n")
    said = " ".join(CliRunner().invoke(list_games, ["game/market.py"]).output.split())
    assert shown in said and "name, copies, rank" in said


def test_the_manuals_example_loads(market):
    page = (Path(__file__).parents[2] / "docs/reference/sheets.md").read_text("utf-8")
    block = {part.partition("\n")[0]: part.partition("\n")[2] for part in reversed(page.split("```")[1::2])}
    game = Path("game/market.py").read_text()
    market.write("drakes.py", block["python"] + game[game.index("class State") :])
    market.write("drakes.csv", block["text"])
    market.write("drakes.yaml", block["yaml"])
    scenario = load("drakes.yaml")
    assert scenario.rules.cards["Ember Drake"].cost == 4 and len(scenario.variants) > 3 and not scenario.notices
