"""What has been shown, and what is large enough to matter."""

from collections.abc import Sequence
from enum import Enum
from statistics import fmean
from typing import Literal

from balance.report.words import ROUNDING
from balance.results import Estimate
from balance.results.sizes import together, widened

Ending = Literal["no_winner", "unfinished"]  # the two ways for a game to go unwon

LENGTH_CHANGE = 0.05  # as a share of the mean length
OFTEN: dict[Ending, float] = {"no_winner": 0.05, "unfinished": 0.01}  # as shares of games
OFTEN_SHARED = 0.2  # the share of games that end in a tie
MOSTLY = 0.5  # of games
RARE_EVENT = 0.01  # a rule that fires in a smaller share of games almost never fires
FEWEST_CASES = 100  # a figure that rests on fewer positions, or games, is not charted or put into words


class Size(Enum):
    """Where a difference lies, against zero and the least difference that matters. Only LARGE "pays" or "beats"."""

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

    @property
    def negligible(self) -> bool:
        return self in (Size.SMALL, Size.NONE)


def size(difference: Estimate, limit: float, among: int = 1, suspects: int = 1) -> Size:
    """`among` counts all the comparisons that its question makes, whether or not they are put into words.

    To be within the limit claims no effect, so the 95% interval decides that. But where the report names whichever
    of several `suspects` makes no difference, they share its 1 chance in 20.
    """
    wide, usual = widened(difference, among), together(difference, suspects) if suspects > 1 else difference
    nearest, furthest = max(wide["low"], -wide["high"], 0), max(-usual["low"], usual["high"])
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


def difference(first: Estimate, second: Estimate) -> Estimate:
    """First minus second, with an interval wide enough however the two are correlated."""
    low, high = first["low"] - second["high"], first["high"] - second["low"]
    return Estimate(value=first["value"] - second["value"], low=low, high=high)


def mean(estimates: Sequence[Estimate]) -> Estimate:
    """The mean of the bounds is a safe bound for the mean, however the estimates are correlated."""
    low, high = fmean(each["low"] for each in estimates), fmean(each["high"] for each in estimates)
    return Estimate(value=fmean(each["value"] for each in estimates), low=low, high=high)
