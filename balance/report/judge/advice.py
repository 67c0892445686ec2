"""What to try about the scorecard's problems: the settings that bear on each, and how to search them."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.report import words
from balance.report.judge.checks import PROBLEM, Check
from balance.report.judge.scorecard import label
from balance.results import ResultsData
from balance.results.settings import setting_name

MOST_NAMED = 3  # settings in a sentence


class Advice(NamedTuple):
    sentences: list[str]  # the last leads up to the command
    command: str


def to_try(results: ResultsData, checks: Sequence[Check]) -> Advice | None:
    problems = [check for check in checks if check.status == PROBLEM and check.targets]
    if not problems or results["kind"] == "tune":
        return None
    said = [
        f"For the {label(check, results).lower()}, try changing {words.some(names, MOST_NAMED)}."
        for check in problems
        if (names := _settings(results, check))
    ]
    steps = [] if said or results["scenario"]["tune"] else ["list the rules that may change under “tune”"]
    # Given targets of its own, a search aims only at those.
    if (own := results["scenario"]["targets"]) and (added := [*_targets(problems, without=list(own))]):
        steps.append(f"add {words.listed(added)} to the targets")
    said.append(f"To find the smallest change that helps, {', then '.join([*steps, 'run'])}:")
    return Advice(said, f"balance tune {shlex.quote(results['run']['file'] or 'FILE')}")


def _settings(results: ResultsData, check: Check) -> list[str]:
    """A rule with a value for each seat is named once."""
    declared = [each for each in results["game"].get("tunable", ()) if check.name in each["checks"]]
    rules = [".".join(each["path"].split(".")[:2]) for each in declared]
    paths = (rule if rules.count(rule) > 1 else each["path"] for rule, each in zip(rules, declared, strict=True))
    return [words.quoted(setting_name(results, path)) for path in dict.fromkeys(paths)]


def _targets(problems: Sequence[Check], without: Sequence[str]) -> Iterator[str]:
    """As a scenario writes them. Every problem's limit is on a share."""
    for path, bounds in (target for check in problems for target in check.targets.items()):
        if path not in without:
            yield f"“{path}: {words.setting({side: words.percent(bound) for side, bound in bounds.items()})}”"
