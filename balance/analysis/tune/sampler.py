"""Explores a space that is too large to play in full: by a genetic search, and then step by step from the best found.

It uses no library's optimiser, because their proposals change between releases, and a seed must give one answer.
"""

from collections.abc import Callable, Mapping, Sequence
from heapq import nsmallest
from random import Random
from typing import TypeVar

from balance.analysis.tune.evaluation import Evaluation
from balance.analysis.tune.space import Axis, Point, SearchSpace

AT_ONCE = 10  # fixed, so that the number of threads cannot steer the search
PARENTS = 6  # the best so far, from which new points are bred

T = TypeVar("T")
Screen = Callable[[Sequence[Point]], None]


def explore(space: SearchSpace, budget: int, screen: Screen, seen: Mapping[Point, Evaluation | None]) -> None:
    """Screens up to `budget` points. Screening adds them to `seen`, as None if the rules forbid them."""
    screen(list(dict.fromkeys(space.neighbours(space.origin)))[: budget // 10])
    _sample(space, budget // 2 - len(seen), screen, seen)
    # Sampling finds the region, but seldom leaves a setting exactly as it was, which a small change must.
    spent: set[Point] = set()
    while len(seen) < budget:
        left = [each for point, each in seen.items() if each and point not in spent]
        if not left:
            return
        best = min(left, key=lambda each: each.merit).candidate.point
        fresh = [point for point in dict.fromkeys(space.neighbours(best)) if point not in seen]
        if len(fresh) <= AT_ONCE:
            spent.add(best)
        screen(fresh[: min(AT_ONCE, budget - len(seen))])


def _sample(space: SearchSpace, count: int, screen: Screen, seen: Mapping[Point, Evaluation | None]) -> None:
    """The first fifth are drawn at random, and the rest are bred."""
    random = Random(space.base.seed)
    for done in range(0, count, AT_ONCE):
        best = nsmallest(PARENTS, filter(None, seen.values()), key=lambda each: each.merit)
        parents = [each.candidate.point for each in best] if done > count // 5 else []
        screen([_proposal(space, parents, random) for _ in range(min(AT_ONCE, count - done))])


def _proposal(space: SearchSpace, parents: Sequence[Point], random: Random) -> Point:
    """Each setting comes from one of two parents, and then one or two of them move."""
    if not parents:
        staying = _pick([0, 0.5], random)  # a small change is wanted, but some targets need every setting to move
        drawn = [_pick(range(len(setting.values)), random) for setting in space.settings]
        return tuple(now if random.random() < staying else new for now, new in zip(space.origin, drawn, strict=True))
    point = [_pick(pair, random) for pair in zip(_pick(parents, random), _pick(parents, random), strict=True)]
    for _ in range(_pick([1, 2], random)):
        number = _pick(range(len(point)), random)
        point[number] = _moved(space.settings[number], point[number], random)
    return tuple(point)


def _moved(setting: Axis, index: int, random: Random) -> int:
    """A number moves by up to a power of two, so that a long range gets both leaps and small steps."""
    count = len(setting.values)
    reach = 2 ** _pick(range(count.bit_length()), random) if setting.ordered else count
    near = range(max(0, index - reach), min(count, index + reach + 1))
    return _pick([each for each in near if each != index] or [index], random)


def _pick(items: Sequence[T], random: Random) -> T:
    """Python promises the same draws in every release for `random()` alone."""
    return items[int(random.random() * len(items))]
