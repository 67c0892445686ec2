"""The one loop of plain Python plays as `step` does, and refuses what the guards do."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from balance.engine import forks, interpreted, single, step
from balance.engine.match import Match
from balance.engine.records import OUTCOME, STUCK, UNFINISHED
from balance.kit.bot import Bot
from balance.scenario import load
from balance.usercode import guards
from balance.usercode.faults import GameFault

SCENARIOS = Path(__file__).parents[2] / "scenarios"
PIG = {"game": str(SCENARIOS / "pig.py"), "rules": {"goal": 30}}
MIXED = PIG | {"players": ["random", {"bot": "hold-at", "total": 9, "mistakes": "30%"}, "hold-at"]}
KERNELS = interpreted.play_interpreted, single.play_singly


def played(scenario, kernel, games=20):
    match = Match(scenario, "interpreted")
    records = match.blank_records(games)
    match.run(kernel, 1, len(scenario.seatings), games, records)
    return records[:, :games].tolist()


def barring_hold(scenario):
    return replace(scenario, players=tuple(replace(each, barred=0b10) for each in scenario.players))


@pytest.mark.parametrize(
    "scenario",
    [
        lambda: load(MIXED),
        lambda: load(PIG | {"players": ["random"]}),
        lambda: barring_hold(load(MIXED)),
        lambda: load({"game": "space-race", "players": ["random", {"bot": "greedy", "mistakes": "30%"}, "saboteur"]}),
        lambda: load({"game": "space-race", "players": 2, "rules": {"sides": 200, "mars": 900}}),
    ],
    ids=["mistakes", "alone", "barred", "chance", "large dice"],
)
def test_it_plays_the_same_games(scenario):
    quick, written = (played(scenario(), kernel) for kernel in KERNELS)
    assert quick == written


def test_it_stops_at_the_same_limits(monkeypatch):
    for module in interpreted, single:
        monkeypatch.setattr(module, "MOST_STEPS", 12)
    quick, written = (played(load(MIXED | {"max_rounds": 3}), kernel, 100) for kernel in KERNELS)
    assert quick == written
    assert {STUCK, UNFINISHED, 0b1} <= set(quick[OUTCOME])


@pytest.mark.parametrize("max_rounds", [2, 1000])
def test_its_rollouts_end_the_same(monkeypatch, max_rounds):
    def forked():
        found = np.zeros((400, len(forks.COLUMNS)), np.int64)
        assert Match(load(MIXED | {"max_rounds": max_rounds}), "interpreted").run(forks.fork, 0, 6, 5, found) > 20
        return found.tolist()

    quick = forked()
    monkeypatch.setattr(forks, "rollout", step.rollout)
    assert quick == forked()


def outcome(scenario, kernel):
    try:
        return played(scenario, kernel, 2)
    except GameFault as fault:
        return type(fault), str(fault)


def fails():
    raise LookupError("no answer")


def answering(pig, name, answer):
    """Pig, in which this function gives this answer once a turn is under way."""

    def odd(state, *given):
        if not state.total:
            return getattr(pig.game, name)(state, *given)
        return answer() if callable(answer) else answer

    def bot(view, legal, dice):
        return odd(view.state)

    if name != "bot":
        return replace(pig, game=replace(pig.game, **{name: guards.guarded(name, odd)}))
    return replace(pig, players=tuple(replace(each, bot=Bot.of(bot)) for each in pig.players))


ANSWERS = [-2, -1, 0, 1, 2, 63, 2**63, True, False, 1.0, 0.5, np.int64(1), np.True_, np.False_, None, "1", fails]


@pytest.mark.parametrize("name", ["mover", "legal", "apply", "round_over", "over", "bot"])
def test_it_takes_and_refuses_the_same_answers_in_the_same_words(name, monkeypatch):
    for module in interpreted, single:
        monkeypatch.setattr(module, "MOST_STEPS", 20)
    pig, refused = load(PIG | {"max_rounds": 3, "players": ["hold-at", "hold-at"]}), 0
    for answer in ANSWERS:
        quick, written = (outcome(answering(pig, name, answer), kernel) for kernel in KERNELS)
        assert quick == written, answer
        refused += isinstance(quick, tuple)
    assert 0 < refused < len(ANSWERS)
