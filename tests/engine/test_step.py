"""The limits on a rollout, and what a player may do."""

from dataclasses import replace

import pytest

from balance.engine import interpreted, step
from balance.engine.match import Match
from balance.engine.players import Seats
from balance.kit import CHANCE, Log
from balance.kit.primitives import scratch
from balance.scenario import load


@pytest.mark.parametrize(("barred", "left"), [(0, 0b110), (0b011, 0b100), (0b110, 0b110)])
def test_a_bar_never_leaves_a_player_without_an_action(barred, left):
    assert step.allowed(0b110, barred) == left


@pytest.mark.parametrize(
    ("rounds_end", "max_rounds", "most_steps", "expected"), [(True, 4, 99, 4), (True, 99, 7, 7), (False, 4, 99, 1 + 12)]
)
@pytest.mark.parametrize("module", [step, interpreted])
def test_a_rollout_stops_at_its_first_limit(module, rounds_end, max_rounds, most_steps, expected, monkeypatch):
    monkeypatch.setattr(module, "MOST_STEPS", 12)
    scenario, steps = load({"game": "space-race"}), []
    endless = replace(scenario.game, apply=lambda *given: steps.append(given), round_over=lambda *_: rounds_end)
    match = Match(replace(scenario, game=endless), "interpreted")
    values, memory = match.values_for(0), scratch(match.layout, step.DICE_CELLS)
    play = step.new_play(match.code, match.layout, match.rules, Seats(values.players), memory)
    step.begin(play, values.seed, 0, 1, None)
    assert module.rollout(play, 1, CHANCE, 0, max_rounds, most_steps, Log([])) == 0
    assert len(steps) == expected
