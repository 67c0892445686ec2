"""What a sweep answers: its trend, its best point, and whether a designer's conclusions depend on the point."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from balance.report import words
from balance.report.judge import names, roles, targets
from balance.report.judge.actions import action_values, option
from balance.report.judge.fairness import unfairness
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import (
    Competitor,
    anyone_wins,
    confounded,
    has_rivals,
    has_roles,
    roles_mixed_with,
    side_noun,
    sides,
    strategies,
)
from balance.report.judge.sizes import OFTEN, Size, difference, size
from balance.report.judge.sweep_grid import SweepGrid
from balance.report.judge.trends import of_bests, of_trends, trends
from balance.results import Estimate, Figures, ResultsData
from balance.results.figures import MET, TOO_CLOSE, VariantFigures
from balance.results.sizes import WIN_CHANGE, widened

MOST_PAIRED = 4  # with more strategies than this, only the best is named
MOST_STEADY = 2  # conclusions in a sentence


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
    among = sum(map(_comparisons, points))
    for point in points:
        for question, claim in _claims(point, among):
            found.setdefault(question, Conclusion({})).claims.setdefault(claim, []).append(point)
    return list(found.values())


def _comparisons(figures: Figures) -> int:
    """Those behind `_claims`: the gap, each pair of sides and of strategies, the roles, actions and endings."""
    pairs = comb(len(sides(figures)), 2) + comb(len(strategies(figures)), 2)
    pairs += len(roles.QUESTIONS) * has_roles(figures)
    return 1 + pairs + sum(map(len, action_values(figures).values())) + len(OFTEN)


def _unsure(whether: str) -> Claim:
    return Claim(f"too close to call {whether}", firm=False, sure=False)


def _claims(figures: Figures, among: int) -> Iterator[tuple[Hashable, Claim]]:
    """Each claim, after a key that stands for its question."""
    if roles.judged(figures):
        found = roles.answers(figures, among)
        for question, whether in ("Balance", "whether the roles are balanced"), ("Strongest", "which role is best"):
            if question in found:
                yield question, Claim(found[question].clause)
            elif question == "Strongest" and roles.imbalance(figures, among).negligible:
                yield question, Claim("no one role leads", firm=False)
            else:
                yield question, _unsure(whether)
    mixed = roles_mixed_with(figures)
    if has_rivals(figures) and anyone_wins(figures) and not confounded(figures) and "seat" not in mixed:
        noun, by_name = side_noun(figures), [] if mixed else sorted(strategies(figures))
        fair = Claim(f"the {noun}s are fair")
        claims = {Size.LARGE: Claim(f"the {noun}s are unfair"), Size.SMALL: fair, Size.NONE: fair}
        yield "fair", claims.get(unfairness(figures, among), _unsure(f"whether the {noun}s are fair"))
        yield "best side", _best(sides(figures), noun, among)
        if len(by_name) > MOST_PAIRED:
            yield "best strategy", _best(by_name, "strategy", among)
        else:
            for (one, mine), (other, theirs) in combinations(by_name, 2):
                ways = f"{one} beats {other}", f"{other} beats {one}", f"{one} and {other} do about as well"
                yield (one, other), _by_sign(difference(mine, theirs), among, *ways)
    for kind, values in action_values(figures).items() if anyone_wins(figures) else ():
        for who, value in values.items():
            if value["value"]:  # one that is never offered, or never taken, has no known worth
                more, less, same = (f"{option(kind)} {verb} {who}" for verb in ("helps", "hurts", "hardly matters to"))
                yield (kind, who, "value"), _by_sign(value, among, more, less, same)
    for key, often in OFTEN.items():
        how = "have no winner" if key == "no_winner" else "do not finish"
        if widened(figures[key], among)["low"] >= often:
            yield key, Claim(f"{often:.0%} of games or more {how}")
        elif figures[key]["high"] < often:
            yield key, Claim(f"under {often:.0%} of games {how}", dull=True)
        else:
            yield key, _unsure(f"whether {often:.0%} of games {how}")


def _by_sign(change: Estimate, among: int, more: str, less: str, same: str) -> Claim:
    weighed = size(change, WIN_CHANGE, among)
    if weighed is Size.LARGE:
        return Claim(more if change["value"] > 0 else less)
    return Claim(same, firm=False) if weighed.negligible else _unsure(f"whether {more}")


def _best(competitors: Sequence[Competitor], noun: str, among: int) -> Claim:
    *_, second, best = sorted(competitors, key=lambda each: each.win_rate["value"])
    lead = size(difference(best.win_rate, second.win_rate), WIN_CHANGE, among)
    if lead is Size.LARGE:
        return Claim(f"{best.name} wins most")
    return Claim(f"no one {noun} leads", firm=False) if lead.negligible else _unsure(f"which {noun} wins most")


def findings(results: ResultsData) -> Iterator[Finding]:
    if not (grid := SweepGrid(results)).points:
        return
    moves, found, on_target = trends(grid), conclusions(grid.points), of_targets(grid)
    trend = of_trends(grid, moves)
    answer = [on_target, trend] if on_target else [trend, *of_bests(grid, moves)[:1]]  # targets say what is best
    if has_roles(results) and len(bots := {words.listed(names.bots(point)) for point in grid.points}) == 1:
        answer.append(f"That is with {bots.pop()} playing.")
    yield Finding(Priority.SWEEP_ANSWER, " ".join(answer))
    priority = Priority.FIRST_VARIANT if any(each.reverses for each in found) else Priority.SECOND_VARIANT
    yield Finding(priority, of_conclusions(grid, found), Topic.CONCLUSIONS)


def of_targets(grid: SweepGrid) -> str:
    if not grid.targets:
        return ""
    met, close = grid.having(MET), grid.having(TOO_CLOSE)
    only_one = len(grid.targets) == 1 and not any(map(targets.unmeasured, met))
    every = "the target" if only_one else targets.every_target(met)
    doubt = f"; it is too close to call at {grid.where(close)}" if close else ""
    if len(met) == len(grid.points):
        return f"Each {grid.noun} of {grid.settings} in the sweep meets {every}."
    if met:
        where = grid.where(met)
        which = f", such as {grid.name(met[0])}" if where == grid.count(met) else f": {where}"
        swept = f"Of the {len(grid.points)} {grid.noun}s in the sweep"
        return f"{swept}, {len(met)} meet{'s' * (len(met) == 1)} {every}{which}{doubt}."
    none = f"No {grid.noun} of {grid.settings}"
    if close:
        return f"{none} surely meets {every}{doubt}."
    nearest = min((point for point in grid.points if point["targets"]), key=targets.shortfall)
    return f"{none} meets {every}; the nearest is {grid.name(nearest)}, where {targets.misses(nearest)}."


def of_conclusions(grid: SweepGrid, found: list[Conclusion]) -> str:
    """One that is reversed, or else one that fades, or else those that hold throughout."""
    if len(grid.points) == 1:
        return ""
    if changed := [each for each in found if each.reverses]:
        count = "one conclusion changes:" if len(changed) == 1 else f"{len(changed)} conclusions change. For one,"
        first, *rest = (f"{claim.clause} at {grid.where(at)}" for claim, at in changed[0].claims.items() if claim.firm)
        return f"Over the sweep, {count} {first}, but {words.some(rest, 2)}."
    sure = all(claim.sure for each in found for claim in each.claims)
    opening = f"Over the sweep, no conclusion {'is reversed' if sure else 'is seen to reverse'}"
    if fading := [each for each in found if each.fades]:
        claim, points = next(pair for pair in fading[0].claims.items() if pair[0].firm)
        count = "one fades:" if len(fading) == 1 else f"{len(fading)} fade. For one,"
        return f"{opening}, but {count} {claim.clause} only at {grid.where(points)}."
    held = [(claim, points) for each in found for claim, points in each.claims.items() if claim.sure and not claim.dull]
    throughout = [claim.clause for claim, points in held if len(points) == len(grid.points)][:MOST_STEADY]
    return f"{opening}: at every {grid.noun}, {words.listed(throughout)}." if throughout else ""
