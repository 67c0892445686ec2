"""A stored file that a report could not show is refused, with the path of the key at fault."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from click.testing import CliRunner

import balance
from balance.cli import cli
from balance.errors import BalanceError
from balance.results import stored

FIGURES = Path(__file__).parents[1] / "released/figures"
FILES = {
    "run": "race.json",
    "teams": "teams.json",
    "tournament": "contest.tournament.json",
    "tune": "head-start.tune.json",
    "solve": "duel.solve.json",
}
GONE = object()


def edited(folder, kind, path, value):
    """Numbers in the path count from 1, as they do in messages."""
    results = json.loads((FIGURES / FILES[kind]).read_text("utf-8"))
    *keys, last = (int(key) - 1 if key.isdigit() else key for key in path.split("."))
    parent = reduce(getitem, keys, results)
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value
    (folder / "edited.json").write_text(json.dumps(results))
    return folder / "edited.json"


@pytest.mark.parametrize(
    ("kind", "path", "value", "said"),
    [
        ("run", "variants.2.rounds.mean.low", GONE, "variants.2.rounds.mean.low is missing"),
        ("run", "flow.games", "many", "flow.games holds the wrong kind of value"),
        ("run", "partial", 0, "partial holds the wrong kind of value"),
        ("run", "seats", [], "seats is too short"),
        ("run", "rounds.histogram", [], "rounds.histogram is too short"),
        ("run", "targets.1.status", "nearly", "targets.1.status holds an unknown value"),
        ("run", "seatings", 0, "seatings is out of range"),
        (
            "run",
            "flow.wins_given.slingshot.share_of_sides.value",
            -0.5,
            "flow.wins_given.slingshot.share_of_sides.value is out of range",
        ),
        (
            "run",
            "flow.wins_given.slingshot.share_of_sides.value",
            1.5,
            "flow.wins_given.slingshot.share_of_sides.value is out of range",
        ),
        ("run", "flow.lead.led_alone.high", 2, "flow.lead.led_alone.high is out of range"),
        ("teams", "scores.margin.histogram.from", 1e300, "scores.margin.histogram does not fit"),
        ("teams", "scores.margin.histogram.width", 0.0, "scores.margin.histogram.width is out of range"),
        ("run", "seats.1.win_rate.value", 7, "seats.1.win_rate is out of range"),
        ("run", "variants.1.change.no_winner.value", -1.5, "variants.1.change.no_winner is out of range"),
        ("run", "rounds.median", -5, "rounds.median is out of range"),
        ("run", "rounds.histogram.2", -1, "rounds.histogram.2 is out of range"),
        ("solve", "strategy.by_place.1.place", 10**400, "strategy.by_place.1.place is out of range"),
        ("run", "games", 0, "games does not fit"),
        ("run", "players.3", GONE, "players does not fit"),
        ("run", "players.2.action_values", {}, "players does not fit"),
        ("run", "mirrors.1.players.1.by_seat.1", GONE, "mirrors.1.players does not fit"),
        ("run", "events.slingshot", GONE, "event_details does not fit"),
        ("run", "targets.1.max", None, "targets does not fit"),
        ("run", "variants.1.change.players.1.was", 4, "variants.1.change.players does not fit"),
        ("run", "variants.1.change.seats.1", GONE, "variants.1.change.seats does not fit"),
        ("run", "variants.2.point", {"rules.start.3": 9}, "variants.2.point does not fit"),
        ("run", "sweep", GONE, "variants.2.point does not fit"),
        ("run", "flow.choices.by_seat", [], "flow does not fit"),
        ("run", "replays.games.1.steps.2.board", 99, "replays.games.1.steps.2.board does not fit"),
        ("run", "replays.games.1.steps.2.pieces", "0 -1", "replays.games.1.steps.2.pieces does not fit"),
        ("run", "replays.games.1.seating.1.player", 4, "replays.games.1.seating does not fit"),
        ("run", "replays.games.1", GONE, "replays.games does not fit"),
        ("teams", "teams.1.seats.1", 9, "teams does not fit"),
        ("teams", "scores.sides.1", GONE, "scores.sides does not fit"),
        ("teams", "places.events.1.by_space", [], "places.events does not fit"),
        ("tournament", "ranking", GONE, "ranking is missing"),
        ("tune", "tuning.settings", {}, "tuning.candidates does not fit"),
        ("solve", "best_responses.1.player", 3, "best_responses does not fit"),
        ("solve", "strategy.moves", [], "strategy.by_place does not fit"),
    ],
)
def test_damage_is_named(tmp_path, kind, path, value, said):
    with pytest.raises(BalanceError) as raised:
        stored.read(edited(tmp_path, kind, path, value))
    assert str(raised.value).startswith(f"{tmp_path / 'edited.json'}: The results are damaged: {said}")


def test_unknown_keys_are_kept(tmp_path):
    assert stored.read(edited(tmp_path, "run", "seats.1.role", ["spy"]))["seats"][0]["role"] == ["spy"]


def test_a_fault_in_the_report_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr("balance.report.html", lambda results: results["misspelt"])
    done = CliRunner().invoke(cli, ["report", str(edited(tmp_path, "run", "seed", 2))])
    assert done.exit_code == 3 and "KeyError: 'misspelt'" in done.stderr and "damaged" not in done.stderr


def test_a_file_of_any_size_opens(tmp_path):
    file = edited(tmp_path, "run", "seed", 2)
    with file.open("ab") as stream:
        stream.write(b" " * 101_000_000)
    assert stored.read(file)["seed"] == 2
    file.unlink()


def test_a_long_histogram_takes_two_bytes_a_round():
    results = {"rounds": {"histogram": [0] * 100_000 + [2], "mean": {"value": 1}}}
    assert len(text := stored.dumps(results)) < 200_100 and json.loads(text) == results


@pytest.mark.slow
def test_the_results_of_a_wide_sweep_of_endless_games_open(tmp_path):
    rules, sweep = {"finish": 200, "dice": [1, -1, -1]}, {"finish": {"from": 201, "to": 600}}
    scenario = {"game": "track", "games": 2, "analyses": [], "max_rounds": 100_000, "rules": rules, "sweep": sweep}
    _, file = balance.run(scenario).write(tmp_path)
    assert file.stat().st_size > 50_000_000
    with file.open("a") as stream:
        stream.write(" " * 50_000_000)  # a scenario with more events would write more still
    assert CliRunner().invoke(cli, ["report", str(file)]).exit_code == 0
