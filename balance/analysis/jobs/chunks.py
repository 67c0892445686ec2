"""How few games a job may be cut into. Each seating of each match costs a call from Python in every chunk."""

from collections.abc import Sequence
from math import lcm

from balance.engine.match import fastest_way
from balance.model import Scenario

FEW_CALLS = 300  # a chunk with no more than these is short enough for the runner to grow it by itself
GAMES_A_CALL = {"lanes": 4096, "compiled": 256}  # enough to outweigh the call
FEWEST_CHUNKS = 8  # so that threads share the work, and an interrupted run has something to show


def whole_cycles(games: int, cycle: int) -> int:
    return -(-games // cycle) * cycle


def common_cycle(scenarios: Sequence[Scenario]) -> int:
    return lcm(*(len(scenario.seatings) for scenario in scenarios))


def least_chunk(scenarios: Sequence[Scenario], games: int, interpreted: bool) -> int:
    """Whole cycles of every scenario. A runner would grow its chunks to this, but only after paying for many calls."""
    cycle, calls = common_cycle(scenarios), [len(scenario.seatings) for scenario in scenarios]
    if interpreted or sum(calls) <= FEW_CALLS:
        return cycle
    each = min(GAMES_A_CALL[fastest_way(scenario)] // scenario.cost for scenario in scenarios)
    return whole_cycles(max(1, min(each * max(calls), games // FEWEST_CHUNKS)), cycle)
