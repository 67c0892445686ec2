"""The targets: met, missed or too close to call, in the scenario and in its named variants."""

from collections.abc import Iterator

from balance.report import goals, words
from balance.report.blocks import Block, Cell, Finding, Note, Panel, Results, Section, Table
from balance.report.goals import MET, MISSED, SIGNS, TOO_CLOSE

ORDER = 5
MOST_ON_FIRST_SCREEN = 5


def _rows(results: Results) -> list[list[str | Cell]]:
    """The worst news first."""
    rows: list[list[str | Cell]] = [
        [
            goals.name(results, target["path"]),
            goals.wanted(target),
            goals.cell(target),
            Cell(f"{SIGNS[status]} {status}", strong=status == MISSED),
        ]
        for status in (MISSED, TOO_CLOSE, MET)
        for target in results.get("targets") or ()
        if target["status"] == status
    ]
    return rows + [[goals.name(results, path), "", "–", "not measured"] for path in goals.unmeasured(results)]


def _count(results: Results) -> str:
    statuses = [target["status"] for target in results.get("targets") or ()]
    statuses += ["not measured"] * len(goals.unmeasured(results))
    if len(set(statuses)) == 1:
        return f"{'The' if len(statuses) == 1 else 'Every'} target is {statuses[0]}."
    counts = {status: statuses.count(status) for status in (MISSED, TOO_CLOSE, "not measured", MET)}
    parts = (f"{count} {'is' if count == 1 else 'are'} {status}" for status, count in counts.items() if count)
    return f"Of the {len(statuses)} targets, {words.listed(parts)}."


def first_screen(results: Results) -> Iterator[Panel]:
    if rows := _rows(results):
        shown = [[cell._replace(detail="") if isinstance(cell, Cell) else cell for cell in row] for row in rows]
        blocks: list[Block] = [Table(["Target", "Wanted", "Found", "Status"], shown[:MOST_ON_FIRST_SCREEN])]
        if len(rows) > MOST_ON_FIRST_SCREEN:
            blocks.append(Note(f"{_count(results)} All are listed below."))
        yield Panel("", blocks, aside=True)


def _named(results: Results) -> list[Results]:
    return [each for each in results.get("variants") or () if not each.get("point") and each.get("targets")]


def _variants_sentence(named: list[Results]) -> str:
    met, close = ([words.quoted(v["name"]) for v in named if goals.standing(v) == s] for s in (MET, TOO_CLOSE))
    if met:
        who = f"variant {met[0]} meets" if len(met) == 1 else f"variants {goals.some(met, 3)} meet"
        return f"The {who} {goals.every([each for each in named if goals.standing(each) == MET])}."
    if close:
        return f"No variant surely meets every target; it is too close to call in {goals.some(close, 3)}."
    return "No variant meets every target."


def findings(results: Results) -> Iterator[Finding]:
    met = [each for each in _named(results) if goals.standing(each) == MET and not goals.unmeasured(each)]
    if met and goals.standing(results) == MISSED:
        yield Finding(19, f"{_variants_sentence(met)[:-1]}, which the scenario itself does not.")


def sections(results: Results) -> Iterator[Section]:
    if not (rows := _rows(results)):
        return
    answer = [_count(results)]
    if goals.standing(results) == MISSED:
        answer.append(f"{words.capital(goals.misses(results))}.")
    blocks: list[Block] = [Table(["Target", "Wanted", "Found", "Status"], rows)]
    if named := _named(results):
        answer.append(_variants_sentence(named))
        standings: list[list[str | Cell]] = [[each["name"], goals.standing_cell(each)] for each in named]
        blocks.append(Table(["Variant", "Targets"], standings, "In the variants", prose=[1]))
    if not results["exact"]:
        method = "A target is met when its figure’s whole 95% interval is within bounds, and missed when none of it is."
        more = any(target["status"] == TOO_CLOSE for target in results.get("targets") or ())
        blocks.append(Note(method + " More games may settle one that is too close to call." * more))
    if goals.unmeasured(results):
        blocks.append(Note("A target is not measured when its case never came up, or its analysis did not finish."))
    yield Section("Does it meet its targets?", answer, blocks)
