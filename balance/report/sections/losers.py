"""Where the losers of a race stand when it ends."""

from collections.abc import Iterator

from balance.report import words
from balance.report.blocks import Block, Chapter, Chart, Note, Section, Table
from balance.report.draw import charts
from balance.report.draw.drawings import Mark
from balance.report.judge.races import of_losers
from balance.results import ResultsData
from balance.results.analyses import Histogram, Race


def sections(results: ResultsData) -> Iterator[Section]:
    race = results["race"]
    if not (losers := race["losers"]):
        return
    blocks: list[Block] = []
    if (histogram := losers["histogram"]) and (place := losers["place"]):
        blocks.append(_chart(race, histogram, place["median"]))
    note = f"From one loser, picked at random, in each of {words.plural(losers['games'], 'finished game')}."
    yield Section("Where did the losers stand?", list(of_losers(race, losers)), [*blocks, Note(note)])


def _chart(race: Race, histogram: Histogram, median: float) -> Chart:
    width, total, finish = int(histogram["width"]), sum(histogram["games"]), race["finish"]
    bars = [(int(histogram["from"]) + number * width, count / total) for number, count in enumerate(histogram["games"])]
    edges = [(left - 0.5, left + width - 0.5, share) for left, share in bars]
    if finish and finish > edges[-1][1]:  # so that the chart runs as far as the board
        edges.append((finish - 0.5, finish + 0.5, 0))
    title = f"Squares from the start, at {race['ring']:,} a lap" if race["ring"] else "Square"
    marks = [Mark(median, "median"), *([Mark(finish, "finish")] if finish else [])]
    rows = [[f"{left:,}" + f" to {left + width - 1:,}" * (width > 1), words.share(share)] for left, share in bars]
    drawing = charts.histogram(edges, title, "Share of those still in", marks, whole=True)
    return Chart("", drawing, Table([title, "Share of losers still in"], rows))


CHAPTER = Chapter(sections, needs="race")
