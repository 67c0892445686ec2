"""Code that cannot be compiled plays all the same."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

import balance
from balance.analysis import plain
from balance.testing import check_game
from balance.usercode import loops

DUEL = Path(__file__).with_name("duel.py")
GAME = {"game": str(DUEL), "players": ["greedy", "careful"], "analyses": []}


@pytest.fixture(autouse=True)
def quick(monkeypatch, one_process):
    for name, steps in ("TRIAL_STEPS", 100), ("USUAL_STEPS", 4000), ("TUNING_STEPS", 4000):
        monkeypatch.setattr(plain, name, steps)


def line_of(text):
    return next(number for number, line in enumerate(DUEL.read_text().splitlines(), 1) if text in line)


def test_one_notice_gives_every_line_and_the_cost(play, capsys):
    found = play(GAME, threads=1)
    [notice] = found["notices"]
    places = re.findall(r"^- .*duel.py, (lines? .*?): \S", notice, re.MULTILINE)
    lines = set(map(int, re.findall(r"\d+", " ".join(places))))
    assert lines >= set(map(line_of, ["state.deck = [", "left = {", "try:", "CARDS[action].power)"]))
    assert "times slower" in notice and f"the default is {found['games']:,} games, not 1,000,000" in notice
    assert found["scenario"]["games"] == found["games"] < 1000
    assert capsys.readouterr().out == ""
    assert play(GAME, games=found["games"], interpret=True) | {"notices": [notice]} == found


def test_lines_with_one_fault_share_a_bullet_and_each_fault_has_its_own_fix(write, play, tiny):
    more = """\
        import collections, copy, itertools
        def start(state, rules, dice):
            state.points = [0, 0]
            state.points[:1] = [0]
            state.points = [len(list(itertools.combinations(range(3), 2))), 0]
            state.points[1:] = [collections.defaultdict(int)[0]]
            state.points = list(copy.deepcopy(state).points)
            state.turn = state.points == [9, 9]
        """
    write("game.py", tiny + dedent(more))
    bullets = play({"game": "game.py", "games": 2})["notices"][0].splitlines()[1:]
    found = dict(bullet.removeprefix("- game.py, ").split(": ", 1) for bullet in bullets)
    fixes = {
        "lines 20, 22 and 24": "row[i] = n",
        "lines 21 and 23": "range(a, b)",
        "line 22": "for j in range(i + 1, n)",
        "line 23": "[0] * 8",
        "line 24": "list(row)",
        "line 25": "list() first",
    }
    assert found.keys() == fixes.keys()
    assert all(fix in found[place] for place, fix in fixes.items())


def test_the_default_allows_for_the_matches_played_beside(play):
    alone, swept = play(GAME), play(GAME | {"sweep": {"rules.life": [5, 7]}})
    assert swept["games"] < alone["games"]
    assert [variant["games"] for variant in swept["variants"]] == [swept["games"]] * 2


def test_games_that_were_asked_for_are_played_and_a_long_wait_is_announced(play, monkeypatch, capsys):
    monkeypatch.setattr(plain, "STEPS_A_SECOND", 1)
    found = play(GAME, games=900, threads=1)
    assert found["games"] == 900 and "default" not in found["notices"][0]
    assert re.search(r"may take about \d+ (minutes|hours)", found["notices"][0])
    assert found["notices"][0] in capsys.readouterr().err


def test_a_bot_that_only_a_variant_seats_is_enough(write, play):
    write("bots.py", "def first(view, legal, dice):\n    try: return legal.bit_length() - 1\n    finally: pass")
    scenario = {"game": "space-race", "games": 24, "variants": {"mine": {"players.1": "bots.py:first"}}}
    found = play(scenario)
    assert "bots.py, line 2" in found["notices"][0]
    assert found | {"notices": []} == play(scenario, interpret=True)


def test_a_bot_may_try_its_moves_on_a_copy_of_the_state(write, play):
    bot = """
        import copy
        from balance.kit import each
        def trying(view, legal, dice):
            def cards_left(action):
                trial = copy.deepcopy(view.state)
                trial.deck[action] -= 1
                return trial.deck[action]
            return max(each(legal), key=cards_left)
        """
    write("bots.py", bot)
    tried, known = (play(GAME | {"players": ["greedy", each]}, games=40) for each in ("bots.py:trying", "careful"))
    assert tried["seats"] == known["seats"] and "bots.py, line 5" in tried["notices"][0]


def test_every_analysis_has_its_figures():
    found = balance.run(GAME | {"analyses": "all", "games": 60}, threads=1).to_dict()
    assert found["flow"]["games"] and found["positions"]["drake"]["games"] and found["replays"]["games"]
    assert len(found["mirrors"]) == 2


def test_a_tournament_is_small_and_leaves_lookahead_out():
    found = balance.tournament(GAME, all_bots=True, threads=1).to_dict()
    assert {entry["bot"] for entry in found["ranking"]} == {"greedy", "careful", "random"}
    assert found["tournament"]["games"] < 1000


def test_a_search_is_small():
    more = {"tune": {"rules.life": {"from": 1, "to": 400}}, "targets": {"rounds.mean": {"max": 1}}, "games": 4}
    found = balance.tune(GAME | more | {"max_rounds": 4}, threads=1).to_dict()
    assert found["tuning"]["stages"][0]["candidates"] <= 40
    assert "played as plain Python" in found["notices"][0]


def test_it_can_be_solved():
    found = balance.solve(GAME, life=2, best_response=True).to_dict()
    assert "played as plain Python" in found["notices"][0]
    assert found["seats"] == balance.solve(GAME, life=2, interpret=True).to_dict()["seats"]
    assert found["best_responses"][1]["gain"]["value"] > 0


def test_check_game_warns_and_checks_it():
    with pytest.warns(UserWarning, match="only as plain Python"):
        check_game(DUEL, games=5, players=["greedy", "random"])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("max(range(10**15), key=lambda n: n % 7)", "was stuck in a loop"),
        ("len([n for n in range(10**10)])", "was stuck in a loop"),
        ("setattr(view.state, 'turn', 0)", "change the state"),
        ("setattr(view.rules, 'life', 1)", "change the rules"),
        ("view.state.deck.append(1)", "may change the state"),
        ("sum(range(10**15))", "was stuck in a loop"),
        ("len([0] * 10**10)", "was stuck in a loop"),
    ],
)
def test_a_fault_is_still_an_error_at_its_line(write, play, refusal, monkeypatch, body, words):
    monkeypatch.setattr(loops, "MOST_PASSES", loops.FEW_PASSES)
    write("bots.py", f"def mine(view, legal, dice):\n    {body}\n    return 0")
    error = refusal(play, GAME | {"players": ["bots.py:mine", "greedy"]})
    assert (error.file, error.line) == ("bots.py", 2) and words in str(error)


def test_a_list_that_does_not_fit_its_row_is_blamed_on_its_line(write, play, refusal):
    write("game.py", DUEL.read_text().replace("[9, 9, 2]", "[9, 9]"))
    error = refusal(play, {"game": "game.py"})
    assert error.line == line_of("[9, 9, 2]") and "start assigned 2 numbers to a row of 3" in error.cause
