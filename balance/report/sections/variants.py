"""Named variants beside the scenario, with a chart of each one's effects."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.judge import cut_off, samples, variants
from balance.report.judge.edits import edits
from balance.report.judge.sides import anyone_wins, caveats, has_rivals, has_roles, side_noun, sides
from balance.report.judge.sizes import LENGTH_CHANGE, Size
from balance.results import Figures, ResultsData
from balance.results.sizes import WIN_CHANGE, gap_limit

GROUPS: dict[str, list[variants.About]] = {
    "Win rate by player": ["switched player", "player"],
    "Win rate by role": ["role"],
    "Win rate by {noun}": ["side"],
    "The game": ["gap", "ending", "length"],
    "Worth of actions": ["action value"],
}
MANY = "Among so many figures, some intervals miss zero by chance, so a change is called real only well clear of it."


def sections(results: ResultsData) -> Iterator[Section]:
    if not (compared := variants.comparisons(results)):
        return
    span = _span(compared)
    answer = [each.sentence for each in variants.top_two(compared)]
    blocks: list[Block] = [_side_by_side(results, compared)]
    blocks += [Note(text, "warning") for text in caveats(results, *(each.variant for each in compared))]
    blocks += [_details(results, each, span, answer) for each in compared]
    note = "" if results["exact"] else f"Each variant is played on the same dice as the scenario. {MANY} "
    note += f"A change matters from {100 * WIN_CHANGE:g} point in a share of games, or {LENGTH_CHANGE:.0%} in length."
    if has_rivals(results) and (fair := gap_limit(results["fair_share"])) > WIN_CHANGE:
        noun = side_noun(results)
        note += f" Where the {noun}s are fair either way, a shift between them matters only from {words.points(fair)}."
    if len(compared) == 1:
        yield Section("What does the variant change?", answer, [*blocks, Note(note)])
    else:
        yield Section("What do the variants change?", [*answer, variants.which_matter(compared)], [*blocks, Note(note)])


def paired(results: ResultsData, names: tuple[str, str]) -> Section:
    """The one variant of these results. `names` are for the scenario and for it."""
    [compared] = variants.comparisons(results)
    blocks: list[Block] = [Note(text, "warning") for text in caveats(results, compared.variant)]
    blocks.append(_details(results, compared, _span([compared]), [compared.sentence], names)._replace(title=""))
    return Section("", [f"{words.capital(compared.what_matters)}."], blocks)


def _span(compared: list[variants.Comparison]) -> list[float]:
    shown = [each for _, found, values in compared for each in (*found, *values)]
    return charts.bounds(each.change for each in shown if each.about != "length")


def _side_by_side(results: Figures, compared: list[variants.Comparison]) -> Table:
    """A row for each variant, so that any number of them fits."""
    gap = f"{words.capital(side_noun(results))} gap" if has_rivals(results) else ""

    def row(name: str, figures: Figures, found: list[variants.Effect]) -> list[str | Cell]:
        large, side = {each.name for each in found if each.size is Size.LARGE}, sides(figures)[0]
        if gap:
            who_wins = Cell(words.fixed(100 * figures["seat_gap"]["value"], 1), strong=gap in large)
        else:
            who_wins = Cell(words.share(side.win_rate["value"]), strong=side.name in large)
        role_gap = words.fixed(100 * figures["role_gap"]["value"], 1) if has_roles(figures) else cells.BLANK.text
        return [
            name,
            *[Cell(role_gap, strong="Role gap" in large)] * has_roles(results),
            who_wins if anyone_wins(figures) or not gap else cells.BLANK,
            Cell(words.share(figures["no_winner"]["value"]), strong="No winner" in large),
            Cell(cut_off.mean_rounds(figures), strong="Mean rounds" in large),
        ]

    rows = [row("The scenario", results, []), *(row(each["name"], each, found) for each, found, _ in compared)]
    head = [
        "",
        *["Role gap, points"] * has_roles(results),
        f"{gap}, points" if gap else "Win rate",
        "No winner",
        "Mean rounds",
    ]
    return Table(head, rows, "Side by side, with changes that matter in bold")


def _details(
    results: ResultsData,
    compared: variants.Comparison,
    span: list[float],
    already_said: list[str],
    names: tuple[str, str] = ("The scenario", "The variant"),
) -> Chart:
    variant, values = compared.variant, compared.action_values
    groups = {
        heading.format(noun=side_noun(results)): [each for each in compared.effects + values if each.about in about]
        for heading, about in GROUPS.items()
    }
    groups["Win rate by player"].sort(key=lambda each: -each.change["value"])
    rows = [_row(each, results, variant) for group in groups.values() for each in group]
    table = Table(["Figure", *(words.capital(name.removeprefix("The ")) for name in names), "Change"], rows)
    drawings = [
        (heading, charts.changes(bars, span, [each.name for each in group if not each.size.real]))
        for heading, group in groups.items()
        if (bars := [(each.name, each.change) for each in group if each.about != "length"])
    ]
    lead = f"What differs: {'; '.join(edits(results, variant)) or 'none'}."
    if compared.sentence not in already_said:
        lead += f" {compared.sentence}"
    if moved := [each for each in values if each.size is Size.LARGE]:
        lead += f" {words.capital(max(moved, key=lambda each: each.weight).clause)}."
    caption = f"{names[1]} minus {names[0].lower()}, in percentage points. {charts.PALE_BARS}"
    if values and 0 < (games := variant["action_games"]) < variant["games"]:
        caption += f" The worth of actions has a sample of its own, of at least {words.plural(games, 'game')}."
        if not all(each.size is Size.LARGE or each.size.negligible for each in values):
            caption += f" {samples.how_to_get_more(results, games)}".rstrip()
    return Chart(words.quoted(variant["name"]), drawings, table, caption, lead)


def _row(effect: variants.Effect, base: Figures, variant: Figures) -> list[str | Cell]:
    name = Cell(effect.name, effect.remark, strong=effect.size is Size.LARGE)
    if effect.about == "length":
        ends = (effect.before, base), (effect.after, variant)
        old, new = (cut_off.as_bound(cells.number(mean), figures["unfinished"]).text for mean, figures in ends)
        return [name, old, new, cells.number(effect.change, signed=True)]
    if effect.about in ("gap", "action value"):
        old, new = (words.points(each["value"], effect.about != "gap") for each in (effect.before, effect.after))
    else:
        old, new = (cells.share(each).text for each in (effect.before, effect.after))
    change = cells.points(effect.change)
    return [name, old, new, change._replace(text=f"{change.text} points")]


CHAPTER = Chapter(sections, findings=variants.findings)
