"""Figures as a vector of readings, and a smooth distance from those to the targets.

A gap is the largest of many differences, so most steps toward it do not show in it. The distance counts each one.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.analysis.tune.evaluation import Evaluation
from balance.model import Target
from balance.results.cards import pack_of, pool_of
from balance.results.figures import Estimate
from balance.results.sizes import FEWEST_DRAWS, together

SPARE = 0.75  # of half an interval: the room that a figure needs to stay on target on two more seeds
# A card that is this far off counts as a whole bound. Mending one upsets its role, which is easier to mend after.
CARD_UNIT = 0.005
NOTHING: Estimate = {"value": 0, "low": 0, "high": 0}

Readings = NDArray[np.float64]  # the last axis has one for each figure
Name = tuple[str, str]  # "roles", "cards" or "targets", and which
ZERO: Name = "", ""


class Limit(NamedTuple):
    """Where one reading less another should lie."""

    of: Name
    less: Name
    low: float
    high: float
    unit: float


class Gauge:
    """It takes its limits from the scenario as it is, played for as many games as a finalist."""

    def __init__(self, origin: Evaluation) -> None:
        self.origin, self.estimates = origin, _estimates(origin)
        self.slots = {name: slot for slot, name in enumerate(self.estimates)}
        self.is_card = np.array([kind == "cards" for kind, _ in self.slots])
        self.chance = np.array([_half(each) for each in self.estimates.values()])
        limits = [limit for target in origin.candidate.scenario.targets for limit in self._limits(target)]
        self._weakest, self._strongest = self._packs()
        self._of, self._less = [self.slots[each.of] for each in limits], [self.slots[each.less] for each in limits]
        self._of_card = self.is_card[self._of]
        self._low, self._high, self._unit = np.array([limit[2:] for limit in limits]).reshape(-1, 3).T

    def read(self, evaluation: Evaluation) -> Readings:
        found = _estimates(evaluation)
        return np.array([found.get(name, NOTHING)["value"] for name in self.slots])

    def distance(self, readings: Readings) -> Readings:
        """In parts of the bounds. It is 0 if every target is met with room to spare."""
        values = readings[..., self._of] - readings[..., self._less]
        outside = abs(values - values.clip(self._low, self._high))
        cards, others = outside[..., self._of_card] / CARD_UNIT, (outside / self._unit)[..., ~self._of_card]
        return np.asarray(cards.sum(axis=-1) + np.sqrt((others**2).sum(axis=-1)))

    def outside(self, readings: Readings) -> Readings:
        """How far each card has gone beyond its pack."""
        return np.asarray(abs(readings - readings.clip(self._weakest, self._strongest)))

    def stronger(self) -> dict[str, Readings]:
        """What each card would do by gaining 1 of draw worth: its roles gain that each time that they draw it."""
        figures, found = self.origin.figures, {}
        games = {role["name"]: role["games"] for role in figures.get("roles", ())}
        for card in figures.get("cards", ()):
            if ("cards", card["name"]) in self.slots and (pool := pool_of(figures, card)):
                effect = found[card["name"]] = np.zeros(len(self.slots))
                roles = [self.slots["roles", role] for role in pool["roles"]]
                effect[roles] = card["draws"] / max(1, sum(games[role] for role in pool["roles"]))
                if games:  # what they win, the roles as a whole lose
                    effect[[self.slots["roles", role] for role in games]] -= effect.sum() / len(games)
                effect[self.slots["cards", card["name"]]] = 1
        return found

    def _limits(self, target: Target) -> Iterator[Limit]:
        if not (figure := self.estimates.get(name := ("targets", target.name))):
            return
        least, most = -inf if target.min is None else target.min, inf if target.max is None else target.max
        unit = max(0.01, *(abs(bound) for bound in (target.min, target.max) if bound is not None))
        roles = [each for each in self.slots if each[0] == "roles"]
        if target.name == "role_gap" and target.min is None:
            aim = max(0, most - (1 + SPARE) * (figure["high"] - figure["value"]))
            yield from (Limit(one, other, -aim, aim, unit) for one, other in combinations(roles, 2))
        elif target.name == "card_gap" and target.min is None:
            drawn = self.origin.figures["cards"]
            cards = [("cards", card["name"]) for card in drawn if card["draw_worth"] and card["draws"] >= FEWEST_DRAWS]
            for card in cards:
                worth = self.estimates[card]
                aim = max(0, most - _half(together(worth, len(cards))) - SPARE * _half(worth))
                yield Limit(card, ZERO, -aim, aim, unit)
        else:
            if target.path[-1] in ("win_rate", "draw_worth") and target.path[:2] in self.slots:
                name = str(target.path[0]), str(target.path[1])
            room = min((1 + SPARE) * _half(figure), (most - least) / 2)
            yield Limit(name, ZERO, least + room, most - room, unit)

    def _packs(self) -> Readings:
        """The lowest and the highest that each reading may be, if no card is to leave its pack or go further out."""
        ends = np.tile([-inf, inf], (len(self.slots), 1))
        for card in self.origin.figures.get("cards", ()) if self.origin.ordinary else ():
            name, pack = ("cards", card["name"]), pack_of(self.origin.figures, card)
            if pack and (worth := self.estimates.get(name)):
                ends[self.slots[name]] = min(pack[0], worth["value"]), max(pack[1], worth["value"])
        return ends.T


def _estimates(evaluation: Evaluation) -> Mapping[Name, Estimate]:
    figures = evaluation.figures
    cards = [card for card in figures.get("cards", ()) if card["draws"]]
    return {
        ZERO: NOTHING,
        **{("roles", role["name"]): role["win_rate"] for role in figures.get("roles", ())},
        **{("cards", card["name"]): worth for card in cards if (worth := card["draw_worth"])},
        **{("targets", target["path"]): target["figure"] for target in evaluation.targets},
    }


def _half(estimate: Estimate) -> float:
    return (estimate["high"] - estimate["low"]) / 2
