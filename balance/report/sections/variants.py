"""Named variants beside the scenario, with a chart of each one's effects."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.judge import variants
from balance.report.judge.edits import edits
from balance.report.judge.sides import caveats, has_rivals, side_noun, sides
from balance.report.judge.sizes import LENGTH_CHANGE, WIN_CHANGE, Size, gap_limit
from balance.results import Figures, ResultsData

GROUPS: dict[str, list[variants.About]] = {
    "Win rate by player": ["switched player", "player"],
    "Win rate by {noun}": ["side"],
    "The game": ["gap", "ending", "length"],
    "Worth of actions": ["action value"],
}


def sections(results: ResultsData) -> Iterator[Section]:
    if not (compared := variants.comparisons(results)):
        return
    shown = [each for variant, found in compared for each in (*found, *variants.on_action_values(results, variant))]
    span = charts.bounds(each.change for each in shown if each.about != "length")
    answer = [each.sentence for each in variants.top_two(compared)]
    blocks: list[Block] = [_side_by_side(results, compared)]
    blocks += [Note(text, "warning") for text in caveats(results, *(each.variant for each in compared))]
    blocks += [_details(results, each, span, answer) for each in compared]
    note = "" if results["exact"] else "Each variant is played on the same dice as the scenario. "
    note += f"A change matters from {100 * WIN_CHANGE:g} point in a share of games, or {LENGTH_CHANGE:.0%} in length."
    if has_rivals(results) and (fair := gap_limit(results["fair_share"])) > WIN_CHANGE:
        noun = side_noun(results)
        note += f" Where the {noun}s are fair either way, a shift between them matters only from {words.points(fair)}."
    if len(compared) == 1:
        yield Section("What does the variant change?", answer, [*blocks, Note(note)])
    else:
        yield Section("What do the variants change?", [*answer, variants.which_matter(compared)], [*blocks, Note(note)])


def _side_by_side(results: Figures, compared: list[variants.Comparison]) -> Table:
    """A row for each variant, so that any number of them fits."""
    gap = f"{words.capital(side_noun(results))} gap" if has_rivals(results) else ""

    def row(name: str, figures: Figures, found: list[variants.Effect]) -> list[str | Cell]:
        large, side = {each.name for each in found if each.size is Size.LARGE}, sides(figures)[0]
        return [
            name,
            Cell(words.fixed(100 * figures["seat_gap"]["value"], 1), strong=gap in large)
            if gap
            else Cell(words.share(side.win_rate["value"]), strong=side.name in large),
            Cell(words.share(figures["no_winner"]["value"]), strong="No winner" in large),
            Cell(words.fixed(figures["rounds"]["mean"]["value"], 1), strong="Mean rounds" in large),
        ]

    rows = [row("The scenario", results, []), *(row(each["name"], each, found) for each, found in compared)]
    head = ["", f"{gap}, points" if gap else "Win rate", "No winner", "Mean rounds"]
    return Table(head, rows, "Side by side, with changes that matter in bold")


def _details(results: ResultsData, compared: variants.Comparison, span: list[float], already_said: list[str]) -> Chart:
    variant, values = compared.variant, list(variants.on_action_values(results, compared.variant))
    groups = {
        heading.format(noun=side_noun(results)): [each for each in compared.effects + values if each.about in about]
        for heading, about in GROUPS.items()
    }
    groups["Win rate by player"].sort(key=lambda each: -each.change["value"])
    table = Table(["Figure", "Scenario", "Variant", "Change"], [_row(e) for group in groups.values() for e in group])
    drawings = [
        (heading, charts.changes(bars, span))
        for heading, group in groups.items()
        if (bars := [(each.name, each.change) for each in group if each.about != "length"])
    ]
    lead = f"What differs: {'; '.join(edits(results, variant)) or 'none'}."
    if compared.sentence not in already_said:
        lead += f" {compared.sentence}"
    if moved := [each for each in values if each.size is Size.LARGE]:
        lead += f" {words.capital(max(moved, key=lambda each: each.weight).clause)}."
    caption = "The variant minus the scenario, in percentage points."
    return Chart(words.quoted(variant["name"]), drawings, table, caption, lead)


def _row(effect: variants.Effect) -> list[str | Cell]:
    length = effect.about == "length"
    cell = cells.number if length else cells.points if effect.about == "action value" else cells.share
    change = cells.number(effect.change, signed=True) if length else cells.points(effect.change)
    name = Cell(effect.name, effect.size.value, strong=effect.size is Size.LARGE)
    return [name, cell(effect.before).text, cell(effect.after).text, change]


CHAPTER = Chapter(sections, findings=variants.findings)
