"""Whether players have anything to do, and who wins given what happened to them."""

from typing import Any

import numpy as np
import pandas as pd

from balance.analysis.figures import intervals
from balance.analysis.jobs.sample import Batch, Sample, cluster_sums, clustered_share, mean_count
from balance.engine.records import WHOLE_WIN
from balance.engine.trace import CHOICES, EVENT, PLACE, SEAT, TURNS
from balance.model import Scenario


def reduce_activity(batch: Batch) -> Sample:
    turns, choices = (batch.trace.seats[:, :, column].astype(np.int64) for column in (TURNS, CHOICES))
    out = batch.trace.rounds[:, :, PLACE] < 0
    out[batch.ends] = False  # a round is spent out of the game if it begins so
    rounds_out = np.column_stack([batch.per_game(seat) for seat in out.T])
    seats = turns.shape[1]
    games = {
        "rounds_out": rounds_out.sum(axis=1),
        "longest_out": rounds_out.max(axis=1),
        "choices": choices.sum(axis=1),
    }
    sums = {
        "choices": cluster_sums(choices.sum(axis=1), turns.sum(axis=1)),
        "seat_choices": cluster_sums(choices, turns),
        "out": cluster_sums(rounds_out.sum(axis=1), batch.rounds * seats),
        "seat_out": cluster_sums(rounds_out, batch.rounds[:, None].repeat(seats, axis=1)),
    }
    return Sample(games, sums)


def activity(scenario: Scenario, games: pd.DataFrame, sums: dict[str, Any]) -> dict[str, Any]:
    seats, waits = len(scenario.players), games["longest_out"][games["longest_out"] > 0]
    out = {
        "share_of_rounds": clustered_share(sums["out"]),
        "rounds": intervals.scaled(mean_count(games["rounds_out"]), 1 / seats),
        "games": intervals.share(len(waits), len(games)),
        "longest_wait": mean_count(waits) if len(waits) else None,
        "by_seat": [clustered_share(each) for each in sums["seat_out"]],
    }
    choices = {
        "share_of_turns": clustered_share(sums["choices"]),
        "per_player": intervals.scaled(mean_count(games["choices"]), 1 / seats),
        "by_seat": [clustered_share(each) for each in sums["seat_choices"]],
    }
    return {"choices": choices, "eliminated": out if scenario.game.place else None}


def reduce_events(batch: Batch) -> Sample:
    scenario, notes = batch.scenario, batch.trace.notes
    events, seats = len(scenario.rules.events(scenario.game.Event)), len(scenario.players)
    side_of = np.full(seats + 1, len(scenario.sides))  # one more side, for what happens to nobody
    for number, side in enumerate(scenario.sides):
        side_of[list(side)] = number
    touched = np.zeros((len(scenario.sides) + 1, batch.size, events), bool)
    touched[side_of[notes[:, SEAT].clip(-1, seats)], batch.game_of_note, notes[:, EVENT]] = True
    touched = touched[:-1]
    sides, wins = touched.sum(axis=0), np.zeros((batch.size, events), np.int64)
    for happened, win in zip(touched, batch.wins.T, strict=True):
        wins += happened * win[:, None]
    sums = {
        "touched": cluster_sums(sides, np.full_like(sides, len(touched))),
        "with": cluster_sums(wins, sides),
        "without": cluster_sums(batch.wins.sum(axis=1)[:, None] - wins, len(touched) - sides),
    }
    return Sample({}, sums)


def wins_given(scenario: Scenario, sums: dict[str, Any]) -> dict[str, Any]:
    """Leaves out the events that never happened to any seat."""
    return {
        event.name: {
            "games": int(sums["with"][number, 0]),
            "games_without": int(sums["without"][number, 0]),
            "share_of_sides": clustered_share(sums["touched"][number]),
            "win_rate": clustered_share(sums["with"][number], WHOLE_WIN),
            "win_rate_without": clustered_share(sums["without"][number], WHOLE_WIN),
        }
        for number, event in enumerate(scenario.rules.events(scenario.game.Event))
        if event.counted and sums["with"][number, 0]
    }
