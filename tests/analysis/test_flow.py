"""Every figure against a count made the slow way."""

from itertools import pairwise, permutations
from statistics import fmean, median
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from balance import report
from balance.analysis import optional
from balance.analysis.figures.intervals import cluster_sums, clustered_share
from balance.analysis.run import run
from balance.engine import trace
from balance.results import stored
from balance.running.threads import Threads
from balance.scenario import load
from tests.analysis.samples import played, scramble, watch

TABLES = {
    "three": (3, ""),
    "teams": (4, 'TEAMS = {"North": (0, 2), "South": (1, 3)}'),
    "solo": (1, ""),
    "cooperative": (2, 'TEAMS = {"All": (0, 1, 2, 3)}'),
}


@pytest.fixture(scope="module", params=TABLES)
def case(request, tmp_path_factory):
    players, more = TABLES[request.param]
    scenario = scramble(tmp_path_factory.mktemp("game"), more, players=players, max_rounds=6, games=96)
    results = played(scenario)
    games = [watch(scenario, index) for index in range(results["games"])]
    assert results["flow"]["games"] == len(games)
    assert {(game.finished, game.wins.any()) for game in games} >= {(True, True), (True, False)}
    return SimpleNamespace(sides=scenario.sides, seats=range(players), results=results, games=games)


def test_the_leader(case):
    lead, sides = case.results["flow"]["lead"], range(len(case.sides))
    if len(sides) == 1:
        assert lead is None
        return
    games = [game for game in case.games if game.finished and len(game.standings) > 2]
    assert lead["games"] == len(games) < len(case.games)

    def standings(game, round_):
        return [fmean(game.standings[round_][seat] for seat in side) for side in case.sides]

    def chance(game, tenth, rank):
        now = standings(game, (len(game.standings) - 1) * tenth // 10)
        orders = [order for order in permutations(sides) if all(now[a] >= now[b] for a, b in pairwise(order))]
        return fmean(game.wins[order[rank]] for order in orders)

    for tenth, moment in enumerate(lead["by_standing"], 1):
        wanted = [fmean(chance(game, tenth, rank) for game in games) for rank in sides]
        assert [each["value"] for each in moment["win_rates"]] == approx(wanted)
        assert fmean(wanted) == approx(lead["fair_share"])
    assert lead["halfway_win_rate"]["value"] == approx(fmean(chance(game, 5, 0) for game in games))

    changes, alone, margins = [], [], []
    for game in games:
        rows = [standings(game, round_) for round_ in range(len(game.standings))]
        leaders = [row.index(max(row)) if row.count(max(row)) == 1 else None for row in rows]
        changes.append(sum(a != b for a, b in pairwise(each for each in leaders if each is not None)))
        if (halfway := leaders[(len(rows) - 1) // 2]) is not None:
            alone.append(game.wins[halfway])
        winner = max(sides, key=lambda side: (game.wins[side], rows[-1][side]))
        left = [s for s in sides if s != winner and any(game.standings[-1][seat] >= 0 for seat in case.sides[s])]
        if game.wins.any() and left:
            margins.append(rows[-1][winner] - max(rows[-1][side] for side in left))
    assert lead["changes"]["value"] == approx(fmean(changes))
    assert lead["never_changes"]["value"] == approx(changes.count(0) / len(games))
    assert lead["led_alone"]["value"] == approx(len(alone) / len(games))
    assert lead["alone_win_rate"]["value"] == approx(fmean(alone))
    assert (lead["margin"]["mean"]["value"], lead["margin"]["median"]) == approx((fmean(margins), median(margins)))


def test_wins_given_an_event(case):
    given = case.results["flow"]["wins_given"]
    assert list(given) == ["fall", "step"]  # the gust happens to nobody
    cases = {True: [], False: []}
    for game in case.games:
        for side, win in zip(case.sides, game.wins, strict=True):
            cases[any(name == "fall" and seat in side for name, seat, _ in game.notes)].append(win)
    assert given["fall"]["win_rate"]["value"] == approx(fmean(cases[True]))
    assert given["fall"]["win_rate_without"]["value"] == approx(fmean(cases[False]))
    assert given["fall"]["share_of_sides"]["value"] == approx(len(cases[True]) / len(case.games) / len(case.sides))


def test_choices_and_elimination(case):
    choices, out = (case.results["flow"][key] for key in ("choices", "eliminated"))
    turns = [turn for game in case.games for turn in game.turns]
    assert choices["share_of_turns"]["value"] == approx(fmean(choice for _, choice in turns))
    for seat in case.seats:
        assert choices["by_seat"][seat]["value"] == approx(fmean(choice for mover, choice in turns if mover == seat))
    waits = np.array(
        [[sum(row[seat] < 0 for row in game.standings[:-1]) for seat in case.seats] for game in case.games]
    )
    rounds = sum(len(game.standings) - 1 for game in case.games)
    assert [each["value"] for each in out["by_seat"]] == approx(waits.sum(axis=0) / rounds)
    assert out["share_of_rounds"]["value"] == approx(waits.sum() / rounds / len(case.seats))
    assert (out["rounds"]["value"], out["games"]["value"]) == approx((waits.mean(), waits.any(axis=1).mean()))
    if waits.any():
        assert out["longest_wait"]["value"] == approx(waits[waits.any(axis=1)].max(axis=1).mean())


def test_scores(case):
    scores, games = case.results["scores"], [game for game in case.games if game.finished]
    points = np.array([[sum(game.scores[seat] for seat in side) for side in case.sides] for game in games])
    assert [side["mean"]["value"] for side in scores["sides"]] == approx(points.mean(axis=0))
    if len(case.sides) == 1:
        assert scores["margin"] is None
        return
    margins = []
    for game, row in zip(games, points * (-1 if scores["margin"]["lowest_wins"] else 1), strict=True):
        if game.wins.any():
            winner = max(range(len(row)), key=lambda side: (game.wins[side], row[side]))
            margins.append(row[winner] - np.delete(row, winner).max())
    assert scores["margin"]["mean"]["value"] == approx(fmean(margins))
    bars = scores["margin"]["histogram"]
    edges = [round(bars["from"] + n * bars["width"], 9) for n in range(len(bars["games"]) + 1)]
    assert bars["games"] == [sum(low <= margin < high for margin in margins) for low, high in pairwise(edges)]
    assert sum(bars["games"]) == len(margins)


def test_places(case):
    places = case.results["places"]
    landings = [value for game in case.games for name, _, value in game.notes if name == "step"]
    wanted = [landings.count(space) / len(case.games) for space in range(8)]
    assert [each["value"] for each in places["events"][0]["by_space"]] == approx(wanted)
    assert places["events"][0]["per_game"] == case.results["events"]["step"]
    assert places["board"]["names"] == {"2": "<i>Well</i>", "7": "Top"}


def test_each_question_is_answered(case):
    asked = {part.question: part.answer[0] for part in report.contents.parts(case.results) if hasattr(part, "answer")}
    assert ("Does the leader run away?" in asked) == (len(case.sides) > 1)
    assert (
        f"{case.results['flow']['choices']['share_of_turns']['value']:.1%}" in asked["Do players have anything to do?"]
    )
    assert {"Who wins, given what happened to them?", "Where on the board do things happen?"} <= set(asked)


def test_team_mates_who_score_alike_are_added_up(tmp_path):
    more = 'TEAMS = {"All": (0, 1, 2, 3)}\ndef score(state, rules, seat):\n    return 5'
    assert played(scramble(tmp_path, more, players=2, games=10))["scores"]["sides"][0]["median"] == 10


def test_a_board_that_changes_names_only_what_stays(tmp_path):
    places = played(scramble(tmp_path, games=12, drifts=True, analyses=["flow"]))["places"]
    assert (places["changes"], places["board"]["names"], places["board"]["leads_to"]) == (True, {"7": "Top"}, {})


def test_a_long_board_is_drawn_in_stretches(tmp_path):
    results = played(scramble(tmp_path, games=2, players=1, goal=1000))
    places, (event,) = results["places"], results["places"]["events"]
    assert (places["stretch"], places["board"]["labels"][1], len(event["by_space"])) == (10, "10 to 19", 101)
    assert sum(each["value"] for each in event["by_space"]) == approx(event["per_game"]["value"])
    assert [len(board["labels"]) for board in results["replays"]["boards"]] == [100]


def test_a_run_in_which_no_game_ends(tmp_path):
    results = played(scramble(tmp_path, games=1, players=4, seating="fixed", max_rounds=1))
    assert results["flow"]["lead"] is None and "scores" not in results
    assert "it was stopped in round 1" in report.html(results)


def test_threads_chunks_and_compiling_change_nothing(monkeypatch):
    scenario = load({"game": "space-race", "games": 96, "analyses": ["flow", "replays"]})
    whole = played(scenario, interpreted=False, threads=2)
    monkeypatch.setattr(trace, "BATCH", 64)  # also too little room, so that games are played again
    for other in played(scenario, interpreted=False), played(scenario):
        assert stored.dumps(other | {"run": None}) == stored.dumps(whole | {"run": None})


def test_an_interrupted_run_lacks_these_keys(tmp_path):
    def interrupt(label, done):
        if label == optional.SAMPLING:
            raise KeyboardInterrupt

    results = run(scramble(tmp_path, games=12), Threads(1, interrupt, interpreted=True))
    assert results["partial"] and not {"flow", "scores", "places", "replays"} & set(results)


@pytest.mark.parametrize("games", [30, 300])
def test_intervals_treat_a_game_as_one_cluster(games):
    """Each game has a chance of its own, so its turns are far from independent."""
    dice, held = np.random.default_rng(1), 0
    for _ in range(1000):
        turns = dice.integers(20, 60, games)
        found = clustered_share(cluster_sums(dice.binomial(turns, dice.beta(1, 3, games)), turns))
        held += found["low"] <= 0.25 <= found["high"]
    assert 930 <= held <= 990
