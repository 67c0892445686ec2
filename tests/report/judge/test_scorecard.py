"""Each check's status, the order of problems, and what the report says to try."""

import pytest

from balance.report import aims, checks, html, summary, verdict
from tests.report.made_up import add_event, add_flow, add_variant, figures, near, results, share

UNFAIR, EVEN = (0.31, 0.30, 0.23, 0.16), (0.5, 0.5)
UNTRIED = {"games": 900, "all": {"count": 900, "gain": near(0, 0.001)}, "chosen": None, "by_place": []}


def found(given, name):
    return next((check for check in checks(given) if check["name"] == name), None)


def with_length(median, p95):
    given = results()
    given["rounds"] |= {"median": median, "p95": p95}
    return given


def with_worth(**kinds):
    given = results()
    for player in given["players"]:
        player["action_values"] = kinds
    return given


def with_mirror(given, seats):
    return given | {"mirrors": [{"name": "sly", **figures(seats, 10**6, ["sly"] * len(seats))}]}


def with_target(given, path, most, figure, status):
    given["scenario"]["targets"][path] = {"max": most}
    given["targets"].append(
        {"path": path, "min": None, "max": most, "share": most < 1, "figure": figure, "status": status}
    )
    return given


def duel(first, second, wins, **more):
    return results(EVEN, bots=[first, second], wins=[wins, 1 - wins], **{"seatings": 2} | more)


# results, the check, its status, and part of its text
CASES = {
    "unfair": (results(UNFAIR), "seats", "problem", "Seat 1 is 15.0 points above that of Seat 4"),
    "near the limit": (results((0.52, 0.48), 20_000), "seats", "look", "4.0 points"),
    "fair": (results(EVEN), "seats", "fine", "is 0.0 points, and at worst 0.2"),
    "few games": (results((0.55, 0.45), 200), "seats", "unknown", "Too few games"),
    "fair, but cut off": (results((0.3, 0.3), unfinished=0.4), "seats", "unknown", "unfinished"),
    "unfair, but cut off": (results((0.42, 0.35), unfinished=0.23), "seats", "unknown", "unfinished"),
    "unfair despite that": (results((0.62, 0.15), unfinished=0.23), "seats", "problem", "47.0 points"),
    "all the wins, but few": (
        results((0.0004, 0)) | {"seat_gap": near(0.0004, 0.00004)},
        "seats",
        "unknown",
        "have a winner",
    ),
    "seat or skill": (duel("sly", "bold", 0.5, seatings=1), "seats", "unknown", "cannot be told from skill"),
    "by the mirror": (with_mirror(duel("sly", "bold", 0.5, seatings=1), (0.7, 0.3)), "seats", "problem", "70.0%"),
    "only in a mirror": (with_mirror(duel("sly", "bold", 0.5), (0.7, 0.3)), "seats", "look", "With sly in every seat"),
    "length": (results(), "length", "fine", "Median 5 rounds, mean 5.1"),
    "long tail": (with_length(10, 45), "length", "look", "45 or more"),
    "short game": (with_length(1, 4), "length", "fine", "Median 1 round"),
    "a bound": (results((0.45, 0.45), unfinished=0.1), "length", "unknown", "mean at least 5.1"),
    "one winner": (results(), "endings", "fine", "All 1,000,000 games ended with one winner"),
    "seldom no winner": (results((0.49, 0.49)), "endings", "fine", "Nobody wins in 2.0%"),
    "often no winner": (results((0.43, 0.43)), "endings", "problem", "Nobody wins in 14.0%"),
    "ties": (results(EVEN) | {"shared_win": share(0.4, 10**6)}, "endings", "problem", "shares the win in 40.0%"),
    "too few to be sure": (results(EVEN, 20), "endings", "unknown", "All 20 games"),
    "a loss is no flaw": (results((0.4,), seatings=1), "endings", "fine", "games ended"),
    "never won": (results((0,), seatings=1), "endings", "problem", "Nobody won any"),
    "runaway": (add_flow(results(EVEN), 0.97), "leader", "problem", "halfway wins 97.0%"),
    "nearly runaway": (add_flow(results(EVEN), 0.8), "leader", "look", "80.0%"),
    "catchable": (add_flow(results(EVEN), 0.7), "leader", "fine", "70.0%"),
    "a handicap": (add_flow(results(EVEN), 0.46), "leader", "fine", "less than a fair share"),
    "runaway among four": (add_flow(results(), 0.75), "leader", "problem", "75.0%"),
    "the better bot leads": (add_flow(duel("sly", "random", 0.95), 0.97), "leader", "look", "better bot"),
    "the better seat leads": (add_flow(results((0.95, 0.05)), 0.97), "leader", "look", "better seat"),
    "rare wins": (add_flow(results((0.005, 0)), 0.005), "leader", "unknown", "Too few games have a winner"),
    "no flow": (results(), "leader", "unknown", "list flow under analyses"),
    "dominant": (duel("sly", "bold", 0.9), "strategy", "problem", "sly wins 90.0% of games, and bold 10.0%"),
    "ahead": (duel("sly", "bold", 0.6), "strategy", "look", "sly wins 60.0%"),
    "level": (duel("sly", "bold", 0.505), "strategy", "fine", "None is far ahead"),
    "level, in few games": (duel("sly", "bold", 0.53, games=60), "strategy", "unknown", "Too few"),
    "skill is no flaw": (duel("sly", "random", 0.99), "strategy", "unknown", "skill"),
    "worse than random": (duel("sly", "random", 0.3), "strategy", "look", "Random play beats sly"),
    "one bot": (results(), "strategy", "unknown", "balance tournament"),
    "no choice": (add_flow(results(), 0.5, choices=0), "choices", "look", "never had a choice"),
    "idle": (with_worth(rest=near(0.2, 0.001), duck=near(0.0005, 0.001)), "choices", "look", "“duck” makes no"),
    "untried": (
        with_worth(duck=near(0, 0.001)) | {"positions": {"duck": UNTRIED}},
        "choices",
        "look",
        "No bot chose “duck”",
    ),
    "all matter": (with_worth(rest=near(0.05, 0.001), duck=near(0.2, 0.001)), "choices", "fine", "“duck” moves"),
    "unweighed": (with_worth(rest=near(0.01, 0.1)), "choices", "unknown", "“rest”"),
    "rare rule": (add_event(results(), "bolt", "A bolt", 0.002, 0.002), "rules", "look", "only 0.2% of games"),
    "unseen": (add_event(results(games=500), "bolt", "A bolt", 0, 0), "rules", "look", "did not happen in 500 games"),
    "unseen in few": (add_event(results(games=50), "bolt", "A bolt", 0, 0), "rules", "unknown", "in 50 games"),
    "impossible": (add_event(results(games=0), "bolt", "A bolt", 0, 0), "rules", "look", "never happens"),
    "all fire": (add_event(results(), "bolt", "A bolt", 0.5, 0.4), "rules", "fine", "40.0%"),
    "off target": (
        with_target(results(), "rounds.mean", 4, near(5.1, 0.01), "missed"),
        "length",
        "problem",
        "at most 4",
    ),
    "a player off target": (
        with_target(results(), "players.1.win_rate", 0.2, near(0.25, 0.001), "missed"),
        "strategy",
        "problem",
        "at most 20%",
    ),
    "a bound off target": (
        with_target(results((0.4, 0.4), unfinished=0.2), "rounds.mean", 4, near(5.1, 0.01), "missed"),
        "length",
        "problem",
        "is at least 5.1",
    ),
    "on target": (
        with_target(results(UNFAIR), "seat_gap", 0.2, near(0.15, 0.01), "met"),
        "seats",
        "look",
        "meets your target",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_check(case):
    given, name, status, said = CASES[case]
    check = found(given, name)
    assert (check["status"], said in check["text"]) == (status, True), check
    assert check["text"] in [row[2] for row in summary(given).scorecard.rows]
    if status == "problem":
        assert verdict(given)[0] != verdict(results())[0]


@pytest.mark.parametrize(("longer", "said"), [(0, "none had a halfway"), (30_000, "no standing or score")])
def test_games_are_said_to_have_no_halfway_only_if_none_is_long_enough(longer, said):
    given = add_flow(with_length(1, 1), 0.5)
    given["flow"]["lead"], given["rounds"]["histogram"] = None, [0, 10**6 - longer, longer]
    assert said in found(given, "leader")["text"]


def test_checks_that_do_not_apply_are_left_out():
    assert {check["name"] for check in checks(results((0.4,), seatings=1))} == {"length", "endings", "choices", "rules"}
    assert len(checks(results())) == 7


@pytest.mark.parametrize(
    ("seats", "leader_wins", "order"),
    [((0.53, 0.47), 0.97, ["leader", "seats"]), ((0.7, 0.3), 0.82, ["seats", "leader"])],
)
def test_the_largest_problem_comes_first_whatever_the_title_asks(seats, leader_wins, order):
    given = add_flow(results(seats), leader_wins)
    given["scenario"]["title"] = "Is it fair, and how long is it?"
    assert [check["name"] for check in checks(given)[:2]] == order
    openings = {"leader": "The leader runs away", "seats": "The seats are unfair", "length": "A typical game"}
    for sentence, name in zip(verdict(given), [*order, "length"], strict=True):
        assert sentence.startswith(openings[name])


def test_the_variants_that_mend_the_problems_are_told_before_one_that_changes_more():
    given = results((0.5, 0.38))
    tried = {"Worse": (0.55, 0.05), "Soft": (0.56, 0.44), "Softer": (0.555, 0.44), "Even": (0.44, 0.44)}
    for name, seats in tried.items():
        add_variant(given, name, {"rules": {"laps": 4}}, figures(seats, 10**6))
    assert verdict(given)[2:] == [
        "In the variant “Soft”, games with no winner fall from 12.0% to 0%.",
        "In the variant “Even”, the seat gap narrows from 12.0 to 0.0 points.",
    ]


def test_a_skipped_point_of_a_sweep_is_told_at_once():
    skipped = [{"name": "laps = 0", "point": {"rules.laps": 0}, "reason": "A race needs a lap."}]
    given = results() | {"sweep": {"settings": {"rules.laps": [0]}, "skipped": skipped}}
    assert summary(given).notes == ["The sweep skipped laps = 0, which the rules forbid. A race needs a lap."]


def test_a_sample_never_says_never():
    page = html(add_event(results(games=500), "bolt", "A bolt", 0, 0))
    assert "did not happen in 500 games" in page
    assert "never happens" not in page


def test_aims_are_the_limits_of_the_problems():
    given = add_flow(results((0.5, 0.4)), 0.88)
    assert aims(given) == {
        "seats": {"seat_gap": {"max": 0.03}},
        "endings": {"no_winner": {"max": 0.05}},
        "leader": {"flow.lead.halfway_win_rate": {"max": 0.72}},
    }
    assert aims(results()) == {}


def test_a_problem_names_the_settings_that_bear_on_it_and_the_command():
    given = results(UNFAIR)
    given["run"]["file"] = "my derby.yaml"
    assert summary(given).to_try == (
        ["To find the smallest change that helps, list the rules that may change under “tune”, then run:"],
        "balance tune 'my derby.yaml'",
    )
    bearing = {"start.2": "seats", "start.3": "seats", "laps": "length"}
    given["game"]["tunable"] = [
        {"path": f"rules.{path}", "name": path, "values": [1, 2], "checks": [check]} for path, check in bearing.items()
    ]
    assert summary(given).to_try.sentences[0] == "For the seats, try changing “start”."
    with_target(given, "rounds.mean", 9, near(5.1, 0.01), "met")
    assert summary(given).to_try.command == "balance tune 'my derby.yaml' --set 'targets.seat_gap={max: 3%}'"
    assert summary(results()).to_try is None


def test_the_command_tunes_the_game_that_was_played():
    given = results(UNFAIR)
    given["run"] |= {"file": "derby.yaml", "overrides": {"players": "2", "start": "[0, 1]"}}
    assert summary(given).to_try.command == "balance tune derby.yaml --set players=2 --set 'start=[0, 1]'"
    given["run"]["file"] = None
    assert summary(given).to_try.command == "balance.tune(scenario, **{'players': '2', 'start': '[0, 1]'})"
    given["scenario"]["tune"] = {"rules.laps": [1, 2]}
    assert "A search changes only what the scenario lists under “tune”: “laps”." in summary(given).to_try.sentences


def test_notices_are_on_the_first_screen_as_text_and_rulings_are_folded():
    given = results() | {"notices": ["a.yaml, line 3: <b>skip 3</b> misses three turns."]}
    first_screen = html(given).partition("</header>")[0]
    assert "&lt;b&gt;skip 3&lt;/b&gt; misses three turns." in first_screen
    assert "<summary>1 assumed ruling</summary>" in first_screen
    assert summary(given).notes == [f"Notice: {given['notices'][0]}"]


def test_a_searching_bots_rout_says_that_it_saw_the_whole_state():
    given = results((0, 1), 200, bots=["lookahead"] * 2)
    assert "whole state" not in html(given)  # the built-in games have no secrets
    given["game"]["name"] = "bids.py"
    assert "saw the whole state" in verdict(given)[0]
    assert "saw the whole state" in summary(given).notes[0]


@pytest.mark.parametrize(("name", "analysis"), [("leader", "flow"), ("choices", "actions")])
def test_an_interrupted_run_is_not_told_to_list_what_it_listed(name, analysis):
    given = results() | {"partial": True}
    given["scenario"]["analyses"] = [analysis]
    assert found(given, name)["text"] == "Not measured: the run was interrupted first."
