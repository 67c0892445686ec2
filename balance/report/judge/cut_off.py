"""What two matches can be said to differ in, when `max_rounds` cut some of their games off.

Those games would have lasted longer, and someone might have won them, so a mean length or a win rate is a bound.
"""

from math import inf

from balance.report import words
from balance.report.cells import Cell
from balance.report.judge.sizes import MOSTLY, OFTEN, Size, happens, size
from balance.results import Estimate, Figures
from balance.results.sizes import gap_limit


def at_least(unfinished: Estimate) -> str:
    """What goes before a mean length."""
    return "at least " if happens(unfinished) else ""


def as_bound(length: Cell, unfinished: Estimate) -> Cell:
    return length._replace(text=at_least(unfinished) + length.text)


def mean_rounds(figures: Figures) -> str:
    return at_least(figures["unfinished"]) + words.fixed(figures["rounds"]["mean"]["value"], 1)


def shortened(figures: Figures) -> bool:
    """Whether the unfinished games weigh enough in the mean length to spoil a comparison."""
    rounds = figures["rounds"]
    return figures["unfinished"]["value"] * len(rounds["histogram"]) > OFTEN["unfinished"] * rounds["mean"]["value"]


def length_doubt(shorter: Figures, longer: Figures) -> float | None:
    """How much of a difference in length may be the cap's doing; None if the cap plays no part."""
    return inf if shortened(shorter) else 0 if shortened(longer) else None


def share_doubt(one: Figures, other: Figures) -> float | None:
    """The same for a difference in who wins. Matches that lose as many games to the cap compare like with like."""
    least, most = sorted(each["unfinished"]["value"] for each in (one, other))
    return most if most >= MOSTLY or most - least >= OFTEN["unfinished"] else None


def gap_doubt(figures: Figures) -> float | None:
    """The unfinished games of one match, if they are enough to hold, or to close, a gap that matters."""
    unfinished = figures["unfinished"]["value"]
    return unfinished if unfinished >= gap_limit(figures["fair_share"]) else None


def size_despite(doubt: float | None, difference: Estimate, limit: float, among: int) -> Size:
    """With any doubt, a difference can be shown to be large, but not to be small."""
    if doubt is None:
        return size(difference, limit, among)
    return Size.LARGE if size(difference, limit + doubt, among) is Size.LARGE else Size.UNKNOWN
