"""What each kind of action is worth: how much less a player wins when it may never take one."""

from balance.analysis.optional import Analysis, Played
from balance.analysis.optional.actions.positions import position_values
from balance.analysis.optional.actions.values import value_in_scenario, value_in_variants, wanted
from balance.results import ResultsData


def add(played: Played, results: ResultsData) -> None:
    value_in_scenario(played, results)
    if results["action_games"]:
        value_in_variants(played, results)
    if played.scenario.game.kinds and played.scenario.wants("positions"):
        results["positions"] = position_values(played)
        if not results["positions"] and not played.runner.interrupted:
            results.setdefault("left_out", {})["positions"] = "budget"


ANALYSIS = Analysis(add, matches=lambda scenario: list(wanted(scenario).barred.values()))
