"""Every name, command and flag that a release has documented still works. The lists here only grow."""

import inspect
import pkgutil
import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from pandas import DataFrame

import balance
from tests.released import playing

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]

NAMES = {
    "balance": "run BalanceError Results __version__ kit",
    "balance.kit": """CHANCE NOBODY NONE Chosen Cost Dice Event Log Note OrNone Picture Piece Roles Row RuleError
        Rules Ruling Space State Step View Board Table Zone bit can count each lowest row""",
    "balance.kit.Dice": "roll pool chance pick draw",
    "balance.kit.Log": "note",
    "balance.kit.Roles": "of",
    "balance.kit.Rules": "rulings landmarks",
    "balance.testing": "check_game",
    "balance.games.space_race": "ABSTAIN LOST",
}
VALUES = {
    "balance.kit.CHANCE": -1,
    "balance.kit.NOBODY": -1,
    "balance.kit.NONE": -1,
    "balance.games.space_race.ABSTAIN": 0,
    "balance.games.space_race.LOST": -1,
}
FIELDS = {  # in order, because users unpack them and build them by position
    "View": "state rules seat",
    "Step": "round seat legal action before after notes",
    "Note": "event seat value",
    "Picture": "spaces pieces caption",
    "Space": "label name leads_to",
    "Piece": "seat space label status",
    "Table": "parts caption",
    "Board": "cells hexes name labels",
    "Zone": "name items seat hidden",
    "Ruling": "text rule",
}
CHECK_GAME = {"rules": None, "players": None, "games": 1000, "seed": 1, "max_rounds": 1000, "must_end": True}
TABLES = {  # a column marked ± has `_low` and `_high` beside it
    "summary": "figure value low high",
    "seats": "seat name win_rate± blamed±",
    "teams": "team name win_rate±",
    "players": "player name bot mistakes win_rate± blamed±",
    "roles": "name games win_rate±",
    "matchups": "role rival games win_rate± rival_win_rate± lead±",
    "events": "event text per_game± share_of_games±",
    "rounds": "round games share",
    "mirrors": "mirror seat win_rate±",
    "action_values": "player name bot action gain±",
    "positions": "action place positions count gain±",
    "variants": "variant figure value low high change±",
    "targets": "target min max value low high status",
    "sweep": "variant seat_gap± player_gap± no_winner± unfinished± rounds±",
    "flow": "figure value low high",
    "standings": "played standing win_rate±",
    "wins_given": "event share_of_sides± win_rate± win_rate_without±",
    "scores": "name mean± p5 median p95",
    "places": "event space name per_game±",
    "ranking": "rank bot win_rate±",
    "matches": "bot field games win_rate± field_win_rate± lead± no_winner±",
    "candidates": "candidate size stage games status target value low high",
    "best_responses": "player name win_rate± gain±",
    "strategy": "place move offered best cost",
}

SCENARIO = "--games 10M --seed 2 --set rules.mars=23 --set players=3"
OUTPUT = "--out folder --csv --open --json"
PLAY = f"{SCENARIO} --threads 2 {OUTPUT}"
COMMAND_LINES = [
    *(
        f"{command} a.yaml {PLAY} {where}"
        for command in ("run", "check", "tournament", "tune")
        for where in ("--interpret", "--cluster local")
    ),
    "check a.yaml --strict",
    f"replay a.yaml 3 {SCENARIO} --interpret --variant Short --table",
    f"solve a.yaml {PLAY} --interpret --memory 8GB --best-response",
    "solve a.yaml --no-best-response",
    "tournament a.yaml --all-bots --slow-games 40",
    "tune a.yaml --candidates 20",
    f"report a.json {OUTPUT}",
    "list",
    "list my_game.py",
    "new track",
    "schema",
    "studio games --port 8000 --no-open",
    "odds 2d6 set(rank) --cards standard --draw 5-8 --json",
]
STARTERS = ["bot", "cards", "examples", "game", "space", "space-race", "track"]


def command(name):
    group = playing.commands()
    found = group.get_command(click.Context(group), name)
    assert found, name
    return found


def flags(of):
    return {flag for option in of.get_params(click.Context(of)) for flag in option.opts + option.secondary_opts}


def invoke(*arguments):
    result = CliRunner().invoke(playing.commands(), arguments)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(scope="module")
def results():
    keywords = {"threads": 1, "cluster": None, "interpret": True, "games": 12, "mars": 23, "rules.start.2": 2}
    return balance.run({"game": "space-race", "players": 2, "analyses": []}, **keywords)


@pytest.mark.parametrize("name", [f"{owner}.{name}" for owner, names in NAMES.items() for name in names.split()])
def test_released_names_import(name):
    pkgutil.resolve_name(name)


def test_released_constants_keep_their_values():
    assert {name: pkgutil.resolve_name(name) for name in VALUES} == VALUES


@pytest.mark.parametrize("name", FIELDS)
def test_released_fields_keep_their_order(name):
    fields = FIELDS[name].split()
    assert list(inspect.signature(pkgutil.resolve_name(f"balance.kit.{name}")).parameters)[: len(fields)] == fields


def test_check_game_keeps_its_arguments():
    call = inspect.signature(pkgutil.resolve_name("balance.testing.check_game")).bind(game="my_game.py")
    call.apply_defaults()
    assert call.arguments.items() >= CHECK_GAME.items()


def test_run_takes_keys_rules_and_paths(results):
    found = results.to_dict()
    assert (found["games"], found["run"]["threads"]) == (12, 1)
    assert (found["scenario"]["rules"]["mars"], found["scenario"]["rules"]["start"]) == (23, [0, 2])


def test_run_refuses_bad_input_with_its_own_error():
    with pytest.raises(balance.BalanceError):
        balance.run({"game": "space-race"}, mars=0)


@pytest.mark.parametrize("name", TABLES)
def test_released_tables_keep_their_columns(results, name):
    table = getattr(results, name)
    assert isinstance(table, DataFrame)
    assert set(re.sub(r"(\w+)±", r"\1 \1_low \1_high", TABLES[name]).split()) <= set(table.columns)


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_released_commands_parse(line):
    name, *arguments = line.split()
    command(name).make_context(name, arguments)
    assert "Usage:" in invoke(name, "--help")


def test_version_is_printed():
    assert balance.__version__ in invoke("--version")


@pytest.mark.parametrize("name", STARTERS)
def test_released_starters_are_written(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    invoke("new", name)
    assert any(tmp_path.rglob("*.yaml"))


def names_in(text):
    yield from re.findall(r"(?<![\w./-])balance(?:\.[A-Za-z_]\w*)+", text)
    yield from (f"balance.{name}" for name in re.findall(r"(?<![\w./-])kit\.(?!py\b)\w+", text))
    for module, names in re.findall(r"\bfrom (balance[\w.]*) import (\([^)]*\)|[\w, ]+)", text):
        yield from (f"{module}.{name.split()[0]}" for name in names.strip("()").split(",") if name.strip())


def commands_in(text):
    """Each `balance ...` that starts a piece of code, or a line of a block of it, as its words."""
    blocks = "".join(text.split("```")[1::2])
    lines = re.findall(r"`balance ([^`]+)`", text) + re.findall(r"^(?:\$ )?balance (.+)", blocks, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def flags_in(text):
    """Flags that are named on their own, apart from those on lines about Dask's commands."""
    ours = (line for line in text.splitlines() if not re.search(r"dask (scheduler|worker)|--dashboard-address", line))
    return re.findall(r"`(--[a-z][a-z-]*)", "\n".join(ours))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_what_a_page_names_today_exists(page):
    text, group = page.read_text("utf-8"), playing.commands()
    for name in names_in(text):
        pkgutil.resolve_name(name)
    for words in commands_in(text):
        owner = group if words[0].startswith("-") else command(words[0])
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags(owner), words
    every_flag = flags(group).union(*(flags(command(name)) for name in group.list_commands(click.Context(group))))
    assert set(flags_in(text)) <= every_flag


def test_the_scan_finds_names_commands_and_flags():
    text = "`balance.a.b()`, `kit.c`, `balance d --e` or `--f N`\n```\nfrom balance import g, h as i\n$ balance j\n```"
    assert set(names_in(text)) == {"balance.a.b", "balance.kit.c", "balance.g", "balance.h"}
    assert commands_in(text) == [["d", "--e"], ["j"]]
    assert flags_in(text) == ["--f"]
    assert len(PAGES) > 1
