"""Whether the seats, or the teams, have equal chances: in the lineup, and in each mirror match."""

from collections.abc import Iterator

from balance.report import lineup, words
from balance.report.blocks import Block, Cell, Chart, Finding, Note, Results, Section, Table
from balance.report.draw import charts
from balance.report.sizes import FEWEST_CASES, ROUNDING, Size, difference, gap_limit, size

ORDER = 20
NEEDS = ("seats", "players")


def fairness(figures: Results) -> Size:
    if 0 < figures.get("games", 0) < FEWEST_CASES:
        # A handful of games throws up wild gaps, so only a rout counts.
        rates = sorted((seat["win_rate"] for seat in figures["seats"]), key=lambda rate: rate["value"])
        rout = difference(rates[-1], rates[0])["low"] > figures["fair_share"] / 2
        return Size.LARGE if rout else Size.UNKNOWN
    return size(figures["seat_gap"], gap_limit(figures["fair_share"]))


def _sentence(results: Results) -> str:
    sides, noun, gap = lineup.sides(results), lineup.side_noun(results), results["seat_gap"]
    if lineup.unlosable(results):
        who = "The player" if len(results["seats"]) == 1 else "The players, who are all on one side,"
        return f"{who} won every game, so what is left to judge is how long it takes."
    if len(sides) == 1:
        who = "The player wins" if len(results["seats"]) == 1 else "The players, who win or lose together, win"
        rate = sides[0].win_rate
        bounds = f" (it could be {words.share(rate['low'])} to {words.share(rate['high'])})"
        rough = rate["high"] - rate["low"] > gap_limit(1)
        return f"{who} {words.of_games(rate['value'])}{bounds if rough else ''}."
    if not lineup.anyone_wins(results):
        return f"With no wins to compare, nothing can be said about whether the {noun}s are fair."
    worst, *_, best = sorted(sides, key=lambda side: side.win_rate["value"])
    spread = (
        f"{best.name} wins {words.of_games(best.win_rate['value'])} "
        f"and {worst.name} wins {words.share(worst.win_rate['value'])}"
    )
    if lineup.confounded(results):
        return f"{spread}, but unlike bots kept their seats, so this run cannot tell seat from skill."
    apart, at_most = words.points(gap["value"]), words.points(gap["high"])
    equal = f"their win rates lie within {at_most} of each other" if gap["high"] > ROUNDING else "they win equally"
    return {
        Size.LARGE: f"The {noun}s are unfair: {spread}, a gap of {apart}.",
        Size.BORDERLINE: f"The {noun}s may be unfair: {spread}, but more games are needed to say whether "
        "the true gap is large enough to matter.",
        Size.SMALL: f"The {noun}s are close to fair: {spread}. That gap of {apart} is real, but under the "
        f"{words.points(gap_limit(results['fair_share']))} that would count as unfair.",
        Size.NONE: f"The {noun}s are fair: {equal}.",
        Size.UNKNOWN: f"Too few games were played to tell whether the {noun}s are fair: the gap between "
        f"best and worst could be as wide as {at_most}.",
    }[fairness(results)]


def findings(results: Results) -> Iterator[Finding]:
    calm = len(lineup.sides(results)) > 1 and not fairness(results).notable
    rank = 43 if lineup.unlosable(results) else 37 if calm else 30
    yield Finding(rank, _sentence(results), "fair|unfair|seat|going first|turn order")
    if mirrors := _mirror_sentence(results):
        yield Finding(55, mirrors)


def _mirrors(results: Results) -> list[Results]:
    """Those that say something new: a lineup of like bots is its own mirror match."""
    unlike = len({lineup.strategy(player) for player in results["players"]}) > 1 and not lineup.never_choose(results)
    return list(results.get("mirrors") or ()) if unlike else []


def _mirror_sentence(results: Results) -> str:
    mirrors, noun = _mirrors(results), lineup.side_noun(results)
    if not mirrors or len(lineup.sides(results)) == 1 or not any(map(lineup.anyone_wins, mirrors)):
        return ""
    opening = "With the same bot in every seat"
    if unfair := [each for each in mirrors if fairness(each) is Size.LARGE]:
        gaps = (f"{words.points(each['seat_gap']['value'])} for {each['name']}" for each in unfair)
        return f"{opening}, the {noun}s are unfair by {words.listed(gaps)}."
    if all(fairness(each) in (Size.SMALL, Size.NONE) for each in mirrors):
        return f"{opening}, no {noun} has an edge that matters."
    return f"{opening}, more games are needed to tell whether the {noun}s are fair."


def sections(results: Results) -> Iterator[Section]:
    if lineup.unlosable(results):
        return
    sides, noun = lineup.sides(results), lineup.side_noun(results)
    contest, blocks = len(sides) > 1, list[Block]()
    if contest and lineup.anyone_wins(results):
        rows: list[list[str | Cell]] = [[name, words.share_cell(rate)] for name, rate in sides]
        rows.append(["Best minus worst", words.share_cell(results["seat_gap"])])
        table = Table([words.capital(noun), "Win rate"], rows)
        blocks.append(Chart(f"Win rate by {noun}", charts.rates(sides, results["fair_share"]), table))
    if mirrors := _mirrors(results):
        blocks.append(_mirror_chart(mirrors, noun, contest))
    if contest and lineup.anyone_wins(results):
        limit = words.points(gap_limit(results["fair_share"]))
        blocks.append(Note(f"The fair share is the mean win rate. A gap counts as unfair here from {limit}."))
    if lineup.confounded(results) and results["scenario"].get("seating") == "fixed":
        blocks.insert(0, Note("To tell seat from skill, run it again with seating: all.", "warning"))
    question = f"Are the {noun}s fair?" if contest else "How often is the game won?"
    yield Section(question, [_sentence(results), _mirror_sentence(results)], blocks)


def _mirror_chart(mirrors: list[Results], noun: str, contest: bool) -> Chart:
    sides = [lineup.sides(each) for each in mirrors]
    upto = max(charts.bounds(side.win_rate for each in sides for side in each))
    drawings = [
        (f"All {mirror['name']}", charts.rates(each, mirror["fair_share"] if contest else None, upto))
        for mirror, each in zip(mirrors, sides, strict=True)
    ]
    rows: list[list[str | Cell]] = [
        [same[0].name, *(words.share_cell(side.win_rate) for side in same)] for same in zip(*sides, strict=True)
    ]
    if contest:
        rows.append(["Best minus worst", *(words.share_cell(each["seat_gap"]) for each in mirrors)])
    rows.append(["No winner", *(words.share_cell(each["no_winner"]) for each in mirrors)])
    table = Table([words.capital(noun), *(each["name"] for each in mirrors)], rows)
    return Chart("Mirror matches: the same bot in every seat", drawings, table)
