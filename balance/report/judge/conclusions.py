"""The conclusions that a designer would draw from a match, in a form that can be compared across a sweep."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from balance.report.judge.actions import action_values
from balance.report.judge.fairness import unfairness
from balance.report.judge.sides import Competitor, anyone_wins, confounded, has_rivals, side_noun, sides, strategies
from balance.report.judge.sizes import OFTEN, WIN_CHANGE, Size, difference, size
from balance.results import Estimate, Figures
from balance.results.figures import VariantFigures

MOST_PAIRED = 4  # with more strategies than this, only the best is named


class Claim(NamedTuple):
    """One match's answer to a question."""

    clause: str
    firm: bool = True  # it takes a side, so another firm claim contradicts it; "about as well" does not
    sure: bool = True  # false if more games are needed
    dull: bool = False  # not worth a word while it holds everywhere


class Conclusion(NamedTuple):
    """The claims that answer one question, each with the points at which it holds."""

    claims: dict[Claim, list[VariantFigures]]

    @property
    def reverses(self) -> bool:
        return sum(claim.firm for claim in self.claims) > 1

    @property
    def steady(self) -> bool:
        return len(self.claims) == 1 and next(iter(self.claims)).sure

    @property
    def fades(self) -> bool:
        """Whether it holds at some points, and surely makes no difference at others."""
        return not self.reverses and sum(claim.sure for claim in self.claims) > 1


def conclusions(points: Sequence[VariantFigures]) -> list[Conclusion]:
    found: dict[Hashable, Conclusion] = {}
    for point in points:
        for question, claim in _claims(point):
            found.setdefault(question, Conclusion({})).claims.setdefault(claim, []).append(point)
    return list(found.values())


def _unsure(whether: str) -> Claim:
    return Claim(f"too close to call {whether}", firm=False, sure=False)


def _claims(figures: Figures) -> Iterator[tuple[Hashable, Claim]]:
    """Each claim, after a key that stands for its question."""
    if has_rivals(figures) and anyone_wins(figures) and not confounded(figures):
        noun, by_name = side_noun(figures), sorted(strategies(figures))
        fair = Claim(f"the {noun}s are fair")
        claims = {Size.LARGE: Claim(f"the {noun}s are unfair"), Size.SMALL: fair, Size.NONE: fair}
        yield "fair", claims.get(unfairness(figures), _unsure(f"whether the {noun}s are fair"))
        yield "best side", _best(sides(figures), noun)
        if len(by_name) > MOST_PAIRED:
            yield "best strategy", _best(by_name, "strategy")
        else:
            for (one, mine), (other, theirs) in combinations(by_name, 2):
                ways = f"{one} beats {other}", f"{other} beats {one}", f"{one} and {other} do about as well"
                yield (one, other), _by_sign(difference(mine, theirs), *ways)
    for kind, values in action_values(figures).items():
        for who, value in values.items():
            option = f"the option to {kind}"
            ways = f"{option} helps {who}", f"{option} hurts {who}", f"{option} hardly matters to {who}"
            yield (kind, who, "value"), _by_sign(value, *ways)
    for key, often in OFTEN.items():
        how = "have no winner" if key == "no_winner" else "do not finish"
        if figures[key]["low"] >= often:
            yield key, Claim(f"{often:.0%} of games or more {how}")
        elif figures[key]["high"] < often:
            yield key, Claim(f"under {often:.0%} of games {how}", dull=True)
        else:
            yield key, _unsure(f"whether {often:.0%} of games {how}")


def _by_sign(change: Estimate, more: str, less: str, same: str) -> Claim:
    weighed = size(change, WIN_CHANGE)
    if weighed.notable:
        return Claim(more if change["value"] > 0 else less)
    return _unsure(f"whether {more}") if weighed is Size.UNKNOWN else Claim(same, firm=False)


def _best(competitors: Sequence[Competitor], noun: str) -> Claim:
    *_, second, best = sorted(competitors, key=lambda each: each.win_rate["value"])
    lead = size(difference(best.win_rate, second.win_rate), WIN_CHANGE)
    if lead.notable:
        return Claim(f"{best.name} wins most")
    return _unsure(f"which {noun} wins most") if lead is Size.UNKNOWN else Claim(f"no one {noun} leads", firm=False)
