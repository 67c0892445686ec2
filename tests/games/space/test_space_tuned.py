"""The tuned Space! meets its targets, and neither it nor a search changes a rule that the sketch states."""

from pathlib import Path

import pytest

import balance
from balance.scenario import load

TUNED = Path(__file__).parents[3] / "scenarios" / "space-tuned.yaml"


def test_it_seats_admirals_and_changes_only_assumed_rulings():
    tuned, sketch = load(TUNED), load({"game": "space"})
    assert [player.strategy for player in tuned.players] == [player.strategy for player in sketch.players]
    changed = {rule for rule, value in tuned.rules.model_dump().items() if value != getattr(sketch.rules, rule)}
    assert changed == {"board", "asteroid", "recall_cost"}


def test_its_targets_ask_for_a_close_game_with_black_holes_and_evasion():
    assert {target.name: (target.min, target.max) for target in load(TUNED).targets} == {
        "seat_gap": (None, 0.03),
        "flow.lead.halfway_win_rate": (None, 0.8),
        "event_details.captain_retreats_into_hole.share_of_games": (0.1, None),
        "no_winner": (None, 0.05),
        **{f"players.{player}.action_values.evade": (0.03, None) for player in (1, 2, 3, 4)},
        **{f"players.{captain}.action_values.recall": (0.03, None) for captain in (1, 3)},
    }


@pytest.mark.parametrize(
    "settings", [{"seed": 4, "games": 20_000}, *(pytest.param({"seed": n}, marks=pytest.mark.slow) for n in (1, 2, 3))]
)
def test_it_meets_every_target(settings):
    results = balance.check(TUNED, strict=True, analyses=["actions", "flow"], **settings)
    assert results.passed, results.targets


def test_a_search_tries_only_assumed_rulings_and_boards_one_tile_away():
    tunable = load({"game": "space", "rules": {"board": "S.A"}}).tunable
    assert set(tunable) == {"rules.board", "rules.asteroid", "rules.recall_cost", "rules.alternate"}
    assert set(tunable["rules.board"].values) == {"..A", "A.A", "O.A", "SSA", "SAA", "SOA", "S..", "S.S", "S.O"}
