"""A search: what to change, what a smaller or larger change would do, and how far the search went."""

import math
from collections.abc import Iterator, Sequence

from balance.report import words
from balance.report.judge import aims, names, targets
from balance.report.judge.findings import Finding, Priority
from balance.results import ResultsData
from balance.results.commands import CandidateResult, Tuning
from balance.results.figures import MET, TOO_CLOSE, JudgedTarget

MOST_EFFECTS = 3  # in a sentence
MOST_CARDS = 7  # changes to them, in a sentence
MOST_LISTED = 20  # candidates, where there are no finalists


def findings(results: ResultsData) -> Iterator[Finding]:
    how = " ".join([*aims.what_was_chosen(results), whose_figures(results["tuning"])])
    for sentence in *what_to_change(results), how:
        yield Finding(Priority.SEARCH_ANSWER, sentence)


def unchanged(tuning: Tuning) -> CandidateResult:
    return next(each for each in tuning["candidates"] if not each["changes"])


def changed_cards(tuning: Tuning, candidate: CandidateResult) -> set[str]:
    return {setting["card"] for path in candidate["changes"] if "card" in (setting := tuning["settings"][path])}


def _edits(tuning: Tuning, candidate: CandidateResult) -> str:
    """Such as "dice from 3 to 4"."""
    moved, kept = [], []
    for path, new in candidate["changes"].items():
        name, now = tuning["settings"][path]["name"], tuning["settings"][path]["now"]
        if new == now:
            kept.append(f"{name} at {names.value(path, now)}")
        else:
            moved.append(f"{name} from {names.value(path, now)} to {names.value(path, new)}")
    if changed_cards(tuning, candidate) and len(moved) > MOST_CARDS + 1:
        moved[MOST_CARDS:] = [f"{len(moved) - MOST_CARDS} more numbers"]
    return words.listed(moved) + f", keeping {words.listed(kept)}" * bool(kept)


def _found(target: JudgedTarget) -> str:
    """Its figure, and why that is not enough if it seems to be."""
    return targets.value_text(target) + (f" but {targets.doubt(target)}" if target["status"] == TOO_CLOSE else "")


def _unmeasured(results: ResultsData, candidate: CandidateResult) -> list[str]:
    return [names.figure_in_sentence(results, path) for path in candidate.get("unmeasured_targets", ())]


def _leaves(results: ResultsData, judged: list[JudgedTarget], unmeasured: Sequence[str] = ()) -> str:
    said = [f"{name} with no figure" for name in unmeasured]
    for target in judged:
        doubt = f" (it {targets.doubt(target)})" if target["status"] == TOO_CLOSE else ""
        said.append(f"{names.figure_in_sentence(results, target['path'])} at {targets.value_text(target)}{doubt}")
    return f"leaves {words.some(said, 2)}"


def _effects(results: ResultsData) -> Iterator[str]:
    """What becomes of each figure that is off target, before or after; first, those that still are."""
    tuning = results["tuning"]
    shown, added = tuning["shown"], tuning["aims"]["added"] if "aims" in tuning else []
    yield from (f"{name} has no figure, so its target cannot be met" for name in _unmeasured(results, shown))
    for target in sorted(shown["targets"], key=lambda target: target["status"] == MET):
        before = targets.find(unchanged(tuning)["targets"], target["path"])
        if target["path"] in added or not (before and before["status"] == target["status"] == MET):
            was = targets.value_text(before or target)
            how = f"goes from {was} to" if was != targets.value_text(target) else "is"
            name = names.figure_in_sentence(results, target["path"])
            yield f"{name} {how} {_found(target)} (wanted {targets.wanted(target)})"


def _chief_effects(results: ResultsData) -> str:
    effects = [*_effects(results)]
    return words.listed(effects[:MOST_EFFECTS]) + "; the table of targets has the rest" * (len(effects) > MOST_EFFECTS)


def _edges(tuning: Tuning) -> str:
    """A number that can go no further suggests that its range is too narrow."""
    ends = []
    for path, setting in tuning["settings"].items():
        new = tuning["shown"]["changes"].get(path, setting["now"])
        numbers = [value for value in setting.get("values", ()) if type(value) in (int, float)]
        if "card" in setting and new == setting["now"]:
            continue
        if len(numbers) > 1 and new in (numbers[0], numbers[-1]) and new != 0:
            ends.append(setting["name"])
    if not ends:
        return ""
    they = (
        "are at the ends of their ranges, so wider ones" if ends[1:] else "is at the end of its range, so a wider one"
    )
    return f" {words.capital(words.some(ends, 3))} {they} under tune: may do better."


def what_to_change(results: ResultsData) -> list[str]:
    tuning = results["tuning"]
    outcome, edits, effects = tuning["outcome"], _edits(tuning, tuning["shown"]), _chief_effects(results)
    if why := aims.why_no_search(results):
        return [why]
    if outcome == "already met":
        said = "Change nothing: the scenario already meets every target, confirmed on fresh seeds."
        return [" ".join([said, *aims.what_is_left(results)])]
    if outcome == "found":
        who = f", with {words.listed(names.bots(results))} playing," * bool(changed_cards(tuning, tuning["shown"]))
        gain = f"Then{who} {effects}." if effects else "Without it, a target is too close to call."
        change = " ".join([f"To {aims.goal(results)}, change {edits}.", *aims.what_is_left(results)])
        return [change, f"{gain} That held on two fresh seeds."]
    nearest = (f"to change {edits}" if edits else "the scenario as it is") + (f": {effects}." if effects else ".")
    tried, meets = words.plural(len(tuning["candidates"]), "candidate"), aims.goal(results, "s")
    if outcome == "interrupted":
        return [f"The search was interrupted after {tried}, so nothing is confirmed.", f"The best so far is {nearest}"]
    if len(tuning["candidates"]) == 1:
        skipped = tuning["skipped"]
        why = f"the rules forbid them all. {skipped[0]['reason']}" if skipped else "tune lists only the present values."
        first = f"No change could be tried: {why}"
    elif outcome == TOO_CLOSE:
        more = f"--games {10 ** round(math.log10(tuning['shown']['games']) + 1)}"
        first = f"None of the {tried} surely {meets}, but more games may show that one does: try {more}."
    else:
        broken = dict.fromkeys(key for each in _ruled_out(tuning) for key in each["broken_guards"])
        endings = words.listed((names.ENDINGS[key] for key in broken if key != "outlier"), "or")
        harms = [f"too many {endings}"] * bool(endings) + ["making a card an outlier"] * ("outlier" in broken)
        first = f"None of the {tried} {meets}" + f" without {words.listed(harms, 'or')}" * bool(harms) + "."
    if tuning["method"] == "sampled":
        first += f" There are {_combinations(tuning)} combinations in all, and --candidates sets how many are tried."
    if aims.by_column(tuning):
        first += f" That is with {words.listed(names.bots(results))} playing."
    return [first, f"The nearest is {nearest}{_edges(tuning)}"]


def _ruled_out(tuning: Tuning) -> list[CandidateResult]:
    """The candidates that looked on target, but broke a guard."""
    return [each for each in tuning["candidates"] if each["broken_guards"] and each["miss"] <= 0]


def whose_figures(tuning: Tuning) -> str:
    change = "suggested" if tuning["outcome"] == "found" else "nearest"
    which = f"with the {change} change made" if tuning["shown"]["changes"] else "as it is"
    return f"The figures that follow are for the game {which}, on seed {tuning['shown']['seed']}."


def finalists(tuning: Tuning) -> list[CandidateResult]:
    """Those played on a fresh seed; or, if the search never got so far, the best that it played."""
    final = [each for each in tuning["candidates"] if each["stage"] in ("final", "confirmation")]
    if len(final) > 1:
        return final
    best = sorted(tuning["candidates"], key=lambda each: (bool(each["broken_guards"]), max(0, each["miss"])))
    return [each for each in tuning["candidates"] if each in best[:MOST_LISTED] or each in final]


def trade_offs(results: ResultsData) -> list[str]:
    tuning, shown, said = results["tuning"], results["tuning"]["shown"], []
    rivals = [each for each in finalists(tuning) if each["changes"] and not each["broken_guards"]]
    if smaller := [each for each in rivals if each["size"] < shown["size"]]:
        best = min(smaller, key=lambda each: each["miss"])
        short = [target for target in best["targets"] if target["status"] != MET]
        unmeasured = _unmeasured(results, best)
        outcome = _leaves(results, short, unmeasured) if short or unmeasured else "was not confirmed"
        said.append(f"The best smaller change, of {_edits(tuning, best)}, {outcome}.")
    elif results["best"] and shown["changes"]:
        said.append("No smaller change that was played meets the targets.")
    roomier = [e for e in rivals if e["status"] == MET and e["size"] >= shown["size"] and e["miss"] < shown["miss"]]
    if roomier and results["best"]:
        best = min(roomier, key=lambda each: each["miss"])
        leaves = _leaves(results, best["targets"])
        said.append(f"The most room to spare comes from changing {_edits(tuning, best)}, which {leaves}.")
    elif results["best"]:
        said.append("No larger change among the finalists leaves more room to spare.")
    return said or ["No other change that was played comes nearer to the targets within the guards."]


def _combinations(tuning: Tuning) -> str:
    total = tuning["combinations"]
    return words.fixed(total) if total < 10**12 else f"about 10^{len(str(total)) - 1}"


def of_search(tuning: Tuning) -> Iterator[str]:
    played, count = len(tuning["candidates"]), _combinations(tuning)
    if tuning["outcome"] == "interrupted":
        yield f"It had played {played:,} of the {count} combinations when it was interrupted."
    elif tuning["outcome"] == "already met":
        yield "No search was needed, so only the scenario itself was played."
    elif tuning["method"] == "exhaustive":
        yield f"It played every combination that the rules allow: {played:,} of {count}."
    elif tuning["method"] == "descent":
        yield f"It played {played:,} of the {count} combinations, changing a card or two at a time while that helped."
        yield "Other changes may do as well, and a smaller one may lie among the rest."
    else:
        yield f"It played {played:,} of the {count} combinations, chosen by a genetic search and then by small steps."
        yield "A better one may lie among the rest; raise --candidates to search further."
    if limits := [f"{names.ENDINGS[key]} to {words.share(most)}" for key, most in tuning["guards"].items()]:
        yield f"Guards held {words.listed(limits)}; a target on a figure replaces its guard."
    if tuning.get("guards_cards"):
        yield "Guards also kept each card that changed from becoming an outlier."
    if ruled_out := _ruled_out(tuning):
        yield f"They ruled out {words.plural(len(ruled_out), 'candidate')} that looked on target."
