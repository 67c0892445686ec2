"""The answer to one question, for one size of hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import NotRequired, TypedDict

from balance.analysis.figures import intervals
from balance.chances.question import Question


class AnswerData(TypedDict):
    """An entry of `--json`."""

    expression: str
    draw: NotRequired[int]
    chance: NotRequired[float]
    mean: NotRequired[float]
    spread: NotRequired[float]
    distribution: NotRequired[dict[str, float]]
    simulated: bool
    trials: NotRequired[int]
    margin: NotRequired[float]
    mean_margin: NotRequired[float]


@dataclass(frozen=True)
class Answer:
    question: Question
    draw: int  # 0 without cards
    weights: Mapping[int, int]  # by value, from the lowest: the ways to get it, or the trials that did
    trials: int = 0  # none if it was counted

    @cached_property
    def total(self) -> int:
        return sum(self.weights.values())

    @property
    def is_whole(self) -> bool:
        """Whether a value that has no weight is known to be impossible."""
        return not (self.trials or any(pool.explodes for pool in self.question.amount.pools))

    @property
    def chance(self) -> Fraction:
        """That a condition holds."""
        return Fraction(self.weights.get(1, 0), self.total)

    def _moment(self, power: int) -> Fraction:
        return Fraction(sum(value**power * weight for value, weight in self.weights.items()), self.total)

    @cached_property
    def mean(self) -> float:
        return float(self._moment(1))

    @cached_property
    def spread(self) -> float:
        """The standard deviation."""
        return sqrt(self._moment(2) - self._moment(1) ** 2)

    @property
    def margin(self) -> float:
        """At 95%, of a condition's chance. For an amount it is the widest that any chance can have."""
        if not self.trials:
            return 0.0
        share = intervals.share(self.weights.get(1, 0) if self.question.is_condition else self.trials / 2, self.trials)
        return max(share["high"] - share["value"], share["value"] - share["low"])

    @property
    def mean_margin(self) -> float:
        """Trials that all agree leave room for a few that differ by one."""
        z = intervals.quantile()
        return max(z * self.spread / sqrt(self.trials), z * z / self.trials) if self.trials else 0.0

    def data(self) -> AnswerData:
        data = AnswerData(expression=self.question.text, simulated=bool(self.trials))
        if self.draw:
            data["draw"] = self.draw
        if self.trials:
            data["trials"], data["margin"] = self.trials, self.margin
        if self.question.is_condition:
            data["chance"] = float(self.chance)
            return data
        data["mean"], data["spread"] = self.mean, self.spread
        if self.trials:
            data["mean_margin"] = self.mean_margin
        data["distribution"] = {str(value): weight / self.total for value, weight in self.weights.items()}
        return data
