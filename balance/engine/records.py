"""What is kept of each game: its outcome, as one number, and its counts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.kit import can
from balance.kit.rules import MOST_PLAYERS
from balance.model import Scenario

Ints = NDArray[np.int64]
Records = NDArray[np.int32]  # indexed by one of these, and then by game. Each event has a number from EVENTS on
OUTCOME, ROUNDS, TURNS, EVENTS = range(4)
# An outcome is the set of winners, which is empty if nobody wins, or one of these.
UNFINISHED = 1 << MOST_PLAYERS  # stopped by max_rounds
STUCK = UNFINISHED + 1  # unfinished too: stopped in a round that does not end
BLAMED = STUCK + 1  # plus the seat
OUTCOMES = BLAMED + MOST_PLAYERS
WHOLE_WIN = 840  # divides evenly among up to eight sides


def winners_of(outcomes: Any) -> Any:
    """The winners of an outcome, or of an array of them."""
    return outcomes * (outcomes < UNFINISHED)


def is_unfinished(outcomes: Any) -> Any:
    return (outcomes == UNFINISHED) | (outcomes == STUCK)


def win_shares(scenario: Scenario, winners: int) -> list[int]:
    """Each seat's part of WHOLE_WIN. Winning sides split it evenly, and each member of a side gets its share."""
    won = [side for side in scenario.sides if any(can(winners, seat) for seat in side)]
    return [WHOLE_WIN // len(won) if any(seat in side for side in won) else 0 for seat in range(len(scenario.players))]


def shares_by_outcome(scenario: Scenario) -> Ints:
    """By outcome and seat."""
    return np.array([win_shares(scenario, winners_of(outcome)) for outcome in range(OUTCOMES)], np.int64)
