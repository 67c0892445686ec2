"""A search: what to change, what a smaller or larger change would do, and how it was found."""

import math
from collections.abc import Iterator
from typing import Any

from balance.report import goals, words
from balance.report.blocks import Block, Cell, Chart, Code, Finding, Note, Panel, Results, Section, Table
from balance.report.draw import charts
from balance.report.draw.scale import Scale, number_tick, percent_tick
from balance.report.goals import MET, SIGNS, TOO_CLOSE

ORDER = -1
NEEDS = ("tuning",)
MOST_CHARTED = 3  # targets
MOST_LISTED = 20
GUARDED = {"no_winner": "games with no winner", "unfinished": "unfinished games"}


def _name(results: Results, path: str) -> str:
    return str(results["tuning"]["settings"][path]["name"])


def _now(results: Results) -> dict[str, Any]:
    return {path: setting["now"] for path, setting in results["tuning"]["settings"].items()}


def _value(path: str, value: Any) -> str:
    return f"{100 * value:g}%" if path.endswith(".mistakes") and value is not None else words.setting(value)


def _edits(results: Results, candidate: Results) -> str:
    """Such as "dice from 3 to 4"."""
    now = _now(results)
    moved = {path: new for path, new in candidate["changes"].items() if new != now[path]}
    kept = [
        f"{_name(results, path)} at {_value(path, now[path])}" for path in candidate["changes"] if path not in moved
    ]
    said = (f"{_name(results, p)} from {_value(p, now[p])} to {_value(p, new)}" for p, new in moved.items())
    return goals.some(list(said), 5) + f", keeping {words.listed(kept)}" * bool(kept)


def _brief(candidate: Results) -> str:
    said = (f"{path.removeprefix('rules.')} = {_value(path, value)}" for path, value in candidate["changes"].items())
    return ", ".join(said) or "No change"


def _base(results: Results) -> Results:
    candidates: list[Results] = results["tuning"]["candidates"]
    return next(each for each in candidates if not each["changes"])


def _target(candidate: Results, path: str) -> Results | None:
    return next((target for target in candidate["targets"] if target["path"] == path), None)


def _figure(target: Results) -> str:
    """Rounded, unless that would put it on a bound."""
    value, scale = target["figure"]["value"], 100 if target["share"] else 1
    text = words.fixed(scale * value, 1) if target["share"] else words.number(value)
    bounds = [target[end] for end in ("min", "max") if target[end] not in (None, value)]
    if any(text == (words.fixed(scale * bound, 1) if target["share"] else words.number(bound)) for bound in bounds):
        digits = min(6, -math.floor(math.log10(scale * min(abs(value - bound) for bound in bounds))))
        text = words.fixed(scale * value, digits)
    return text + (" points" if target["path"] in ("seat_gap", "player_gap") else "%" * target["share"])


def _label(results: Results, target: Results) -> str:
    label = goals.in_sentence(goals.name(results, target["path"]))
    return f"the {label}" if label.endswith(" gap") else label


def _effects(results: Results) -> str:
    """What becomes of each figure that is off target, before or after."""
    said, base = [], _base(results)
    for target in results["tuning"]["shown"]["targets"]:
        before = _target(base, target["path"])
        if before and before["status"] == target["status"] == MET:
            continue
        moves = before and _figure(before) != _figure(target)
        how = f"goes from {_figure(before)} to" if before and moves else "is"
        said.append(f"{_label(results, target)} {how} {_figure(target)} (wanted {goals.wanted(target)})")
    return goals.some(said, 2)


def _answer(results: Results) -> list[str]:
    tuning = results["tuning"]
    shown, outcome = tuning["shown"], tuning["outcome"]
    edits, effects = _edits(results, shown), _effects(results)
    if outcome == "already met":
        return ["Change nothing: the scenario already meets every target, confirmed on fresh seeds."]
    if outcome == "found":
        gain = f"Then {effects}." if effects else "Without it, a target is too close to call."
        return [f"To meet every target, change {edits}.", f"{gain} That held on two fresh seeds."]
    nearest = f"to change {edits}" if edits else "the scenario as it is"
    then = f": {effects}." if effects else "."
    tried = words.plural(len(tuning["candidates"]), "candidate")
    if outcome == "interrupted":
        return [
            f"The search was interrupted after {tried}, so nothing is confirmed.",
            f"The best so far is {nearest}{then}",
        ]
    if len(tuning["candidates"]) == 1:
        skipped = tuning["skipped"]
        why = f"the rules forbid them all. {skipped[0]['reason']}" if skipped else "tune lists only the present values."
        first = f"No change could be tried: {why}"
    elif outcome == TOO_CLOSE:
        first = f"None of the {tried} surely meets every target, but more games may show that one does."
    else:
        first = f"None of the {tried} meets every target{_spoilt(tuning)}."
    return [first, f"The nearest is {nearest}{then}"]


def _spoilers(tuning: Results) -> list[Results]:
    return [each for each in tuning["candidates"] if each["broken_guards"] and each["miss"] <= 0]


def _spoilt(tuning: Results) -> str:
    broken = dict.fromkeys(GUARDED[path] for each in _spoilers(tuning) for path in each["broken_guards"])
    return f" without too many {words.listed(broken, 'or')}" if broken else ""


def findings(results: Results) -> Iterator[Finding]:
    for rank, sentence in enumerate([*_answer(results), _whose(results)], 10):
        yield Finding(rank, sentence)


def flags(results: Results) -> Iterator[str]:
    if most := results["tuning"]["most_candidates"]:
        yield f"--candidates {most}"


def _whose(results: Results) -> str:
    shown = results["tuning"]["shown"]
    which = "with that change made" if shown["changes"] else "as it is"
    return f"The figures that follow are for the game {which}, on seed {shown['seed']}."


def _changes(results: Results) -> Table:
    now, changes = _now(results), results["tuning"]["shown"]["changes"]
    rows: list[list[str | Cell]] = [
        [
            Cell(_name(results, path), results["tuning"]["settings"][path]["about"]),
            _value(path, now[path]),
            Cell(_value(path, new), strong=True),
        ]
        for path, new in changes.items()
    ]
    return Table(["Setting", "Now", "Change to" if results["best"] else "Nearest"], rows)


def first_screen(results: Results) -> Iterator[Panel]:
    if results["tuning"]["shown"]["changes"]:
        yield Panel("What to change" if results["best"] else "The nearest", [_changes(results)])


def sections(results: Results) -> Iterator[Section]:
    tuning = results["tuning"]
    blocks: list[Block] = [_before_and_after(results)] if tuning["shown"]["changes"] else []
    if results["best"] and tuning["shown"]["changes"]:
        typed = {key: value for key, value in results["best"].items() if value != {}}
        blocks.append(Note("In the scenario, which the search also wrote out whole as a .best.yaml file:", "plain"))
        blocks.append(Code("\n".join(f"{key}: {words.setting(value)}" for key, value in typed.items())))
    advice = "Allow wider ranges or other settings, or ease a target. " * (tuning["outcome"] == "not found")
    yield Section("What should change?", _answer(results), [*blocks, Note(advice + _whose(results))])
    if len(tuning["candidates"]) > 1:
        yield Section("What would a smaller or larger change do?", _trade_offs(results), list(_compared(results)))
    yield _method(results)


def _cell(candidate: Results, path: str) -> Cell:
    if not (target := _target(candidate, path)):
        return Cell("–")
    cell = goals.cell(target)
    return cell._replace(text=f"{cell.text}\N{NO-BREAK SPACE}{SIGNS[target['status']]}")


def _before_and_after(results: Results) -> Table:
    tuning = results["tuning"]
    pair = _base(results), tuning["shown"]
    rows: list[list[str | Cell]] = [
        [Cell(goals.name(results, t["path"]), goals.wanted(t)), *(_cell(each, t["path"]) for each in pair)]
        for t in tuning["shown"]["targets"]
    ]
    for path, most in tuning["guards"].items():
        name = Cell(goals.name(results, path), f"guard: at most {words.share(most)}")
        rows.append([name, *(words.share_cell(each[path]) for each in pair)])
    return Table(["Figure", "Now", "After"], rows)


def _finalists(results: Results) -> list[Results]:
    """Those played on a fresh seed; or, if the search never got so far, the best that it played."""
    tuning = results["tuning"]
    final = [each for each in tuning["candidates"] if each["stage"] in ("final", "confirmation")]
    if len(final) > 1:
        return final
    best = sorted(tuning["candidates"], key=lambda each: (bool(each["broken_guards"]), max(0, each["miss"])))
    return [each for each in tuning["candidates"] if each in best[:MOST_LISTED] or each in final]


def _trade_offs(results: Results) -> list[str]:
    tuning, said = results["tuning"], []
    shown = tuning["shown"]
    rivals = [each for each in _finalists(results) if each["changes"] and not each["broken_guards"]]
    smaller = [each for each in rivals if each["size"] < shown["size"]]
    if smaller:
        best = min(smaller, key=lambda each: each["miss"])
        said.append(f"The best smaller change, of {_edits(results, best)}, {_falls_short(results, best)}.")
    elif results["best"] and shown["changes"]:
        said.append("No smaller change that was played meets the targets.")
    roomier = [e for e in rivals if e["status"] == MET and e["size"] >= shown["size"] and e["miss"] < shown["miss"]]
    if roomier and results["best"]:
        best = min(roomier, key=lambda each: each["miss"])
        figures = (f"{_label(results, target)} at {_figure(target)}" for target in best["targets"])
        left = goals.some([*figures], 2)
        said.append(f"The most room to spare comes from changing {_edits(results, best)}, which leaves {left}.")
    elif results["best"]:
        said.append("No larger change among the finalists leaves more room to spare.")
    return said or ["No other change that was played comes nearer to the targets within the guards."]


def _falls_short(results: Results, candidate: Results) -> str:
    short = [f"{_label(results, t)} at {_figure(t)}" for t in candidate["targets"] if t["status"] != MET]
    doubt = ", which is too close to call" * (candidate["status"] == TOO_CLOSE)
    return f"leaves {goals.some(short, 2)}{doubt}" if short else "was not confirmed"


def _compared(results: Results) -> Iterator[Block]:
    tuning, base = results["tuning"], _base(results)
    shown, finalists = tuning["shown"], _finalists(results)
    # Those that the scenario misses come first, since they are what the search was for.
    targets = sorted(shown["targets"], key=lambda t: (_target(base, t["path"]) or t)["status"] == MET)[:MOST_CHARTED]
    rows: list[list[str | Cell]] = [
        [
            Cell(_brief(each), strong=each == shown),
            words.fixed(each["size"], 2),
            *(_cell(each, target["path"]) for target in targets),
            Cell(each["status"], strong=each == shown),
        ]
        for each in finalists
    ]
    head = ["Change", "Size", *(goals.name(results, target["path"]) for target in targets), "Targets"]
    for target in targets:
        yield _scatter(results, target)
    yield Table(head, rows, "The best so far" if tuning["outcome"] == "interrupted" else "The finalists")
    yield Note(
        "In the size of a change, a number counts the share of its range that it moves, and any other setting counts 1."
    )


def _scatter(results: Results, target: Results) -> Chart:
    tuning, path = results["tuning"], target["path"]
    placed = [(each, found) for each in tuning["candidates"] if (found := _target(each, path))]
    bounds = [target[end] for end in ("min", "max") if target[end] is not None]
    # Candidates that make things far worse would squash the rest against the target.
    kept = [*bounds, *(found["figure"]["value"] for each, found in placed if each["stage"] != "screening")]
    low, high = min(kept), max(kept)
    dots = [(each, (each["size"], found["figure"]["value"])) for each, found in placed]
    dots = [(each, at) for each, at in dots if low - (high - low) / 2 <= at[1] <= high + (high - low) / 2]
    name, tick = goals.name(results, path), percent_tick if target["share"] else number_tick
    x = Scale.over([0, *(at[0] for _, at in dots)], title="Size of the change")
    y = Scale.over([*bounds, *[0] * target["share"], *(at[1] for _, at in dots)], tick, name)
    missed, met = ([at for each, at in dots if (each["status"] == MET) == wanted] for wanted in (False, True))
    drawing = charts.scatter(x, y, bounds, missed, met, [at for each, at in dots if each == tuning["shown"]])
    rows: list[list[str | Cell]] = [
        [_brief(each), words.fixed(each["size"], 2), goals.cell(found), words.fixed(each["games"])]
        for each, found in placed
    ]
    role = "winner" if results["best"] else "nearest"
    caption = (
        f"A dot for each candidate; dashes mark the target. The ringed one is the {role}."
        + " The larger blue ones met every target." * any(e["status"] == MET and e != tuning["shown"] for e, _ in dots)
        + f" Far worse ones, {len(placed) - len(dots):,} in all, are off the scale." * (len(dots) < len(placed))
    )
    return Chart(f"{name} ({goals.wanted(target)})", drawing, Table(["Change", "Size", name, "Games"], rows), caption)


def _method(results: Results) -> Section:
    tuning = results["tuning"]
    played, total = len(tuning["candidates"]), tuning["combinations"]
    count = words.fixed(total) if total < 10**12 else f"about 10^{len(str(total)) - 1}"
    if tuning["outcome"] == "interrupted":
        answer = [f"It had played {played:,} of the {count} combinations when it was interrupted."]
    elif tuning["outcome"] == "already met":
        answer = ["No search was needed, so only the scenario itself was played."]
    elif tuning["method"] == "exhaustive":
        answer = [f"It played every combination that the rules allow: {played:,} of {count}."]
    else:
        answer = [f"It played {played:,} of the {count} combinations, chosen by Optuna and then by small steps."]
        answer.append("A better one may lie among the rest; raise --candidates to search further.")
    if tuning["guards"]:
        limits = (f"{GUARDED[path]} to {words.share(most)}" for path, most in tuning["guards"].items())
        answer.append(f"Guards held {words.listed(limits)}; a target on a figure replaces its guard.")
    if spoilers := len(_spoilers(tuning)):
        answer.append(f"They ruled out {words.plural(spoilers, 'candidate')} that looked on target.")
    rows: list[list[str | Cell]] = [
        [
            words.capital(stage["name"]),
            words.fixed(stage["candidates"]),
            words.fixed(stage["games"]),
            str(stage["seed"]),
        ]
        for stage in tuning["stages"]
        if stage["candidates"]
    ]
    blocks: list[Block] = [Table(["Stage", "Candidates", "Games each", "Seed"], rows)]
    if skipped := tuning["skipped"]:
        why = skipped[0]["reason"]
        blocks.append(
            Note(f"It skipped {words.plural(len(skipped), 'combination')} that the rules forbid. For example: {why}")
        )
    return Section("How was the search made?", answer, blocks)
