"""Which way of playing wins most. Players who play alike are never ranked."""

from collections.abc import Iterator

from balance.report import lineup, words
from balance.report.blocks import Block, Cell, Chart, Finding, Note, Results, Section, Table
from balance.report.draw import charts
from balance.report.sizes import Size, difference, gap_limit, size

ORDER = 30
NEEDS = ("seats", "players")
MOST_NAMED = 4


def _sentence(results: Results) -> str:
    ranked = lineup.strategies(results)
    if lineup.confounded(results):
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


def _apply(results: Results) -> bool:
    if results.get("tournament"):
        return False  # its ranking is the better answer
    return len(lineup.strategies(results)) > 1 and lineup.anyone_wins(results)


def findings(results: Results) -> Iterator[Finding]:
    if _apply(results):
        yield Finding(50 if lineup.comparable(results) else 90, _sentence(results))


def sections(results: Results) -> Iterator[Section]:
    if not _apply(results):
        return
    players, answer, blocks = results["players"], [_sentence(results)], list[Block]()
    if lineup.comparable(results):
        rates = [(lineup.label(player, players), player["win_rate"]) for player in players]
        rows: list[list[str | Cell]] = [
            [Cell(player["name"], lineup.strategy(player)), words.share_cell(player["win_rate"])] for player in players
        ]
        drawing = charts.rates(rates, results["fair_share"])
        blocks.append(Chart("Win rate by player", drawing, Table(["Player", "Win rate"], rows)))
        answer.append(f"The players took turns in {results['seatings']} seatings, which evens out the seats.")
        blocks.append(_by_seat(results))
        blocks.append(Note("A win rate holds against these opponents, and may differ against others."))
    yield Section("Which strategy wins most?", answer, blocks)


def _by_seat(results: Results) -> Table:
    players = results["players"]
    rows: list[list[str | Cell]] = [
        [lineup.label(player, players), *map(words.share_cell, player["by_seat"])] for player in players
    ]
    return Table(["Player", *(seat["name"] for seat in results["seats"])], rows, "Each player in each seat")
