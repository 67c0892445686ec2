"""Whether players have anything to do, and who wins given what happened to them.

Each side in each game is one case, and an event happened to it if the game noted it at least once with one of its
seats. The turns, rounds and sides of one game are not independent, so their shares take the game as the unit.
Unfinished games count for the rounds that they played, and every side loses them.
"""

import numpy as np

from balance.analysis.figures import intervals
from balance.analysis.figures.intervals import cluster_sums, clustered_share, mean_count
from balance.analysis.figures.match import counted_events
from balance.analysis.jobs.sample import Observations, Sample, TracedGames
from balance.engine.records import WHOLE_WIN
from balance.engine.trace import CHOICES, DECISIONS, PLACE, TURNS
from balance.kit.events import EVENT, SEAT
from balance.model import Scenario
from balance.results.analyses import Choices, Eliminated, WinsGiven


def observe_turns(traced: TracedGames) -> Observations:
    turns, choices = (traced.trace.seats[:, :, column].astype(np.int64) for column in (TURNS, CHOICES))
    out = traced.trace.rounds[:, :, PLACE] < 0
    out[traced.ends] = False  # a round is spent out of the game if it begins so
    rounds_out = np.column_stack([np.bincount(traced.game_of_round, seat, traced.size) for seat in out.T]).astype(int)
    seats = turns.shape[1]
    games = {
        "rounds_out": rounds_out.sum(axis=1),
        "longest_out": rounds_out.max(axis=1),
        "choices": traced.trace.seats[:, :, DECISIONS].sum(axis=1).astype(np.int64),
    }
    sums = {
        "choices": cluster_sums(choices.sum(axis=1), turns.sum(axis=1)),
        "seat_choices": cluster_sums(choices, turns),
        "out": cluster_sums(rounds_out.sum(axis=1), traced.rounds * seats),
        "seat_out": cluster_sums(rounds_out, traced.rounds[:, None].repeat(seats, axis=1)),
    }
    return Observations(games, sums)


def choices(scenario: Scenario, sample: Sample) -> Choices:
    return {
        "share_of_turns": clustered_share(sample.sums["choices"]),
        "per_player": intervals.scaled(mean_count(sample.games["choices"]), 1 / len(scenario.players)),
        "by_seat": [clustered_share(each) for each in sample.sums["seat_choices"]],
    }


def eliminated(scenario: Scenario, sample: Sample) -> Eliminated:
    games, sums = sample
    waits = games["longest_out"][games["longest_out"] > 0]
    return {
        "share_of_rounds": clustered_share(sums["out"]),
        "rounds": intervals.scaled(mean_count(games["rounds_out"]), 1 / len(scenario.players)),
        "games": intervals.share(len(waits), len(games)),
        "longest_wait": mean_count(waits) if len(waits) else None,
        "by_seat": [clustered_share(each) for each in sums["seat_out"]],
    }


def observe_events(traced: TracedGames) -> Observations:
    scenario, notes = traced.scenario, traced.trace.notes
    events, seats = len(scenario.rules.events(scenario.game.Event)), len(scenario.players)
    side_of = np.full(seats + 1, len(scenario.sides))  # one more side, for what happens to nobody
    for number, side in enumerate(scenario.sides):
        side_of[list(side)] = number
    touched = np.zeros((len(scenario.sides) + 1, traced.size, events), bool)
    touched[side_of[notes[:, SEAT].clip(-1, seats)], traced.game_of_note, notes[:, EVENT]] = True
    touched = touched[:-1]
    sides, wins = touched.sum(axis=0), np.zeros((traced.size, events), np.int64)
    for happened, win in zip(touched, traced.wins.T, strict=True):
        wins += happened * win[:, None]
    sums = {
        "touched": cluster_sums(sides, np.full_like(sides, len(touched))),
        "with": cluster_sums(wins, sides),
        "without": cluster_sums(traced.wins.sum(axis=1)[:, None] - wins, len(touched) - sides),
    }
    return Observations({}, sums)


def wins_given(scenario: Scenario, sample: Sample) -> dict[str, WinsGiven]:
    """Leaves out the events that never happened to any seat."""
    sums = sample.sums
    return {
        event.name: {
            "games": int(sums["with"][number, 0]),
            "games_without": int(sums["without"][number, 0]),
            "share_of_sides": clustered_share(sums["touched"][number]),
            "win_rate": clustered_share(sums["with"][number], WHOLE_WIN),
            "win_rate_without": clustered_share(sums["without"][number], WHOLE_WIN),
        }
        for number, event in counted_events(scenario).items()
        if sums["with"][number, 0]
    }
