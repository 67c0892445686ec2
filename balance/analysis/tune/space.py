"""The combinations that a search may try, and how large a change each is."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, groupby, product
from math import prod
from typing import NamedTuple, Self

from balance.errors import BalanceError
from balance.kit.cards import values_of
from balance.results.figures import Setting
from balance.scenario import Scenario, changed, value_at
from balance.scenario.changes.each_card import card_cell

Point = tuple[int, ...]  # for each setting, the index of a value


class Axis(NamedTuple):
    """One setting that may change."""

    path: str
    values: tuple[Setting, ...]  # with the scenario's own among them: numbers in order, and then the rest
    now: int  # the index of the scenario's own
    card: str | None = None  # if it is a column of one card
    column: str | None = None

    @classmethod
    def of(cls, scenario: Scenario, path: str) -> Self:
        cell, listed = card_cell(scenario.game, path), scenario.tune[path]
        card = next((card for card in scenario.cards if card.name == cell.card), None) if cell else None
        own = values_of(card)[cell.column] if cell and card else _value(scenario, path)
        values = list(listed) if own in listed else [*listed, own]
        values.sort(key=lambda value: (0, value) if _is_number(value) else (1, 0))
        return cls(path, tuple(values), values.index(own), *cell or ())

    @property
    def ordered(self) -> bool:
        return _is_number(self.values[-1])

    def size(self, index: int) -> float:
        """A number counts the share of its range that it moves, and any other change counts 1."""
        new, old = self.values[index], self.values[self.now]
        if index == self.now or not (_is_number(new) and _is_number(old)):
            return float(index != self.now)
        highest = next(value for value in reversed(self.values) if _is_number(value))
        return float(abs(new - old) / ((highest - self.values[0]) or 1))

    def back(self, index: int) -> list[int]:
        """Values nearer to the scenario's own: that itself, a half and an eighth of the way to it, and one step."""
        if index == self.now:
            return []
        step = index + (1 if index < self.now else -1)
        return [self.now, (index + self.now) // 2, (7 * index + self.now) // 8, step] if self.ordered else [self.now]

    def beside(self, index: int) -> list[int]:
        return [near for near in (index - 1, index + 1) if 0 <= near < len(self.values)]


class SearchSpace:
    def __init__(self, scenario: Scenario) -> None:
        self.base = scenario
        self.settings = [Axis.of(scenario, path) for path in scenario.tune]
        self.origin: Point = tuple(setting.now for setting in self.settings)
        self.of_cards = any(setting.card for setting in self.settings)
        self.combinations = prod(len(setting.values) for setting in self.settings)

    def everything(self) -> list[Point]:
        """The smallest changes first."""
        return sorted(product(*(range(len(setting.values)) for setting in self.settings)), key=self.size)

    def size(self, point: Point) -> float:
        return round(sum(setting.size(index) for setting, index in zip(self.settings, point, strict=True)), 9)

    def changes(self, point: Point) -> dict[str, Setting]:
        return {s.path: s.values[index] for s, index in zip(self.settings, point, strict=True) if index != s.now}

    def build(self, point: Point) -> tuple[dict[str, Setting], Scenario]:
        """The settings to write, and the scenario that they make. Raises BalanceError if the rules forbid it."""
        changes = self.changes(point)
        scenario = changed(self.base, changes)
        # A default may follow a changed setting, and then it must be written to keep the value of this point.
        drifted = {
            path: values[now]
            for path, values, now, card, _ in self.settings
            if path not in changes
            and not card
            and values[now] in self.base.tune[path]
            and _value(scenario, path) not in (values[now], None)
        }
        return changes | drifted, changed(self.base, changes | drifted) if drifted else scenario

    def neighbours(self, point: Point) -> Iterator[Point]:
        """Part of the change undone; one setting moved a step; and a step of one traded for a step of another."""

        def moved(moves: dict[int, int]) -> Point:
            return tuple(moves.get(number, index) for number, index in enumerate(point))

        placed = list(enumerate(zip(self.settings, point, strict=True)))
        # Head starts for every seat cancel out, and can only be taken back together.
        for _, group in groupby(placed, lambda each: each[1][0].path.split(".")[:2]):
            ways = {number: setting.back(index) or [index] for number, (setting, index) in group}
            yield from (moved({number: way[far] for number, way in ways.items()}) for far in (0, -1))
        yield from (moved({number: to}) for number, (setting, index) in placed for to in setting.back(index))
        yield from (moved({number: to}) for number, (setting, index) in placed for to in setting.beside(index))
        for (one, (first, here)), (other, (second, there)) in combinations(placed, 2):
            for moves in product(first.beside(here), second.beside(there)):
                if self.size(near := moved(dict(zip((one, other), moves, strict=True)))) <= self.size(point):
                    yield near


def _value(scenario: Scenario, path: str) -> Setting:
    with suppress(BalanceError):  # such as the fifth seat's, in a game for four
        return value_at(scenario, path)
    return None


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
