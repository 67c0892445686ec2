"""Explores hundreds of cards' numbers by greedy descent.

Each round screens the steps that draw worth makes most promising, and so learns their effects. Taking effects to add
up, it picks the best moves of one or two steps, plays those in the heat, and goes on from the best.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from math import inf
from statistics import fmean
from typing import NamedTuple

import numpy as np

from balance.analysis.tune.evaluation import Evaluation
from balance.analysis.tune.gauge import Gauge, Readings
from balance.analysis.tune.space import Point, SearchSpace
from balance.results.commands import Stage

# These are fixed, so that the number of threads cannot steer the search.
MOST_ROUNDS = 40
PROBES = 12  # new steps in a round
MOVES = 2  # played in the heat in a round
FIRST_STEPS = 12  # the best, after each of which a second step is considered
PATIENCE = 5  # rounds without progress
# What a change costs, in the units of the distance.
OFF_TARGET, A_SETTING, A_RANGE = 1, 0.04, 0.12
STRAYING = 3  # for draw worth: that of a changed card away from the average, and that of any beyond its pack
BREAKING = 30  # times as much, where a guess has a card leave its pack
GUESS = 0.04  # the draw worth of one step, until some have been played

Play = Callable[[Sequence[Point], Stage], dict[Point, Evaluation]]  # leaves out what is forbidden, or past the budget


class Step(NamedTuple):
    setting: int  # its number
    to: int  # the index of a value


def moved(point: Point, step: Step) -> Point:
    return (*point[: step.setting], step.to, *point[step.setting + 1 :])


class Descent:
    def __init__(self, space: SearchSpace, play: Play) -> None:
        self.space, self.play = space, play
        self.heated = play([space.origin], "heat")
        self.here, self.gauge = space.origin, Gauge(self.heated[space.origin])
        self.start = self.readings = self.gauge.read(self.heated[space.origin])
        self.stronger = self.gauge.stronger()
        # Each setting's card, among the readings; 0 if it has no draw worth.
        self.slots = [self.gauge.slots.get(("cards", each.card or ""), 0) for each in space.settings]
        self.effects: dict[Step, Readings] = {}  # only the differences between one setting's values count
        self.tried: set[Step] = set()
        self.harmful: set[Step] = set()  # each made its card an outlier in the heat
        self.slopes: dict[str | None, list[float]] = {}  # by column, the draw worth that each step up has brought

    def run(self, suggested: Mapping[str, int]) -> list[Evaluation]:
        """Those that played in the heat."""
        self._start_from(suggested)
        stalls = 0
        for _ in range(MOST_ROUNDS):
            # The scenario itself has failed on a fresh seed, however well it does on this one.
            on_target = self.here != self.space.origin and not self.gauge.distance(self.readings)
            guided, blind = ([], []) if on_target else self._untried()
            self._probe([*guided[:PROBES], *blind[:PROBES], *self._milder()])
            if self._move():
                stalls = 0
            elif not any(abs(step.to - self.here[step.setting]) == 1 for step in blind[PROBES:]):
                stalls += 1
            if stalls >= (1 if on_target else PATIENCE):
                break
        return list(self.heated.values())

    def _start_from(self, suggested: Mapping[str, int]) -> None:
        """A card may be too far out for steps to reach, if each on the way only upsets the roles."""
        settings = enumerate(self.space.settings)
        steps = [
            Step(n, s.values.index(suggested[s.path])) for n, s in settings if suggested.get(s.path, "") in s.values
        ]
        self._probe(steps)
        point = reduce(moved, steps, self.here)
        self.heated |= self.play([point], "heat")
        if point in self.heated and self._sound(self.heated[point]):
            self.here, self.readings = point, self.gauge.read(self.heated[point])

    def _untried(self) -> tuple[list[Step], list[Step]]:
        """The steps whose effect draw worth can guess, most promising first; and the rest, shortest first."""
        slopes, promise, blind = {column: fmean(each) for column, each in self.slopes.items()}, {}, []
        now = float(self.gauge.distance(self.readings))
        for step in self._steps():
            setting, slot = self.space.settings[step.setting], self.slots[step.setting]
            if not (slot and setting.card and setting.ordered):
                blind.append(step)
                continue
            length, slope = step.to - self.here[step.setting], slopes.get(setting.column)
            gains = np.array([GUESS, -GUESS] if slope is None else [slope]) * length
            after = self.readings + np.outer(gains, self.stronger[setting.card])
            # The strongest cards are the ones to weaken, and the weakest to strengthen.
            straying = (abs(after) - abs(self.readings) + BREAKING * self.gauge.outside(after))[:, slot]
            gain = now - (self.gauge.distance(after) + STRAYING * straying + self._price(step)).min()
            promise[step] = round(gain / abs(length) if gain > 0 else gain, 9)  # a leap is a rougher guess
        blind.sort(key=lambda step: abs(step.to - self.here[step.setting]))
        return sorted(promise, key=lambda step: -promise[step]), blind

    def _steps(self) -> Iterator[Step]:
        """Of 1, 2, 4 and so on, since a card may be far out, or its next value no better."""
        for number, (setting, index) in enumerate(zip(self.space.settings, self.here, strict=True)):
            count = len(setting.values)
            for to in (index + sign * 2**power for power in range(count.bit_length()) for sign in (-1, 1)):
                if 0 <= to < count and to != setting.now and Step(number, to) not in self.tried:
                    yield Step(number, to)

    def _milder(self) -> list[Step]:
        """Each harmful change, a step nearer to the scenario's own value."""
        origin = self.space.origin
        steps = (Step(number, to + (1 if to < origin[number] else -1)) for number, to in sorted(self.harmful))
        return [step for step in steps if step not in self.tried and step.to != self.here[step.setting]]

    def _probe(self, steps: Sequence[Step]) -> None:
        self.tried.update(steps)
        played = self.play([self.here, *(moved(self.here, step) for step in steps)], "screening") if steps else {}
        for step in steps:
            if (after := played.get(moved(self.here, step))) and self._sound(after):
                effect = self.gauge.read(after) - self.gauge.read(played[self.here])
                # What a step seems to do to the other cards is mostly chance, which would add up over hundreds.
                chance = self.gauge.chance * np.sqrt(self.gauge.origin.figures["games"] / after.figures["games"])
                noise = self.gauge.is_card & (abs(effect) < chance)
                if slot := self.slots[step.setting]:
                    noise[slot], length = False, step.to - self.here[step.setting]
                    self.slopes.setdefault(self.space.settings[step.setting].column, []).append(effect[slot] / length)
                self.effects[step] = self._effect(step.setting, self.here) + np.where(noise, 0, effect)

    def _sound(self, evaluation: Evaluation) -> bool:
        return not evaluation.broken and len(evaluation.unmeasured) <= len(self.gauge.origin.unmeasured)

    def _effect(self, setting: int, point: Point) -> Readings:
        return self.effects.get(Step(setting, point[setting]), np.zeros_like(self.start))

    def _price(self, step: Step) -> float:
        setting = self.space.settings[step.setting]
        return A_SETTING * (step.to != setting.now) + A_RANGE * setting.size(step.to)

    def _changes(self, point: Point) -> list[Step]:
        return [Step(number, to) for number, to in enumerate(point) if to != self.space.origin[number]]

    def _score(self, changes: Sequence[Step], readings: Readings) -> float:
        """Lowest is best."""
        distance = float(self.gauge.distance(readings))
        slots = sorted({self.slots[step.setting] for step in changes})
        if (outside := self.gauge.outside(readings))[slots].any() or not self.harmful.isdisjoint(changes):
            return inf
        straying = np.maximum(0, abs(readings[slots]) - abs(self.start[slots])).sum() + outside.sum()
        price = sum(map(self._price, changes)) + STRAYING * float(straying)
        return round(distance + OFF_TARGET * (distance > 0) + price, 9)

    def _onward(self, point: Point, readings: Readings) -> list[tuple[float, Point, Readings]]:
        """What each step with a known effect should lead to, best first. Those include taking a change back."""
        changes, found = self._changes(point), []
        back = [Step(number, self.space.origin[number]) for number, _ in changes]
        for step in dict.fromkeys([*self.effects, *back]):
            if step.to != point[step.setting]:
                to = moved(point, step)
                after = readings + self._effect(step.setting, to) - self._effect(step.setting, point)
                made = [each for each in changes if each.setting != step.setting]
                made += [step] * (step.to != self.space.origin[step.setting])
                found.append((self._score(made, after), to, after))
        return sorted(found, key=lambda each: each[0])

    def _move(self) -> bool:
        """Whether it got any further."""
        best, size = self._score(self._changes(self.here), self.readings), self.space.size(self.here)
        singles = self._onward(self.here, self.readings)
        firsts = singles[:FIRST_STEPS] + [each for each in singles[FIRST_STEPS:] if self.space.size(each[1]) < size]
        moves = singles + [second for _, point, after in firsts for second in self._onward(point, after)[:FIRST_STEPS]]
        hopes = [point for score, point, _ in sorted(moves, key=lambda each: each[0]) if score < best]
        played = self.play([point for point in dict.fromkeys(hopes) if point not in self.heated][:MOVES], "heat")
        self.heated |= played
        before = self.here
        for point, evaluation in played.items():
            cards, readings = evaluation.new_outliers, self.gauge.read(evaluation)
            self.harmful |= {step for step in self._changes(point) if self.space.settings[step.setting].card in cards}
            if self._sound(evaluation) and (score := self._score(self._changes(point), readings)) < best:
                best, self.here, self.readings = score, point, readings
        if self.here == before:  # effects add up only roughly, so those that misled are measured again from here
            self._probe([Step(n, to) for point in played for n, to in enumerate(point) if to != before[n]])
        return self.here != before
