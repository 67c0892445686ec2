"""What each side scores, and by how much games are won."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Mark, number_tick
from balance.report.judge.sides import sides
from balance.results import ResultsData
from balance.results.analyses import ScoreMargin, Spread


def _in_full(value: float) -> str:
    return number_tick(round(value, 9))


def _usual_range(spread: Spread) -> str:
    return f"{_in_full(spread['p5'])} to {_in_full(spread['p95'])}"


def sections(results: ResultsData) -> Iterator[Section]:
    scores, margin = results["scores"], results["scores"]["margin"]
    by_side = list(zip(sides(results), scores["sides"], strict=True))

    def row(name: str, each: Spread) -> list[str | Cell]:
        mean = cells.number(each["mean"], signed=each["mean"]["value"] < 0)
        return [name, mean, _in_full(each["median"]), _usual_range(each)]

    rows = [row(side.name, each) for side, each in by_side] + ([row("Winning margin", margin)] if margin else [])
    blocks: list[Block] = [Table(["Score", "Mean", "Median", "9 games in 10"], rows)]
    ranked = sorted(by_side, key=lambda side: -side[1]["mean"]["value"])
    means = [f"{words.fixed(each['mean']['value'], 1)} for {side.name}" for side, each in (ranked[0], ranked[-1])]
    note = f"From {words.plural(scores['games'], 'finished game')}."
    if len(by_side) == 1:
        only = scores["sides"][0]
        answer = [f"A typical game scores {_in_full(only['median'])}, and 9 in 10 score {_usual_range(only)}."]
    elif len(by_side) == 2:
        answer = [f"The mean score is {means[0]} and {means[1]}."]
    else:
        answer = [f"Mean scores run from {means[1]} to {means[0]}."]
    if margin:
        tied = margin["level"]["value"]
        level = f", and {words.share(tied)} of wins are on level scores" if tied else ""
        how = "with a score that trails by" if margin["median"] < 0 else "by"
        answer.insert(0, f"A typical game is won {how} {words.plural(abs(margin['median']), 'point')}{level}.")
        blocks.insert(0, _histogram(margin))
        note += " Winners tend to score least, so the lowest score counts as the best." * margin["lowest_wins"]
        note += " The margin is the winner's lead over the best of the others, in games that have a winner."
        note += " It is below zero where the winner scored worse." * (margin["histogram"]["from"] < 0)
    yield Section("How close are the scores?" if margin else "What are the scores?", answer, [*blocks, Note(note)])


def _histogram(margin: ScoreMargin) -> Chart:
    start, width, counts = margin["histogram"]["from"], margin["histogram"]["width"], margin["histogram"]["games"]
    bars = [(start + number * width, count / margin["games"]) for number, count in enumerate(counts)]
    whole = margin.get("whole", False)
    shift = 0.5 * whole  # a bar stands over its own numbers, not between them
    edges = [(left - shift, left + width - shift, share) for left, share in bars]
    drawing = charts.histogram(edges, "Winning margin", "Share of wins", [Mark(margin["median"], "median")], whole)

    def span(left: float) -> str:
        if not whole:
            return f"{_in_full(left)} to under {_in_full(left + width)}"
        return _in_full(left) + f" to {_in_full(left + width - 1)}" * (width > 1)

    rows = [[span(left), words.share(share)] for left, share in bars]
    return Chart("", drawing, Table(["Winning margin", "Share of wins"], rows))


CHAPTER = Chapter(sections, needs="scores")
