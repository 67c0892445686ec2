import json
import subprocess
import sys

import numpy as np
import pytest

from balance.errors import BalanceError
from balance.scenario import load

CLEAN = """\
title: Café
game: space-race
rules:
  mars: 23
players:
  - venus-seeker
  - {bot: greedy, name: "Zoë, B", mistakes: 0.05}
games: 1000000
"""


def test_defaults(read):
    scenario = read("")
    assert (scenario.title, scenario.name, scenario.games, scenario.seed) == ("Space Race", "race", 10**6, 1)
    assert [(p.name, p.bot.name) for p in scenario.players][::3] == [("United States", "greedy"), ("China", "greedy")]
    assert (scenario.rules.dice, scenario.precision, scenario.variants) == (3, None, ())


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("  ", "\t").replace(": ", ":\t").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace('"Zoë, B"', "“Zoë, B”").replace("space-race", "‘Space Race’").encode(),
        CLEAN.replace("- ", "– ").encode(),
        CLEAN.replace("venus-seeker", "Venus Seeker").replace("mars", "Mars").replace("game:", "Game:").encode(),
        CLEAN.replace("0.05", "5%").encode(),
        f"---\n{CLEAN}---\n".encode(),
        f"```yaml\n{CLEAN}```\n".encode(),
        CLEAN.replace("é", "e\u0301").replace("greedy", "ｇｒｅｅｄｙ").encode(),
        ("x-base: &base {mars: 23}\n" + CLEAN.replace("mars: 23", "<<: *base")).encode(),
        *(CLEAN.replace("1000000", form).encode() for form in ["1e6", "1,000,000", "1_000_000", "1M", "1 000 000"]),
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved):
    expected = read(CLEAN).settings
    assert (expected["title"], expected["players"][1]["name"], expected["rules"]["mars"]) == ("Café", "Zoë, B", 23)
    assert read(saved).settings == expected


def test_text_stays_as_typed(read):
    scenario = read("title: 1984\nplayers: [{name: 007}, {name: None}, {name: no}, {name: The “Red” one}]")
    assert scenario.title == "1984"
    assert read("title: “Fast” or “fair”").title == "“Fast” or “fair”"
    assert [player.name for player in scenario.players] == ["007", "None", "no", "The “Red” one"]


def test_words_are_read_by_what_the_rule_expects(read, board):
    rules = read("rules: {spoilers: Off, skipper: Last Place, venus: None, mars: 0.1k, start: +1}").rules
    assert (rules.spoilers, rules.skipper, rules.venus, rules.mars) == (False, "last-place", -1, 100)
    assert rules.start == (1, 1, 1, 1)
    rules = read("game: board\nrules: {lights: off, motto: none, bonus: 0.7%, deck: {2: 4}}").rules
    assert (rules.lights, rules.motto, rules.bonus, rules.deck) == ("off", "none", 0.007, {"2": 4})


def test_free_form_rules_keep_plus_signs_groups_and_names(read, board):
    text = "game: board\nrules:\n  squares:\n    1: +3\n    2: -3\n    5, 9: {name: 007}\n    6: 12\n    7:"
    assert read(text).rules.squares == {1: "+3", 2: -3, "5, 9": {"name": "007"}, 6: 12, 7: None}


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("sead: 2", 2, "Did you mean 'seed'?"),
        ("game: spice race", 1, "Did you mean 'space-race'?"),
        ("rules:\n  mars: 24\n  venis: 3", 4, "Did you mean 'venus'?"),
        ("players:\n  - greedy\n  - sabotuer", 4, "Did you mean 'saboteur'?"),
        ("players:\n  - greedy\n  - bot: venus-seeker\n    wait: no", 5, "Did you mean 'waits'?"),
        ("rules:\n  overshoot: bounse", 3, "Did you mean 'bounce'?"),
        ("analyses:\n - flow\n - miror", 4, "Did you mean 'mirror'?"),
        ("rules:\n  mars: 20\n  venus: 30", 4, "must lie between"),
        ("rules:\n  start:\n  - 0\n  - -1\n  - 0\n  - 0", 5, "at least 0"),
        ("seed: 1\nseed: 2", 3, "twice, here and on line 2"),
        ("max_rounds: 9\nMax Rounds: 8", 3, "twice"),
        ("mars: 23", 2, "under rules"),
        ("rules: {players: 3}", 2, "not a rule"),
        ("rules:\n  mars:23", 2, "then a space"),
        ("rules:\n  mars:", 3, "whole number"),
        ("rules: {mars: true}", 2, "whole number"),
        ("rules: {mars: 2.5}", 2, "whole number"),
        ("rules: {start: [1,000,000]}", 2, "comma"),
        ("rules: {mars: 1,000}", 2, "comma"),
        ("rules: {start: 0, 1, 2, 3}", 2, "square brackets"),
        ("rules: {venus: off}", 2, "or none"),
        ("games: 1.000", 2, "two ways"),
        ("games: 1.000.000", 2, "commas for thousands"),
        ("games: 0", 2, "at least 1"),
        ("games: 1e13", 2, "at most 1,000,000,000,000"),
        ("max_rounds: 100001", 2, "at most 100,000"),
        ("seed: -1", 2, "at least 0"),
        (f"seed: {2**63}", 2, "64 bits"),
        ("precision: 0.1", 2, "like 0.1%"),
        ("players: 9", 2, "2 to 8 players"),
        ("players: 1e12", 2, "2 to 8 players"),
        ("players: greedy", 2, "a count or a list"),
        ("players: [greedy, {mistakes: 10}]", 2, "like 10%"),
        ("players:\n- {name: Al}\n- {name: al}", 4, "Two players"),
        ("players:\n- greedy\n- my_bots.py: cautious", 4, "space follows"),
        ("title: Mars: a race", 2, "quotes"),
        ("title: " + "x" * 201, 2, "1 to 200"),
        ('title: "open\nseed: 2', 2, "never closed"),
        ("rules: {mars: 23\nseed: 2", 2, "not closed"),
        ("targets:\n  rounds: >6\nseed: 2", 3, "{min: 6}"),
        ("targets:\n  rounds: >10", 3, "{min: 6}"),
        ("rules:\n  mars: 23\n\tvenus: 7", 4, "tabs and spaces"),
        ("title: !!python/object/apply:os.getcwd []", 2, "tag"),
        ("seed: 1\n---\nseed: 2", 4, "second document"),
        ("rules: &loop {mars: *loop}", 2, "anchor"),
        ("title: \x1b[2J", 2, "control character"),
        ('title: "\\e[2J"', 2, "control character"),
        ("game: board\nrules:\n  squares:\n    1: 2\n    5, 9: explode", 5, "No explosions"),
        ("game: board\nplayers:\n- greedy\n- {bot: thinker, rollouts: 0}", 4, "at least 1"),
        ("game: board\nplayers:\n- greedy\n- {bot: thinker, rollouts: 1e19}", 4, "64 bits"),
        ("game: board\nplayers:\n- greedy\n- {bot: thinker, nerve: inf}", 4, "finite"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_refused_with_its_line_and_fix(refusal, board, text, line, said):
    error = refusal(text)
    assert said in str(error)
    assert (error.file.endswith("race.yaml"), error.line) == (True, line)
    assert str(error).isprintable()


def bomb(opening):
    levels = [f"x-{n}: &a{n} {opening % ', '.join([f'*a{n - 1}'] * 9)}" for n in range(1, 12)]
    return "\n".join(["x-0: &a0 {a: b}", *levels])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (bomb("[%s]"), "100,000 values"),
        (bomb("{<<: [%s]}"), "100,000 values"),
        (f"x-a: &a {'a' * 20_000}\nx-b: [{'*a, ' * 60}]", "1 MB"),
        ("x-0: &a0 []\n" + "\n".join(f"x-{n}: &a{n} [*a{n - 1}]" for n in range(1, 50)), "32 deep"),
        ("rules: " + "[" * 100_000, "32 deep"),
        ("#" * 2**20, "larger than 1 MB"),
        ("rules: [" + "1," * 100_001, "100,000 values"),
        (b"", "empty"),
        (b"{\\rtf1 game: space-race}", "plain text"),
        ("game: space-race\ntitle: Ťuk a žluť".encode("cp1250"), "UTF-8"),
        (b"GIF89a", "not a text file"),
        (b'{"format": 1, "scenario": {}}', "balance report"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_scenario_is_refused(refusal, text, said):
    assert said in str(refusal(text))


def test_a_missing_file_suggests_its_neighbour(read, tmp_path):
    read("")
    with pytest.raises(BalanceError, match=r"Did you mean 'race\.yaml'"):
        load(tmp_path / "rase.yaml")
    with pytest.raises(BalanceError, match="folder"):
        load(tmp_path)
    with pytest.raises(BalanceError) as caught:
        load(tmp_path / "\x1b[2J.yaml")
    assert str(caught.value).isprintable()


def test_python_data():
    scenario = load({"game": "space-race", "games": 1e6, "rules": {"start": np.arange(4), "mars": np.int64(23)}})
    assert (scenario.games, scenario.rules.start, scenario.rules.mars) == (10**6, (0, 1, 2, 3), 23)
    loop = {}
    loop["rules"] = loop
    for bad in [{"seed": True}, {"rules": {"start": [True, 0, 0, 0]}}, {"seed": object()}, {"seed": 10**5000}, loop]:
        with pytest.raises(BalanceError):
            load({"game": "space-race", **bad})


def test_default_names_make_way_for_given_ones(read):
    names = [player.name for player in read("players: [{name: Russia}, greedy, greedy, greedy, greedy]").players]
    assert names == ["Russia", "United States", "India", "China", "Player 5"]


def test_slow_bots_lower_the_default_games(read, board):
    assert read("game: board\nplayers: [greedy, thinker]").games == 10_000
    scenario = read("game: board\nvariants: {Deep: {players.2: thinker}}")
    assert scenario.games == scenario.variants[0].scenario.games == 10_000


def test_a_json_file_is_a_scenario(read):
    scenario = read("title: 🚀\nrules: {venus: none}")
    assert read(json.dumps(scenario.settings, indent="\t").encode()).settings == scenario.settings


def test_reading_loads_no_heavy_library():
    code = (
        "import sys, balance.scenario as s; s.load({'game': 'space-race'}); s.schema();"
        "print({'numba', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
