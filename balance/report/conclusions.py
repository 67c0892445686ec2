"""The conclusions that a designer would draw from one set of figures, in a form that can be compared across many."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from balance.report import lineup
from balance.report.blocks import Estimate, Results
from balance.report.sections.seats import fairness
from balance.report.sizes import OFTEN_NO_WINNER, OFTEN_UNFINISHED, WIN_CHANGE, Size, difference, size

MOST_PAIRED = 4  # with more strategies than this, only the best is named


class Answer(NamedTuple):
    clause: str
    firm: bool = True  # only two firm answers can contradict each other
    sure: bool = True  # false if more games are needed
    dull: bool = False  # not worth a word while it holds everywhere


class Conclusion(NamedTuple):
    """Each answer to one question, with the points that give it."""

    answers: dict[Answer, list[Results]]

    @property
    def reversed(self) -> bool:
        return sum(answer.firm for answer in self.answers) > 1

    @property
    def steady(self) -> bool:
        return len(self.answers) == 1 and next(iter(self.answers)).sure

    @property
    def fades(self) -> bool:
        return not self.reversed and sum(answer.sure for answer in self.answers) > 1


def across(points: Sequence[Results]) -> list[Conclusion]:
    found: dict[object, Conclusion] = {}
    for point in points:
        for question, answer in _answers(point):
            found.setdefault(question, Conclusion({})).answers.setdefault(answer, []).append(point)
    return list(found.values())


def _unsure(whether: str) -> Answer:
    return Answer(f"too close to call {whether}", firm=False, sure=False)


def _answers(figures: Results) -> Iterator[tuple[object, Answer]]:
    sides, noun = lineup.sides(figures), lineup.side_noun(figures)
    if len(sides) > 1 and lineup.anyone_wins(figures) and not lineup.confounded(figures):
        fair = Answer(f"the {noun}s are fair")
        verdicts = {Size.LARGE: Answer(f"the {noun}s are unfair"), Size.SMALL: fair, Size.NONE: fair}
        yield "fair", verdicts.get(fairness(figures), _unsure(f"whether the {noun}s are fair"))
        yield "best side", _best(sides, noun)
        strategies = sorted(lineup.strategies(figures))
        if len(strategies) > MOST_PAIRED:
            yield "best strategy", _best(strategies, "strategy")
        else:
            for (one, mine), (other, theirs) in combinations(strategies, 2):
                ways = f"{one} beats {other}", f"{other} beats {one}", f"{one} and {other} do about as well"
                yield (one, other), _signed(difference(mine, theirs), *ways)
    for kind, values in lineup.worths(figures).items():
        for who, value in values.items():
            option = f"the option to {kind}"
            ways = f"{option} helps {who}", f"{option} hurts {who}", f"{option} hardly matters to {who}"
            yield (kind, who, "worth"), _signed(value, *ways)
    for key, often, how in (
        ("no_winner", OFTEN_NO_WINNER, "have no winner"),
        ("unfinished", OFTEN_UNFINISHED, "do not finish"),
    ):
        if figures[key]["low"] >= often:
            yield key, Answer(f"{often:.0%} of games or more {how}")
        elif figures[key]["high"] < often:
            yield key, Answer(f"under {often:.0%} of games {how}", dull=True)
        else:
            yield key, _unsure(f"whether {often:.0%} of games {how}")


def _signed(change: Estimate, more: str, less: str, same: str) -> Answer:
    weighed = size(change, WIN_CHANGE)
    if weighed.notable:
        return Answer(more if change["value"] > 0 else less)
    return _unsure(f"whether {more}") if weighed is Size.UNKNOWN else Answer(same, firm=False)


def _best(entrants: Sequence[lineup.Entrant], noun: str) -> Answer:
    *_, second, best = sorted(entrants, key=lambda entrant: entrant.win_rate["value"])
    lead = size(difference(best.win_rate, second.win_rate), WIN_CHANGE)
    if lead.notable:
        return Answer(f"{best.name} wins most")
    return _unsure(f"which {noun} wins most") if lead is Size.UNKNOWN else Answer(f"no one {noun} leads", firm=False)
