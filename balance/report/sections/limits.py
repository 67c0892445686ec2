"""What the figures assume, what they lack, and how precise they are."""

from collections.abc import Iterator

from balance.report.blocks import Bullets, Chapter, Note, Panel, Section
from balance.report.cells import Cell
from balance.report.judge import limits, names
from balance.report.judge.sizes import happens
from balance.results import ResultsData


def panels(results: ResultsData) -> Iterator[Panel]:
    if rulings := results["game"]["rulings"]:
        items = [Cell(each["text"], f"(rule: {each['rule']})" if each["rule"] else "") for each in rulings]
        yield Panel("Assumed rulings", [Bullets(items)])
    said = list(limits.left_out(results))
    if results["exact"] and happens(results["unfinished"]):
        said.append("Some games are unfinished, so the median and the worst 1 in 20 of turns and time are estimates.")
    if said:
        yield Panel("Limits of these figures", [Bullets(said)])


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
