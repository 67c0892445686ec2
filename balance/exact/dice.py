"""Dice that roll every outcome in turn, and a log that keeps a step's events.

A step is run once for each way that its draws can fall. The path holds the option taken at each draw,
and `advance` turns it like an odometer.
"""

from typing import NamedTuple

import numpy as np

from balance.kit import Row
from balance.kit.dice import BAD_SIDES, MOST_SIDES, Weights, weighed
from balance.kit.lanes import exactly

MOST_DRAWS = 100  # in one step or one decision
MOST_NOTES = 10_000  # events between two stored positions
# A path starts with these. Then each draw has two cells: the option taken, and how many there are.
DRAWN, LENGTH, LIKELIHOOD, DRAWS = range(4)
PATH_CELLS = DRAWS + 2 * MOST_DRAWS
ONE = 0x3FF0000000000000  # as_bits(1.0)


class Endless(Exception):
    """A step or a bot has too many outcomes to go through."""


def as_bits(number: float) -> int:
    """Rows hold whole numbers, so a chance is kept as its bits."""
    return int(np.float64(number).view(np.int64))


def as_float(bits: int) -> float:
    return float(np.int64(bits).view(np.float64))


def times(chance: int, other: int) -> int:
    return as_bits(as_float(chance) * as_float(other))


def rewind(path: Row) -> None:
    """Before each run of the step."""
    path[DRAWN], path[LIKELIHOOD] = 0, ONE


def advance(path: Row) -> bool:
    """Moves on to the next outcome. After the last, it returns False and leaves the path empty."""
    while path[LENGTH]:
        draw = DRAWS + 2 * (path[LENGTH] - 1)
        path[draw] += 1
        if path[draw] < path[draw + 1]:
            return True
        path[LENGTH] -= 1
    return False


def _option(path: Row, options: int) -> int:
    if options == 1:
        return 0
    draw = DRAWS + 2 * path[DRAWN]
    if path[DRAWN] == path[LENGTH]:
        if path[LENGTH] == MOST_DRAWS:
            raise Endless
        path[draw], path[draw + 1] = 0, options
        path[LENGTH] += 1
    path[DRAWN] += 1
    return path[draw]


def _weigh(path: Row, chance: float) -> None:
    path[LIKELIHOOD] = times(path[LIKELIHOOD], as_bits(chance))


def _check(sides: int) -> None:
    if not 1 <= sides <= MOST_SIDES:
        raise ValueError(BAD_SIDES)


class EveryRoll(NamedTuple):
    """Stands in for `kit.Dice`, and takes the outcome that the path names."""

    path: Row

    def roll(self, sides: int, when: bool = True) -> int:
        if not when:
            return 0
        sides = exactly(sides)
        _check(sides)
        _weigh(self.path, 1 / sides)
        return _option(self.path, sides) + 1

    def pool(self, faces: Row, sides: int) -> None:
        sides = exactly(sides)
        _check(sides)
        face, alike, chance = sides, 0, 1.0
        for die in range(len(faces)):
            step = _option(self.path, face)
            face, alike = face - step, 1 if step else alike + 1
            faces[die] = face
            chance *= (die + 1) / (alike * sides)  # counts the orders in which these faces can fall
        _weigh(self.path, chance)

    def chance(self, share: float) -> bool:
        if not 0 < share < 1:
            return share >= 1
        happens = _option(self.path, 2) == 1
        _weigh(self.path, share if happens else 1 - share)
        return happens

    def pick(self, weights: Weights) -> int:
        total, whole = weighed(weights)
        if whole:
            _check(exactly(total))
        possible = 0
        for weight in weights:
            possible += weight > 0
        index, skips = 0, _option(self.path, possible)
        while skips or not weights[index]:
            skips -= weights[index] > 0
            index += 1
        _weigh(self.path, weights[index] / total)
        return index

    def draw(self, deck: Row) -> int:
        kind = self.pick(deck)
        deck[kind] -= 1
        return kind


class EventList(NamedTuple):
    """Stands in for `kit.Log`."""

    noted: Row  # how many, and then the events in order
    events: int

    def note(self, event: int, seat: int = -1, value: int = 0, when: bool = True) -> None:
        if when:
            if not 0 <= event < self.events:
                raise IndexError("the game has no event of this number")
            if self.noted[0] == MOST_NOTES:
                raise Endless
            self.noted[0] += 1
            self.noted[self.noted[0]] = event

    def only_counts(self) -> Row:
        return self.noted[:0]
