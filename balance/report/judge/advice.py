"""What to try about the scorecard's problems: the settings that bear on each, and how to search them."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.report import words
from balance.report.judge import names
from balance.report.judge.checks import PROBLEM, Check
from balance.report.judge.scorecard import label
from balance.results import CheckName, ResultsData, RunInfo

MOST_NAMED = 3  # settings in a sentence


class Advice(NamedTuple):
    sentences: list[str]  # the last leads up to the command
    command: str


def to_try(results: ResultsData, checks: Sequence[Check]) -> Advice | None:
    problems = [check for check in checks if check.status == PROBLEM and check.targets]
    if not problems or results["kind"] == "tune":
        return None
    said = [
        f"For the {label(check.name, results).lower()}, try changing {words.some(rules, MOST_NAMED)}."
        for check in problems
        if (rules := _settings(results, check))
    ]
    listed = names.rules(results, list(results["scenario"]["tune"]))
    first = "" if said or listed else "list the rules that may change under “tune”, then "
    if any("unfinished" in check.targets for check in problems) and not results.get("stuck", {"value": 0})["value"]:
        said.append("Unfinished games may only need a higher max_rounds.")
    if listed:
        said.append(f"A search changes only what the scenario lists under “tune”: {words.some(listed, MOST_NAMED)}.")
    said.append(f"To find the smallest change that helps, {first}run:")
    # Given targets of its own, a search aims only at those.
    added = dict(_targets(problems, without=list(own))) if (own := results["scenario"]["targets"]) else {}
    return Advice(said, _command(results["run"], added))


def can_search(results: ResultsData, check: CheckName) -> bool:
    """Whether a search would have any setting to try for this check."""
    return bool(results["scenario"]["tune"]) or any(
        check in each["checks"] for each in results["game"].get("tunable", ())
    )


def _command(run: RunInfo, added: dict[str, str]) -> str:
    """It tunes the game that was played. A scenario that was a dict has no file for the command line to name."""
    overrides = run.get("overrides", {}) | added
    if not run["file"]:
        return f"balance.tune(scenario{f', **{overrides!r}' * bool(overrides)})"
    flags = [word for path, value in overrides.items() for word in ("--set", f"{path}={value}")]
    return shlex.join(["balance", "tune", run["file"], *flags])


def _settings(results: ResultsData, check: Check) -> list[str]:
    """A part of a rule, such as one square, is a likelier cause than a whole rule, so it comes first."""
    paths = [each["path"] for each in results["game"].get("tunable", ()) if check.name in each["checks"]]
    return names.rules(results, sorted(paths, key=lambda path: path.count(".") < 2))


def _targets(problems: Sequence[Check], without: Sequence[str]) -> Iterator[tuple[str, str]]:
    """As `--set` takes them. Every problem's limit is on a share."""
    for path, bounds in (target for check in problems for target in check.targets.items()):
        if path not in without:
            yield f"targets.{path}", words.setting({side: words.percent(bound) for side, bound in bounds.items()})
