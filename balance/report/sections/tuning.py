"""A search's winner, the other candidates, and its stages."""

from collections.abc import Iterator, Sequence

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Code, Note, Panel, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Scale, number_tick, percent_tick
from balance.report.judge import aims, names, targets, tuning
from balance.results import ResultsData
from balance.results.commands import CandidateResult, Tuning
from balance.results.figures import MET, JudgedTarget, Setting

MOST_CHARTED = 3  # targets
MOST_LABELLED = 6  # changes to cards, in a row
MOST_VALUES = 6  # of a setting, in a table
FILES = (
    "Your own cards are as they were. Beside this report, the search wrote the list of changes as a .changes.csv file, "
    "a new sheet with them made as a .best.csv file, and the whole scenario as a .best.yaml file."
)
TICKS = {"": number_tick, "%": percent_tick, " points": lambda value: number_tick(round(100 * value, 9))}


def panels(results: ResultsData) -> Iterator[Panel]:
    rows = Rows()
    for path, new in results["tuning"]["shown"]["changes"].items():
        setting = results["tuning"]["settings"][path]
        name, now = Cell(setting["name"], setting["about"]), names.value(path, setting["now"])
        rows.append([name, now, Cell(names.value(path, new), strong=True)])
    if rows:
        title, heading = ("What to change", "Change to") if results["best"] else ("The nearest", "Nearest")
        yield Panel(title, [Table(["Setting", "Now", heading], rows)])


def sections(results: ResultsData) -> Iterator[Section]:
    search, best = results["tuning"], results["best"]
    blocks: list[Block] = [_before_and_after(results)] if search["shown"]["changes"] else []
    if best and tuning.changed_cards(search, search["shown"]):
        blocks.append(Note(FILES, "plain"))
    elif best and search["shown"]["changes"]:
        blocks.append(Note("In the scenario, which the search also wrote out whole as a .best.yaml file:", "plain"))
        blocks.append(Code("\n".join(f"{key}: {words.setting(value)}" for key, value in best.items() if value != {})))
    advice = "Allow wider ranges or other settings, or ease a target. " * (search["outcome"] == "not found")
    blocks.append(Note(advice + tuning.whose_figures(search)))
    yield Section("What should change?", tuning.what_to_change(results), blocks)
    if len(search["candidates"]) > 1:
        question = "What would a smaller or larger change do?"
        yield Section(question, tuning.trade_offs(results), list(_candidates(results)))
    if not aims.why_no_search(results):
        how = [*aims.what_was_chosen(results), *tuning.of_search(search)]
        yield Section("How was the search made?", how, [*_ranges(search), *_stages(search)])


def _label(results: ResultsData, candidate: CandidateResult) -> str:
    changes = list(candidate["changes"].items())
    if len(changes) > MOST_LABELLED + 1 and tuning.changed_cards(results["tuning"], candidate):
        shown = [names.point(results, dict([each])) for each in changes]
        return words.some(shown, MOST_LABELLED)
    return names.point(results, candidate["changes"]) or "No change"


def _cell(candidate: CandidateResult, path: str) -> Cell:
    if not (target := targets.find(candidate["targets"], path)):
        return cells.BLANK
    cell = cells.measured(target)
    return cell._replace(text=f"{cell.text}\N{NO-BREAK SPACE}{cells.SIGNS[target['status']]}")


def _before_and_after(results: ResultsData) -> Table:
    search = results["tuning"]
    pair = tuning.unchanged(search), search["shown"]
    judged = {target["path"]: target for each in pair for target in each["targets"]}
    rows = [
        [Cell(names.figure(results, path), targets.wanted(target)), *(_cell(each, path) for each in pair)]
        for path, target in judged.items()
    ]
    for key, most in search["guards"].items():
        name = Cell(names.figure(results, key), f"guard: at most {words.share(most)}")
        rows.append([name, *(cells.share(each[key]) for each in pair)])
    return Table(["Figure", "Now", "After"], rows)


def _candidates(results: ResultsData) -> Iterator[Block]:
    search, rows = results["tuning"], Rows()
    shown, before = search["shown"], tuning.unchanged(search)["targets"]
    # Those that the scenario misses come first, since they are what the search was for.
    charted = sorted(shown["targets"], key=lambda t: (targets.find(before, t["path"]) or t)["status"] == MET)
    del charted[MOST_CHARTED:]
    yield from (_scatter(results, target) for target in charted)
    for each in tuning.finalists(search):
        label, status = (Cell(text, strong=each == shown) for text in (_label(results, each), each["status"]))
        rows.append([label, words.fixed(each["size"], 2), *(_cell(each, t["path"]) for t in charted), status])
    head = ["Change", "Size", *(names.figure(results, target["path"]) for target in charted), "Targets"]
    yield Table(head, rows, "The best so far" if search["outcome"] == "interrupted" else "The finalists")
    yield Note(
        "In the size of a change, a number counts the share of its range that it moves, and any other setting counts 1."
    )


def _scatter(results: ResultsData, target: JudgedTarget) -> Chart:
    search, path, bounds = results["tuning"], target["path"], targets.bounds(target)
    judged = [(each, found) for each in search["candidates"] if (found := targets.find(each["targets"], path))]
    if search["method"] == "descent":  # its screening only measures single steps
        judged = [(each, found) for each, found in judged if each["stage"] != "screening" or each == search["shown"]]
    # Candidates that make things far worse would squash the rest against the target.
    kept = [*bounds, *(found["figure"]["value"] for each, found in judged if each["stage"] != "screening")]
    low, high = min(kept), max(kept)
    dots = [(each, (each["size"], found["figure"]["value"])) for each, found in judged]
    dots = [(each, at) for each, at in dots if low - (high - low) / 2 <= at[1] <= high + (high - low) / 2]
    name, unit = names.figure(results, path), cells.unit(target)
    title = name + ", in points" * (unit == " points")
    x = Scale.over([0, *(at[0] for _, at in dots)], title="Size of the change")
    y = Scale.over([*bounds, *[0] * target["share"], *(at[1] for _, at in dots)], TICKS[unit], title)
    missed, met = ([at for each, at in dots if (each["status"] == MET) == wanted] for wanted in (False, True))
    drawing = charts.scatter(x, y, bounds, missed, met, [at for each, at in dots if each == search["shown"]])
    rows: Rows = [
        [_label(results, c), words.fixed(c["size"], 2), cells.measured(t), words.fixed(c["games"])] for c, t in judged
    ]
    which = " that played in the heat" * (search["method"] == "descent")
    role = "winner" if results["best"] else "nearest"
    caption = (
        f"A dot for each candidate{which}; dashes mark the target. The ringed one is the {role}."
        + " The larger dark ones met every target." * any(e["status"] == MET and e != search["shown"] for e, _ in dots)
        + f" Far worse ones, {len(judged) - len(dots):,} in all, are off the scale." * (len(dots) < len(judged))
    )
    return Chart(f"{name} ({targets.wanted(target)})", drawing, Table(["Change", "Size", name, "Games"], rows), caption)


def _ranges(search: Tuning) -> Iterator[Table]:
    rows = Rows()
    for path, setting in search["settings"].items():
        if "card" not in setting and "values" in setting:
            rows.append([setting["name"], names.value(path, setting["now"]), _some(path, setting["values"])])
    for name, own in aims.by_column(search).items():
        now = words.setting(own[0]["now"]) if len(own) == 1 else "various"
        alike = all(each["values"] == own[0]["values"] for each in own)
        rows.append([name, now, _some("", own[0]["values"]) if alike else "each has its own range"])
    if rows:
        yield Table(["Setting", "Now", "Could be"], rows, prose=[2])


def _some(path: str, given: Sequence[Setting]) -> str:
    values = [names.value(path, each) for each in given]
    return ", ".join(values if len(values) <= MOST_VALUES else [*values[: MOST_VALUES - 2], "…", values[-1]])


def _stages(search: Tuning) -> Iterator[Block]:
    rows = [
        [words.capital(each["name"]), words.fixed(each["candidates"]), words.fixed(each["games"]), str(each["seed"])]
        for each in search["stages"]
        if each["candidates"]
    ]
    yield Table(["Stage", "Candidates", "Games each", "Seed"], rows)
    if skipped := search["skipped"]:
        count = words.plural(len(skipped), "combination")
        yield Note(f"It skipped {count} that the rules forbid. For example: {skipped[0]['reason']}")


CHAPTER = Chapter(sections, panels, tuning.findings, needs="tuning")
