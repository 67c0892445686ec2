"""The costs that a run suggests for outlying cards, from which a search for the cards' targets starts."""

from dataclasses import replace

from balance.analysis.run.precision import expected_games
from balance.analysis.tune.evaluation import full_run
from balance.model import Scenario
from balance.results import ResultsData
from balance.results.cards import mended, outliers
from balance.running.runner import Runner
from balance.scenario import changed
from balance.scenario.cards.typed import cards_rule


def suggested_costs(scenario: Scenario, runner: Runner, survey: ResultsData | None = None) -> dict[str, int]:
    """By path. `survey` is a run of the scenario as it is, if there has been one."""
    rule = cards_rule(scenario.game)
    if not (rule and scenario.cost_column):
        return {}
    if not (survey and "prices" in survey):
        alone = replace(changed(scenario, {}), analyses=("prices",), targets=())
        survey = full_run(alone, expected_games(scenario), scenario.seed, runner)
    apart = {each.name for each in outliers(survey)}
    found = (each for each in mended(survey) if each["name"] in apart)
    return {f"rules.{rule.name}.{each['name']}.{scenario.cost_column}": each["best"] for each in found}
