"""What the figures assume, what they lack, and how precise they are."""

from collections.abc import Iterator

from balance.report import words
from balance.report.blocks import Bullets, Chapter, Note, Panel, Section
from balance.report.cells import Cell
from balance.report.judge import limits, names
from balance.results import ResultsData


def panels(results: ResultsData) -> Iterator[Panel]:
    if said := list(limits.notes(results)):
        yield Panel("Limits of these figures", [Bullets(said)], aside=True)
    if rulings := results["game"]["rulings"]:
        items = [Cell(each["text"], f"(rule: {each['rule']})" if each["rule"] else "") for each in rulings]
        yield Panel(words.plural(len(rulings), "assumed ruling"), [Bullets(items)], aside=True, folded=True)


def sections(results: ResultsData) -> Iterator[Section]:
    if precision := results.get("precision"):
        figure = names.figure_in_sentence(results, precision["widest"])
        widest = f"The widest interval, {limits.within(precision['reached'])}, is that of {figure}."
        note = Note(
            f"It plays from {precision['least']:,} to {precision['most']:,} games. Mirror matches and the worth of "
            "actions have samples of their own, which the precision does not cover."
        )
        yield Section("How precise are these figures?", [limits.why_stopped(results), widest], [note])


CHAPTER = Chapter(sections, panels, limits.findings)
