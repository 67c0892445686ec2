import json
from dataclasses import replace
from pathlib import Path

import pytest

from balance.analysis.run import run
from balance.analysis.run.plan import Plan
from balance.compiler import compiled
from balance.engine.batches import play_batches
from balance.errors import BalanceError
from balance.report import html, verdict
from balance.running.threads import Threads
from balance.scenario import load
from tests.analysis.runs import play, scenario
from tests.browser import PHONE, chromium, visit  # noqa: F401

SCENARIOS = Path(__file__).parents[2] / "scenarios"


def shipped(name, **overrides):
    with Threads() as runner:
        return run(load(SCENARIOS / f"{name}.yaml", {"analyses": []} | overrides), runner)


def test_a_forbidden_combination_is_listed_with_its_reason(visit):  # noqa: F811
    results = play(sweep={"mars": [10, 25], "venus": [8, 12]}, targets={"rounds": {"max": 6}})
    assert [tuple(each["point"].values()) for each in results["variants"]] == [(10, 8), (25, 8), (25, 12)]
    [skipped] = results["sweep"]["skipped"]
    assert skipped["point"] == {"rules.mars": 10, "rules.venus": 12}
    assert verdict(results)[0].startswith("Of the 3 combinations in the sweep, 1 meets the target: Mars = 10.")
    seen = visit(html(json.loads(json.dumps(results))), PHONE)
    assert "Venus, on space 12, must lie between" in seen.page.inner_text("main")
    cells = seen.page.locator("figure", has_text="Mean rounds (target: at most 6)").locator(".tile").all_inner_texts()
    rounds = [f"{each['rounds']['mean']['value']:.1f}" for each in results["variants"]]
    assert [cell.strip() for cell in cells] == [f"{rounds[0]} ✓", "×", *rounds[1:]]
    assert seen.problems() == []


def test_the_nearest_value_is_named_if_none_meets_the_targets():
    results = play(sweep={"mars": [25, 15, 20]}, targets={"rounds": {"max": 2}})
    assert verdict(results)[0].startswith("No value of Mars meets the target; the nearest is Mars = 15, where the mean")


def test_a_conclusion_that_changes_is_named():
    results = play(players=3, games=60_000, sweep={"skipper": ["fixed", "last-place"]})
    assert "the seats are unfair at skipper = fixed, but the seats are fair at skipper = last-place" in " ".join(
        verdict(results)
    )


def test_few_games_do_not_show_that_nothing_changes():
    assert "too few games were played to tell whether" in verdict(play(games=24, sweep={"mars": [24, 25]}))[0]


def test_a_swept_player_is_followed_by_its_name():
    players = [{"bot": "greedy", "name": "<b>Ann"}, "greedy"]
    page = html(play(players=players, games=20_000, sweep={"players.1.mistakes": ["20%", "40%", "60%"]}))
    assert "greedy beats &lt;b&gt;Ann" in page
    assert "from 20% to 60%" in page
    assert "<b>Ann" not in page


def test_nothing_compiles_between_points():
    play()
    before = list(compiled(play_batches).signatures)
    play(sweep={"mars": [15, 40], "skipper": ["fixed", "last-place"]})
    assert compiled(play_batches).signatures == before != []


def test_a_sweep_too_large_is_refused_with_its_size_and_the_limit():
    with pytest.raises(BalanceError, match=r"20 points .* make 20,000,000,000 games, and the limit is 10,000,000,000"):
        Plan(scenario(games=10**9, sweep={"mars": {"from": 21, "to": 40}}))
    with pytest.raises(BalanceError, match="for its precision"):
        Plan(scenario(games=10**12, precision="0.001%", sweep={"mars": [21, 22]}))
    assert Plan(scenario(games=10**9, precision="1%", sweep={"mars": {"from": 21, "to": 40}})).games < 10**9


def test_slow_bots_count_for_more_towards_the_limit():
    quick = scenario(games=10**7, sweep={"mars": [21]})
    Plan(quick)
    [point] = quick.variants
    players = tuple(replace(player, bot=replace(player.bot, cost=2000)) for player in quick.players)
    with pytest.raises(BalanceError, match="count as 20,000,000,000"):
        Plan(replace(quick, variants=(replace(point, scenario=replace(point.scenario, players=players)),)))


def test_an_interrupted_sweep_keeps_the_same_games_at_every_point():
    def progress(label, done):
        if label == "Playing" and done:
            raise KeyboardInterrupt

    results = play(games=10**9, progress=progress, sweep={"mars": [21, 22]})
    assert results["partial"]
    assert results["variants"] == play(games=results["games"], sweep={"mars": [21, 22]})["variants"]
    assert "All points advance together" in html(results)


def test_the_position_of_mars_reverses_no_conclusion():
    results = shipped("mars", games=48_000)
    trend, *others = verdict(results)
    assert trend.startswith("As Mars goes from 21 to 25, venus-seeker")
    assert any(each.startswith("Over the sweep, no conclusion") for each in others)
    assert all(v["players"][0]["win_rate"]["high"] < v["players"][1]["win_rate"]["low"] for v in results["variants"])


def test_venus_makes_games_shorter_and_fairer():
    _, answer, *_ = verdict(shipped("no-venus", games=48_000))  # the unfair seats come first
    assert all(part in answer for part in ("“No Venus”", "seat gap widens", "average game lengthens"))


@pytest.mark.parametrize("name", ["head-starts", "head-starts-saboteurs"])
def test_one_remedy_suits_greedy_players_and_saboteurs(name):
    results = shipped(name, games=240_000, seating="fixed")
    assert "“Last place is Skipper, with head starts” meet" in " ".join(verdict(results))
