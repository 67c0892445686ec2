"""A sweep: which values meet the targets, and whether any conclusion depends on them."""

from collections.abc import Iterator

from balance.report import conclusions, goals, lineup, measures, words
from balance.report.blocks import Block, Bullets, Cell, Custom, Finding, Note, Results, Section, Table
from balance.report.conclusions import Conclusion
from balance.report.grid import Grid

ORDER = 8
NEEDS = ("sweep", "variants")
MOST_IN_SENTENCE = 2


def _targets_sentence(grid: Grid) -> str:
    judged = [point for point in grid.points if point.get("targets")]
    if not judged:
        return ""
    met, close = grid.standing(goals.MET), grid.standing(goals.TOO_CLOSE)
    every = goals.every(met)
    if len(measures.targets(grid)) == 1 and not any(map(goals.unmeasured, met)):
        every = "the target"
    doubt = f"it is too close to call at {grid.where(close)}" if close else ""
    if len(met) == len(grid.points):
        return f"Each {grid.noun} of {grid.settings} in the sweep meets {every}."
    if met:
        where = grid.where(met)
        which = f": {where}" if "=" in where else f", such as {grid.name(met[0])}"
        swept = f"Of the {len(grid.points)} {grid.noun}s in the sweep"
        return f"{swept}, {len(met)} meet{'s' * (len(met) == 1)} {every}{which}{doubt and '; '}{doubt}."
    if close:
        return f"No {grid.noun} of {grid.settings} surely meets {every}; {doubt}."
    nearest = min(judged, key=goals.shortfall)
    return (
        f"No {grid.noun} of {grid.settings} meets {every}; "
        f"the nearest is {grid.name(nearest)}, where {goals.misses(nearest)}."
    )


def _range(grid: Grid) -> str:
    if grid.lined:
        return f"As {grid.settings} goes from {grid.label(grid.points[0])} to {grid.label(grid.points[-1])}"
    return f"Over {words.plural(len(grid.points), grid.noun)} of {grid.settings}"


def _contrast(grid: Grid, conclusion: Conclusion) -> str:
    said = [f"{answer.clause} at {grid.where(at)}" for answer, at in conclusion.answers.items() if answer.firm]
    return f"{said[0]}, but {goals.some(said[1:], MOST_IN_SENTENCE)}"


def _conclusions_sentence(grid: Grid, found: list[Conclusion]) -> str:
    if len(grid.points) == 1:
        return f"Only {grid.name(grid.points[0])} was played, so the sweep has nothing to compare."
    if changed := [each for each in found if each.reversed]:
        count = "one conclusion changes:" if len(changed) == 1 else f"{len(changed)} conclusions change. For one,"
        return f"{_range(grid)}, {count} {_contrast(grid, changed[0])}."
    if all(each.steady for each in found):
        return f"{_range(grid)}, no conclusion changes."
    doubted = any(not answer.sure for each in found for answer in each.answers)
    if fading := [each for each in found if each.fades]:
        answer, points = next(pair for pair in fading[0].answers.items() if pair[0].firm)
        count = "one fades:" if len(fading) == 1 else f"{len(fading)} fade. For one,"
        verb = "is seen to reverse" if doubted else "is reversed"
        return f"{_range(grid)}, no conclusion {verb}, but {count} {answer.clause} only at {grid.where(points)}."
    return f"{_range(grid)}, no conclusion is seen to change, but some need more games."


def _extremes(grid: Grid) -> str:
    def run(name: str, values: list[float], unit: str) -> str:
        low, high = (words.fixed(end, 1) for end in (min(values), max(values)))
        return f"{name} stays at {low}{unit}" if low == high else f"{name} varies between {low} and {high}{unit}"

    points = grid.points
    if contests := [100 * point["seat_gap"]["value"] for point in points if len(lineup.sides(point)) > 1]:
        first = run(f"the {lineup.side_noun(points[0])} gap", contests, " points")
    else:
        first = run("the win rate", [100 * lineup.sides(point)[0].win_rate["value"] for point in points], "%")
    return f"{first}, and {run('the average game', [p['rounds']['mean']['value'] for p in points], ' rounds')}."


def _changes(grid: Grid, found: list[Conclusion]) -> list[str]:
    """Without a contest of seats to judge, win rates can move far while no conclusion does."""
    judged = all(len(lineup.sides(point)) > 1 and not lineup.confounded(point) for point in grid.points)
    if judged or len(grid.points) == 1 or any(each.reversed for each in found):
        return [_conclusions_sentence(grid, found), words.capital(_extremes(grid))]
    return [f"{_range(grid)}, {_extremes(grid)}"]


def findings(results: Results) -> Iterator[Finding]:
    grid = Grid(results)
    if grid.points:
        yield Finding(18, _targets_sentence(grid) or _changes(grid, conclusions.across(grid.points))[0])


def sections(results: Results) -> Iterator[Section]:
    grid = Grid(results)
    if not grid.points:
        return
    found = conclusions.across(grid.points)
    answer = [_targets_sentence(grid), *_changes(grid, found)]
    blocks: list[Block] = []
    if results["partial"] and results.get("games"):
        games = words.plural(results["games"], "game")
        text = f"The run was interrupted. All points advance together, so each has the same first {games}."
        blocks.append(Note(text, "warning"))
    blocks += lineup.caveat(grid.points)
    if len(grid.points) > 1:
        blocks.append(_conclusions_table(grid, found))
    blocks.append(Custom("sweep-key.html", {"text": _key(results, grid)}, css="sweep.css"))
    blocks += [measures.chart(grid, measure) for measure in measures.measures(grid)]
    blocks += _left_out(results, grid)
    question = f"What happens as {grid.settings} {'changes' if len(grid.axes) == 1 else 'change'}?"
    yield Section(question, [sentence for sentence in answer if sentence], blocks)


def _conclusions_table(grid: Grid, found: list[Conclusion]) -> Table:
    rows: list[list[str | Cell]] = []
    for conclusion in sorted(found, key=lambda each: (not each.reversed, each.steady)):
        answers = sorted(conclusion.answers.items(), key=lambda pair: (not pair[0].firm, not pair[0].sure))
        for number, (answer, points) in enumerate(answers):
            if not (conclusion.steady and answer.dull):
                clause = Cell(answer.clause, strong=conclusion.reversed and answer.firm, indent=number > 0)
                rows.append([clause._replace(text=f"or {clause.text}") if number else clause, grid.where(points)])
    title = "Conclusions, with those that change in bold" if any(each.reversed for each in found) else "Conclusions"
    return Table(["Conclusion", "Holds at"], rows, title, prose=[1])


def _key(results: Results, grid: Grid) -> str:
    said = []
    if not results["exact"]:
        said.append(f"Each {grid.noun} has {words.plural(results['games'], 'game')}, on the same dice.")
        said += ["Bands and whiskers are 95% intervals."] * (len(grid.axes) == 1)
    said += ["Darker is higher."] * (len(grid.axes) == 2)
    said += ["× marks one that was skipped."] * (len(grid.axes) == 2 and bool(grid.skipped))
    if measures.targets(grid) and grid.lined:
        said.append("A dashed line is a target’s bound, and values that meet every target are shaded green.")
    elif measures.targets(grid):
        said.append("✓ marks those that meet every target, and ? those too close to call.")
    return " ".join(said)


def _left_out(results: Results, grid: Grid) -> Iterator[Block]:
    asked = [target["path"] for target in results.get("targets") or ()] + goals.unmeasured(results)
    for path in asked:
        if lacking := [p for p in grid.points if path not in {target["path"] for target in p.get("targets") or ()}]:
            yield Note(f"The target on {path} has no figure at {grid.where(lacking)}, so it does not count there.")
    if lineup.worths(results) and not lineup.worths(grid.points[0]):
        yield Note("The worth of actions was measured for the scenario, but not at the sweep’s points.")
    if grid.skipped:
        yield Note(f"Skipped, because the rules forbid {'it' if len(grid.skipped) == 1 else 'them'}:", "plain")
        reasons: dict[str, list[str]] = {}
        for each in grid.skipped:
            reasons.setdefault(each["reason"], []).append(each["name"])
        yield Bullets([Cell(f"{'; '.join(names)}.", reason) for reason, names in reasons.items()])
