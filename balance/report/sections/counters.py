"""How each counter of a race goes over a game."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Plot, Scale, number_tick, percent_tick
from balance.report.judge.races import capped, findings, of_counter
from balance.report.judge.sides import has_rivals
from balance.results import Estimate, ResultsData
from balance.results.analyses import CounterFigures

MOST_TOLD = 3  # counters in the answer


def sections(results: ResultsData) -> Iterator[Section]:
    race = results["race"]
    if not (counters := race["counters"]):
        return
    answer = [of_counter(results, counter) for counter in counters[:MOST_TOLD]]
    drawings = [(words.capital(each["name"]), _plot(results, each)) for each in counters]
    curves = [(each["name"], name, curve) for each in counters for name, curve in _curves(results, each).items()]
    rows: Rows = [[percent_tick(tenth / 10), *(_mean(curve[tenth]) for *_, curve in curves)] for tenth in range(11)]
    head = ["Played", *(f"{words.capital(counter)}: {name.lower()}" for counter, name, _ in curves)]
    blocks: list[Block] = [Chart("Counters over a game", drawings, Table(head, rows)), _at_the_end(results)]
    blocks += [Note(warning, "warning") for warning in map(capped, counters) if warning]
    note = f"From {words.plural(race['games'], 'finished game')}. Counters are read at the ends of rounds, and each "
    yield Section("How do the counters go?", answer, [*blocks, Note(f"{note}game is measured by its own length.")])


def _mean(estimate: Estimate) -> Cell:
    return cells.number(estimate, signed=estimate["value"] < 0)


def _curves(results: ResultsData, counter: CounterFigures) -> dict[str, list[Estimate]]:
    names = ("Winners", "Losers") if has_rivals(results) and not counter["shared"] else ("Games won", "Games lost")
    if has_rivals(results) and counter["shared"]:  # then a game has both winners and losers
        return {"All games": counter["losers"] or counter["winners"]}
    return {name: curve for name, curve in zip(names, (counter["winners"], counter["losers"]), strict=True) if curve}


def _plot(results: ResultsData, counter: CounterFigures) -> Plot:
    curves = {name: [(n / 10, e) for n, e in enumerate(curve)] for name, curve in _curves(results, counter).items()}
    return charts.lines(curves, Scale.over([0, 1], percent_tick, "Share of the game played"), "Mean", number_tick)


def _at_the_end(results: ResultsData) -> Table:
    rows: Rows = []
    for counter in results["race"]["counters"]:
        final, name = counter["final"], Cell(words.capital(counter["name"]), "shared" * counter["shared"])
        usual = f"{number_tick(final['p5'])} to {number_tick(final['p95'])}"
        rows.append([name, _mean(final["mean"]), number_tick(final["median"]), usual])
        if counter["by_seat"][1:]:
            seats = zip(results["seats"], counter["by_seat"], strict=True)
            rows += [[Cell(seat["name"], indent=True), _mean(mean), "", ""] for seat, mean in seats]
    return Table(["At the end", "Mean", "Median", "9 in 10"], rows)


CHAPTER = Chapter(sections, findings=findings, needs="race")
