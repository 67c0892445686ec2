"""What a search chose for itself, given no targets or no settings, and what became of each problem."""

from collections.abc import Iterable, Iterator

from balance.report import words
from balance.report.judge import names, targets
from balance.report.judge.scorecard import label
from balance.results import CheckName, ResultsData
from balance.results.commands import TunedSetting, Tuning


def problems(results: ResultsData, checks: Iterable[CheckName]) -> str:
    """Such as "the problems with the seats and the leader"."""
    named = [f"the {label(check, results).lower()}" for check in checks]
    return f"the problem{'s' * (len(named) > 1)} with {words.listed(named)}"


def goal(results: ResultsData, ending: str = "") -> str:
    """Such as "meet every target", with this ending on its verb."""
    if not (aims := results["tuning"].get("aims")):
        return f"meet{ending} every target"
    return f"mend{ending} {problems(results, aims['aimed'])}" + " without causing another" * bool(aims["added"])


def why_no_search(results: ResultsData) -> str:
    """Empty unless it had nothing to aim at."""
    aims = results["tuning"].get("aims")
    if not aims or aims["aimed"]:
        return ""
    if not aims["problems"]:
        return "Change nothing: no check of the scorecard shows a problem. To aim at something else, give targets."
    what = f"it has no rule and target to try for {problems(results, aims['problems'])}"
    return f"Nothing was searched, because {what}. Give some under tune: and targets: in the scenario."


def what_is_left(results: ResultsData) -> Iterator[str]:
    """Of the winner's problems."""
    if not (aims := results["tuning"].get("aims")):
        return
    if old := [check for check in aims["left"] if check in aims["problems"]]:
        yield f"That leaves {problems(results, old)} unmended."
    for each in aims.get("worse", ()):
        was, now = targets.value_text(each["before"]), targets.value_text(each["after"])
        yield f"It makes {names.figure_in_sentence(results, each['before']['path'])} worse: from {was} to {now}."
    if new := [check for check in aims["left"] if check not in aims["problems"]]:
        yield f"But it brings {problems(results, new)}, which the scenario did not show."


def by_column(tuning: Tuning) -> dict[str, list[TunedSetting]]:
    """The settings of cards, under names such as "the cost of 60 cards"."""
    found: dict[str, list[TunedSetting]] = {}
    for setting in tuning["settings"].values():
        if "column" in setting:
            found.setdefault(setting["column"].replace("_", " "), []).append(setting)
    return {f"the {column} of {len(own):,} cards" if own[1:] else own[0]["name"]: own for column, own in found.items()}


def what_was_chosen(results: ResultsData) -> Iterator[str]:
    tuning = results["tuning"]
    if (aims := tuning.get("aims")) and aims["aimed"]:
        yield "With no targets given, it aimed at the scorecard’s problems."
    if tuning.get("declared") and len(tuning["candidates"]) > 1:
        others = [path for path, each in tuning["settings"].items() if "card" not in each]
        rules = words.listed([*names.rules(results, others), *by_column(tuning)])
        yield f"Of the rules that the game declares worth trying, it searched {rules}."
