"""The lineups of roles that a run covers. Not public."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, permutations, product
from random import Random

from balance.kit.roles import Lineup

LONGEST_CYCLE = 800  # lineups times seatings, unless even the smallest balanced sample is longer
DRAFTS = 40  # from which each lineup of a sample is picked


@lru_cache(maxsize=64)
def lineups(roles: tuple[str, ...], seats: int, most: int) -> tuple[list[Lineup], bool]:
    """Every way to fill the seats, or else a sample; and whether that is all. Roles repeat only if they are few."""
    every = list(islice(_every(len(roles), seats), most + 1))
    complete = len(every) <= most
    chosen = every if complete else _sample(len(roles), seats, most)
    return [tuple(roles[role] for role in each) for each in chosen], complete


def _every(roles: int, seats: int) -> Iterator[Sequence[int]]:
    if roles >= seats:
        return permutations(range(roles), seats)
    even = {seats // roles, -(-seats // roles)}
    return (each for each in product(range(roles), repeat=seats) if {*map(each.count, range(roles))} <= even)


def _sample(roles: int, seats: int, most: int) -> Iterator[Sequence[int]]:
    """A cyclic design: each lineup comes with all its shifts, so every role plays equally often.

    Two roles then meet as often as their difference occurs in the lineups, so those are picked to even that out.
    Each also goes round the table, or a seat's edge would pass for one role's lead over another.
    """
    random, differences = Random(0), Counter[int]()  # Python promises the same draws in every release for `random()`

    def shuffled(items: Sequence[int]) -> list[int]:
        return sorted(items, key=lambda _: random.random())

    def with_those_of(lineup: Sequence[int]) -> Counter[int]:
        return differences + Counter((one - other) % roles for one, other in permutations(lineup, 2))

    for _ in range(max(1, most // (roles * seats))):
        drafts = [shuffled((shuffled(range(roles)) * seats)[:seats]) for _ in range(DRAFTS)]
        lineup = min(drafts, key=lambda each: sum(times * times for times in with_those_of(each).values()))
        differences = with_those_of(lineup)
        for shift, turn in product(range(roles), range(seats)):
            yield [(role + shift) % roles for role in (*lineup[turn:], *lineup[:turn])]
