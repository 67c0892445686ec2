"""The functions of a hand, and every way to deal one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from math import comb
from typing import Literal, NamedTuple

from balance.chances.work import Work, product_steps

Values = tuple[int | None, ...]  # None for a blank, which adds nothing


class Function(NamedTuple):
    """A `count` is a sum of ones and noughts."""

    name: Literal["sum", "set", "run", "distinct"]
    values: Values  # of each kind of card


class Tally(NamedTuple):
    """What a function needs to remember of the cards dealt so far."""

    result: int = 0
    streak: int = 0  # the run that the next value would add to
    held: tuple[tuple[int, int], ...] = ()  # each value that is not yet settled, and the cards that have it


def deal(
    functions: Sequence[Function], copies: Sequence[int], sizes: range, work: Work
) -> dict[int, Counter[tuple[int, ...]]]:
    """For each size, the number of hands that give the functions each combination of results.

    It takes none, one or more of each kind of card in turn, and merges the hands whose tallies are the same.
    icepool's own deals build Pascal's triangle up to the size of the deck, which a large deck has no memory for.
    """
    kinds = _kinds(functions, copies)
    columns = [tuple(values[place] for values in kinds) for place in range(len(functions))]
    settling = [_settling(function.name, column) for function, column in zip(functions, columns, strict=True)]
    left = sum(copies)
    most_hands = comb(left, min(sizes[-1], left // 2))
    steps = (3 + len(functions)) * product_steps(most_hands, most_hands)
    hands = {(0, (Tally(),) * len(functions)): 1}
    for kind, (values, held) in enumerate(kinds.items()):
        left, most = left - held, min(held, sizes[-1])
        work.spend(most * steps)
        ways = [comb(held, taken) for taken in range(most + 1)]
        after = [
            _taking(function.name, value, settled[kind], most, work)
            for function, value, settled in zip(functions, values, settling, strict=True)
        ]
        following: defaultdict[tuple[int, tuple[Tally, ...]], int] = defaultdict(int)
        for (drawn, tallies), weight in hands.items():
            takes = range(max(0, sizes[0] - drawn - left), min(most, sizes[-1] - drawn) + 1)
            work.spend((1 + len(takes)) * steps)
            options = [taking(tally) for taking, tally in zip(after, tallies, strict=True)]
            for taken in takes:
                following[drawn + taken, tuple([each[taken] for each in options])] += weight * ways[taken]
        hands = following
    dealt: dict[int, Counter[tuple[int, ...]]] = {size: Counter() for size in sizes}
    for (drawn, tallies), weight in hands.items():
        dealt[drawn][tuple(tally.result for tally in tallies)] += weight
    return dealt


def _kinds(functions: Sequence[Function], copies: Sequence[int]) -> dict[Values, int]:
    """The copies of each kind that the functions can tell apart, in an order that settles values early."""
    kinds: Counter[Values] = Counter()
    for kind, held in enumerate(copies):
        kinds[tuple(function.values[kind] for function in functions)] += held
    urgency = [(name == "run", name != "sum", len(set(values))) for name, values in functions]
    places = sorted(range(len(functions)), key=urgency.__getitem__, reverse=True)
    return dict(sorted((+kinds).items(), key=lambda kind: [kind[0][place] or 0 for place in places]))


def _settling(name: str, column: Values) -> list[list[tuple[int, bool]]]:
    """For each kind, the values that no later kind can add to, and whether a run could go on from each."""
    last = {value: kind for kind, value in enumerate(column) if value is not None}
    values = sorted(last)
    when = [last[value] for value in values]
    settled: list[list[tuple[int, bool]]] = [[] for _ in column]
    for value, kind in zip(values, accumulate(when, max) if name == "run" else when, strict=True):
        settled[kind].append((value, value + 1 in last))
    return settled


def _taking(
    name: str, value: int | None, settled: Sequence[tuple[int, bool]], most: int, work: Work
) -> Callable[[Tally], list[Tally]]:
    """From a tally to those that follow it, by the number that are taken of one kind."""

    def take(tally: Tally, taken: int) -> Tally:
        if name == "sum":
            return Tally(tally.result + taken * (value or 0))
        result, streak, held = tally.result, tally.streak, dict(tally.held)
        if taken and value is not None:
            held[value] = held.get(value, 0) + taken if name == "set" else 1
        for each, goes_on in settled:
            cards = held.pop(each, 0)
            if name == "run":
                streak = streak + 1 if cards else 0
                result, streak = max(result, streak), streak * goes_on
            else:
                result = max(result, cards) if name == "set" else result + cards
        return Tally(result, streak, tuple(sorted(held.items())))

    @cache
    def taking(tally: Tally) -> list[Tally]:
        work.spend((most + 1) * (3 if name == "sum" else 6 + len(tally.held) + len(settled)))
        return [take(tally, taken) for taken in range(most + 1)]

    return taking
