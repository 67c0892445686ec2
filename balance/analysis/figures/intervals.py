"""95% intervals. `docs/internals/statistics.md` gives the reasons for each choice."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil, floor, hypot, sqrt
from statistics import NormalDist, fmean
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from balance.results.figures import Estimate, Length


def quantile(comparisons: int = 1) -> float:
    """Standard errors to either side, so that this many intervals all hold together 95% of the time."""
    return NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1))


Z = quantile()
SMALL_RUN = 300  # games; fewer get wider intervals
UNSEEN_SIZE = 10  # a game of a kind that a small run missed may count this many times as much as those that it saw


def estimate(value: float, low: float, high: float) -> Estimate:
    return {"value": float(value), "low": float(min(low, value)), "high": float(max(high, value))}


def exactly(value: float) -> Estimate:
    return estimate(value, value, value)


def scaled(figure: Estimate, factor: float) -> Estimate:
    low, high = sorted([figure["low"] * factor, figure["high"] * factor])
    return estimate(figure["value"] * factor + 0.0, low + 0.0, high + 0.0)  # adding 0.0 turns -0.0 into 0.0


def share(part: float, games: float) -> Estimate:
    """Wilson's interval, in which a count of zero is not certainty. Shared wins vary less, so it errs wide."""
    value, weight = part / games, Z * Z / games
    centre = (value + weight / 2) / (1 + weight)
    half = sqrt(max(0, weight * value * (1 - value)) + weight * weight / 4) / (1 + weight)
    return estimate(value, max(0, centre - half) if part else 0, min(1, centre + half))


def student(games: int) -> float:
    """Student's quantile, by the start of its series in 1 / degrees of freedom."""
    freedom = max(games - 1, 1)
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def _smallness(games: int) -> float:
    """From 1 down to 0, so that no interval jumps as a run stops being small."""
    return max(0, 1 - games / SMALL_RUN)


def with_unseen(figure: Estimate, games: int, below: float, above: float) -> Estimate:
    """Allows for rare games that a small run missed, given the size of those that it saw, in each direction.

    The spread of a sample says nothing of them, and 1 sample in 20 misses what happens in 3 of every `games`.
    """
    reach = _smallness(games) * min(1, 3 / games) * UNSEEN_SIZE
    return estimate(figure["value"], figure["low"] - reach * below, figure["high"] + reach * above)


def count_size(total: int, squares: int) -> float:
    """The count of the game in which a typical occurrence lies: 20 for what comes in bursts of 20, however seldom."""
    return squares / total if total else 1


def _least_half(games: int) -> float:
    """Games that all agree leave room for a few that differ by one, as a count of zero does."""
    return student(games) ** 2 / games


def mean(total: int, squares: int, games: int, size_if_unseen: float = 1) -> Estimate:
    """The mean of a count. A score interval with variance in proportion to the mean, so it suits rare events too."""
    value = total / games
    spread = (squares * games - total * total) / (total * (games - 1)) if total and games > 1 else 1
    weight = student(games) ** 2 * spread / games
    half = sqrt(weight * value + weight * weight / 4) or _least_half(games)
    usual = estimate(value, max(0, value + weight / 2 - half) if total else 0, value + weight / 2 + half)
    return with_unseen(usual, games, 0, count_size(total, squares) if total else size_if_unseen)


def mean_count(counts: ArrayLike) -> Estimate:
    """The same, given each game's count."""
    each = np.asarray(counts).astype(object)  # Python's integers cannot overflow
    return mean(each.sum(), (each**2).sum(), len(each))


def mean_amount(amounts: ArrayLike) -> Estimate:
    """Of any numbers, one for each game. A single game says nothing of the spread, so its own size stands in."""
    each = np.asarray(amounts)
    value, games = each.mean(), len(each)
    spread = each.std(ddof=1) if games > 1 else abs(value)
    half = student(games) * spread / games**0.5 if np.ptp(each) else max(student(games) * spread, _least_half(games))
    return with_unseen(estimate(value, value - half, value + half), games, spread, spread)


def length(mean: Estimate, counts: Mapping[int, int]) -> Length:
    """Given the games of each length. The true median and p95 each lie between two of them: order statistics.

    Of very few games, all may lie on one side of it: under 6 for the median, and under 72 for p95.
    """
    lengths = sorted(counts)
    so_far = list(accumulate(counts[each] for each in lengths))
    games = so_far[-1]

    def percentile(percent: int) -> list[float]:
        part = percent / 100
        half = Z * sqrt(games * part * (1 - part))
        low, high = max(1, floor(games * part - half)), min(games, ceil(games * part + half) + 1)
        value, least, most = (lengths[bisect_left(so_far, rank)] for rank in (-(-games * percent // 100), low, high))
        return [value, 0 if (1 - part) ** games > 0.025 else least, most * UNSEEN_SIZE if part**games > 0.025 else most]

    (median, *median_ends), (p95, *p95_ends) = percentile(50), percentile(95)
    return {"mean": mean, "median": median, "p95": p95, "intervals": {"median": median_ends, "p95": p95_ends}}


def average(parts: Sequence[Estimate]) -> Estimate:
    """The mean of independent estimates, whatever their sizes: the distances to their ends add as squares."""
    value = fmean(part["value"] for part in parts)
    below = hypot(*(part["value"] - part["low"] for part in parts)) / len(parts)
    above = hypot(*(part["high"] - part["value"] for part in parts)) / len(parts)
    return estimate(value, value - below, value + above)


def _mean_square(squares: float, games: int) -> float:
    """Of paired differences. Two imagined games, one each way, keep no change from being certainty."""
    return max(squares / games, (squares + 2) / (games + 2))


def share_difference(total: float, squares: float, games: int, comparisons: int = 1) -> Estimate:
    """The mean of paired differences in shares. A score interval, with a game to spare in a small run."""
    value, weight = total / games, quantile(comparisons) ** 2 / games
    half = sqrt(max(0, weight * ((1 + weight) * _mean_square(squares, games) - value * value)))
    half += _smallness(games) / games
    return estimate(value, max(-1, (value - half) / (1 + weight)), min(1, (value + half) / (1 + weight)))


def difference(total: float, squares: float, games: int) -> Estimate:
    """The mean of paired differences in counts."""
    value = total / games
    variance = max(0, squares / games - value * value) + 2 / (games + 2)
    half = student(games) * sqrt(variance / max(games - 1, 1))
    return estimate(value, value - half, value + half)


def clustered(n: float, d: float, nn: float, dd: float, nd: float) -> Estimate:
    """The mean gain d / n over positions, from sums over games. A game's positions are not independent."""
    value = d / n
    half = Z * sqrt(max(0, dd - 2 * value * nd + value * value * nn) + 2) / n
    return estimate(value, max(-1, value - half), min(1, value + half))


def cluster_sums(parts: NDArray[Any], wholes: NDArray[Any]) -> NDArray[np.int64]:
    """What `clustered_share` needs, summed over games: the first axis."""
    terms = wholes > 0, wholes, parts, wholes * wholes, parts * parts, wholes * parts
    return np.stack([term.sum(axis=0) for term in terms], axis=-1).astype(np.int64)


def clustered_share(sums: NDArray[np.int64], unit: int = 1) -> Estimate | None:
    """Parts, in this unit, over wholes: Wilson's interval for as many independent cases as would vary as much."""
    games, n, d, nn, dd, nd = sums.tolist()
    if not games:
        return None
    value = d / unit / n
    spread, residuals = value * (1 - value), (dd * n * n - 2 * d * nd * n + d * d * nn) / (n * unit) ** 2
    # One imagined game, all of whose cases go the same way, keeps a few like games from being certainty.
    cases = spread * n * n / (residuals + spread * nn / games) if spread else games
    wilson = share(value * cases, cases)
    return estimate(value, wilson["low"], wilson["high"])
