"""Win rates by seat or team, in each mirror match, and by player."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.judge import fairness, names, strategy
from balance.report.judge.sides import (
    always_won,
    anyone_wins,
    comparable,
    confounded,
    has_rivals,
    roles_mixed_with,
    side_noun,
    sides,
)
from balance.results import Figures, ResultsData
from balance.results.analyses import MirrorFigures
from balance.results.sizes import gap_limit


def sections(results: ResultsData) -> Iterator[Section]:
    if not always_won(results):
        question = f"Are the {side_noun(results)}s fair?" if has_rivals(results) else "How often is the game won?"
        yield Section(question, [fairness.of_seats(results), fairness.of_mirrors(results)], list(_by_side(results)))
    if best := strategy.of_strategies(results):
        evened = f"The players took turns in {results['seatings']} seatings, which evens out the seats."
        answer, blocks = ([best, evened], list(_by_player(results))) if comparable(results) else ([best], [])
        yield Section("Which strategy wins most?", answer, blocks)


def _by_side(results: ResultsData) -> Iterator[Block]:
    noun, contested = side_noun(results), has_rivals(results) and anyone_wins(results)
    kept = ["skill"] * confounded(results) + ["role"] * ("seat" in roles_mixed_with(results))
    if kept and results["scenario"]["seating"] == "fixed":
        yield Note(f"To tell seat from {words.listed(kept)}, run it again with seating: all.", "warning")
    if contested:
        rows = [*cells.shares(sides(results)), ("Best minus worst", cells.gap(results["seat_gap"]))]
        drawing = charts.rates(sides(results), results["fair_share"])
        yield Chart(f"Win rate by {noun}", drawing, Table([words.capital(noun), "Win rate"], rows))
    if mirrors := fairness.telling_mirrors(results):
        yield _mirror_chart(mirrors, noun, has_rivals(results))
    if contested:
        limit = words.points(gap_limit(results["fair_share"]))
        yield Note(f"The fair share is the mean win rate. A gap counts as unfair here from {limit}.")


def _mirror_chart(mirrors: list[MirrorFigures], noun: str, rivals: bool) -> Chart:
    upto = max(side.win_rate["high"] for each in mirrors for side in sides(each))
    drawings = [
        (f"All {m['name']}", charts.rates(sides(m), m["fair_share"] if rivals else None, upto)) for m in mirrors
    ]
    by_side = zip(*map(sides, mirrors), strict=True)
    rows: Rows = [[same[0].name, *(cells.share(side.win_rate) for side in same)] for same in by_side]
    if rivals:
        rows.append(["Best minus worst", *(cells.gap(each["seat_gap"]) for each in mirrors)])
    rows.append(["No winner", *(cells.share(each["no_winner"]) for each in mirrors)])
    if mirrors[0]["games"]:
        rows.append(["Games", *(words.fixed(each["games"]) for each in mirrors)])
    table = Table([words.capital(noun), *(each["name"] for each in mirrors)], rows)
    return Chart("Mirror matches: the same bot in every seat", drawings, table)


def _by_player(results: Figures) -> Iterator[Block]:
    players = results["players"]
    drawing = charts.rates([(names.label(each, players), each["win_rate"]) for each in players], results["fair_share"])
    rows: Rows = [[Cell(each["name"], names.strategy(each)), cells.share(each["win_rate"])] for each in players]
    yield Chart("Win rate by player", drawing, Table(["Player", "Win rate"], rows))
    rows = [[names.label(each, players), *map(cells.share, each["by_seat"])] for each in players]
    yield Table(["Player", *(seat["name"] for seat in results["seats"])], rows, "Each player in each seat")
    yield Note("A win rate holds against these opponents, and may differ against others.")


CHAPTER = Chapter(sections, findings=fairness.findings)
