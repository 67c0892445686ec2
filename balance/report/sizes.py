"""What is large enough to matter. A verdict weighs an effect's size as well as its interval."""

from enum import Enum

from balance.report.blocks import Estimate

WIN_GAP = 0.03  # between the best and the worst seat, team or strategy; see `gap_limit`
WIN_CHANGE = 0.01  # in one win rate, in the seat gap, or in the share of games with no winner
LENGTH_CHANGE = 0.05  # as a share of the mean length
OFTEN_NO_WINNER = 0.05
OFTEN_UNFINISHED = 0.01
RARE_EVENT = 0.01  # a rule that fires in a smaller share of games almost never fires
FEWEST_CASES = 100  # a figure that rests on fewer positions, or games, is not charted or put into words
ROUNDING = 1e-10  # exact figures that are equal can differ by this much
PACE = 0.5, 1.5  # a table's pace, as multiples of the assumed seconds a turn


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


def gap_limit(fair_share: float) -> float:
    """Three points, or less where wins are scarce: they weigh more among eight players than among two."""
    return max(min(WIN_GAP, fair_share / 8), WIN_CHANGE / 10)


def difference(first: Estimate, second: Estimate) -> Estimate:
    """First minus second, with an interval wide enough however the two are correlated."""
    return {
        "value": first["value"] - second["value"],
        "low": first["low"] - second["high"],
        "high": first["high"] - second["low"],
    }
