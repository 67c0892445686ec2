"""Plays a few cards at other costs, to find that at which each is nearest to ordinary.

Costs run from 0 to twice the dearest card's, in the step that all share, so multiples of 5 stay so. One so high that
the card is never played does not count.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import gcd

from balance.analysis.figures.match import sampled_figures
from balance.analysis.jobs.schedule import ScheduledMatch, tally_all
from balance.errors import BalanceError
from balance.model import Scenario
from balance.results import Estimate, Figures
from balance.results.analyses import CardPrice
from balance.results.cards import from_middle, in_pack
from balance.results.sizes import WIN_CHANGE
from balance.running.runner import Runner
from balance.scenario import changed

MOST_ROUNDS, USUAL_ROUNDS = 6, 3.5  # for a card. Each halves the range of costs that is left


@dataclass(frozen=True)
class Trials:
    """One card at a time, since a change to one moves the worth of the others. All play the same dice."""

    scenario: Scenario
    rule: str  # that holds the cards
    column: str
    costs: Sequence[int]
    games: int  # in each match
    runner: Runner
    mended: dict[int, int] = field(default_factory=dict)  # by card: the new costs so far

    def prices(self, figures: Figures, cards: Sequence[int]) -> tuple[list[CardPrice], Figures | None]:
        """Also gives the figures with all the new costs, if there are any, on a fresh seed."""
        found: dict[int, CardPrice] = {}
        for card in cards:
            played = self._search(card, figures)
            price = self._price(card, played)
            if price["best"] != price["cost"] and price["in_pack"]:
                if self._outside(played[price["best"]]):
                    continue  # it would undo the change to a card that was further out
                self.mended[card], figures = price["best"], played[price["best"]]
            found[card] = price
        while self.mended:  # so that what is suggested has been played just so
            together = self._play({}, self.scenario.seed + 1)
            if not (failed := self._outside(together) if together else list(self.mended)):
                return list(found.values()), together
            for card in failed:
                found[card] |= {"in_pack": False, "unconfirmed": True}
                del self.mended[card]
        return list(found.values()), None

    def _outside(self, figures: Figures) -> list[int]:
        """Of the cards that have new costs."""
        return [card for card in self.mended if not in_pack(figures, figures["cards"][card])]

    def _search(self, card: int, figures: Figures) -> dict[int, Figures]:
        """By cost. It closes in on the smallest change that leaves the card no longer on its side of ordinary."""
        own, step, seed = self.costs[card], gcd(*self.costs) or 1, self.scenario.seed
        side = 1 if _worth(figures, card)["value"] > 0 else -1
        furthest = 2 * max(*self.costs, step) if side > 0 else min(0, *self.costs)
        played, too_little, enough = {own: figures}, own, furthest + side * step
        for _ in range(MOST_ROUNDS):
            if (steps := abs(enough - too_little) // step) <= 1:
                break
            cost = too_little + side * (steps // 2) * step
            if trial := self._play({card: cost}, seed):
                played[cost] = trial
            if trial and side * _worth(trial, card)["value"] > WIN_CHANGE:
                too_little = cost
            else:
                enough = cost
        # A higher cost than the best shows whether that is already too high for the card to be played.
        if own < max(played) == enough < furthest and (trial := self._play({card: furthest}, seed)):
            played[furthest] = trial
        return played

    def _price(self, card: int, played: Mapping[int, Figures]) -> CardPrice:
        own, worths = self.costs[card], {cost: _worth(played[cost], card) for cost in sorted(played)}

        def alike(one: int, other: int) -> bool:
            return abs(worths[one]["value"] - worths[other]["value"]) < WIN_CHANGE

        unplayed = [cost for cost in worths if cost > own and alike(cost, max(worths)) and not alike(cost, own)]
        unplayed *= len(unplayed) > 1
        distance = {cost: abs(worth["value"]) for cost, worth in worths.items() if cost not in unplayed}
        as_good = (cost for cost in distance if distance[cost] < min(distance.values()) + WIN_CHANGE)
        best = min(as_good, key=lambda cost: abs(cost - own))
        return {
            "name": self.scenario.card_names[card],
            "cost": own,
            "best": best,
            "in_pack": in_pack(played[best], played[best]["cards"][card]),
            "unplayed_from": min(unplayed, default=None),
            "trials": [{"cost": cost, "worth": worth} for cost, worth in worths.items()],
        }

    def _play(self, costs: Mapping[int, int], seed: int) -> Figures | None:
        """None if the game forbids these costs, or if a card is then never drawn."""
        names = self.scenario.card_names
        patch = {names[card]: {self.column: cost} for card, cost in (self.mended | dict(costs)).items()}
        try:
            match = replace(changed(self.scenario, {f"rules.{self.rule}": patch}), seed=seed)
        except BalanceError:
            return None
        tallies = tally_all([ScheduledMatch(match, self.games)], self.runner, "Trying other costs", cards=True)
        figures = None if self.runner.interrupted else sampled_figures(match, tallies[0])
        return figures if figures and all(figures["cards"][card]["draw_worth"] for card in costs) else None


def _worth(figures: Figures, card: int) -> Estimate:
    return from_middle(figures, figures["cards"][card]) or {"value": 0, "low": -1, "high": 1}
