"""Changes made in a scenario's text."""

import difflib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balance import starters
from balance.errors import BalanceError
from balance.scenario import load
from balance.scenario.editing import edited
from balance.scenario.editing.differences import Pinned, kept_as_variant, patch_between, with_rules_of
from balance.scenario.editing.splices import rewritten
from balance.scenario.files import confined_to
from balance.scenario.reader import with_written, written_after
from balance.scenario.syntax import document
from balance.yamltext import one_line, yaml_text

TRACK = (starters.HERE / "track/track.yaml").read_text(encoding="utf-8")
RACE = "game: space-race\n"


def edit(text, *steps, file="race.yaml"):
    scenario = load(file, unsaved=text)
    return edited(scenario, text, written_after(scenario, *steps)).text


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.split("\n"), after.split("\n")) if line[0] in "+-"]


@pytest.mark.parametrize(
    ("steps", "lines"),
    [
        (
            [{"finish": "100"}],
            [
                "-   finish: 40          # the winning square. Add laps: 3 to make the board a ring",
                "+   finish: 100         # the winning square. Add laps: 3 to make the board a ring",
            ],
        ),
        ([{"ladders.9": "20"}], ["-   ladders: {3: 11}", "+   ladders: {3: 11, 9: 20}"]),
        ([{"squares.3": None}], ["-   ladders: {3: 11}", "+   ladders: {}"]),
        ([{"squares.15": "back 2"}], ["+     15: back 2"]),
        ([{"squares.13": None}], ["-     13: {name: Picnic, do: miss a turn}"]),
        ([{"squares.7": "trap"}], ["-     7, 22: draw chance", "+     22: draw chance", "+     7: trap"]),
        (
            [{"counters.lives.start": "3"}],
            [
                "-     lives: {start: 2, at: {0: {name: Shipwreck, do: [back to start, set lives to 2]}}}",
                "+     lives: {start: 3, at: {0: {name: Shipwreck, do: [back to start, set lives to 2]}}}",
            ],
        ),
        ([{"start.4": "2"}], ["+   start: [0, 0, 0, 2]"]),
        ([{"variants.Bigger banana": None}], ["-   Bigger banana: {rules.squares.25.number: 8}"]),
    ],
)
def test_only_the_lines_that_a_change_is_about_differ(steps, lines):
    assert sorted(changed_lines(TRACK, edit(TRACK, *steps))) == sorted(lines)


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("", {"mars": "30"}, "rules:\n  mars: 30\n"),
        ("rules:  # none yet\nseed: 2\n", {"mars": "30"}, "rules:  # none yet\n  mars: 30\nseed: 2\n"),
        ("Rules: {MARS: 20}  # far\n", {"mars": "30"}, "Rules: {MARS: 30}  # far\n"),
        ("rules:\n\tmars: 20\n\t# near\n", {"venus": "none"}, "rules:\n\tmars: 20\n\tvenus: none\n\t# near\n"),
        ("title: “A, b”\nrules:\n\xa0 mars: 20\n", {"seed": "3"}, "title: “A, b”\nrules:\n\xa0 mars: 20\nseed: 3\n"),
        ("games: 10_000  # few\n", {"precision": "1%"}, "games: 10_000  # few\nprecision: 1%\n"),
        (
            "players: 2  # us\n",
            {"players.2.mistakes": "5%"},
            "players:  # us\n  - greedy\n  - {bot: greedy, mistakes: 5%}\n",
        ),
        ("players: [greedy, saboteur]\n", {"players": "3"}, "players: [greedy, saboteur, greedy]\n"),
        (
            "players:\n- greedy # a\n- random # b\n- greedy # c\n",
            {"players": "2"},
            "players:\n- greedy # a\n- random # b\n",
        ),
        (
            "players:\n  - name: Ann\n    bot: greedy\n  - random\n",
            {"players.1.bot": "saboteur"},
            "players:\n  - name: Ann\n    bot: saboteur\n  - random\n",
        ),
        (
            "x-a: &a {mars: 20}\nrules:\n  <<: *a\n",
            {"mars": "21"},
            "x-a: &a {mars: 20}\nrules:\n  <<: *a\n  mars: 21\n",
        ),
        ("title: >\n  Long\n  one\nseed: 2\n", {"title": "Short: #1"}, "title: 'Short: #1'\nseed: 2\n"),
    ],
)
def test_a_file_keeps_the_way_in_which_it_was_typed(before, change, after):
    assert edit(RACE + before, change) == RACE + after


def test_a_square_without_a_space_after_its_colon_can_change():
    text = "game: track\nrules: {finish: 20, snakes: {16:6, 18:2}}"
    assert edit(text, {"snakes.16": "3"}) == text.replace("16:6", "16: 3")


@pytest.mark.parametrize(
    ("text", "change", "said"),
    [
        (RACE, {"mars": "5"}, "Venus, on space 8, must lie between"),
        (TRACK, {"squares.25": None}, "In the variant 'Bigger banana'"),
        (RACE + "rules: {sides: &die 6, slingshot: *die}", {"sides": "8"}, "through the anchor &die"),
    ],
)
def test_a_change_that_would_spoil_the_scenario_is_refused(text, change, said):
    with pytest.raises(BalanceError, match=said):
        edit(text, change)


def test_a_card_changes_in_the_scenario_and_not_in_its_sheet(tmp_path):
    file = next(path for path in starters.copy("cards", tmp_path) if path.suffix == ".yaml")
    text, sheet = file.read_text(), (tmp_path / "my-cards.csv").read_bytes()
    after = edit(text, {"cards.Thief.copies": "4"}, file=file)
    assert changed_lines(text, after) == ["+ rules:", "+   cards: {file: my-cards.csv, Thief: {copies: 4}}"]
    assert (tmp_path / "my-cards.csv").read_bytes() == sheet


def test_kept_changes_become_a_variant_of_the_pinned_rules():
    pinned = Pinned.of(load("race.yaml", unsaved=TRACK))
    text = edit(TRACK, {"finish": "44", "squares.22": "trap", "squares.3": None, "players": "3", "title": "New"})
    kept = kept_as_variant(load("race.yaml", unsaved=text), text, pinned, "Longer")
    variant = kept.scenario.variants[-1]
    assert (kept.scenario.title, kept.scenario.rules.finish, len(kept.scenario.players)) == ("New", 40, 4)
    assert variant.name == "Longer"
    assert variant.patch == {"rules": {"finish": 44, "squares": {22: "trap"}, "ladders": {3: None}}, "players": 3}
    with pytest.raises(BalanceError, match="already"):
        kept_as_variant(kept.scenario, kept.text, pinned, "longer")
    with pytest.raises(BalanceError, match="Nothing differs"):
        kept_as_variant(kept.scenario, kept.text, pinned, "Same")


def test_a_pin_holds_the_defaults_of_a_game_whose_python_changes(tmp_path):
    starters.copy("game", tmp_path)
    pinned, file = Pinned.of(load(tmp_path / "a.yaml", unsaved="game: my_game.py")), tmp_path / "my_game.py"
    file.write_text(file.read_text().replace("Field(6,", "Field(9,"))
    now = load(tmp_path / "a.yaml", unsaved="game: my_game.py")
    assert patch_between(with_written(now, with_rules_of(now, pinned)), now) == {"rules": {"sharks": 9}}


WORDS = st.text("ab #:,-[]{}'\"&*é😀", min_size=1, max_size=6).filter(lambda text: text == text.strip())
KEYS = st.sampled_from(["a", "b", "c d", "e: f", "7", "12"])
VALUES = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3))
MAPS = st.dictionaries(KEYS, VALUES, max_size=3).map(lambda found: {"game": "x", **found})


@settings(max_examples=100)
@given(MAPS, MAPS, st.sampled_from([yaml_text, one_line]))
def test_any_data_can_be_turned_into_any_other(old, new, dump):
    text = f"# first\n{dump(old)}\n# last\n"
    after = rewritten(text, old, new)
    assert document.parse(after) == new
    assert after.startswith("# first\n") and after.endswith("\n# last\n")


@pytest.mark.parametrize(
    "text",
    [
        "game: ../pig.py",
        "game: link.py",
        "game: space-race\nplayers: [../pig.py:hold, greedy]",
        "game: track\nrules: {finish: 9, squares: ../board.csv}",
        "game: track\nrules: {finish: 9}\nvariants: {A: {rules: {squares: ../board.csv}}}",
        "game: my_cards.py\nrules: {cards: ../board.csv}",
    ],
)
def test_a_confined_scenario_names_no_file_outside_its_folder(tmp_path, text):
    folder, ran = tmp_path / "inside", tmp_path / "ran"
    starters.copy("cards", folder)
    (tmp_path / "pig.py").write_text(f"open({str(ran)!r}, 'w')")
    (tmp_path / "board.csv").write_text("3,miss 1")
    (folder / "link.py").symlink_to(Path("../pig.py"))
    with confined_to(folder), pytest.raises(BalanceError, match="outside the studio's folder"):
        load(folder / "a.yaml", unsaved=text)
    assert not ran.exists()
