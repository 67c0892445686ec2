"""The bots best-response and optimal, on a small Space Race."""

import pytest

from balance.errors import BalanceError
from balance.report import html, verdict

SMALL = {"mars": 9, "venus": 3, "slingshot": 6, "dice": 2, "sides": 4}


def wins(results, player=0):
    return results["players"][player]["win_rate"]["value"]


@pytest.fixture(scope="module")
def studied(solved):
    return solved(players=["venus-seeker", "saboteur"], rules=SMALL, best_response=True)


def test_a_best_response_beats_every_bot_in_its_place(solved, studied):
    best = studied["best_responses"][0]
    assert best["gain"]["value"] == pytest.approx(best["win_rate"]["value"] - wins(studied))
    assert wins(solved(players=["best-response", "saboteur"], rules=SMALL)) == pytest.approx(best["win_rate"]["value"])
    for bot in "greedy", "venus-seeker", "saboteur", "random", "optimal":
        assert wins(solved(players=[bot, "saboteur"], rules=SMALL)) < best["win_rate"]["value"]


def test_the_table_that_a_run_uses_plays_as_well_as_the_graph(solved, studied):
    # The least chance of a mistake has the solver ask the bot itself.
    seated = {"bot": "best-response", "mistakes": 1e-9}
    best = studied["best_responses"][0]["win_rate"]["value"]
    assert wins(solved(players=[seated, "saboteur"], rules=SMALL)) == pytest.approx(best, abs=1e-8)


@pytest.mark.parametrize("interpreted", [False, True])
def test_a_run_can_seat_a_best_response(solved, played, interpreted):
    scenario = {"players": ["best-response", "saboteur", "random"], "rules": SMALL}
    found = played(games=300 if interpreted else 60_000, interpreted=interpreted, **scenario)["players"][0]["win_rate"]
    assert abs(found["value"] - wins(solved(**scenario))) < found["high"] - found["low"]


def test_optimal_cannot_be_exploited_where_somebody_always_wins(solved):
    results = solved(players=["optimal", "optimal"], rules={**SMALL, "overshoot": "bounce"}, best_response=True)
    assert [each["gain"]["value"] for each in results["best_responses"]] == pytest.approx([0, 0], abs=1e-9)
    assert verdict(results)[0].startswith("With perfect play on both sides, Seat 1 wins")


def test_the_strategy_accounts_for_a_bots_slips(studied):
    strategy = studied["strategy"]
    assert strategy["complete"] and strategy["moves"] == ["abstain", *(f"take the {face}" for face in range(1, 5))]
    for row in strategy["by_place"]:
        moves = list(filter(None, row["moves"]))
        assert sum(move["offered"] * move["best"] for move in moves) >= row["decisions"] * (1 - 1e-9)
    greedy = next(bot for bot in strategy["slips"] if bot["bot"] == "greedy")
    losses = [slip["loss"] for slip in greedy["worst"]]
    assert losses == sorted(losses, reverse=True) and 0 < sum(losses) <= greedy["loss"] + 1e-12
    assert "On the table" in greedy["worst"][0]["example"]


def test_the_report_shows_the_best_play(studied):
    page = html(studied)
    for question in "How much better could anyone play?", "What does perfect play look like?", "bots go wrong?":
        assert question in page
    assert "perfect play would win" in verdict(studied)[0]


@pytest.mark.parametrize(
    "players",
    [["greedy", "optimal"], ["optimal", "best-response"], [{"bot": "best-response", "mistakes": 0.1}, "greedy"]],
)
def test_a_seated_perfect_bot_is_the_one_studied(solved, players):
    results = solved(players=players, rules=SMALL, best_response=None, analyses=["actions", "mirror"], max_rounds=3)
    assert results["strategy"]["bot"] == ("best-response" if "best-response" in str(players) else "optimal")
    assert "best-response" not in [mirror["name"] for mirror in results["mirrors"]]
    assert "are estimates" in html(results)


@pytest.mark.parametrize(
    ("game", "players", "reason"),
    [
        ("space-race", ["optimal", "greedy", "greedy"], "perfect play is not unique"),
        ("pig.py", ["optimal"], "opposed interests"),
        ("space-race", ["best-response", "best-response"], "Only one player"),
        ("space-race", ["lookahead", "greedy"], "lookahead cannot be solved"),
    ],
)
def test_refusals(solved, game, players, reason):
    with pytest.raises(BalanceError, match=reason):
        solved(game, players=players)
