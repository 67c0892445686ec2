"""Tuning with no targets given: which of the scorecard's problems to aim at, and with which rules."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from balance.analysis.figures.targets import judge
from balance.analysis.run.precision import expected_games
from balance.analysis.tune.evaluation import full_run
from balance.analysis.tune.results import searched
from balance.analysis.tune.search import Search
from balance.analysis.tune.suggested import suggested_costs
from balance.model import Scenario, Target
from balance.results import ResultsData
from balance.results.checks import CheckName, Targets
from balance.results.commands import Worsened
from balance.results.figures import TOO_CLOSE
from balance.results.sizes import WIN_CHANGE
from balance.running.runner import Progress, Runner
from balance.scenario import changed
from balance.scenario.changes.tunable import to_tune

MOST_SEARCHES = 4

Problems = Mapping[CheckName, Targets]  # the checks that show one, worst first, with the targets that would mend each
Aims = Callable[[ResultsData], Problems]  # the report judges that, and an analysis may not import it


def bearing_on(scenario: Scenario, checks: Collection[CheckName | None]) -> list[str]:
    """The paths of the declared settings that bear on any of these checks."""
    return [path for path, setting in scenario.tunable.items() if any(check in checks for check in setting.checks)]


def searching(scenario: Scenario, declared: Collection[str], targets: Targets, start: Mapping[str, int]) -> Scenario:
    """The scenario with these targets and, unless it lists its own, these declared settings to tune."""
    values = {} if scenario.tune else {"tune": to_tune(scenario, declared, start)}
    read = changed(scenario, {"targets": targets, **values})
    settings = {**scenario.settings, "targets": read.settings["targets"], "tune": read.settings["tune"]}
    return replace(scenario, targets=read.targets, tune=read.tune, settings=settings)


def mend(
    scenario: Scenario, runner: Runner, aims: Aims, candidates: int | None, only: CheckName | None
) -> tuple[Scenario, ResultsData]:
    """The scenario with the targets that were last aimed at, and that search's results.

    It searches again with more targets if the winner has a new problem, and with fewer if there is no winner.
    """
    survey = full_run(changed(scenario, {}), expected_games(scenario), scenario.seed, runner)
    before = aims(survey)
    aimed = {check: each for check, each in before.items() if each and (scenario.tune or bearing_on(scenario, [check]))}
    aimed = {check: each for check, each in aimed.items() if only in (None, check)}
    tried, caused, added = set(aimed), set[CheckName](), dict[str, Mapping[str, float]]()
    suggested = suggested_costs(scenario, runner, survey) if "cards" in aimed else {}
    show = runner.progress
    for number in range(1, MOST_SEARCHES + 1):
        if number > 1:
            runner.progress = partial(_again, show, number)
        used, kept = list(aimed), list(added)
        settings = bearing_on(scenario, tried)
        targets = {path: bounds for each in aimed.values() for path, bounds in each.items()} | added
        start = suggested if "cards" in aimed else {}
        search = Search(searching(scenario, settings, targets, start), runner, candidates, start)
        results = searched(search, None if targets else survey)
        after = aims(results)
        if results["best"]:
            # The problems that it gave up on are no reason to search again.
            new = {check: each for check, each in after.items() if check in aimed or check not in before}
            added |= {path: bounds for each in new.values() for path, bounds in each.items() if path not in targets}
            caused |= new.keys()
        elif results["tuning"]["outcome"] not in (TOO_CLOSE, "interrupted"):
            # More settings make a sampled search worse, so those for a side effect wait until the rest have failed.
            tried |= caused
            if not scenario.tune and bearing_on(scenario, tried) != settings:
                continue
            aimed = _within_reach(search, aimed, added) or aimed
        if (used, kept) == (list(aimed), list(added)):
            break
    results["tuning"]["aims"] = {"problems": list(before), "aimed": used, "added": kept, "left": list(after)}
    runner.progress = show
    left = {path: bounds for check in after if check in before for path, bounds in before[check].items()}
    if worse := list(_worsened(changed(scenario, {"targets": left}).targets if left else (), survey, results)):
        results["tuning"]["aims"]["worse"] = worse
    if before and not targets:
        results["best"], results["tuning"]["outcome"] = None, "not found"
    return search.scenario, results


def _again(show: Progress, number: int, stage: str, done: float | None) -> None:
    show(f"Search {number} of at most {MOST_SEARCHES}, with other aims. {stage}", done)


def _worsened(targets: Sequence[Target], before: ResultsData, after: ResultsData) -> Iterator[Worsened]:
    """Each is the limit on a problem's share, which the scenario passed already."""
    now = {each["path"]: each for each in judge(targets, after)[0]}
    for was in judge(targets, before)[0]:
        new = now.get(was["path"])
        if new and was["max"] is not None and new["figure"]["low"] > was["figure"]["high"] + WIN_CHANGE:
            yield {"before": was, "after": new}


def _within_reach(search: Search, aimed: Problems, added: Collection[str]) -> dict[CheckName, Targets]:
    """The most problems, short of all, that one candidate seemed to mend without causing another; the worst first."""
    reached = [
        [each.seems_to_meet(targets) for targets in aimed.values()]
        for each in search.latest()
        if not each.broken and each.seems_to_meet(added)
    ]
    most = max((each for each in reached if not all(each)), key=lambda each: (sum(each), each), default=[])
    return {check: targets for (check, targets), mended in zip(aimed.items(), most, strict=False) if mended}
