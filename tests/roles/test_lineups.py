"""Who takes which role, the figures that follow, and what the reader refuses."""

from collections import Counter
from itertools import permutations

import pytest

import balance
from balance.scenario import load
from tests.analysis.runs import covers
from tests.roles.jousts import CYCLE, GAME, heroes, joust, played, rates, solved

UNEVEN = {**CYCLE, "power": [2, 0, 0], "edge": 3}


def test_every_lineup_is_played_in_every_seating():
    scenario = load(joust())
    expected = [(s, lineup) for s in [(0, 1), (1, 0)] for lineup in permutations(["Rock", "Paper", "Scissors"], 2)]
    assert sorted(zip(scenario.seatings, scenario.lineups, strict=True)) == sorted(expected)


@pytest.mark.parametrize(("roles", "players"), [(21, 2), (8, 3), (6, 4), (50, 4)])
def test_in_a_sample_each_pair_of_roles_shares_out_the_seats_and_the_players(roles, players):
    scenario = load(joust({"roles": heroes(roles)}, players=players))
    assert not scenario.cycle.complete
    assert len(set(Counter(role for lineup in scenario.lineups for role in lineup).values())) == 1
    places = {}
    for seating, lineup in zip(scenario.seatings, scenario.lineups, strict=True):
        for seat, rival in permutations(range(players), 2):
            places.setdefault((lineup[seat], lineup[rival]), Counter())[seat, seating[seat]] += 1
    assert {role for role, _ in places} == set(heroes(roles))
    assert all(len(each) == players**2 and len(set(each.values())) == 1 for each in places.values())


def test_a_named_role_travels_with_its_player_and_nobody_else_takes_it():
    scenario = load(joust({"roles": heroes(4)}, players=["novice", {"role": "hero 2"}, "novice"]))
    assert len(set(scenario.lineups)) == 3 * 3 * 2
    for seating, lineup in zip(scenario.seatings, scenario.lineups, strict=True):
        assert [player for player, role in zip(seating, lineup, strict=True) if role == "Hero 2"] == [1]


def test_roles_repeat_only_as_far_as_they_must():
    lineups = set(load(joust({"roles": ["A", "B"]}, players=4)).lineups)
    assert lineups == set(permutations("AABB"))


def test_play_gives_a_player_the_role_that_it_names():
    results = played({"power": [0, 20, 0]}, players=[{"role": "Rock"}, {"role": "Paper"}], games=100)
    assert [(each["role"], each["win_rate"]["value"]) for each in results["players"]] == [("Rock", 0), ("Paper", 1)]
    assert list(rates(results)) == ["Rock", "Paper"]


def test_a_run_and_a_variants_change_agree_with_the_solve():
    variants = {"weaker": {"power": [1, 0, 0]}}
    exact, run = solved(UNEVEN, variants=variants), played(UNEVEN, variants=variants, games=24_000)

    def figures(results):
        change = results["variants"][0]["change"]
        leads = [each["lead"] for each in results["matchups"]]
        return [*rates(results).values(), *leads, results["role_gap"], change["role_gap"], *rates(change).values()]

    assert all(covers(found, truth["value"]) for found, truth in zip(figures(run), figures(exact), strict=True))
    ahead = sum(
        (a + 2 + edge > b + 4) + (a + 2 + edge >= b + 4) for a in range(20) for b in range(20) for edge in (3, -3)
    )
    assert exact["matchups"][0]["win_rates"][0]["value"] == pytest.approx(ahead / 1600)  # Rock against Paper
    moved, rate = rates(run["variants"][0]["change"])["Rock"], rates(run)["Rock"]
    assert moved["high"] < 0
    assert moved["high"] - moved["low"] < (rate["high"] - rate["low"]) / 2  # since both play the same dice


def test_compiled_play_agrees_with_python():
    scenario = joust(UNEVEN, players=[{"role": "Paper"}, "expert", "novice"], games=120)
    compiled, plain = (balance.run(scenario, threads=1, interpret=each).to_dict() for each in (False, True))
    assert not compiled.get("notices")
    assert (compiled["roles"], compiled["matchups"]) == (plain["roles"], plain["matchups"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("players: [{role: Rok}, novice]", "There is no role 'Rok'. Choose from: Rock"),
        ("rules: {roles: [Ant, ant]}", "Two roles are called 'ant'"),
        ("rules: {roles: []}", "must be a list of names"),
        ("rules: {roles: faction}", "would be a column of the cards"),
        (f"rules: {{roles: {heroes(51)}}}", "the limit is 50"),
        ("targets: {roles.Lizard: {max: 50%}}", "There is no 'Lizard' in roles"),
    ],
)
def test_bad_input_is_named_with_its_line(tmp_path, text, said):
    (file := tmp_path / "bad.yaml").write_text(f"game: {GAME}\n{text}\n")
    with pytest.raises(balance.BalanceError, match=rf"(?s)bad\.yaml\D+2\b.*{said}"):
        load(file)


@pytest.mark.parametrize(
    "setting", [{"players": [{"role": "Rock"}, "greedy"]}, {"targets": {"role_gap": {"max": 0.1}}}]
)
def test_a_game_without_roles_refuses_them(setting):
    with pytest.raises(balance.BalanceError, match=r"game has no(ne| roles)"):
        load({"game": "space-race"} | setting)
