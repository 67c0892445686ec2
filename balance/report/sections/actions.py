"""The value of each kind of action, by player and by place."""

from collections.abc import Iterable, Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Mark, Scale, points_tick
from balance.report.judge import actions, names, samples
from balance.report.judge.actions import SAMPLES
from balance.report.judge.sizes import FEWEST_CASES
from balance.results import Estimate, ResultsData
from balance.results.analyses import Gains, PositionValues
from balance.results.sizes import MOST_FORKED_GAMES


def sections(results: ResultsData) -> Iterator[Section]:
    for kind, *_ in actions.worth(results):
        if results["game"].get("has_moves") and actions.unused(results, kind, "all"):
            continue  # a phase that has one class of moves to itself
        answer, blocks = [actions.over_a_game(results, kind)], list[Block]()
        answer += filter(None, [actions.how_to_settle(results, kind)])
        values = actions.action_values(results).get(kind, {})
        if any(value["value"] for value in values.values()):
            blocks.append(_by_player(results, kind, values))
        if (positions := results["positions"].get(kind)) and positions["all"]:
            answer += filter(None, [*actions.in_a_position(results, kind), actions.reconciled(results, kind)])
            title = f"In a position, from {words.plural(positions['games'], 'game')}"
            blocks.append(_gains(title, "", [(Cell("On average"), positions)]))
            if len(positions["by_place"]) > 1:
                blocks.append(_by_place(results, positions, kind))
        yield Section(f"What is {actions.option(kind)} worth?", answer, blocks)


def _by_player(results: ResultsData, kind: str, values: dict[str, Estimate]) -> Chart:
    shown, sizes = (
        [(name, value) for name, value in values.items() if value["value"]],
        actions.value_sizes(results, kind),
    )
    rows = [[Cell(name, sizes[name].value), cells.points(value)] for name, value in shown]
    caption = f"A player's win rate, minus its win rate when it alone lacks {actions.option(kind)}, in points."
    if not results["exact"] and (games := samples.action_games(results, kind)):
        caption += f" From {words.plural(games, 'pair')} of games on the same dice."
    if unsure := [name for name, _ in shown if not sizes[name].real]:
        caption += f" {charts.PALE_BARS}"
    if unmoved := [name for name, value in values.items() if not value["value"]]:
        caption += f" Left out, because barring it left the win rate exactly as it was: {words.listed(unmoved)}."
    table = Table(["Player", "Points"], rows)
    return Chart("Over a game", charts.changes(shown, unsure=unsure), table, caption, name=f"{kind} over a game")


def _gains(title: str, head: str, named: Iterable[tuple[Cell, Gains]]) -> Table:
    rows: Rows = []
    for name, gains in named:
        rows.append([name])
        for sample in gains["all"], gains["chosen"]:
            rows[-1] += [cells.points(actions.trusted(sample)), words.fixed(sample["count"] if sample else 0)]
    return Table([head, *(each for name in SAMPLES.values() for each in (f"{name}, points", "Positions"))], rows, title)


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
    more = samples.how_to_get_more(results, positions["games"], MOST_FORKED_GAMES)
    games = words.plural(positions["games"], "game")
    if not drawings:
        return Note(f"In {games}, no {noun} has enough positions to chart. {more}".strip())
    table = _gains("", words.capital(noun), [(Cell(str(at), landmarks.get(at, "")), row) for at, row in known.items()])
    caption = (
        f"The chance of winning after choosing {words.quoted(kind)}, minus that after what the bot would otherwise "
        f"do. Bands are 95% intervals, so 1 in 20 misses zero by chance alone. The sentences allow for that. Any "
        f"{noun} with fewer than {FEWEST_CASES} positions is left out. From {games}. {more}"
    ).strip()
    lead = " ".join(actions.by_place(results, kind))
    return Chart(f"In a position, by {noun}", drawings, table, caption, lead, f"{kind} by {noun}")


CHAPTER = Chapter(sections, findings=actions.findings)
