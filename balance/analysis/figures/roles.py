"""The figures of a match's roles: each one's win rate, how each pair fares, and what a variant changes."""

from itertools import combinations, permutations

import numpy as np

from balance.analysis.figures import intervals
from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.jobs import Floats
from balance.results.figures import Change, Estimate, Figures, Matchup


class Roles:
    """Arrays with a row for each role, and the entries of some `Outcomes`."""

    def __init__(self, outcomes: Outcomes) -> None:
        scenario, self.names, self.weights = outcomes.scenario, outcomes.scenario.roles, outcomes.weights
        numbers = np.array([list(map(self.names.index, lineup)) for lineup in scenario.lineups])[outcomes.entry].T
        self.held = np.array([numbers == role for role in range(len(self.names))])  # by role, seat and entry
        self.played = np.asarray(self.held.any(axis=1))
        wins = np.array([(seats * outcomes.seats).sum(axis=0) for seats in self.held])
        self.shares = wins / np.maximum(1, self.held.sum(axis=1))  # a role may have several seats


class Rates:
    """The roles' win rates in one match, or in two on the same dice.

    They rest on games that only partly overlap, so their errors are added up game by game. A contrast is a row that
    gives each rate a weight.
    """

    def __init__(self, *matches: Roles) -> None:
        shares, played = np.vstack([each.shares for each in matches]), np.vstack([each.played for each in matches])
        weights = matches[0].weights
        games = played @ weights
        self.values = shares @ weights / games
        errors = (shares - self.values[:, None]) * played / games[:, None]
        # One imagined game keeps games that all agree from being certainty.
        self.covariance = (errors * weights) @ errors.T + np.diag(1 / games**2)
        self.each = np.eye(len(games))

    def bounds(self, contrasts: Floats, comparisons: int = 1) -> tuple[Floats, Floats]:
        errors = np.sqrt(((contrasts @ self.covariance) * contrasts).sum(axis=-1))
        value, half = contrasts @ self.values, intervals.quantile(comparisons) * errors
        return np.maximum(-1, value - half), np.minimum(1, value + half)

    def leads(self, rows: Floats) -> Floats:
        """Each of these rates minus each other, the largest lead first."""
        leads = np.array([ahead - behind for ahead, behind in permutations(rows, 2)] or [0 * rows[0]])
        return leads[np.argsort(-leads @ self.values, kind="stable")]

    def contenders(self, rows: Floats) -> Floats:
        """The leads that could be the largest."""
        leads = self.leads(rows)
        return leads[self.bounds(leads - leads[0], len(leads))[1] >= 0]


def add_roles(figures: Figures, outcomes: Outcomes) -> None:
    scenario, roles = outcomes.scenario, Roles(outcomes)
    played, shares = roles.played, roles.shares
    figures["lineups"] = {"count": len(set(scenario.lineups)), "sample": not scenario.cycle.complete}
    figures["roles"] = [
        {"name": name, "games": outcomes.count(there), "win_rate": outcomes.share(own, among=there)}
        for name, own, there in zip(roles.names, shares, played, strict=True)
    ]
    figures["role_gap"] = _gap(Rates(roles), outcomes.exact)
    on_side = np.array([roles.held[:, list(side)].any(axis=1) for side in scenario.sides])
    figures["matchups"] = []
    for one, other in combinations(range(len(roles.names)), 2):
        if (rivals := played[one] & played[other] & ~(on_side[:, one] & on_side[:, other]).any(axis=0)).any():
            matchup: Matchup = {
                "roles": [roles.names[one], roles.names[other]],
                "games": outcomes.count(rivals),
                "win_rates": [outcomes.share(shares[each], among=rivals) for each in (one, other)],
                "lead": outcomes.difference(shares[one] - shares[other], among=rivals),
            }
            figures["matchups"].append(matchup)


def _gap(rates: Rates, exact: bool) -> Estimate:
    """As `Outcomes.gap`."""
    leads, gap = rates.leads(rates.each), np.ptp(rates.values)
    low, high = rates.bounds(leads, len(leads) // 2)
    return intervals.exactly(gap) if exact else intervals.estimate(gap, max(0, low.max()), high.max())


def add_role_changes(change: Change, new: Figures, old: Figures, paired: tuple[Outcomes, Outcomes] | None) -> None:
    """For the roles that played in both. `paired` has the variant's games and the base's, unless both are exact."""
    mine, theirs = ({role["name"]: role["win_rate"]["value"] for role in each["roles"]} for each in (new, old))
    found = {name: intervals.exactly(rate - theirs[name]) for name, rate in mine.items() if name in theirs}
    gap = intervals.exactly(new["role_gap"]["value"] - old["role_gap"]["value"])
    if paired:
        rates = Rates(*map(Roles, paired))
        after, before = np.split(rates.each, [len(mine)])
        for name, moved in found.items():
            low, high = rates.bounds(after[[*mine].index(name)] - before[[*theirs].index(name)])
            found[name] = intervals.estimate(moved["value"], float(low), float(high))
        now, was = rates.contenders(after), rates.contenders(before)  # as `Outcomes.gap_change`
        low, high = rates.bounds(now[0] - was, len(now))[0], rates.bounds(now - was[0], len(was))[1]
        gap = intervals.estimate(gap["value"], low.min(), high.max())
    change["roles"] = [{"name": name, "win_rate": moved} for name, moved in found.items()]
    change["role_gap"] = gap
