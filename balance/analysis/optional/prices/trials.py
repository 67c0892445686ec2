"""Plays a few cards at other costs, to find that at which each is nearest to ordinary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import gcd

from balance.analysis.figures.match import sampled_figures
from balance.analysis.jobs.schedule import ScheduledMatch, tally_all
from balance.errors import BalanceError
from balance.model import Scenario
from balance.results import Estimate, Figures
from balance.results.analyses import CardPrice
from balance.results.cards import from_middle, in_pack
from balance.running.runner import Runner
from balance.scenario import changed

ROUNDS = 5  # each halves the range of costs that is left for every card


@dataclass
class _Search:
    """For one card. The costs between the two ends are those left to try."""

    number: int
    own: int
    too_cheap: int
    too_dear: int
    found: dict[int, tuple[Estimate, bool]]  # by cost: its worth from the middle, and whether that is in the pack

    @property
    def best(self) -> int:
        return min(self.found, key=lambda cost: abs(self.found[cost][0]["value"]))

    def note(self, cost: int, figures: Figures | None) -> None:
        """With no figures, or no worth in them, the cost is out of bounds."""
        card = figures["cards"][self.number] if figures else None
        worth = from_middle(figures, card) if figures and card else None
        if figures and card and worth:
            self.found[cost] = worth, in_pack(figures, card)
        if worth["value"] > 0 if worth else cost < self.own:
            self.too_cheap = cost
        else:
            self.too_dear = cost


@dataclass(frozen=True)
class Trials:
    scenario: Scenario
    rule: str  # that holds the cards
    column: str
    costs: Sequence[int]
    games: int  # in each round
    runner: Runner

    @property
    def step(self) -> int:
        """Costs that are all in hundreds stay so."""
        return gcd(*self.costs) or 1

    def prices(self, figures: Figures, cards: Sequence[int]) -> list[CardPrice]:
        """The cards are tried together, so each round is one match. The last checks the best costs on a fresh seed."""
        searches = []
        for card in cards:
            lowest, highest = min(0, *self.costs), 2 * max(*self.costs, self.step)
            searches.append(_Search(card, self.costs[card], lowest - self.step, highest + self.step, {}))
            searches[-1].note(self.costs[card], figures)
        for _ in range(ROUNDS):
            self._play(searches, {each.number: cost for each in searches if (cost := self._next(each)) is not None})
        best = {each.number: each.best for each in searches}
        self._play(searches, {card: cost for card, cost in best.items() if cost != self.costs[card]}, fresh=True)
        return [] if self.runner.interrupted else [self._price(each, best[each.number]) for each in searches]

    def _play(self, searches: Sequence[_Search], trying: Mapping[int, int], fresh: bool = False) -> None:
        """The other cards have their best costs so far."""
        if trying and (match := self._with({each.number: each.best for each in searches} | dict(trying))):
            match = replace(match, seed=self.scenario.seed + fresh)
            tallies = tally_all([ScheduledMatch(match, self.games)], self.runner, "Trying other costs", cards=True)
            if not self.runner.interrupted:
                played = sampled_figures(match, tallies[0])
                for each in searches:
                    if each.number in trying:
                        each.note(trying[each.number], played)

    def _next(self, search: _Search) -> int | None:
        while (steps := (search.too_dear - search.too_cheap) // self.step) > 1:
            cost = search.too_cheap + steps // 2 * self.step
            if self._with({search.number: cost}):
                return cost
            search.note(cost, None)
        return None

    def _with(self, costs: Mapping[int, int]) -> Scenario | None:
        """None if the game forbids these costs."""
        scenario, names = self.scenario, self.scenario.card_names
        patch = {names[card]: {self.column: cost} for card, cost in costs.items()}
        try:
            return changed(scenario, {f"rules.{self.rule}": patch})
        except BalanceError:
            return None

    def _price(self, search: _Search, best: int) -> CardPrice:
        return {
            "name": self.scenario.card_names[search.number],
            "cost": search.own,
            "best": best,
            "in_pack": search.found[best][1],
            "trials": [{"cost": cost, "worth": search.found[cost][0]} for cost in sorted(search.found)],
        }
