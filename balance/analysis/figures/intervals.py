"""95% intervals. `docs/statistics.md` gives the reasons for each choice."""

from math import sqrt
from statistics import NormalDist

from balance.results import Estimate as Estimate


def quantile(comparisons: int = 1) -> float:
    """Standard errors to either side, so that this many intervals all hold together 95% of the time."""
    return NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1))


Z = quantile()


def estimate(value: float, low: float, high: float) -> Estimate:
    return {"value": float(value), "low": float(min(low, value)), "high": float(max(high, value))}


def exactly(value: float) -> Estimate:
    return estimate(value, value, value)


def scaled(figure: Estimate, factor: float) -> Estimate:
    low, high = sorted([figure["low"] * factor, figure["high"] * factor])
    return estimate(figure["value"] * factor + 0.0, low + 0.0, high + 0.0)  # adding 0.0 turns -0.0 into 0.0


def share(part: float, games: int) -> Estimate:
    """Wilson's interval, in which a count of zero is not certainty."""
    value, weight = part / games, Z * Z / games
    centre = (value + weight / 2) / (1 + weight)
    half = sqrt(max(0, weight * value * (1 - value)) + weight * weight / 4) / (1 + weight)
    return estimate(value, max(0, centre - half) if part else 0, min(1, centre + half))


def _small_sample(games: int) -> float:
    """Student's quantile, by the start of its series in 1 / degrees of freedom."""
    freedom = max(games - 1, 1)
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def mean(total: int, squares: int, games: int) -> Estimate:
    """The mean of a count. A score interval with variance in proportion to the mean, so it suits rare events too."""
    value = total / games
    spread = (squares * games - total * total) / (total * (games - 1)) if total and games > 1 else 1
    weight = _small_sample(games) ** 2 * spread / games
    half = sqrt(weight * value + weight * weight / 4)
    return estimate(value, max(0, value + weight / 2 - half) if total else 0, value + weight / 2 + half)


def _mean_square(squares: float, games: int) -> float:
    """Of paired differences. Two imagined games, one each way, keep no change from being certainty."""
    return max(squares / games, (squares + 2) / (games + 2))


def share_difference(total: float, squares: float, games: int, comparisons: int = 1) -> Estimate:
    """The mean of paired differences in shares. A score interval, as Wilson's is, so it holds for few games."""
    value, weight = total / games, quantile(comparisons) ** 2 / games
    half = sqrt(max(0, weight * ((1 + weight) * _mean_square(squares, games) - value * value)))
    return estimate(value, max(-1, (value - half) / (1 + weight)), min(1, (value + half) / (1 + weight)))


def difference(total: float, squares: float, games: int) -> Estimate:
    """The mean of paired differences in counts."""
    value = total / games
    variance = max(0, squares / games - value * value) + 2 / (games + 2)
    half = _small_sample(games) * sqrt(variance / max(games - 1, 1))
    return estimate(value, value - half, value + half)


def clustered(n: float, d: float, nn: float, dd: float, nd: float) -> Estimate:
    """The mean gain d / n over positions, from sums over games, each of which is one cluster."""
    value = d / n
    half = Z * sqrt(max(0, dd - 2 * value * nd + value * value * nn) + 2) / n
    return estimate(value, max(-1, value - half), min(1, value + half))
