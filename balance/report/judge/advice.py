"""What to try about the scorecard's problems: the settings that bear on each, and how to search them."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.report import words
from balance.report.judge import names
from balance.report.judge.checks import PROBLEM, Check
from balance.report.judge.scorecard import label
from balance.results import ResultsData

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
    steps = [] if said or results["scenario"]["tune"] else ["list the rules that may change under “tune”"]
    # Given targets of its own, a search aims only at those.
    if (own := results["scenario"]["targets"]) and (added := [*_targets(problems, without=list(own))]):
        steps.append(f"add {words.listed(added)} to the targets")
    said.append(f"To find the smallest change that helps, {', then '.join([*steps, 'run'])}:")
    return Advice(said, f"balance tune {shlex.quote(results['run']['file'] or 'FILE')}")


def _settings(results: ResultsData, check: Check) -> list[str]:
    declared = results["game"].get("tunable", ())
    return names.rules(results, [each["path"] for each in declared if check.name in each["checks"]])


def _targets(problems: Sequence[Check], without: Sequence[str]) -> Iterator[str]:
    """As a scenario writes them. Every problem's limit is on a share."""
    for path, bounds in (target for check in problems for target in check.targets.items()):
        if path not in without:
            yield f"“{path}: {words.setting({side: words.percent(bound) for side, bound in bounds.items()})}”"
