"""A seed plays the same games in every release, on lanes, compiled and interpreted.

The digests in playthroughs.json are permanent: if one differs, the code is wrong. To pin something new, add a case to
cases.py, and paste into playthroughs.json the line that this prints:

    python -m tests.released.test_playthroughs NAME
"""

import hashlib
import json
import sys
from pathlib import Path

import pytest

from tests.released import playing
from tests.released.cases import CASES

PINNED = json.loads(Path(__file__).with_name("playthroughs.json").read_text())


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def facts(case, way, count):
    return playing.facts(case.source, case.changes, way, case.first, count)


def digests(games, events):
    """Only the events that were pinned count, so that a game may gain others."""
    return {
        "outcomes": digest([[game[key] for key in ("seating", "finished", "winners", "blamed")] for game in games]),
        "lengths": digest([[game["rounds"], game["turns"]] for game in games]),
        "events": digest([[game["events"][event] for event in events] for game in games]),
    }


def moves(case, way):
    return digest(playing.moves(case.source, case.changes, way, case.first, case.few))


def pin(case):
    games = facts(case, "compiled", case.many)
    events = sorted(games[0]["events"])
    many, few = digests(games, events), digests(games[: case.few], events)
    return {"many": many, "few": few, "moves": moves(case, "compiled"), "events": events}


def played(*ways):
    return [
        pytest.param(name, way, marks=[pytest.mark.slow] if case.slow else [])
        for name, case in CASES.items()
        for way in ways
        if case.lanes or way != "lanes"
    ]


@pytest.mark.parametrize(("name", "way"), played("lanes", "compiled", "interpreted"))
def test_games_end_as_released(name, way):
    case, pinned = CASES[name], PINNED[name]
    count, expected = (case.few, pinned["few"]) if way == "interpreted" else (case.many, pinned["many"])
    assert digests(facts(case, way, count), pinned["events"]) == expected


@pytest.mark.parametrize(("name", "way"), played("compiled", "interpreted"))
def test_moves_are_as_released(name, way):
    assert moves(CASES[name], way) == PINNED[name]["moves"]


def test_every_digest_has_its_case():
    assert PINNED.keys() == CASES.keys()


def test_another_seed_changes_every_digest():
    case, pinned = CASES["space-race-every-bot"], PINNED["space-race-every-bot"]
    other = pin(case._replace(changes=case.changes | {"seed": 2}))
    assert other["moves"] != pinned["moves"]
    for size in "many", "few":
        assert not other[size].items() & pinned[size].items()


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f' "{name}": {json.dumps(pin(CASES[name]))},', flush=True)
