import json
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from balance.scenario import load, schema

SHIPPED = sorted((Path(__file__).parents[2] / "scenarios").rglob("*.yaml"))


@pytest.fixture(scope="module")
def accepts():
    validator = pytest.importorskip("jsonschema").Draft7Validator
    validator.check_schema(schema())
    check = validator(schema())
    return lambda text: check.is_valid(json.loads(json.dumps(YAML(typ="safe").load(text))))


def test_the_schema_lists_each_games_rules_and_bots():
    (race,) = (each["then"]["properties"] for each in schema()["allOf"] if "venus-seeker" in json.dumps(each))
    assert race["rules"]["anyOf"][0]["properties"]["mars"]["description"] == "The space to land on exactly."
    assert "waits" in json.dumps(race["players"])


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_shipped_scenarios_fit_the_schema(accepts, file):
    assert accepts(file.read_text(encoding="utf-8"))
    assert accepts(json.dumps(load(file).settings))


def test_the_schema_accepts_what_people_type(accepts, read):
    text = """\
game: Space Race
title: 1984
games: 10M
precision: 0.1%
Max Rounds: 1,000
rules: {venus: None, spoilers: no, skipper: Last Place, start: 1}
players: [Venus Seeker, {bot: greedy, name: 007, mistakes: 5%}]
variants: {A: {rules: {mars: none}}}
sweep: {mars: {from: 21, to: 22}}
targets: {seat_gap: {max: 3%}}
"""
    assert read(text).games == 10**7
    assert accepts(text)


@pytest.mark.parametrize(
    "text",
    ["sead: 1", "games: many", "rules: {marz: 3}", "rules: {mars: 0}", "players: [gredy, greedy]", "players: 9"],
)
def test_the_schema_refuses_slips(accepts, text):
    assert not accepts(f"game: space-race\n{text}")


def test_the_schema_knows_the_roles_of_a_race(accepts):
    assert accepts("game: track\nrules: {roles: [Hare, Fox]}")
    assert accepts("game: track\nrules: {roles: {Hare: {Dice: 2d6, start: 3, counters: {coins: 2}}, Fox: null}}")
    assert not accepts("game: track\nrules: {roles: {Hare: {speed: 2}}}")
