"""What each side scores, and by how much games are won."""

from collections.abc import Iterator

from balance.report import lineup, words
from balance.report.blocks import Block, Cell, Chart, Note, Results, Section, Table
from balance.report.draw import charts
from balance.report.draw.scale import Mark, number_tick

ORDER = 35
NEEDS = ("scores",)


def _exact(value: float) -> str:
    return number_tick(round(value, 9))


def sections(results: Results) -> Iterator[Section]:
    scores, margin = results["scores"], results["scores"]["margin"]
    sides = list(zip(lineup.sides(results), scores["sides"], strict=True))

    def row(name: str, each: Results) -> list[str | Cell]:
        mean = words.number_cell(each["mean"], signed=each["mean"]["value"] < 0)
        return [name, mean, _exact(each["median"]), f"{_exact(each['p5'])} to {_exact(each['p95'])}"]

    rows = [row(side.name, each) for side, each in sides] + ([row("Winning margin", margin)] if margin else [])
    blocks: list[Block] = [Table(["Score", "Mean", "Median", "9 games in 10"], rows)]
    ranked = sorted(sides, key=lambda side: -side[1]["mean"]["value"])
    means = [f"{words.fixed(each['mean']['value'], 1)} for {side.name}" for side, each in (ranked[0], ranked[-1])]
    note = f"From {words.plural(scores['games'], 'finished game')}."
    if len(sides) == 1:
        only = scores["sides"][0]
        answer = [f"A typical game scores {_exact(only['median'])}, and 9 in 10 score {row('', only)[3]}."]
    elif len(sides) == 2:
        answer = [f"The mean score is {means[0]} and {means[1]}."]
    else:
        answer = [f"Mean scores run from {means[1]} to {means[0]}."]
    if margin:
        level = f", and {words.share(margin['level']['value'])} of wins are on level scores" * bool(
            margin["level"]["value"]
        )
        how = "with a score that trails by" if margin["median"] < 0 else "by"
        answer.insert(0, f"A typical game is won {how} {words.plural(abs(margin['median']), 'point')}{level}.")
        blocks.insert(0, _histogram(margin))
        note += " Winners tend to score least, so the lowest score counts as the best." * margin.get("lowest_wins", 0)
        note += " The margin is the winner's lead over the best of the others, in games that have a winner."
        note += " It is below zero where the winner scored worse." * (margin["histogram"]["from"] < 0)
    yield Section("How close are the scores?" if margin else "What are the scores?", answer, [*blocks, Note(note)])


def _histogram(margin: Results) -> Chart:
    start, width, counts = (margin["histogram"][key] for key in ("from", "width", "games"))
    bars = [(start + number * width, count / margin["games"]) for number, count in enumerate(counts)]
    edges = [(left, left + width, share) for left, share in bars]
    drawing = charts.histogram(edges, "Winning margin", "Share of wins", [Mark(margin["median"], "median")])
    rows = [[f"{_exact(left)} to under {_exact(left + width)}", words.share(share)] for left, share in bars]
    return Chart("", drawing, Table(["Winning margin", "Share of wins"], rows))
