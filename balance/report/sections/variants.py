"""Named variants beside the scenario, and which of their differences matter."""

import re
from collections.abc import Iterator

from balance.report import goals, lineup, words
from balance.report.blocks import Block, Cell, Chart, Finding, Note, Results, Section, Table
from balance.report.draw import charts
from balance.report.effects import Effect, edits, effects, sentence, worths
from balance.report.sizes import LENGTH_CHANGE, WIN_CHANGE, Size, gap_limit

ORDER = 10
NEEDS = ("variants", "seats")
MOST_IN_ANSWER = 2
GROUPS = {
    "Win rate by player": ("subject", "player"),
    "Win rate by {noun}": ("side",),
    "The game": ("gap", "ending", "length"),
    "Worth of actions": ("worth",),
}
Compared = list[tuple[Results, list[Effect]]]


def _compared(results: Results) -> Compared:
    named = [each for each in results["variants"] if not each.get("point") and each.get("change")]
    return [(variant, effects(results, variant)) for variant in named]


def _sentence(variant: Results, found: list[Effect]) -> str:
    return sentence(variant["name"], found)


def _by_interest(compared: Compared) -> Compared:
    """Those that change one player ask the most direct question; then those on target, and those that change most."""

    def interest(variant: Results, found: list[Effect]) -> tuple[bool, bool, float]:
        weight = max((each.weight for each in found if each.size.notable), default=0)
        return any(each.kind == "subject" for each in found), goals.standing(variant) == goals.MET, weight

    return sorted(compared, key=lambda pair: interest(*pair), reverse=True)


def findings(results: Results) -> Iterator[Finding]:
    for rank, (variant, found) in zip((41, 45), _by_interest(_compared(results)), strict=False):
        if rank > 41 and not any(each.size.notable for each in found):
            return
        direct = rank == 41 and any(each.kind == "subject" and each.size is not Size.UNKNOWN for each in found)
        yield Finding(20 if direct else rank, _sentence(variant, found), _cue(results, variant))


def _cue(results: Results, variant: Results) -> str:
    """The longer words of its name, apart from those that any title about this game may hold."""
    usual = f"{results['game']['title']} players games rounds turns seats".casefold()
    return "|".join(rf"{word}\b" for word in re.findall(r"\w{5,}", variant["name"]) if word.casefold() not in usual)


def sections(results: Results) -> Iterator[Section]:
    compared = _compared(results)
    if not compared:
        return
    shown = [each for variant, found in compared for each in found + worths(results, variant)]
    span = charts.bounds(each.change for each in shown if each.kind != "length")
    answer = [_sentence(*pair) for pair in _by_interest(compared)[:MOST_IN_ANSWER]]
    blocks: list[Block] = [_side_by_side(results, compared), *lineup.caveat([results, *(v for v, _ in compared)])]
    blocks += [_details(results, variant, found, span, answer) for variant, found in compared]
    method = "" if results["exact"] else "Each variant is played on the same dice as the scenario. "
    limits = f"{100 * WIN_CHANGE:g} point in a share of games, or {LENGTH_CHANGE:.0%} in length"
    note = f"{method}A change matters from {limits}."
    if len(lineup.sides(results)) > 1 and (fair := gap_limit(results["fair_share"])) > WIN_CHANGE:
        noun = lineup.side_noun(results)
        note += f" Where the {noun}s are fair either way, a shift between them matters only from {words.points(fair)}."
    blocks.append(Note(note))
    if len(compared) == 1:
        yield Section("What does the variant change?", answer, blocks)
        return
    matter = [words.quoted(v["name"]) for v, found in compared if any(e.size is Size.LARGE for e in found)]
    if len(matter) == len(compared):
        count = "Every variant changes enough to matter."
    elif matter:
        count = f"Of the {len(compared)} variants, the change is large enough to matter in {words.listed(matter)}."
    else:
        count = "No variant clearly changes enough to matter."
    yield Section("What do the variants change?", [*answer, count], blocks)


def _side_by_side(results: Results, compared: Compared) -> Table:
    """A row for each variant, so that any number of them fits."""
    contest = len(lineup.sides(results)) > 1
    first = f"{words.capital(lineup.side_noun(results))} gap, points" if contest else "Win rate"

    def row(name: str, figures: Results, found: list[Effect]) -> list[str | Cell]:
        large = {each.name for each in found if each.size is Size.LARGE}
        side = lineup.sides(figures)[0]
        gap, rounds = figures["seat_gap"]["value"], figures["rounds"]["mean"]["value"]
        return [
            name,
            Cell(words.fixed(100 * gap, 1), strong=first.partition(",")[0] in large)
            if contest
            else Cell(words.share(side.win_rate["value"]), strong=side.name in large),
            Cell(words.share(figures["no_winner"]["value"]), strong="No winner" in large),
            Cell(words.fixed(rounds, 1), strong="Mean rounds" in large),
        ]

    rows = [row("The scenario", results, []), *(row(v["name"], v, found) for v, found in compared)]
    return Table(["", first, "No winner", "Mean rounds"], rows, "Side by side, with changes that matter in bold")


def _details(results: Results, variant: Results, found: list[Effect], span: list[float], answer: list[str]) -> Chart:
    rows: list[list[str | Cell]] = []
    said, valued = _sentence(variant, found), worths(results, variant)
    groups = {
        heading.format(noun=lineup.side_noun(results)): [each for each in found + valued if each.kind in kinds]
        for heading, kinds in GROUPS.items()
    }
    groups["Win rate by player"].sort(key=lambda each: -each.change["value"])
    for each in (each for group in groups.values() for each in group):
        length = each.kind == "length"
        cell = words.number_cell if length else words.points_cell if each.kind == "worth" else words.share_cell
        change = words.number_cell(each.change, signed=True) if length else words.points_cell(each.change)
        name = Cell(each.name, each.size.value, strong=each.size is Size.LARGE)
        rows.append([name, cell(each.before).text, cell(each.after).text, change])
    table = Table(["Figure", "Scenario", "Variant", "Change"], rows)
    drawings = [
        (heading, charts.changes(bars, span))
        for heading, group in groups.items()
        if (bars := [(each.name, each.change) for each in group if each.kind != "length"])
    ]
    changed = "; ".join(edits(results, variant)) or "none"
    lead = f"What differs: {changed}."
    if said not in answer:
        lead += f" {said}"
    if moved := [each for each in valued if each.size is Size.LARGE]:
        lead += f" {words.capital(max(moved, key=lambda each: each.weight).clause)}."
    caption = "The variant minus the scenario, in percentage points."
    return Chart(words.quoted(variant["name"]), drawings, table, caption, lead)
