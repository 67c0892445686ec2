"""Nothing about how games are played changes a figure."""

import numpy as np
import pytest

from balance.analysis.jobs.tallies import SHORT, TalliedMatch, Tallies
from balance.analysis.run import run
from balance.running import runner as runners
from balance.running.threads import Threads
from balance.scenario import load
from tests.engine.records import records

LINEUP = ["venus-seeker", {"bot": "greedy", "mistakes": "10%"}, "saboteur", "random"]
VARIANTS = {"Near": {"rules": {"mars": 21}}}


def results(threads=2, **settings):
    with Threads(threads) as runner:
        return run(load({"game": "space-race", "analyses": [], **settings}), runner)


def figures(found):
    return {key: value for key, value in found.items() if key != "run"}


def test_threads_and_chunks_change_nothing(monkeypatch):
    settings = {"players": LINEUP, "games": 6000, "analyses": ["mirror", "actions"], "variants": VARIANTS}
    one = results(1, **settings)
    monkeypatch.setattr(runners, "CHUNK_SECONDS", 0.03)
    assert figures(results(3, **settings)) == figures(one)
    assert results(seed=2, **settings)["seats"] != one["seats"]


def test_interpreting_changes_nothing():
    scenario = load({"game": "space-race", "players": LINEUP[1:3], "games": 6, "analyses": ["mirror", "actions"]})
    with Threads(interpreted=True) as slow, Threads() as fast:
        assert figures(run(scenario, slow)) == figures(run(scenario, fast))


def test_lanes_carry_the_index_past_32_bits():
    scenario = load({"game": "space-race"})
    lanes, single = (records(scenario, way, 2**32 - 240, 200) for way in ("lanes", "compiled"))
    np.testing.assert_array_equal(lanes, single)
    assert not np.array_equal(records(scenario, "lanes", 2**32 * 24, 50), records(scenario, "lanes", 0, 50))


def test_games_are_rounded_up_to_whole_cycles_and_every_player_takes_every_seat():
    found = results(players=LINEUP, games=1000)
    assert (found["games"], found["seatings"]) == (1008, 24)
    for player in found["players"]:
        assert np.mean([seat["value"] for seat in player["by_seat"]]) == pytest.approx(player["win_rate"]["value"])


def test_unfinished_games_count_at_the_cap_however_long():
    stalemate = {"mars": 3, "venus": None, "sides": 1, "start": 0, "dice": 1, "abstentions": 0, "skipper": "fixed"}
    assert results(players=2, rules=stalemate, games=100, max_rounds=2)["unfinished"]["value"] == 1
    assert results(players=2, rules=stalemate, games=100, max_rounds=3)["unfinished"]["value"] == 0
    crawl = {"mars": 1000, "venus": None, "sides": 1, "dice": 1, "abstentions": 0}
    found = results(players=8, rules=crawl, games=8, max_rounds=SHORT + 5)
    assert found["rounds"]["histogram"] == [0] * (SHORT + 5) + [8]
    assert found["turns"]["median"] == found["turns"]["mean"]["value"] == 8 * (SHORT + 5)


def test_an_interrupted_run_is_an_unbroken_prefix_of_whole_cycles():
    def interrupt(label, done):
        if done:
            raise KeyboardInterrupt

    scenario = load({"game": "space-race", "players": LINEUP, "games": 10**11, "analyses": []})
    with Threads(2, interrupt) as runner:
        found = run(scenario, runner)
    assert found["partial"] and found["games"] % 24 == 0
    again = results(players=LINEUP, games=found["games"])
    assert not again["partial"]
    assert all(found[key] == again[key] for key in ("seats", "players", "rounds", "events"))


def test_an_entry_can_sit_out_the_later_games():
    scenario = load({"game": "space-race"})
    whole, side = Tallies([TalliedMatch(scenario), TalliedMatch(scenario, paired=True, until=240)]).work(0, 2400, False)
    assert (whole.games, side.games) == (2400, 240)
    assert side.outcomes == Tallies([TalliedMatch(scenario)]).work(0, 240, False)[0].outcomes
