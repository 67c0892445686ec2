"""The figures of a match's roles: each one's win rate, and how each pair fares."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from balance.analysis.figures import intervals
from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.jobs import Floats
from balance.results.figures import Estimate, Figures, Matchup


def add_roles(figures: Figures, outcomes: Outcomes) -> None:
    scenario, roles = outcomes.scenario, outcomes.scenario.roles
    numbers = np.array([list(map(roles.index, lineup)) for lineup in scenario.lineups])[outcomes.entry].T
    held = np.array([numbers == role for role in range(len(roles))])  # by role, seat and entry
    played = np.asarray(held.any(axis=1))
    shares = (held * outcomes.seats).sum(axis=1) / np.maximum(1, held.sum(axis=1))  # a role may have several seats
    figures["lineups"] = {"count": len(set(scenario.lineups)), "sample": not scenario.cycle.complete}
    figures["roles"] = [
        {"name": name, "games": outcomes.count(there), "win_rate": outcomes.share(own, among=there)}
        for name, own, there in zip(roles, shares, played, strict=True)
    ]
    figures["role_gap"] = _gap(outcomes, shares, played)
    on_side = np.array([held[:, list(side)].any(axis=1) for side in scenario.sides])
    figures["matchups"] = []
    for one, other in combinations(range(len(roles)), 2):
        if (rivals := played[one] & played[other] & ~(on_side[:, one] & on_side[:, other]).any(axis=0)).any():
            matchup: Matchup = {
                "roles": [roles[one], roles[other]],
                "games": outcomes.count(rivals),
                "win_rates": [outcomes.share(shares[each], among=rivals) for each in (one, other)],
                "lead": outcomes.difference(shares[one] - shares[other], among=rivals),
            }
            figures["matchups"].append(matchup)


def _gap(outcomes: Outcomes, shares: Floats, played: NDArray[np.bool_]) -> Estimate:
    """As `Outcomes.gap`, for rates over games that only partly overlap. Their errors add up game by game."""
    games = played @ outcomes.weights
    rates = shares @ outcomes.weights / games
    leads = rates[:, None] - rates
    if outcomes.exact or len(rates) == 1:
        return intervals.exactly(leads.max())
    errors = (shares - rates[:, None]) * played / games[:, None]
    covariance = (errors * outcomes.weights) @ errors.T
    own = covariance.diagonal() + 1 / games**2  # one imagined game keeps games that all agree from being certainty
    half = intervals.quantile(len(rates) * (len(rates) - 1) // 2) * np.sqrt(own[:, None] + own - 2 * covariance)
    pairs = ~np.eye(len(rates), dtype=bool)
    return intervals.estimate(leads.max(), max(0, (leads - half)[pairs].max()), min(1, (leads + half)[pairs].max()))
