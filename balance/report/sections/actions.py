"""The value of each kind of action, by player and by place."""

from collections.abc import Iterator
from typing import Literal

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Mark, Scale, points_tick
from balance.report.judge import actions, names
from balance.report.judge.sizes import FEWEST_CASES, WIN_CHANGE, size
from balance.results import Estimate, ResultsData
from balance.results.analyses import PositionValues

SAMPLES: dict[Literal["all", "chosen"], str] = {"all": "Wherever it was a choice", "chosen": "Where the bot chose it"}


def sections(results: ResultsData) -> Iterator[Section]:
    for kind in actions.kinds(results):
        answer, blocks = [actions.over_a_game(results, kind)], list[Block]()
        values = actions.action_values(results).get(kind, {})
        if any(value["value"] for value in values.values()):
            blocks.append(_by_player(results, kind, values))
        if positions := results["positions"].get(kind):
            answer += [*actions.in_a_position(positions, kind), actions.reconciled(values, positions, kind)]
            if len(positions["by_place"]) > 1:
                blocks.append(_by_place(results, positions, kind))
        yield Section(f"Does it pay to {kind}?", answer, blocks)


def _by_player(results: ResultsData, kind: str, values: dict[str, Estimate]) -> Chart:
    shown = [(name, value) for name, value in values.items() if value["value"]]
    rows = [[Cell(name, size(value, WIN_CHANGE).value), cells.points(value)] for name, value in shown]
    caption = f"A player's win rate, minus its win rate when it alone may never {kind}, in points."
    if not results["exact"] and results["action_games"]:
        caption += f" From {words.plural(results['action_games'], 'pair')} of games on the same dice."
    if unmoved := [name for name, value in values.items() if not value["value"]]:
        caption += f" Left out, because barring it made no difference at all: {words.listed(unmoved)}."
    table = Table(["Player", "Points"], rows)
    return Chart("Over a game", charts.changes(shown), table, caption, name=f"{kind} over a game")


def _by_place(results: ResultsData, positions: PositionValues, kind: str) -> Block:
    noun, landmarks = results["game"]["place_name"], names.landmarks(results)
    known = {row["place"]: row for row in positions["by_place"]}
    # A place with no row is a gap in the line, so each place is followed by the next number.
    places = sorted({*known, *(place + 1 for place in known if place < max(known))})
    gains = {
        name: [(at, actions.trusted(known[at][key] if at in known else None)) for at in places]
        for key, name in SAMPLES.items()
    }
    span = [0, *charts.bounds(gain for points in gains.values() for _, gain in points)]
    marks = [Mark(place, name) for place, name in landmarks.items()]
    x = Scale.over([*places, *landmarks], title=words.capital(noun), whole=True, most=7)
    drawings = [
        (title, charts.lines({"": points}, x, "Points", points_tick, marks, span))
        for title, points in gains.items()
        if any(gain for _, gain in points)
    ]
    if not drawings:
        return Note(f"No {noun} has enough positions to chart. Play more games.")
    rows: Rows = []
    for place, row in known.items():
        rows.append([Cell(str(place), landmarks.get(place, ""))])
        for sample in row["all"], row["chosen"]:
            rows[-1] += [cells.points(actions.trusted(sample)), words.fixed(sample["count"] if sample else 0)]
    head = [words.capital(noun), SAMPLES["all"], "Positions", SAMPLES["chosen"], "Positions"]
    caption = (
        f"The chance of winning after choosing to {kind}, minus that after what the bot would otherwise do. From "
        f"{words.plural(positions['games'], 'game')}; bands are 95% intervals, and a {noun} with fewer than "
        f"{FEWEST_CASES} positions is left out."
    )
    lead = " ".join(actions.where_it_pays(positions["by_place"], noun, kind))
    return Chart(f"In a position, by {noun}", drawings, Table(head, rows), caption, lead, f"{kind} by {noun}")


CHAPTER = Chapter(sections, findings=actions.findings)
