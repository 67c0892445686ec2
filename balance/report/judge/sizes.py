"""What is large enough to matter. A verdict weighs an effect's size as well as its interval."""

from collections.abc import Sequence
from enum import Enum
from statistics import fmean
from typing import Literal

from balance.report.words import ROUNDING
from balance.results import Estimate

Ending = Literal["no_winner", "unfinished"]  # the two ways for a game to go unwon

WIN_GAP = 0.03  # between the best and the worst seat, team or strategy; see `gap_limit`
WIN_CHANGE = 0.01  # in one win rate, in the seat gap, or in the share of games with no winner
LENGTH_CHANGE = 0.05  # as a share of the mean length
OFTEN: dict[Ending, float] = {"no_winner": 0.05, "unfinished": 0.01}  # as shares of games
RARE_EVENT = 0.01  # a rule that fires in a smaller share of games almost never fires
FEWEST_CASES = 100  # a figure that rests on fewer positions, or games, is not charted or put into words


class Size(Enum):
    """Where a difference's interval lies, against zero and the least difference that matters."""

    LARGE = "large enough to matter"  # wholly beyond the limit
    BORDERLINE = "real, and may be large enough to matter"  # clear of zero, and across the limit
    SMALL = "real, but too small to matter"  # clear of zero, and within the limit
    NONE = "no difference that matters"  # across zero, and within the limit
    UNKNOWN = "too few games to tell"  # across both

    @property
    def real(self) -> bool:
        return self in (Size.LARGE, Size.BORDERLINE, Size.SMALL)

    @property
    def notable(self) -> bool:
        return self in (Size.LARGE, Size.BORDERLINE)


def size(difference: Estimate, limit: float) -> Size:
    low, high = difference["low"], difference["high"]
    nearest, furthest = max(low, -high, 0), max(-low, high)
    if nearest >= limit:
        return Size.LARGE
    if nearest > ROUNDING:
        return Size.SMALL if furthest < limit else Size.BORDERLINE
    return Size.NONE if furthest < limit else Size.UNKNOWN


def happens(share: Estimate) -> bool:
    return share["value"] > ROUNDING


def always(share: Estimate) -> bool:
    return share["value"] > 1 - ROUNDING


def too_few(games: int) -> bool:
    """Exact results count no games, and are never too few."""
    return 0 < games < FEWEST_CASES


def gap_limit(fair_share: float) -> float:
    """The least gap in win rates that matters. A point weighs more among eight players than among two."""
    return max(min(WIN_GAP, fair_share / 8), WIN_CHANGE / 10)


def difference(first: Estimate, second: Estimate) -> Estimate:
    """First minus second, with an interval wide enough however the two are correlated."""
    low, high = first["low"] - second["high"], first["high"] - second["low"]
    return Estimate(value=first["value"] - second["value"], low=low, high=high)


def mean(estimates: Sequence[Estimate]) -> Estimate:
    """The mean of the bounds is a safe bound for the mean, however the estimates are correlated."""
    low, high = fmean(each["low"] for each in estimates), fmean(each["high"] for each in estimates)
    return Estimate(value=fmean(each["value"] for each in estimates), low=low, high=high)
