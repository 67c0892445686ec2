"""A solved scenario's figures. Seatings count equally, as they do in a run."""

from collections.abc import Iterable, Sequence

import numpy as np

from balance.analysis.figures.intervals import exactly
from balance.analysis.figures.match import match_figures
from balance.analysis.figures.outcomes import ExactOutcomes
from balance.analysis.jobs.tallies import Pair
from balance.exact.endings import Shares
from balance.exact.solver import Solved
from balance.model import Scenario
from balance.results.figures import Figures, Length

ROUNDING = 1e-12  # half the games may add up to just under a half


def outcomes_of(scenario: Scenario, solved: Sequence[Solved]) -> ExactOutcomes:
    chances = {
        Pair(seating, outcome, seating, outcome): chance
        for seating, each in enumerate(solved)
        for outcome, chance in enumerate(each.solution.outcomes.tolist())
        if chance
    }
    return ExactOutcomes(scenario, chances)


def player_wins(scenario: Scenario, solved: Sequence[Solved]) -> list[float]:
    outcomes = outcomes_of(scenario, solved)
    return [outcomes.share(outcomes.players[player])["value"] for player in range(len(scenario.players))]


def solved_figures(scenario: Scenario, solved: Sequence[Solved]) -> Figures:
    solutions = [each.solution for each in solved]
    rounds, turns = _mean(each.rounds for each in solutions), _mean(each.turns for each in solutions)
    events, with_event = _mean(each.events for each in solutions), _mean(each.with_event for each in solutions)
    return match_figures(
        outcomes_of(scenario, solved),
        0,
        {**_length(float(rounds @ np.arange(len(rounds))), rounds), "histogram": rounds.tolist()},
        _length(sum(each.mean_turns for each in solutions) / len(solutions), turns),
        lambda event: exactly(events[event]),
        lambda event: exactly(min(with_event[event], 1)),
    )


def _mean(rows: Iterable[Shares]) -> Shares:
    """Of rows that may differ in length."""
    rows = list(rows)
    total = np.zeros(max(map(len, rows)))
    for row in rows:
        total[: len(row)] += row
    return total / len(rows)


def _length(mean: float, shares: Shares) -> Length:
    median, p95 = np.searchsorted(shares.cumsum(), [0.5 - ROUNDING, 0.95 - ROUNDING]).tolist()
    return {"mean": exactly(mean), "median": median, "p95": p95}
