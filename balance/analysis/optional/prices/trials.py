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
from balance.results.cards import from_middle, pack_of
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
        if figures and card and worth and card["draw_worth"]:
            low, high = pack_of(figures, card) or (-1, 1)
            self.found[cost] = worth, low <= card["draw_worth"]["value"] <= high
        if worth["value"] > 0 if worth else cost < self.own:
            self.too_cheap = cost
        else:
            self.too_dear = cost


class Trials:
    def __init__(self, scenario: Scenario, rule: str, column: str, costs: Sequence[int]) -> None:
        self.scenario, self.rule, self.column, self.costs = scenario, rule, column, costs
        self.step = gcd(*costs) or 1

    def prices(self, figures: Figures, cards: Sequence[int], games: int, runner: Runner) -> list[CardPrice]:
        """The cards are tried together, so each round is one match."""
        searches = []
        for card in cards:
            lowest, highest = min(0, *self.costs), max(*self.costs, 2 * self.costs[card])
            searches.append(_Search(card, self.costs[card], lowest - self.step, highest + self.step, {}))
            searches[-1].note(self.costs[card], figures)
        for _ in range(ROUNDS):
            trying = {each.number: cost for each in searches if (cost := self._next(each)) is not None}
            if not trying or not (match := self._with({each.number: each.best for each in searches} | trying)):
                break
            tallies = tally_all([ScheduledMatch(match, games)], runner, "Trying other costs", cards=True)
            if runner.interrupted:
                return []
            played = sampled_figures(match, tallies[0])
            for each in searches:
                if each.number in trying:
                    each.note(trying[each.number], played)
        return list(map(self._price, searches))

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
            return replace(changed(scenario, {f"rules.{self.rule}": patch}), seed=scenario.seed)
        except BalanceError:
            return None

    def _price(self, search: _Search) -> CardPrice:
        return {
            "name": self.scenario.card_names[search.number],
            "cost": search.own,
            "best": search.best,
            "in_pack": search.found[search.best][1],
            "trials": [{"cost": cost, "worth": search.found[cost][0]} for cost in sorted(search.found)],
        }
