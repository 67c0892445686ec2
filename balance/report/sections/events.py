"""How often each event happens, and the win rates of those to whom it does."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.judge.events import correlations, of_correlations, of_frequency, rare
from balance.report.judge.sides import always_won, has_rivals
from balance.report.judge.sizes import RARE_EVENT
from balance.results import Figures, ResultsData

MOST_CHARTED = 10


def sections(results: ResultsData) -> Iterator[Section]:
    table = Table(["What happens", "Times a game", "Games in which it does"], list(_rows(results)))
    note = Note(f"A rule almost never fires if it does so in under {RARE_EVENT:.0%} of games.")
    yield Section("How often does each rule fire?", of_frequency(results), [table, note])
    if "flow" in results and results["flow"]["fair_share"] and not always_won(results):
        yield from _wins_given(results)


def _rows(results: Figures, whole: str | None = None) -> Iterator[list[str | Cell]]:
    """The events that are endings of `whole`, or of none, each followed by its own endings."""
    events = results["events"]
    for name, times in events.items():
        details, remarks = results["event_details"][name], []
        if whole != (details["part_of"] if details["part_of"] in events else None):
            continue
        if whole and events[whole]["value"]:
            remarks.append(f"{words.share(times['value'] / events[whole]['value'])} of them")
        if rare(details):
            remarks.append("almost never fires" if details["share_of_games"]["value"] else "did not fire")
        text = Cell(details["text"], "; ".join(remarks), strong=rare(details), indent=bool(whole))
        yield [text, cells.number(times), cells.share(details["share_of_games"])]
        yield from _rows(results, name)


def _wins_given(results: ResultsData) -> Iterator[Section]:
    flow, who = results["flow"], "team" if results["teams"] else "player"
    texts = {name: each["text"] for name, each in results["event_details"].items()}
    rows: Rows = []
    for name, each in flow["wins_given"].items():
        if name in texts and each["share_of_sides"]:
            event = Cell(texts[name], f"to {words.share(each['share_of_sides']['value'])} of {who}s")
            rows.append([event, cells.share(each["win_rate"]), cells.share(each["win_rate_without"])])
    if not rows:
        return
    table = Table(["What happened, at least once", "Win rate if it did", "If it did not"], rows)
    block: Block = table
    if len(telling := correlations(results)) > 2:
        shown = sorted(telling[:MOST_CHARTED], key=lambda each: -each.win_rate["value"])
        drawing = charts.rates([(texts[each.name], each.win_rate) for each in shown], flow["fair_share"])
        block = Chart(f"Win rate of the {who}s to whom it happened", drawing, table)
    case = f"one {who} in one game" if has_rivals(results) else "one game"
    note = Note(
        f"From {words.plural(flow['games'], 'game')}; each case is {case}. Events that happen to nobody in "
        "particular are left out. To learn what a rule causes, add a variant without it."
    )
    yield Section("Who wins, given what happened to them?", list(of_correlations(results, who)), [block, note])


CHAPTER = Chapter(sections, needs="events")
