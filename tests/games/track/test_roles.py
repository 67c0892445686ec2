"""Roles: dice, starts, counters and effects that follow a player from seat to seat."""

import json
import pickle
from pathlib import Path
from random import Random

import numpy as np
import pytest

import balance
from balance.compiler import Packed
from balance.engine.records import OUTCOME, TURNS, UNFINISHED
from balance.errors import BalanceError
from balance.games.track.board import known_rolls
from balance.games.track.board.survey import Survey
from balance.kit.roles import LINEUP
from balance.results.settings import setting_name
from balance.scenario import changed, load, value_at
from tests.engine.records import records
from tests.games.track.race import TRACK, Race

COURIERS = Path(__file__).parents[3] / "scenarios/races/couriers.yaml"
SLEEPING_HARE = {
    "finish": 40,
    "roles": {"Tortoise": {"dice": "d6+2"}, "Hare": {"dice": "2d6"}},
    "rolls": [{"name": "Nap", "if": "role is Hare and doubles", "do": "stuck until odd"}],
}
EXACT = {"Tortoise": 0.2827089, "Hare": 0.7172911}
THREE = ["Hare", "Red Fox", "Forward"]


def board(players=2, **rules):
    return {"game": "track", "players": players, "rules": {"finish": 20, **rules}, "analyses": []}


def as_roles(*names):
    return [{"role": name} for name in names]


def rates(results, of="roles"):
    return {each["name"]: each["win_rate"]["value"] for each in results.to_dict()[of]}


def test_the_sleeping_hare_is_solved_and_played():
    assert rates(balance.solve(board(**SLEEPING_HARE))) == pytest.approx(EXACT, abs=5e-8)
    error = (EXACT["Hare"] * EXACT["Tortoise"] / 200_000) ** 0.5
    assert rates(balance.run(board(**SLEEPING_HARE), games=200_000)) == pytest.approx(EXACT, abs=4 * error)


def test_a_named_role_follows_its_player():
    solved = balance.solve(board(as_roles("hare", "Tortoise"), **SLEEPING_HARE))
    assert list(rates(solved, "players").values()) == pytest.approx([EXACT["Hare"], EXACT["Tortoise"]], abs=5e-8)


def test_three_roles_meet_in_pairs():
    roles = {"Slow": {"dice": [1]}, "Steady": {"dice": [2]}, "Near": {"dice": [1], "start": 17}}
    results = balance.run(board(roles=roles), games=120)
    assert rates(results) == {"Slow": 0, "Steady": 0.5, "Near": 1}
    assert len(results.to_dict()["matchups"]) == 3


SQUARES = [
    "back 3",
    "trap",
    "stuck until 8",
    "gain 1 coin",
    "swap with <who>",
    {"who": "<who>", "do": "back 2"},
    {"who": "others", "do": {"if": "<is>", "do": "forward 1"}},
    {"if": "<is>", "do": "forward 2", "else": "miss 1"},
    {"if": "coins > 1", "do": "forward 3"},
    {"choose": ["forward 1", {"draw": ["forward 5", "back 2"]}]},
    {"choose": ["forward 1", {"if": "<is>", "do": "forward 3"}]},
]
DICE = ["d6", "2d4", "d4+1", [2], [1, 3, "miss 1"], [2, 4, {"choose": ["back 1", "forward 2"]}]]


@pytest.mark.parametrize("seed", range(30))
def test_a_lineup_plays_the_same_games_as_a_board_written_seat_by_seat(seed):
    random = Random(seed)
    lineup = random.sample(THREE, random.choice([2, 3]))
    starts = dict(zip(THREE, [0, 2, 5], strict=True))
    roles = {name: {"dice": random.choice(DICE), "start": starts[name], "counters": {"coins": 2}} for name in THREE}
    del roles[random.choice(THREE)]["counters"]
    rules = {
        "squares": {square: random.choice(SQUARES) for square in random.sample(range(6, 17), random.randrange(4))},
        "rolls": [{"if": "<is> and roll > 1", "do": random.choice(["roll again", "back 1", "stuck until odd"])}],
        "occupied": random.choice(["share", "swap", "send home"]),
        "overshoot": random.choice(["win", "stay"]),
        "last_place": random.choice([None, "forward 1"]),
    }
    seat, text = random.randrange(len(lineup)), json.dumps(rules)
    by_role = json.loads(text.replace("<who>", lineup[seat]).replace("<is>", f"role is {lineup[seat]}"))
    by_role |= {"roles": roles, "counters": {"coins": 0}}
    by_seat = json.loads(text.replace("<who>", f"seat {seat + 1}").replace("<is>", f"seat is {seat + 1}")) | {
        "home": 0,
        "start": [starts[name] for name in lineup],
        "seat_dice": {number: roles[name]["dice"] for number, name in enumerate(lineup, 1)},
        "counters": {"coins": [2 * ("counters" in roles[name]) for name in lineup]},
    }
    fixed = {"seating": "fixed", "max_rounds": 60}
    with_roles, with_seats = (
        load(board(as_roles(*lineup), **by_role) | fixed),
        load(board(len(lineup), **by_seat) | fixed),
    )
    played, expected = records(with_roles, "compiled", 0, 200), records(with_seats, "compiled", 0, 200)
    ended = expected[OUTCOME] < UNFINISHED  # a test of the role can show a standstill where one of the seat cannot
    np.testing.assert_array_equal(played[: TURNS + 1, ended], expected[: TURNS + 1, ended])
    np.testing.assert_array_equal(records(with_roles, "interpreted", 0, 5), played[:, :5])


def test_lineups_share_what_they_can_and_no_more():
    roles = {
        "Hare": {"dice": "2d6", "start": 3},
        "Fox": {"dice": [2, 4, {"name": "Sly", "do": "miss 1"}], "counters": {"coins": 5}},
        "Snail": {"dice": [0, 2]},
    }
    rules = {"roles": roles, "squares": {7: "stuck until 11"}, "overshoot": "stay", "counters": {"coins": [0, 1]}}
    scenario, kinds = load(board(**rules, rolls={"role is Hare and doubles": "miss 1"})), set()
    for index, lineup in enumerate(scenario.lineups):
        shared = scenario.in_game(index).rules
        afresh = TRACK.Rules.model_validate({"players": 2, **scenario.written["rules"]}, context={LINEUP: lineup})
        assert shared.known_squares
        np.testing.assert_array_equal(Packed.rules(shared).cells, Packed.rules(afresh).cells)
        alike = afresh.events(TRACK.Event), afresh._course, afresh._spaces, len(TRACK.blank_state(afresh)._cells)
        kinds.add((repr(alike), Packed.rules(afresh).type))
    assert len(set(scenario.lineups)) == 6
    assert len(kinds) == 1


def test_the_board_is_surveyed_once_a_role_however_many_lineups(monkeypatch):
    calls = []
    for owner, name in (Survey, "stalls"), (known_rolls, "work_out"):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, real=real: calls.append(real.__name__) or real(*given))
    scenario = load(board(4, roles=[f"Kart {letter}" for letter in "ABCDEF"]))
    assert len({id(scenario.in_game(index).rules._known) for index in range(len(scenario.lineups))}) == 1
    assert len(set(scenario.lineups)) > 100
    assert calls == ["stalls"] * 6 + ["work_out"]


def test_a_scenario_with_roles_can_be_sent_to_another_process():
    scenario = load(COURIERS)
    expected = records(scenario, "compiled", 5, 50)
    np.testing.assert_array_equal(records(pickle.loads(pickle.dumps(scenario)), "compiled", 5, 50), expected)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("role is Hare", [1, 0, 0]),
        ("ROLE IS red  fox", [0, 1, 0]),
        ("role is not Hare", [0, 1, 1]),
        ("role is the Hare or Forward", [1, 0, 1]),
        ("role is not Hare or Red Fox", [0, 0, 1]),
        ("role = Hare, Red Fox or Forward", [1, 1, 1]),
        ("role is Hare or seat is 2", [1, 1, 0]),
        ("role is Hare or even", [1, 0, 0]),
        ("not (role is Forward or role is Hare) and odd", [0, 1, 0]),
    ],
)
def test_conditions(condition, holds):
    race = Race(3, roles=THREE, squares={1: {"if": condition, "do": "forward 1"}}).turns(1, 1, 1)
    assert race.squares == [1 + each for each in holds]


def test_who_and_swap_reach_each_player_of_a_role_or_nobody():
    squares = {1: {"who": "the red fox", "do": "forward 7"}, 2: "swap with Forward"}
    assert Race(as_roles("Hare", "Red Fox", "Red Fox"), roles=THREE, squares=squares).turn(1).squares == [1, 7, 7]
    assert Race(as_roles("Hare", "Forward"), roles=THREE, squares=squares).turns(1, 5, 1).squares == [5, 2]
    assert Race(as_roles("Hare", "Red Fox"), roles=THREE, squares=squares).turn(2).squares == [2, 0]


def test_a_replay_tells_each_roles_own_dice():
    roles = {"Hare": {"dice": "2d6"}, "Fox": {"dice": [{"name": "Dash", "do": 4}, 1]}}
    race = Race(as_roles("Fox", "Hare"), roles=roles, squares={4: {"if": "role is fox", "do": "miss 1"}})
    assert race.turns(1, (3, 2)).sentences == [
        "Ann rolls Dash (4), moves to 4, meets “role is Fox” and must miss a turn.",
        "Ben rolls 3 + 2 = 5 and moves to 5.",
    ]


def test_home_is_the_lowest_start_of_all_roles_even_of_one_that_is_not_playing():
    roles = {"Hare": {"start": 6}, "Fox": {"start": 4}, "Snail": {"start": 2}}
    race = Race(as_roles("Hare", "Fox"), roles=roles, squares={7: "back to start"})
    assert race.turn(1).squares == [2, 4]


def test_a_seat_keeps_its_head_start_under_any_role():
    roles = {"Hare": {"start": 6, "counters": {"coin": 5}}, "Fox": None}
    race = Race(as_roles("Hare", "Hare", "Fox"), roles=roles, start=[1, 2, 3], counters={"coins": [1, 3, 2]})
    assert (race.squares, race.counters) == ([6, 7, 3], [5, 7, 2])
    assert any("head start is added" in text for text, _ in race.rules.rulings())


def test_a_standstill_goes_by_the_roles_that_are_playing():
    roles = {"Two": {"dice": [2]}, "Four": {"dice": [4]}, "One": {"dice": [1]}}
    rules = {"finish": 3, "overshoot": "stay", "roles": roles, "squares": {1: "win"}}
    assert Race(as_roles("Four", "Two"), **rules).turns(1, 1).over
    assert not Race(as_roles("Four", "One"), **rules).turn(1).over
    helped = {"last_place": {"if": "role is Two", "do": "forward 1"}}
    assert Race(as_roles("Four", "Two"), **rules, **helped).turns(1, 1).over


def test_a_counter_called_role_still_works_where_there_are_no_roles():
    assert Race(counters={"role": 2}, squares={1: {"if": "role > 1", "do": "forward role"}}).turn(1).squares == [3]


EVENS = {"dice": [2]}


@pytest.mark.parametrize(
    "rules",
    [
        {"roles": {"A1": EVENS, "B1": {"dice": [2, 4]}, "Fox": {}}, "squares": {7: "miss 1"}},
        {"roles": {"A1": {}, "B1": {}, "Fox": {"dice": "2d6"}}}
        | {"rolls": {12: "miss 2", "role is Fox and doubles": "miss 1"}, "squares": {7: "stuck until 9"}},
        {"roles": THREE, "rolls": {"role is Hare": "miss 1", "role is Forward": "miss 2", 6: "roll again"}},
        {"roles": {"Hare": {}, "Fox": {"dice": "2d6"}}, "squares": {7: {"who": "others", "do": "draw luck"}}}
        | {"decks": {"luck": [{"if": "role is Hare and doubles", "do": "miss 1"}]}},
        {"finish": 21, "overshoot": "stay", "roles": {"A1": EVENS, "B1": EVENS, "Fox": {"dice": [1]}}}
        | {"players": 3, "squares": {5: {"who": "others", "do": "forward 1"}}},
        {"finish": 21, "overshoot": "stay", "roles": {"A1": EVENS, "Fox": {"dice": [1]}}, "occupied": "swap"},
    ],
)
def test_a_rule_that_only_another_lineup_or_role_sets_off_gets_no_notice(rules):
    assert load(board(**rules)).notices == ()


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"finish": 21, "overshoot": "stay", "roles": {"Hare": {}, "Snail": EVENS}}, "Snail can never reach the"),
        ({"roles": {"Hare": EVENS, "Snail": EVENS}, "squares": {7: "miss 1"}}, "square 7 never applies"),
        ({"roles": {"Hare": EVENS, "Snail": EVENS}, "dice": "d8"}, "dice does nothing"),
        ({"roles": {"Hare": {"start": 1}, "Snail": {"start": 0}}, "start": 4}, "start does nothing"),
        ({"roles": {"Hare": {"start": 4}, "Snail": {}}, "squares": {4: "miss 1"}}, "does not apply as the game begins"),
        ({"roles": {"Hare": {"dice": {1: 0.5, 2: 0.2}}, "Snail": {}}}, "On Hare's die, the chances add up to 70%"),
        ({"roles": THREE, "rolls": {"role is not Hare": "miss 1", "role is Forward": "out"}}, "Entry 2 of rolls never"),
        ({"roles": THREE, "rolls": {6: {"who": "Hare", "do": "forward 1"}}}, "After this effect for Hare"),
    ],
)
def test_notices(rules, said):
    (notice,) = load(board(**rules)).notices
    assert said in notice


def test_players_who_are_only_named_after_roles_get_a_notice():
    (notice,) = load(board([{"name": "Hare"}, {"name": "Ann"}], **SLEEPING_HARE)).notices
    assert "Write role: Hare" in notice
    assert load(board([{"name": "Hare", "role": "Hare"}, {"name": "Ann"}], **SLEEPING_HARE)).notices == ()


@pytest.mark.parametrize(
    ("rules", "line", "said"),
    [
        ("roles: [Hare, Fox]\nsquares:\n  3: {if: role is Hair, do: out}", 6, "no role 'hair'. Did you mean 'Hare'?"),
        ("roles: [Hare, Fox]\nenter: role is Hare or Wolf", 5, "no role 'wolf'. Choose from: Hare, Fox."),
        ("roles: [Hare, Red Fox]\nenter: role is Hare or red fix", 5, "no role 'red fix'. Did you mean 'Red Fox'?"),
        ("roles: [Hare, Fox]\nenter: Hare", 5, "Write it like role is Hare."),
        ("roles: [Hare, Fox]\nenter: role is", 5, "names no role"),
        ("enter: role is Hare", 4, "no role 'hare'. Add it under rules"),
        ("enter: role is 6", 4, "Did you mean 'roll'?"),
        ("roles: [Hare, Fox]\nsquares: {3: swap with Haer}", 5, "Did you mean 'Hare'?"),
        ("roles: [Hare, Fox]\nsquares: {3: {who: Wolf, do: out}}", 5, "chosen, Hare, Fox, or a seat"),
        ("roles:\n  Hare:\n  Fox: {dice: 2d6}\nrolls: {role is Hare and doubles: out}", 7, "can never hold"),
        ("roles:\n  Hare:\n  Fox: {dice: 2d6}\nseat_dice: {2: d4}", 6, "Remove seat_dice, or the dice of the roles."),
        ("roles:\n  Hare:\n  Fox: {dise: 2d6}", 6, "Did you mean 'dice'?"),
        ("roles:\n  Hare:\n  dice: 2d6", 6, "belongs under a role's name"),
        ("roles:\n  Hare: 2d6", 5, "Hare must be a map of what differs"),
        ("roles:\n  - Hare: {dice: 2d6}", 5, "Make it a map"),
        ("roles: Hare", 4, "or a list of names"),
        ("roles: [Hare, HARE]", 4, "given twice"),
        ("roles: [Leader, Fox]", 4, "already means something"),
        ("roles: {1: {dice: d4}}", 4, "use seat_dice"),
        (f"roles: [{', '.join(f'Kart {number}' for number in range(51))}]", 4, "Keep to 50."),
        ("roles:\n  Hare: {start: 20}", 5, "Hare starts on 20, which is not before the finish"),
        ("start: [0, 2]\nroles:\n  Hare: {start: 18}", 6, "Hare starts on 20 in seat 2"),
        ("roles:\n  Hare: {start: [1, 2]}", 5, "A role's start is one square"),
        ("roles:\n  Hare: {start: +2}", 5, "not a distance"),
        ("home: 3\nstart: 3\nroles: {Hare: {start: 1}}", 4, "Home is above the start on 1."),
        ("roles:\n  Hare: {counters: {coins: 2}}", 5, "There is no counter 'coins'. Add it under rules"),
        ("counters: {coins: {max: 5}}\nroles:\n  Hare: {counters: {coins: 6}}", 6, "Hare starts at 6"),
        ("counters: {coins: {shared: true}}\nroles:\n  Hare: {counters: {coins: 6}}", 6, "coins is shared"),
        ("counters: {role: 0}\nroles: [Hare]", 4, "beside roles"),
        ("characters: [Hare, Fox]", 4, "List them under roles"),
        ("roles:\n  Hare:\n  Fox:\n  Wolf: {dice: [1, go to 30]}", 7, "on a face of Wolf's die, leads off the board"),
        ("roles: [Fox, Wolf, Hare]\nsquares:\n  5: {if: role is Hare, do: go to 9}\n  9: 5", 6, "no way out for Hare."),
        (
            "roles: [Fox, Wolf, Hare]\nsquares: {10-16: {if: role is not Fox, do: go to 1}}",
            3,
            "With Wolf and Hare playing, no seat can reach the finish, on 20: no turn ends beyond square 9.",
        ),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_input(typed, rules, line, said):
    with pytest.raises(BalanceError) as raised:
        typed(rules)
    assert said in str(raised.value)
    assert raised.value.line == line


@pytest.mark.parametrize("roles", ["[Hare, Red Fox]", "\n  Hare:\n  Red Fox: {}"], ids=["list", "map"])
@pytest.mark.parametrize(
    ("path", "before", "value", "own", "name"),
    [
        ("roles.Hare.dice", "d8", "2d6", {"dice": "2d6"}, "Hare’s dice"),
        ("rules.roles.hare.Dice.number", 8, 10, {"dice": "d10"}, "the number in Hare’s dice"),
        ("rules.roles.HARE.start", 1, 4, {"start": 4}, "Hare’s start"),
        ("rules.roles.Hare.counters.coins", 3, 5, {"counters": {"coins": 5}}, "Hare’s “coins” at the start"),
    ],
)
def test_a_path_reaches_what_a_role_has_not_set(typed, roles, path, before, value, own, name):
    scenario = typed(f"dice: d8\nstart: 1\ncounters: {{coins: {{start: 3}}}}\nroles: {roles}")
    other = changed(scenario, {path: value})
    assert (value_at(scenario, path), value_at(other, path)) == (before, value)
    assert other.settings["rules"]["roles"] == {"Hare": own, "Red Fox": {}}
    results = {"scenario": other.settings, "players": [], "game": {"name": "track", "landmarks": []}}
    assert setting_name(results, f"rules.{path.removeprefix('rules.').replace('Dice', 'dice')}") == name


def test_a_roles_dice_replace_those_of_the_race():
    scenario = load(board(dice={1: 1, 2: 1}, roles=THREE), {"roles.Hare.dice": "{3: 1, 4: 1}"})
    assert [face.number for face in scenario.rules._dice[0].faces] == [3, 4]


def test_a_variant_adds_or_removes_a_role_but_a_slip_in_a_path_does_not():
    variants = {
        "more": {"rules": {"roles": {"Wolf": {}, "hare": {"start": 2}}}},
        "fewer": {"rules.roles.forward": "none"},
    }
    scenario = load(board(roles=THREE) | {"variants": variants})
    assert [each.scenario.roles for each in scenario.variants] == [(*THREE, "Wolf"), tuple(THREE[:2])]
    assert scenario.variants[0].scenario.rules.starts == [2, 0]
    with pytest.raises(BalanceError, match=r"There is no role 'Harre'\. Did you mean 'Hare'"):
        changed(scenario, {"rules.roles.Harre.start": 3})


def test_tune_evens_out_the_roles():
    roles = {"Hare": {"dice": [2]}, "Tortoise": {"dice": [1]}}  # level when each needs five turns
    scenario = board(finish=10, roles=roles) | {"targets": {"role_gap": {"max": "10%"}}}
    results = balance.tune(scenario, games=4000).to_dict()
    assert results["tuning"]["shown"]["changes"] == {"rules.roles.Tortoise.start": 5}


def test_odds_have_no_roles():
    with pytest.raises(BalanceError, match="speaks of a turn in a race"):
        balance.odds("role is Hare")
