"""The targets, and their statuses in the scenario and in its named variants."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Note, Panel, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.judge import names, targets
from balance.results import ResultsData
from balance.results.figures import MET, MISSED, TOO_CLOSE, JudgedFigures, JudgedTarget

HEAD = "Target", "Wanted", "Found", "Status"
MOST_ON_FIRST_SCREEN = 5


def _status(target: JudgedTarget) -> Cell:
    return Cell(f"{cells.SIGNS[target['status']]} {targets.standing(target)}", strong=target["status"] == MISSED)


def _rows(results: JudgedFigures) -> Rows:
    rows: Rows = [
        [names.figure(results, each["path"]), targets.wanted(each), cells.measured(each), _status(each)]
        for status in targets.WORST_FIRST
        for each in targets.having(results, status)
    ]
    return rows + [[names.figure(results, path), "", "–", "not measured"] for path in targets.unmeasured(results)]


def panels(results: ResultsData) -> Iterator[Panel]:
    if rows := _rows(results):
        shown = [[cell._replace(detail="") if isinstance(cell, Cell) else cell for cell in row] for row in rows]
        blocks: list[Block] = [Table(HEAD, shown[:MOST_ON_FIRST_SCREEN])]
        if len(rows) > MOST_ON_FIRST_SCREEN:
            blocks.append(Note(f"{targets.of_statuses(results)} All are listed below."))
        yield Panel("", blocks, aside=True)


def sections(results: ResultsData) -> Iterator[Section]:
    if not (rows := _rows(results)):
        return
    answer, blocks = [targets.of_statuses(results)], list[Block]([Table(HEAD, rows)])
    if targets.status(results) == MISSED:
        answer.append(f"{words.capital(targets.misses(results))}.")
    close = [each for each in results["targets"] if targets.standing(each) == TOO_CLOSE]
    doubts = [f"{names.figure_in_sentence(results, each['path'])} {targets.doubt(each)}" for each in close]
    answer += filter(None, [f"{words.capital(words.some(doubts, 2))}." * bool(doubts), targets.of_cut_off(results)])
    if variants := targets.judged_variants(results):
        answer.append(targets.of_variants(variants, len(results["variants"])))
        rows = [[each["name"], _status_and_why(each)] for each in variants]
        blocks.append(Table(["Variant", "Targets"], rows, "In the variants", prose=[1]))
    if not results["exact"]:
        method = "A target is met when its figure’s whole 95% interval is within bounds, and missed when none of it is."
        more = " More games may settle one that is too close to call." if close else ""
        blocks.append(Note(method + more))
    if targets.unmeasured(results):
        blocks.append(Note("A target is not measured when its case never came up, or its analysis did not finish."))
    yield Section("Does it meet its targets?", answer, blocks)


def _status_and_why(variant: JudgedFigures) -> Cell:
    status = targets.status(variant)
    short = targets.having(variant, status) if status != MET else []
    why = [f"{targets.CUT_OFF}: " * ("cut_off" in each) + names.figure(variant, each["path"]) for each in short]
    why += [f"not measured: {names.figure(variant, path)}" for path in targets.unmeasured(variant)]
    return cells.status(status)._replace(detail="; ".join(why))


CHAPTER = Chapter(sections, panels, targets.findings)
