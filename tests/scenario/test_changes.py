import json

import pytest

from balance.errors import BalanceError
from balance.scenario import Target, changed, load, value_at

BOARD = "game: board\nrules:\n  squares:\n    5, 9: trap\n    6: 12\n"


def test_overrides_take_paths_and_typed_text(read):
    overrides = {"games": "10M", "venus": "none", "rules.start": "[0,1,2,3]", "start.4": "5", "title": "[a]: b"}
    overrides |= {"players.2.waits": "no", "players.2": "Venus Seeker", "rules": {"sides": 8}, "analyses": "[]"}
    scenario = read("rules: {mars: 23}", overrides)
    assert (scenario.games, scenario.title, scenario.analyses) == (10**7, "[a]: b", ())
    rules = scenario.rules
    assert (rules.mars, rules.venus, rules.start, rules.sides) == (23, -1, (0, 1, 2, 5), 8)
    assert (scenario.players[1].bot.name, scenario.players[1].parameters) == ("venus-seeker", {"waits": False})


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("marz", "3", "Did you mean 'mars'?"),
        ("mars", "far", "whole number"),
        ("mars", "5", "must lie between"),
        ("start.5", "1", "It has 4"),
        ("start.0", "1", "counted from 1"),
        ("mars.1", "1", "single value"),
        ("players.1.waits", "no", "no greedy setting"),
        ("start", "[0,", "not closed"),
        ("game", "chess", "no game"),
    ],
)
def test_a_bad_override_is_named_instead_of_a_line(refusal, key, value, said):
    error = refusal("rules: {mars: 23, venus: 8}", {"seed": 2, key: value})
    assert str(error).startswith(f"With {key}={value}: ")
    assert said in str(error)


def test_a_fault_in_the_file_is_not_blamed_on_an_override(refusal):
    assert refusal("rules: {venus: 30}", {"sides": 4}).line == 2


def test_games_and_precision_replace_each_other(read):
    both = "games: 5M\nprecision: 0.1%"
    found = [read(both), read(both, {"games": 7}), read(both, {"precision": "1%"})]
    assert [(each.games, each.precision) for each in found] == [(5 * 10**6, 0.001), (7, None), (10**9, 0.01)]


def test_changed_patches_what_was_written(read):
    scenario = read(
        "players: [saboteur, saboteur]\nvariants: {A: {}}\nsweep: {mars: [22]}\ntargets: {rounds: {max: 9}}"
    )
    other = changed(scenario, {"start.3": 2, "players": 3})
    assert (other.rules.dice, other.rules.start) == (2, (0, 0, 2))
    assert [player.bot.name for player in other.players] == ["saboteur"] * 3
    assert (other.variants, other.sweep, other.targets) == ((), {}, scenario.targets)
    assert changed(scenario, {}).rules == scenario.rules
    with pytest.raises(BalanceError, match="Venus"):
        changed(scenario, {"venus": 30})


def test_value_at(read, board):
    scenario = read("rules: {start: 1}\nplayers: [venus-seeker, greedy]")
    paths = "mars", "rules.start.2", "dice", "players", "players.1.waits", "players.2", "max_rounds"
    assert [value_at(scenario, path) for path in paths] == [25, 1, 1, 2, True, "greedy", 1000]
    assert [value_at(read(BOARD), f"squares.{n}") for n in (9, 6, 7)] == ["trap", 12, None]


def test_a_variant_is_a_patch(read):
    text = "rules: {mars: 23, sides: 8}\nplayers: [saboteur, saboteur]\nvariants:\n"
    text += "  No Venus: {rules: {venus: none, mars: none}}\n  3: {players: 3}\n  Same:\n"
    without, three, same = read(text).variants
    assert without.patch == {"rules": {"venus": None, "mars": None}}
    assert (without.scenario.rules.venus, without.scenario.rules.mars, without.scenario.rules.sides) == (-1, 25, 8)
    assert (three.name, three.scenario.rules.dice, three.scenario.players[0].bot.name) == ("3", 2, "greedy")
    assert (same.patch, same.scenario.rules.mars) == ({}, 23)


def test_maps_merge_once_groups_are_spelled_out(read, board):
    text = BOARD + "variants:\n  A: {rules: {squares: {9: none, '6, 7': +1}, deck: {ace: 1}}}\nsweep: {squares.5: [2]}"
    named, point = (variant.scenario.rules for variant in read(text).variants)
    assert (named.squares, named.deck) == ({5: "trap", 6: "+1", 7: "+1"}, {"ace": 1, "king": 4})
    assert point.squares == {5: 2, 9: "trap", 6: 12}


def test_a_sweep_follows_the_variants_and_skips_what_the_rules_forbid(read):
    scenario = read("variants: {A: {}}\nsweep:\n  mars: {from: 8, to: 12, step: 4}\n  venus: [none, 9]")
    assert scenario.sweep == {"rules.mars": (8, 12), "rules.venus": (None, 9)}
    assert [tuple(v.point.values()) for v in scenario.variants] == [(), (8, None), (12, None), (12, 9)]
    assert (scenario.variants[-1].name, scenario.variants[-1].scenario.rules.mars) == ("mars = 12, venus = 9", 12)
    (skipped,) = scenario.skipped
    assert skipped.point == {"rules.mars": 8, "rules.venus": 9}
    assert "must lie between" in skipped.reason


def test_ranges_are_exact(read):
    scenario = read("tune:\n  players.1.mistakes: {from: 0, to: 30%, step: 10%}\n  start.4: {from: 2, to: 0}")
    assert scenario.tune == {"players.1.mistakes": (0, 0.1, 0.2, 0.3), "rules.start.4": (2, 1, 0)}


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("seat_gap: {max: 3%}", Target("seat_gap", ("seat_gap",), True, None, 0.03)),
        ("No Winner: {max: 0.03}", Target("no_winner", ("no_winner",), True, None, 0.03)),
        ("rounds: {min: 6, max: 10}", Target("rounds.mean", ("rounds", "mean"), False, 6, 10)),
        ("minutes.p95: {max: 9}", Target("minutes.p95", ("minutes", "p95"), False, None, 9)),
        ("seats.1: {min: 20%}", Target("seats.1.win_rate", ("seats", 0, "win_rate"), True, 0.2)),
        ("teams.blue: {min: 20%}", Target("teams.2.win_rate", ("teams", 1, "win_rate"), True, 0.2)),
        ("events.slingshot: {min: 2}", Target("events.slingshot", ("events", "slingshot"), False, 2)),
        (
            "players.Player 2.action_values.abstain: {min: -1%}",
            Target("players.2.action_values.abstain", ("players", 1, "action_values", "abstain"), True, -0.01),
        ),
    ],
)
def test_targets_lead_into_the_results(read, board, typed, target):
    assert read(f"game: board\ntargets:\n  {typed}").targets == (target,)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("variants:\n  A:\n    title: B\n    seed: 2", 5, "cannot change seed"),
        ("variants:\n  A: {variants: {B: {}}}", 3, "cannot change variants"),
        ("variants:\n  A:\n    rules:\n      mars: 20\n      venus: 21", 6, "In the variant 'A': Venus"),
        ("variants:\n  A:\n    rules:\n      mars: 20\n      venis: 2", 6, "Did you mean 'venus'?"),
        (BOARD + "variants:\n  A: {rules: {squares: {5, 9: 3}}}", 7, "'5' has no value"),
        ("variants:\n" + "".join(f"  v{n}:\n" for n in range(51)), 2, "limit is 50"),
        ("sweep:\n  mars: {from: 1, to: 1e9}", 3, "1,000,000,000 values, and the limit is 400"),
        ("sweep:\n  mars: {from: 21, to: 41}\n  sides: {from: 1, to: 20}", 2, "420 points, and the limit is 400"),
        ("sweep: {mars: [9], sides: [2], dice: [1]}", 2, "limit is 2"),
        ("sweep:\n  mars: [22]\n  overshoot: [stay, bounse]", 4, "Did you mean 'bounce'?"),
        ("sweep:\n  mars: [2, 3]", 2, "No point of the sweep is allowed"),
        ("sweep:\n  mars: 21-25", 3, "{from: 1, to: 5}"),
        ("sweep:\n  mars: {from: 21, to: 25, step: 0}", 3, "never gets"),
        ("sweep:\n  seed: [1, 2]", 3, "cannot change seed"),
        ("tune:\n  start.5: [1, 2]", 3, "It has 4"),
        ("tune:\n  players.1.mistakes: {from: 0%, to: 20%}", 3, "needs a step"),
        ("targets:\n  seat_gap:\n    max: 3", 4, "Write 3% or 0.03"),
        ("targets:\n  seat_gap: {max: 1}", 3, "ambiguous"),
        ("targets:\n  seat_gap: 3%", 3, "{max: 3%}"),
        ("targets:\n  seat_gab: {max: 3%}", 3, "Did you mean 'seat_gap'?"),
        ("targets:\n  events.slingshoot: {max: 3}", 3, "Did you mean 'slingshot'?"),
        ("targets:\n  seats.5.win_rate: {max: 3%}", 3, "1 to 4"),
        ("targets:\n  teams.1: {max: 3%}", 3, "no teams"),
        ("targets:\n  rounds: {max: 3%}", 3, "not a share"),
        ("targets:\n  rounds: {min: 9, max: 3}", 3, "above its max"),
        ("analyses: []\ntargets:\n  players.1.action_values.abstain: {min: 0}", 4, "actions analysis"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_studies_are_refused_with_their_line(refusal, board, text, line, said):
    error = refusal(text)
    assert said in str(error)
    assert error.line == line


@pytest.mark.parametrize(
    "text",
    [
        "precision: 0.1%\nrules: {venus: none}\nplayers: [{bot: venus-seeker, waits: no, name: None}, random]",
        "sweep: {players: {from: 2, to: 9}, start.2: [0, 1]}",
        "variants: {Three: {players: 3}, Shy: {players.2.mistakes: 5%}}",
        "variants: {Far: {mars: 30}}\ntargets: {variants.Far.change.rounds: {max: 1}}",
        "rules: {start: 1}\nvariants: {Two: {players: 2, start: 0}}\ntune: {players: [2, 3]}",
        BOARD + "variants:\n  A: {rules: {squares: {9: none}}}\nsweep: {squares.6: [+1, none]}",
    ],
)
def test_the_settings_load_as_the_same_scenario(read, board, text):
    def essence(scenario):
        variants = [(v.name, v.point, essence(v.scenario)) for v in scenario.variants]
        return scenario.rules, scenario.players, scenario.targets, scenario.tune, scenario.skipped, variants

    scenario = read(text)
    again = load(json.loads(json.dumps(scenario.settings)))
    assert essence(again) == essence(scenario)
    assert again.settings == scenario.settings
