"""Replays of a game whose picture is a table: what is stored, what is refused, and what is printed."""

import json
from itertools import count

import numpy as np
import pytest

import balance
from balance.analysis.replays.layouts import Face, layout
from balance.analysis.replays.table_text import lines
from balance.engine.replay import Replay
from balance.errors import BalanceError
from balance.failures import Failure
from balance.kit import Board, Table, Zone
from balance.results import stored
from balance.results.validation import problem
from balance.testing.conformance import _check_position
from balance.usercode.pictures import checked_picture
from tests.analysis.parlour import UNITS
from tests.analysis.samples import PARLOUR, parlour, played, scramble
from tests.analysis.test_replay import replay

LINE = PARLOUR.count("\n") + 2  # of what a test adds


def shown(*parts):
    return layout(checked_picture(Table(parts), 2, shown))


def named(numbers, things):
    return [things[int(number)] for number in numbers.split()]


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    scenario = parlour(tmp_path_factory.mktemp("game"))
    return scenario, stored.dumps(played(scenario))


def test_each_step_names_its_parts_which_are_kept_once(story):
    scenario, results = story[0], json.loads(story[1])
    tables, told = results["replays"]["tables"], results["replays"]["games"][0]
    for step, kept in zip(Replay(scenario, told["game"], True).steps(), told["steps"][1:], strict=True):
        [grid] = named(kept["table"]["grids"], tables["grids"])
        cells = " ".join(row["cells"] for row in named(grid["rows"], tables["rows"]))
        assert cells == " ".join(map(str, step.after.cells)) and kept["caption"] == f"Turn {step.after.turns}"
    deck, life, hand, *_ = named(kept["table"]["zones"], tables["zones"])
    assert (deck["seat"], deck["hidden"], deck["size"], life["number"], hand["seat"]) == (None, True, 13, "17", 0)
    imps, roc = hand["cards"].split()
    assert tables["cards"][int(imps.removesuffix("x2"))]["name"] == "<i>Imp</i>"
    assert tables["cards"][int(roc)] == {"name": "Roc", "note": "damage 2", "details": "cost 3, flying"}
    assert len(tables["zones"]) == 6 + 2 * 4 + 2 * 3  # six decks, and each seat's lives and hands
    assert problem(results) is None
    assert "flow" in results and "places" not in results and not results.get("failed")


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [("grids", "rows", "99"), ("rows", "cells", "0 3 0"), ("zones", "seat", 2), ("zones", "cards", "0x2 99x2")],
)
def test_damaged_tables_are_noticed(story, part, key, value):
    results = json.loads(story[1])
    results["replays"]["tables"][part][0][key] = value
    assert problem(results) == f"replays.tables.{part} does not fit the rest"


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ([Board([[0, 3]])], "a piece of no seat, 3"),
        ([Board([[0, -1]])], "a piece of no seat, -1"),
        ([Board([["X"]])], "a piece of no seat, 'X'"),
        ([Board([[0, 1], [0]])], "rows of 1 and of 2 cells"),
        ([Board([0, 1])], "0 for a row of a board's cells"),
        ([Board([])], "no cells"),
        ([Board([[0] * 26])], "at most 25"),
        ([Board([[0]], "Map")], "'Map' for a board's hexes"),
        ([Board([[0, 0]], labels=[["a"]])], "labels do not match"),
        ([Board([[0]])] * 9, "9 boards"),
        ([Zone("Hand", [], 2)], "'Hand' at no seat, 2"),
        ([Zone("Trump", "Hearts")], "'Hearts' for the items of the zone 'Trump'"),
        ([Zone("Top", UNITS[0])], "for the items of the zone 'Top'"),
        ([Zone("Bag", {"red": 3})], "for the items of the zone 'Bag'"),
        ([Zone("Deck", count())], "at most 10,000"),
        ([Zone("Life", 1)] * 201, "at most 200"),
        (["Hand"], "'Hand' among the parts"),
        (Zone("Life", 1), "for the parts of a table"),
    ],
)
def test_a_bad_table_is_refused(parts, said):
    with pytest.raises(BalanceError, match=said):
        checked_picture(Table(parts), 2, shown)


def test_what_is_kept_of_a_zone():
    zones = [range(300), [(3, 4), (6, "held"), (UNITS[0], 2)], {"b", "c", "a"}, np.int64(1200), 0, 2.5, ["x" * 99]]
    deck, mixed, bag, *numbers, wordy = shown(*(Zone("", items) for items in zones)).zones
    assert (deck.size, len(deck.runs)) == (300, 200)
    assert [face for face, _ in mixed.runs] == [("(3, 4)", "", ""), ("6", "held", ""), ("<i>Imp</i>", "2", "cost 0")]
    assert [face.name for face, _ in bag.runs] == ["a", "b", "c"]
    assert [zone.number for zone in numbers] == ["1,200", "0", "2.5"]
    assert wordy.runs == ((Face("x" * 39 + "…", "", ""), 1),)


def test_a_table_as_text():
    table = shown(
        Board(np.array([[1, 0], [0, 2]]), hexes=True, name="Hex"),
        Board([[2, 0]], labels=["Ka"]),
        Zone("Deck", range(17), hidden=True),
        Zone("Hand", ["a", "a", ("b", "tapped")], 1),
        Zone("Won", [], 1),
    )
    deck = f"Deck (hidden): {', '.join(map(str, range(15)))}, and 2 more"
    own = "Bo | Hand: a ×2, b (tapped) | Won: empty"
    assert list(lines(table, ["Al", "Bo"], "12")) == ["Hex:", "1 .", " . 2", "2:K (a)", deck, own]


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ("Table([Board([[7]])])", f"line {LINE}: The game's picture has a piece of no seat, 7"),
        ("kit.Picture([kit.Space('a')], [])", "a Table at first, and then a Picture"),
    ],
)
def test_a_slip_costs_only_the_tables_where_it_happens(tmp_path, bad, said):
    more = f"def picture(state, rules, good=picture): return {bad} if state.turns == 2 else good(state, rules)"
    with pytest.warns(Failure, match=said):
        results = played(parlour(tmp_path, more))
    steps = results["replays"]["games"][0]["steps"]
    assert [bool(step["table"]["grids"]) for step in steps] == [True, True, False, True, True, True]
    assert len(results["failed"]) == 1


def test_a_path_may_not_turn_into_a_table(tmp_path):
    more = "def picture(state, rules, path=picture): return kit.Table([]) if state.wind else path(state, rules)"
    with pytest.warns(Failure, match="a Picture at first, and then a Table"):
        played(scramble(tmp_path, more, games=3))


def test_the_conformance_test_takes_a_table_and_refuses_a_bad_one(story, tmp_path):
    start = Replay(story[0], 0, True).start
    _check_position(story[0], start)
    with pytest.raises(BalanceError, match="no seat"):
        _check_position(parlour(tmp_path, "def picture(state, rules): return Table([Zone('a', 1, 5)])"), start)


def test_the_command_prints_the_table_after_each_step(tmp_path):
    parlour(tmp_path)
    printed = replay(tmp_path / "parlour.yaml", 1, "--interpret", "--table").stdout
    assert printed.count("Field:") == 6 and printed.count("On the board, 1 is Player 1, 2 is Player 2.") == 1
    last = printed.rpartition("Field:")[2]
    assert last.partition("Deck")[0].count("2") == 3  # in game 1, the second player has the first seat
    assert "Player 2 | Life: 17 | Hand: <i>Imp</i> ×2, Roc (damage 2)\n" in last
    assert "Field:" not in replay(tmp_path / "parlour.yaml", 1, "--interpret").stdout
    scramble(tmp_path)
    assert "no table to print" in replay(tmp_path / "scramble.yaml", 0, "--interpret", "--table", status=2).stderr


def test_the_solver_tells_its_examples_from_the_table(tmp_path):
    more = "def last(view, legal, dice): return max(kit.each(legal))\nBOTS = [last]"
    parlour(tmp_path, more)
    results = balance.solve(tmp_path / "parlour.yaml", interpret=True).to_dict()
    example = json.dumps(results["strategy"]["slips"][0]["worst"])
    assert "Field: " in example and "You | Life: " in example and not results.get("failed")
