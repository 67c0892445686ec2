"""What a question means, and what is said of one that means nothing."""

from pathlib import Path

import openpyxl
import pytest

import balance
from balance.chances import answer


@pytest.mark.parametrize(
    ("condition", "cards"),
    [
        ("TYPE is CREATURE", 32),
        ("type is land or spell", 28),
        ("type is not land, spell", 32),
        ("type is 'land' or flying", 36),
        ("type is land or mana cost > 3", 36),
        ("type is land or not flying", 48),
        ("flying is no", 48),
        ("not flying and type is creature", 20),
        ("name is Drake, Lord of Fire and Ice or bear", 32),
        ("mana_cost is 4", 12),
        ("power is x or 2", 24),
        ("type is not land and manacost is 2 or more", 32),
        ("type is creature and power is mana cost", 20),
        ("power + 1 > 3 and type is creature", 12),
        ("copies > 12", 44),
    ],
)
def test_a_count_finds_its_cards(deck, condition, cards):
    assert list(balance.odds(f"count({condition})", cards=deck, draw=60).value) == [cards]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("count(type is lnad) > 1", "No card's Type is 'lnad'. Did you mean 'land'?"),
        ("count(type is land or spel)", "Did you mean 'spell'?"),
        ("count(type is not lnad)", "Did you mean 'land'?"),
        ("count(mana cost is 7)", "No card's Mana Cost is '7'. Choose from: '1', '2', '4.0'."),
        ("count(tpye is land)", "There is no column 'tpye'. Did you mean 'type'?"),
        ("count(land)", "Write Type is land."),
        ("sum(mana cots)", "Did you mean 'mana cost'?"),
        ("sum(power + 1)", "needs one column"),
        ("count(type)", "compares nothing"),
        ("count(flying and type is land)", "No card meets 'flying and type is land'."),
        ("count(mana cost <= 2)", 'deck.csv, row 2, column D "Mana Cost": The cell is blank.'),
        ("sum(power)", "deck.csv, row 3, column E \"Power\": 'X' is no whole number"),
        ("set(art)", 'deck.csv, row 2, column G "Art": The cell holds the error #REF!'),
        ("count(copies > d6)", "throws dice within a count"),
        ("count(copies > sum(copies))", "function within a count"),
        ("count(copies < 5 or > 20)", "Name a column each time"),
        ("cuont(flying)", "Write it like count("),
        ("count(flying", "ends too soon"),
        (">= 5", "does not say what to compare"),
        ("roll is 6", "Write the dice in its place"),
        ("high > 3", "2d6kh1"),
        ("doubles", "d6 is d6"),
        ("on red", "cannot be read at 'on'"),
        ("square + 1", "cannot be read at 'square'"),
        ("d6 % 0", "remainder by 0"),
        ("d6 / 2", "divides"),
        ("201d6", "Use 1 to 200 dice"),
        ("150d6 + 150d6", "more than 200 dice"),
        ("2d6 >", "ends too soon. Finish it, as in 2d6 >= 8"),
        (" ", "blank"),
    ],
)
def test_a_bad_expression_is_told_its_fix(deck, text, said):
    with pytest.raises(balance.BalanceError) as raised:
        answer([text], deck, 7)
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("cards", "draw", "said"),
    [
        (None, None, "Add --cards"),
        (None, 5, "no cards to draw"),
        ("standard", None, "--draw 7"),
        ("standard", "50-53", "A hand of 53 cannot be drawn from a deck of 52"),
        ("standard", "8-5", "no size of hand"),
        ("standard", 0, "no size of hand"),
        ("standard", range(1, 9, 2), "no size of hand"),
        ("nowhere.csv", 5, "nowhere.csv: The file cannot be read"),
    ],
)
def test_a_bad_deck_or_hand(cards, draw, said):
    with pytest.raises(balance.BalanceError, match=said):
        answer(["set(rank)"], cards, draw)


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("type,copies\nland,3\n", "There is no column 'name'. Add one"),
        ("name,type\na,land\n,spell\n", "row 3, .* has no name"),
        ("name,type,TYPE\na,land,spell\n", "Two columns are headed"),
    ],
)
def test_a_bad_sheet(deck, sheet, said):
    Path(deck).write_text(sheet)
    with pytest.raises(balance.BalanceError, match=said):
        answer(["set(type)"], deck, 1)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ["Title", "Count", "Cost", "Rare"], ["Imp", 3, 1, False], ["Ogre", 1, 5, True]:
        book.active.append(row)
    book.save(tmp_path / "cards.xlsx")
    found = balance.odds("sum(cost) is 6", "count(rare and name is ogre) > 0", cards=tmp_path / "cards.xlsx", draw=2)
    assert list(found.chance) == [0.5, 0.5]


def test_what_may_be_misread_gets_a_notice(deck):
    assert answer(["1-6", "2d6 + 2d6 is 7 or 11", "d6 is d6"], None, None)[1] == []
    [subtracted, twice] = answer(["d20+2-5", "2d6 > 3 and 2d6 < 9"], None, None)[1]
    assert "write 2 - 5" in subtracted and "thrown anew" in twice
    assert answer(["2d6 is 4 - 8"], None, None)[1] == ["4 - 8 was read as a subtraction. For a range, write 4-8."]
    Path(deck).write_text("name,amount\na,3\nb,1\n")
    with pytest.warns(UserWarning, match="deck.csv: Each card counts once. If 'amount' holds"):
        balance.odds("set(name)", cards=deck, draw=2)


def test_the_dataframe():
    frame = balance.odds("2d2", "d4 > 1")
    assert " ".join(frame) == "expression draw value chance at_least at_most mean spread simulated margin mean_margin"
    assert frame[:3][["value", "chance", "at_least", "at_most", "mean"]].values.tolist() == [
        [2, 0.25, 1, 0.25, 3],
        [3, 0.5, 0.75, 0.75, 3],
        [4, 0.25, 0.25, 1, 3],
    ]
    assert frame.iloc[3].dropna().to_dict() == {"expression": "d4 > 1", "chance": 0.75, "simulated": False, "margin": 0}
    assert list(balance.odds("set(rank) > 1", cards="standard", draw=range(2, 4)).draw) == [2, 3]
    simulated = balance.odds("d1000 * d1000 * d1000 < 0")
    assert simulated.simulated[0] and simulated.chance[0] == 0 < simulated.margin[0]
    assert callable(balance.odds)
