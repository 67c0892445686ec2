import json
import re

import pytest


def rows(result):
    return [line.split() for line in result.stdout.splitlines()]


def test_an_amount_gets_a_table_with_bars(balance):
    lines = rows(balance("odds", "2d6"))
    assert ["2d6", "7.00", "2.42"] in lines
    assert ["2", "2.78%", "100%", "2.78%", "█" * 5] in lines
    assert ["7", "16.67%", "58.33%", "58.33%", "█" * 30] in lines
    assert "#" * 30 in balance("odds", "2d6", charset="ascii").stdout


def test_amounts_stand_side_by_side(balance):
    lines = rows(balance("odds", "2d2", "d4"))
    assert ["1", "0%", "100%", "0%", "1", "25.00%", "100%", "25.00%", "█" * 7] in lines


def test_each_size_of_hand_gets_a_row(balance):
    lines = rows(balance("odds", "--cards", "standard", "--draw", "2-5", "set(suit) > 1", "set(rank) is 4"))
    assert (lines[1], lines[4]) == (["2", "23.53%", "0%"], ["5", "100%", "0.0240%"])


@pytest.mark.parametrize(
    ("condition", "chance"),
    [
        ("9d4 > 6d6", "57.31%"),
        ("d6 > 6", "0%"),
        ("8d6 is 48", "1 in 1,700,000"),
        ("8d6 < 48", "all but 1 in 1,700,000"),
        ("5d6 < 30", "99.9871%"),
        ("100d6 is 600", "under 1 in a trillion"),
        ("100d6 < 600", "all but under 1 in a trillion"),
        ("d6! > 1000", "under 1 in a trillion"),
        ("d1000*d1000*d1000 < 0", "under 0.00039%"),
        ("d1000*d1000*d1000 > 1", "over 99.99961%"),
    ],
)
def test_only_what_is_certain_is_shown_so(balance, condition, chance):
    assert balance("odds", condition).stdout.splitlines()[1].removeprefix(condition).strip() == chance


@pytest.mark.parametrize("amount", ["40d6", "3d6!", "d1000", "d100*d100 - 5000"])
def test_a_long_table_is_folded_and_loses_nothing(balance, amount):
    exactly = re.findall(r"^[^%]*?(<?)([\d.]+)%", balance("odds", amount).stdout, re.MULTILINE)
    assert 15 < len(exactly) <= 42
    assert sum(float(share) for tiny, share in exactly if not tiny) == pytest.approx(100, abs=0.1)
    assert all(float(share) > 0 for _, share in exactly)


def test_a_simulation_says_so(balance):
    printed = balance("odds", "50d100kh25").stdout
    assert (
        "simulated 100,000 times" in printed
        and "within 0.31 points" in printed
        and re.search(r" ± .* about \d+\n", printed)
    )
    [entry] = json.loads(balance("odds", "50d100kh25", "--json").stdout)
    assert entry["simulated"] and entry["trials"] == 100_000 and entry["margin"] > 0 < entry["mean_margin"]


def test_json(balance):
    assert json.loads(balance("odds", "--json", "d2", "d4 > 1").stdout) == [
        {"expression": "d2", "simulated": False, "mean": 1.5, "spread": 0.5, "distribution": {"1": 0.5, "2": 0.5}},
        {"expression": "d4 > 1", "simulated": False, "chance": 0.75},
    ]
    result = balance("odds", "--json", "--cards", "standard", "--draw", "1-2", "set(suit) > 1", "d2 > 1")
    found = [(each["draw"], each["chance"]) for each in json.loads(result.stdout)]
    assert found == [(1, 0), (2, 12 / 51), (1, 0.5), (2, 0.5)]
    assert "says nothing of the hand" in result.stderr


def test_a_sheets_words_stay_text(balance, folder):
    (folder / "deck.csv").write_text("name,type\na,[bold]x[/]\nb,y\n")
    flags = "odds", "--cards", "deck.csv", "--draw", "1"
    assert balance(*flags, "count(type is [bold]x[/])", "set(type)").stdout.count("[bold]x[/]") == 2
    error = balance(*flags, "count(type is \x1b[2Jq)", status=2).stderr
    assert "\x1b" not in error and r"No card's type is '\x1b[2jq'" in error


def test_odds_loads_nothing_heavy_and_nothing_else_loads_icepool(python, folder):
    (folder / "deck.csv").write_text("name,cost\na,1\nb,2\n")
    program = """if True:
        import sys, balance.api, balance.scenario
        from balance.cli import cli
        assert "icepool" not in sys.modules
        cli(["odds", "--cards", "deck.csv", "--draw", "1", "sum(cost)", "50d100kh25"], standalone_mode=False)
        assert {"icepool", "numba", "pandas", "matplotlib", "scipy"} & set(sys.modules) == {"icepool"}
    """
    process = python("-c", program)
    _, errors = process.communicate()
    assert process.returncode == 0, errors
