"""The sample that holds compiled play to plain Python."""

from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance.cli import cli
from balance.compiler import code_type
from balance.engine import comparison
from balance.engine.code import entry, game_code
from balance.engine.match import Match, match
from balance.errors import BalanceError, NeedsPython
from balance.kit.primitives import Code
from balance.scenario import load
from balance.usercode import loops
from balance.usercode.source import source

FILE = Path(__file__).with_name("two_faced.py")
GAME = {"game": str(FILE), "games": 60, "analyses": [], "players": ["careless", "usual"]}


@pytest.fixture(autouse=True)
def two_faced(monkeypatch, one_process):
    """Has the compiler read the game, and forgets which checks have passed."""
    game = load(GAME).game
    with monkeypatch.context() as reading:
        reading.setattr(source(FILE).module, "COMPILED", True)
        for code in game_code(game), *(Code(bot=entry(bot, game)) for bot in game.bots):
            code_type(code)
    passed = {}
    monkeypatch.setattr(comparison, "cache", Code(load=passed.get, save=passed.__setitem__))


@pytest.fixture
def compared(monkeypatch):
    """The scenario, index and steps of each game that is compared."""
    games, compare = [], comparison._compare

    def noting(scenario, bots, index, compiled):
        games.append((scenario, index, len(compiled.positions) - 1))
        return compare(scenario, bots, index, compiled)

    monkeypatch.setattr(comparison, "_compare", noting)
    return games


def line_of(text):
    return next(number for number, line in enumerate(FILE.read_text().splitlines(), 1) if text in line)


def check(where, **settings):
    scenario = load(GAME | {"rules": {"where": where}} | settings)
    return comparison.compare([(scenario, scenario.games, 0)])


def figures(results):
    return {key: value for key, value in results.to_dict().items() if key not in ("run", "notices")}


@pytest.mark.parametrize(
    ("where", "function", "words"),
    [
        ("start", "start", "left state.points[0] at 1 where Python leaves 0"),
        ("mover", "mover", "returned 1 where Python returns 0"),
        ("legal", "legal", "returned the set [1, 3] where Python returns [1, 2]"),
        ("apply", "apply", "left state.points[0] at"),
        ("note", "apply", "noted other events"),
        ("over", "over", "returned False where Python returns True"),
        ("round_over", "round_over", "returned True where Python returns False"),
        ("winners", "winners", "returned the set"),
        ("blame", "blame", "blamed another seat"),
        ("score", "score", ".5 where Python returns"),
        ("standing", "standing", "returned 1 where Python returns 0"),
        ("place", "place", "returned 1 where Python returns 0"),
        ("bot", "careless", "returned 1 where Python returns 2"),
    ],
)
def test_a_difference_names_its_function(where, function, words):
    with pytest.raises(NeedsPython) as needed:
        check(where, players=["usual", "usual"] if where == "legal" else GAME["players"])
    [line] = needed.value.lines
    assert (Path(line.file).name, line.line) == (FILE.name, line_of(f"def {function}("))
    assert f" {function} " in line.cause and words in line.cause


@pytest.mark.parametrize("where", ["winners", "bot", "compiled raises"])
def test_a_run_reports_pythons_figures(where):
    scenario = GAME | {"rules": {"where": where}}
    found = balance.run(scenario, threads=1)
    assert figures(found) == figures(balance.run(scenario, interpret=True))
    [notice] = found.to_dict()["notices"]
    assert "played as plain Python" in notice and "Compiled" in notice


def test_a_fault_of_compiled_play_alone_is_met_outside_the_sample_too(monkeypatch):
    monkeypatch.setattr("balance.analysis.jobs.checking.compare", lambda matches, steps: [])
    [notice] = balance.run(GAME | {"rules": {"where": "compiled raises"}}, threads=1).to_dict()["notices"]
    assert "raised IndexError" in notice


@pytest.mark.parametrize(
    ("where", "code", "words"),
    [
        ("python raises", "2 - slip", "out of range"),
        ("python loops", "while rules", "stuck in a loop"),
        ("mover raises", "1 // state.turn", "the game's mover"),
    ],
)
def test_where_only_python_has_a_fault_it_is_the_error(monkeypatch, where, code, words):
    monkeypatch.setattr(loops, "MOST_PASSES", loops.FEW_PASSES)
    with pytest.raises(BalanceError, match=words) as error:
        balance.run(GAME | {"rules": {"where": where}}, threads=1)
    assert error.value.line == line_of(code) and not isinstance(error.value, NeedsPython)


@pytest.mark.parametrize(("where", "code"), [("math", "math.sqrt"), ("decimal", "large = 0.5")])
def test_a_documented_difference_keeps_its_compiled_results(where, code):
    scenario = GAME | {"rules": {"where": where}}
    found = balance.run(scenario)
    [notice] = found.to_dict()["notices"]
    assert f"line {line_of(code)}:" in notice and "those of compiled play" in notice
    assert found.to_dict()["seats"] == balance.run(GAME).to_dict()["seats"]  # compiled, both add nothing
    assert balance.run(scenario).to_dict()["notices"] == [notice]


@pytest.mark.parametrize(
    ("command", "more"),
    [
        ("run", {"variants": {"odd": {"rules.where": "winners"}}}),
        ("run", {"sweep": {"rules.where": ["nowhere", "winners"]}}),
        ("run", {"rules": {"where": "bot"}, "players": ["usual"] * 2, "variants": {"odd": {"players.1": "careless"}}}),
        ("check", {"rules": {"where": "winners"}, "targets": {"seat_gap": {"max": "50%"}}}),
        ("tune", {"tune": {"rules.where": ["nowhere", "winners"]}, "targets": {"rounds.mean": {"max": 1}}}),
        ("tournament", {"rules": {"where": "bot"}, "players": ["usual"] * 2}),
        ("solve", {"rules": {"where": "winners", "rarity": 1}, "players": ["usual"] * 2}),
    ],
)
def test_every_command_checks_every_match(command, more):
    options = {"tournament": {"slow_games": 1}, "solve": {"best_response": False}}.get(command, {})
    found = getattr(balance, command)(GAME | {"games": 30} | more, threads=1, **options)
    [notice] = found.to_dict()["notices"]
    assert "where Python returns" in notice


def test_a_replay_shows_pythons_game(tmp_path):
    (file := tmp_path / "s.yaml").write_text(f"game: {FILE}\nrules: {{where: winners, rarity: 1}}")
    checked, plain = (CliRunner().invoke(cli, ["replay", str(file), "5000", *flag]) for flag in ([], ["--interpret"]))
    assert checked.stdout == plain.stdout and "wins" in plain.stdout
    assert "in game 5,000, the game's winners" in checked.stderr


def test_the_sample_is_of_a_fixed_size_and_spread_over_matches_and_seatings(compared, capsys):
    scenarios = [load(GAME | {"rules": {"rarity": rarity}}) for rarity in (2, 3, 4)]
    assert comparison.compare([(each, 10**9, 0) for each in scenarios], steps=1440) == []
    assert sum(comparison.STEPS_A_GAME + steps for _, _, steps in compared) == 1440
    assert Counter((each, index % 2) for each, index, _ in compared) == {(s, n): 10 for s in scenarios for n in (0, 1)}
    assert capsys.readouterr().out == ""


def test_a_check_that_passed_is_not_repeated_until_a_setting_changes(compared):
    first = balance.run(GAME)
    assert len(compared) == 60
    assert figures(balance.run(GAME)) == figures(first) and len(compared) == 60
    balance.run(GAME, seed=2)
    assert len(compared) == 120


def test_nothing_is_compared_without_users_code_or_when_interpreting(compared):
    balance.run({"game": "space-race", "games": 24, "analyses": []})
    balance.run(GAME, interpret=True)
    assert not compared


def test_lookahead_does_not_think_again_in_python(monkeypatch, compared):
    scenario = load(GAME | {"players": [{"bot": "lookahead", "rollouts": 10}, "usual"]})
    assert comparison.compare([(scenario, 4, 0)]) == []  # which compiles it
    monkeypatch.setattr("balance.bots.lookahead.search", None)
    assert comparison.compare([(scenario, 6, 0)]) == []
    assert len(compared) == 10


SCORER = """\
from balance.kit import each
def scorer(view, legal, dice):
    state, rules, seat = view
    gap = max(1, rules.mars - state.space[seat])
    shares = [0] * 8
    for die in each(legal):
        shares[die] = state.table[die] / gap
        if state.table[die] > gap:
            shares[die] = -1
    return max(each(legal), key=lambda die: shares[die])
"""


@pytest.fixture(scope="module")
def scorer(tmp_path_factory):
    (file := tmp_path_factory.mktemp("bots") / "bots.py").write_text(SCORER)
    return {"game": "space-race", "players": [f"{file}:scorer", *["greedy"] * 3], "analyses": []}


def test_a_bot_that_keeps_decimals_in_a_list_of_zeros_wins_what_it_does_in_python(scorer):
    found = balance.run(scorer, games=480)
    assert figures(found) == figures(balance.run(scorer, games=480, interpret=True))
    assert found.to_dict()["players"][0]["win_rate"]["value"] == pytest.approx(0.245, abs=0.05)


def test_a_game_that_goes_otherwise_on_lanes_is_found(scorer, monkeypatch):
    scenario = load(scorer)
    assert comparison.compare([(scenario, 5, 0)]) == []
    lanes = match(scenario, "lanes")
    monkeypatch.setattr(lanes, "records", lambda first, *more: Match.records(lanes, first + 24, *more))
    with pytest.raises(NeedsPython, match=r"bots\.py, line 2: .* goes otherwise"):
        comparison.compare([(scenario, 6, 0)])
