"""`balance tune`: the smallest change that meets the targets, or else that mends the scorecard's problems."""

import time
from collections.abc import Mapping

from balance.analysis.figures.results import finish
from balance.analysis.tune.aims import Aims, bearing_on, mend, searching
from balance.analysis.tune.results import searched
from balance.analysis.tune.search import Search
from balance.analysis.tune.suggested import suggested_costs
from balance.errors import BalanceError
from balance.model import Scenario
from balance.results import CheckName, ResultsData
from balance.results.checks import check_of
from balance.running.runner import Runner

GIVE_SETTINGS = (
    "Name the settings that may change, such as `tune: {rules.NAME: {from: 1, to: 5}}`, "
    "or mark a rule in the game: `NAME: Annotated[int, kit.Tunable(range(1, 6))]`."
)


def tune(
    scenario: Scenario, runner: Runner, aims: Aims, candidates: int | None = None, only: CheckName | None = None
) -> ResultsData:
    """The results of an ordinary run of the winner, or else of the nearest, and `best` and `tuning`.

    `only` names the one problem to aim at, in a scenario with no targets.
    """
    start = time.perf_counter()
    if not scenario.tune and not scenario.tunable:
        cause = "There is nothing to tune: the game declares no rules that are worth trying."
        raise BalanceError(cause, GIVE_SETTINGS, scenario.file)
    if scenario.targets:
        suggested = suggested_costs(scenario, runner) if scenario.targets_cards else {}
        aimed = _with_settings(scenario, suggested)
        results = searched(Search(aimed, runner, candidates, suggested))
    else:
        aimed, results = mend(scenario, runner, aims, candidates, only)
    results["tuning"]["declared"] = not scenario.tune
    return finish(results, aimed, runner, start)


def _with_settings(scenario: Scenario, suggested: Mapping[str, int]) -> Scenario:
    if scenario.tune:
        return scenario
    checks = [check_of(target.name) for target in scenario.targets]
    if not (paths := list(scenario.tunable) if None in checks else bearing_on(scenario, checks)):
        cause = "There is nothing to tune: none of the rules that the game declares bears on the targets."
        raise BalanceError(cause, GIVE_SETTINGS, scenario.file)
    return searching(scenario, paths, scenario.settings["targets"], suggested)
