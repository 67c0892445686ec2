"""A sweep's conclusions, its charts, and the points that it lacks."""

from collections.abc import Iterator

from balance.report import words
from balance.report.blocks import Block, Bullets, Note, Rows, Section, Table, Widget
from balance.report.cells import Cell
from balance.report.judge import sweep, targets
from balance.report.judge.actions import action_values
from balance.report.judge.conclusions import Conclusion, conclusions
from balance.report.judge.sides import caveats
from balance.report.judge.sweep_grid import SweepGrid
from balance.report.sections import Chapter
from balance.report.sections.sweep.charts import sweep_charts
from balance.results import ResultsData


def sections(results: ResultsData) -> Iterator[Section]:
    if not (grid := SweepGrid(results)).points:
        return
    found, blocks = conclusions(grid.points), list[Block]()
    if results["partial"] and not results["exact"]:
        games = words.plural(results["games"], "game")
        text = f"The run was interrupted. All points advance together, so each has the same first {games}."
        blocks.append(Note(text, "warning"))
    blocks += [Note(text, "warning") for text in caveats(*grid.points)]
    if len(grid.points) > 1:
        blocks.append(_conclusions(grid, found))
    blocks.append(Widget("sweep-key.html", {"text": " ".join(_key(results, grid))}, css="sweep.css"))
    blocks += [*sweep_charts(grid), *_left_out(results, grid)]
    question = f"What happens as {grid.settings} {'changes' if len(grid.axes) == 1 else 'change'}?"
    yield Section(question, [sweep.of_targets(grid), *sweep.of_changes(grid, found)], blocks)


def _conclusions(grid: SweepGrid, found: list[Conclusion]) -> Table:
    rows = Rows()
    for conclusion in sorted(found, key=lambda each: (not each.reverses, each.steady)):
        claims = sorted(conclusion.claims.items(), key=lambda pair: (not pair[0].firm, not pair[0].sure))
        for number, (claim, points) in enumerate(claims):
            if not (conclusion.steady and claim.dull):
                text, strong = f"or {claim.clause}" if number else claim.clause, conclusion.reverses and claim.firm
                rows.append([Cell(text, strong=strong, indent=number > 0), grid.where(points)])
    title = "Conclusions, with those that change in bold" if any(each.reverses for each in found) else "Conclusions"
    return Table(["Conclusion", "Holds at"], rows, title, prose=[1])


def _key(results: ResultsData, grid: SweepGrid) -> Iterator[str]:
    """How to read the charts."""
    if not results["exact"]:
        yield f"Each {grid.noun} has {words.plural(results['games'], 'game')}, on the same dice."
        if len(grid.axes) == 1:
            yield "Bands and whiskers are 95% intervals."
    if len(grid.axes) == 2:
        yield "Darker is higher." + " × marks one that was skipped." * bool(results["sweep"]["skipped"])
    if grid.targets and grid.on_one_scale:
        yield "A dashed line is a target’s bound, and values that meet every target are shaded green."
    elif grid.targets:
        yield "✓ marks those that meet every target, and ? those too close to call."


def _left_out(results: ResultsData, grid: SweepGrid) -> Iterator[Block]:
    for path in [target["path"] for target in results["targets"]] + targets.unmeasured(results):
        if lacking := [point for point in grid.points if not targets.find(point["targets"], path)]:
            yield Note(f"The target on {path} has no figure at {grid.where(lacking)}, so it does not count there.")
    if action_values(results) and not action_values(grid.points[0]):
        yield Note("The worth of actions was measured for the scenario, but not at the sweep’s points.")
    if skipped := results["sweep"]["skipped"]:
        yield Note(f"Skipped, because the rules forbid {'it' if len(skipped) == 1 else 'them'}:", "plain")
        by_reason: dict[str, list[str]] = {}
        for each in skipped:
            by_reason.setdefault(each["reason"], []).append(each["name"])
        yield Bullets([Cell(f"{'; '.join(points)}.", reason) for reason, points in by_reason.items()])


CHAPTER = Chapter(sections, findings=sweep.findings, needs="sweep")
