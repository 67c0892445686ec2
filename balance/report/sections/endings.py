"""The shares of games without a winner, and of the blame for them."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Section, Table
from balance.report.draw import charts
from balance.report.judge import endings, names
from balance.report.judge.races import of_ways_to_end
from balance.report.judge.sides import comparable, has_rivals
from balance.report.judge.sizes import happens
from balance.results import Figures, ResultsData


def sections(results: ResultsData) -> Iterator[Section]:
    chance = results["game"]["blame_name"] if happens(results["no_winner"]) else None
    if not (has_rivals(results) or chance or happens(results["unfinished"]) or "endings" in results):
        return
    answer = [of_ways_to_end(results), *endings.answer(results)]
    ways = [("Nobody won", results["no_winner"])]
    if has_rivals(results) and "shared_win" in results:
        ways.append(("A tie shared the win", results["shared_win"]))
    ways.append(("Stopped unfinished", results["unfinished"]))
    blocks: list[Block] = [Table(["How it ended", "Share of all games"], cells.shares(ways))]
    if by := [(each["name"], each["share"]) for each in results.get("endings", []) if happens(each["share"])]:
        blocks.insert(0, Table(["What ended it", "Share of all games"], cells.shares(by)))
    if chance:
        answer.append(endings.of_blame(results, chance))
        blocks.append(_blame_chart(results, (words.capital(chance), results["blamed_on_chance"])))
    yield Section("How do games end?", answer, blocks)


def _blame_chart(results: Figures, chance: charts.Row) -> Chart:
    players = results["players"]
    by_player = [(names.label(each, players), each["blamed"]) for each in players] if comparable(results) else []
    by_seat = [(seat["name"], seat["blamed"]) for seat in results["seats"]]
    everyone = [*by_player, *by_seat, chance]
    upto = max(share["high"] for _, share in everyone)
    drawings = [
        (heading, charts.rates([*rows, chance], upto=upto, title="Share of all games"))
        for heading, rows in [("By player", by_player), ("By seat", by_seat)]
        if rows
    ]
    caption = "The share of all games that nobody won and for which each is blamed."
    return Chart("Who is blamed", drawings, Table(["Blamed", "Share of all games"], cells.shares(everyone)), caption)


CHAPTER = Chapter(sections)
