"""Input that is legal, but probably not what was meant."""

from pathlib import Path

import pytest

from balance.cli.options import Options
from balance.scenario import load

CARELESS = "mistakes: 1 means 100%, so Ann makes every choice at random. Write 100% or 1%."
LINEUP = "players:\n  - greedy\n  - {name: Ann, mistakes: %s}\n"


def test_a_notice_names_its_file_and_line_once_however_many_variants_share_it(read):
    race = read(LINEUP % 1 + "variants: {Short: {mars: 22}}\nsweep: {mars: [23, 24]}")
    assert race.notices == (f"{race.file}, line 4: {CARELESS}",)


def test_saying_it_plainly_silences_a_notice(read):
    assert read(LINEUP % "100%").notices == read(LINEUP % "1.0").notices == ()
    assert read(LINEUP % 1, {"players.2.mistakes": "1%"}).notices == ()


def test_a_notice_names_the_variant_or_the_first_point_of_the_sweep(read):
    race = read(LINEUP % 0 + "variants:\n  Wild: {players.2.mistakes: 1}")
    assert race.notices == (f"{race.file}, line 6: In the variant 'Wild': {CARELESS}",)
    race = read(LINEUP % 0 + "sweep: {players.2.mistakes: [0, 1], mars: [23, 24]}")
    assert race.notices == (f"{race.file}, line 5: At players.2.mistakes = 1, mars = 23: {CARELESS}",)


def test_a_notice_names_the_override_behind_it(read):
    race = read(LINEUP % 0, {"players.2.mistakes": "1", "players.1.mistakes": "5%"})
    assert race.notices == (f"With players.2.mistakes=1: {CARELESS}",)


def test_an_override_silences_the_notice_on_what_it_replaces(read):
    text = "players: [greedy, {name: Saboteur}]\nrules: {abstentions: 200%}"
    assert len(read(text, {"mars": 22, "players.1": "random"}).notices) == 2
    assert read(text, {"abstentions": 2, "players.2.bot": "saboteur"}).notices == ()


def test_a_dict_gets_notices_too():
    assert load({"game": "space-race", "players": ["greedy", {"name": "Ann", "mistakes": 1}]}).notices == (CARELESS,)


TRACK = "game: track\nrules: {finish: 30}\n"
ROLES = "players: [{name: Tortoise}, {name: Hare}]\n"


@pytest.mark.parametrize(
    ("text", "line", "said", "plainly"),
    [
        (
            "game: track\n" + ROLES + "rules: {finish: 30, seat_dice: {2: 2d6}}",
            2,
            "Tortoise changes seats from game to game, though seat_dice differs by seat. Write seating: fixed",
            ("players:", "seating: fixed\nplayers:"),
        ),
        (ROLES + "rules: {start: [3, 0]}", 2, "start differs by seat", ("rules:", "seating: all\nrules:")),
        (ROLES + "sweep: {start.1: [0, 1, 2]}", 3, "At start.1 = 1: Tortoise", ("sweep:", "seating: fixed\nsweep:")),
        (
            "game: space\nplayers: [{name: Us}, {}, {}, {}]\nrules: {throws: [[2, 1, 1], [1, 1, 1]]}",
            2,
            "throws differs by seat",
            ("[2, 1, 1]", "[1, 1, 1]"),
        ),
        ("game: board\nplayers: [{}, {name: blue}, {}, {}]", 2, "a team that name", ("blue", "Ann")),
        ("players: [greedy, {name: Saboteur}]", 2, "its bot is greedy", ("{name", "{bot: saboteur, name")),
        ("title: Draft #2", 2, "read as 'Draft'", ("Draft #2", "'Draft #2'")),
        ("players:\n- greedy\n- name: Player #7", 4, "read as 'Player'", ("#7", "# 7")),
        ("rules:\n  abstentions: 200%", 3, "200% was read as the number 2", ("200%", "2")),
        ("game: board\nrules: {bonus: 3m}", 2, "3m was read as 3,000,000", ("3m", "3M")),
        (
            TRACK + "variants:\n  A: {finish: 35, rules: {finish: 40}}",
            4,
            "In the variant 'A': rules.finish is set twice, so it is 35 and not 40.",
            ("finish: 35, ", ""),
        ),
        (TRACK + "variants:\n  A: {squares.5: trap, squares: {5: out}}", 4, "squares.5 is set twice", ("{5", "{6")),
        (TRACK + "variants:\n  A: {squares.5: trap, squares: {5: {do: out}}}", 4, "not 'out'", ("{5", "{6")),
        ("variants:\n  A: {players.2: random, players.2.bot: saboteur}", 3, "2.bot is set twice", ("2.bot", "3.bot")),
        (
            "variants:\n  A: {players.2: {Mistakes: 5%}, players.2.mistakes: 9%}",
            3,
            "it is 0.09",
            ("players.2:", "players.1:"),
        ),
        ("sweep: {players.2: [random, greedy], players.2.bot: [saboteur]}", 2, "set twice", ("2.bot", "3.bot")),
        (
            "players: [saboteur, greedy]\nvariants:\n  Three: {players: 3}",
            4,
            "players: 3 also replaces the scenario's bots and their settings with greedy.",
            ("players: 3", "players: [greedy, greedy, greedy]"),
        ),
        (
            TRACK + "variants:\n  Longer:\n    title: Far\n    finish: +5",
            6,
            "+5 sets rules.finish to 5, and does not add to its 30. Write 5, or 35.",
            ("+5", "35"),
        ),
        (TRACK + "sweep:\n  finish: {from: +1, to: +9}", 4, "+1 sets rules.finish to 1", ("+", "")),
        ("variants:\n  A: {players: +2}", 3, "+2 sets players to 2, and does not add to its 4", ("+2", "6")),
        ("variants:\n  A: {mars: 25}", 3, "'A' plays the same games as the scenario itself", ("25", "24")),
        ("variants:\n  A: {mars: 24}\n  B: {rules: {mars: 24}}", 4, "same games as 'A'", ("24}}", "23}}")),
        (
            "game: track\nrules: {finish: 30, squares: {4-5: trap}}\nvariants:\n  Bare: {squares: {}}",
            4,
            "clear one with none",
            ("{}", "none"),
        ),
        ("variants:\n  A: {mars: 22}\n  rules: {mars: 23}", 4, "read as a variant's name", ("  rules", "rules")),
        ("sweep:\n  abstentions: [none, 2]", 2, "returns it to its default, 1", ("none", "0")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_likely_slip_gets_one_notice_until_it_is_said_plainly(read, board, text, line, said, plainly):
    (notice,) = read(text).notices
    assert f"race.yaml, line {line}: " in notice
    assert said in notice
    assert read(text.replace(*plainly)).notices == ()


@pytest.mark.parametrize(
    "text",
    [
        "players: [{bot: venus-seeker, name: Seeker}, {name: Rival}]\nrules: {start: [0, 2]}",
        "rules: {mars: 22}\nvariants: {Usual: {rules: none}}",
        "players: [{bot: saboteur, name: Mine}, greedy]\nrules: {start: [0, 2]}",
        "game: track\n" + ROLES + "rules: {finish: 30, dice: [1, 2], shared: [0, 5], occupied: swap}",
        "game: track\n" + ROLES + "rules: {finish: 30, seat_dice: {1: d4, 2: d4}}",
        "players: [{name: Ann}, {bot: greedy, mistakes: 0}]\nvariants: {Three: {players: 3}}",
        "variants: {A: {start: [0, 0, 1, 1], start.4: +2}, B: {start.4: +1}, C: {venus: none}, D: {max_rounds: 5}}",
        "title: A race #draft\nseed: 2 #3 is unlucky\ngames: 1m",
        TRACK + "variants: {A: {squares.4: 9}}\nsweep: {squares.4: [+1, +2]}",
    ],
)
def test_plain_input_gets_none(read, text):
    assert read(text).notices == ()


def test_no_shipped_scenario_gets_one():
    root = Path(__file__).parents[2]
    files = [
        *root.glob("scenarios/*.yaml"),
        *root.glob("scenarios/races/*.yaml"),
        *root.glob("balance/starters/*/*.yaml"),
    ]
    assert len(files) > 20
    assert [notice for file in files for notice in load(file).notices] == []


def test_a_list_by_seat_counts_in_a_users_game(read, tmp_path):
    game = (Path(__file__).parents[2] / "scenarios/tic_tac_toe.py").read_text(encoding="utf-8")
    (tmp_path / "own.py").write_text(game + "\n\nclass Rules(kit.Rules):\n    lead: list[int] = [0, 2]\n", "utf-8")
    assert "lead differs by seat" in read("game: own.py\n" + ROLES).notices[0]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ({"settings": ("mars=22", "mars=23")}, "mars is set twice, so it is '23' and not '22'."),
        ({"settings": ("mars=22", "rules.mars=23")}, "rules.mars is set twice, so it is 23 and not 22."),
        ({"settings": ("games=10",), "games": "20"}, "games is set twice, so it is '20' and not '10'."),
        ({"settings": ("mars=+22",)}, "With mars=+22: +22 sets rules.mars to 22"),
        ({"settings": ("sides=400%",)}, "With sides=400%: 400% was read as the number 4"),
        ({"settings": ("sweep.dice=none",)}, "With sweep.dice=none: sweep has no 'dice' to remove."),
    ],
)
def test_flags_get_notices(read, flags, said):
    (notice,) = Options(Path(read("").file), **flags).scenario().notices
    assert said in notice
