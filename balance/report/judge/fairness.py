"""Whether the seats or teams have equal chances, and whether one strategy wins most."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge import names
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import (
    always_won,
    anyone_wins,
    confounded,
    has_rivals,
    never_choose,
    side_noun,
    sides,
    strategies,
)
from balance.report.judge.sizes import Size, difference, gap_limit, size, too_few
from balance.results import Figures, ResultsData
from balance.results.analyses import MirrorFigures

MOST_NAMED = 4  # strategies in a sentence


def findings(results: ResultsData) -> Iterator[Finding]:
    fair = has_rivals(results) and not unfairness(results).notable
    priority = Priority.ALWAYS_WON if always_won(results) else Priority.FAIR_SEATS if fair else Priority.UNFAIR_SEATS
    yield Finding(priority, of_seats(results), Topic.SEATS)
    yield Finding(Priority.MIRROR_MATCHES, of_mirrors(results))
    priority = Priority.UNRANKED_STRATEGIES if confounded(results) else Priority.BEST_STRATEGY
    yield Finding(priority, of_strategies(results))


def unfairness(figures: Figures) -> Size:
    if too_few(figures["games"]):
        # A handful of games throws up wild gaps, so only a rout counts.
        rates = sorted((seat["win_rate"] for seat in figures["seats"]), key=lambda rate: rate["value"])
        rout = difference(rates[-1], rates[0])["low"] > figures["fair_share"] / 2
        return Size.LARGE if rout else Size.UNKNOWN
    return size(figures["seat_gap"], gap_limit(figures["fair_share"]))


def of_seats(results: Figures) -> str:
    noun, gap, solo = side_noun(results), results["seat_gap"], len(results["seats"]) == 1
    if always_won(results):
        who = "The player" if solo else "The players, who are all on one side,"
        return f"{who} won every game, so what is left to judge is how long it takes."
    if not has_rivals(results):
        who = "The player wins" if solo else "The players, who win or lose together, win"
        rate = sides(results)[0].win_rate
        bounds = f" (it could be {words.share(rate['low'])} to {words.share(rate['high'])})"
        rough = rate["high"] - rate["low"] > gap_limit(1)
        return f"{who} {words.of_games(rate['value'])}{bounds if rough else ''}."
    if not anyone_wins(results):
        return f"With no wins to compare, nothing can be said about whether the {noun}s are fair."
    worst, *_, best = sorted(sides(results), key=lambda side: side.win_rate["value"])
    most, least = words.of_games(best.win_rate["value"]), words.share(worst.win_rate["value"])
    spread = f"{best.name} wins {most} and {worst.name} wins {least}"
    if confounded(results):
        return f"{spread}, but unlike bots kept their seats, so this run cannot tell seat from skill."
    apart, at_most = words.points(gap["value"]), words.points(gap["high"])
    close = f"their win rates lie within {at_most} of each other"
    return {
        Size.LARGE: f"The {noun}s are unfair: {spread}, a gap of {apart}.",
        Size.BORDERLINE: f"The {noun}s may be unfair: {spread}, but more games are needed to say whether "
        "the true gap is large enough to matter.",
        Size.SMALL: f"The {noun}s are close to fair: {spread}. That gap of {apart} is real, but under the "
        f"{words.points(gap_limit(results['fair_share']))} that would count as unfair.",
        Size.NONE: f"The {noun}s are fair: {close if gap['high'] > words.ROUNDING else 'they win equally'}.",
        Size.UNKNOWN: f"Too few games were played to tell whether the {noun}s are fair: the gap between "
        f"best and worst could be as wide as {at_most}.",
    }[unfairness(results)]


def telling_mirrors(results: ResultsData) -> list[MirrorFigures]:
    """The mirror matches, unless the lineup is already one."""
    return [] if names.play_alike(results["players"]) or never_choose(results) else results["mirrors"]


def of_mirrors(results: ResultsData) -> str:
    mirrors, noun = telling_mirrors(results), side_noun(results)
    if not has_rivals(results) or not any(map(anyone_wins, mirrors)):
        return ""
    opening = "With the same bot in every seat"
    if unfair := [each for each in mirrors if unfairness(each) is Size.LARGE]:
        gaps = (f"{words.points(each['seat_gap']['value'])} for {each['name']}" for each in unfair)
        return f"{opening}, the {noun}s are unfair by {words.listed(gaps)}."
    if all(unfairness(each) in (Size.SMALL, Size.NONE) for each in mirrors):
        return f"{opening}, no {noun} has an edge that matters."
    return f"{opening}, more games are needed to tell whether the {noun}s are fair."


def of_strategies(results: ResultsData) -> str:
    """Empty if there is nothing to rank, or a tournament ranks them better."""
    ranked = strategies(results)
    if len(ranked) == 1 or not anyone_wins(results) or "tournament" in results:
        return ""
    if confounded(results):
        return "This run cannot rank the strategies: each kept its seat, so seat cannot be told from skill."
    best, second, worst = ranked[0], ranked[1], ranked[-1]
    limit = gap_limit(results["fair_share"])
    spread, lead = (size(difference(best.win_rate, other.win_rate), limit) for other in (worst, second))
    if spread is Size.UNKNOWN:
        return "Too few games were played to tell which strategy wins most."
    if not spread.notable:
        gap = words.points(best.win_rate["high"] - worst.win_rate["low"])
        return f"No strategy has an edge that matters: their win rates lie within {gap} of each other."
    rest = ranked[1:] if len(ranked) <= MOST_NAMED else [second, worst]
    against = words.listed(f"{words.share(each.win_rate['value'])} for {each.name}" for each in rest)
    rates = f"{words.of_games(best.win_rate['value'])}, against {against}"
    if not lead.real:
        return f"No strategy is clearly best, though {worst.name} trails: {best.name} wins {rates}."
    narrowly = ", narrowly," if lead is Size.SMALL else ""
    return f"The best strategy at this table is{narrowly} {best.name}: it wins {rates}."
