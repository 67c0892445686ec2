"""What each kind of action is worth: how much less a player wins when it may never take one."""

from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.jobs.tallies import TalliedMatch
from balance.analysis.lineups import barred_matches
from balance.analysis.optional import Analysis, Played
from balance.analysis.optional.actions.positions import position_values
from balance.analysis.optional.actions.variants import value_in_variants
from balance.model import Scenario
from balance.results import ResultsData


def _wanted(scenario: Scenario) -> dict[tuple[int, str], Scenario]:
    barred = barred_matches(scenario).items()
    return {key: each for key, each in barred if scenario.wants("players", key[0], "action_values", key[1])}


def matches(scenario: Scenario) -> list[TalliedMatch]:
    return [TalliedMatch(each, paired=True) for each in _wanted(scenario).values()]


def add(played: Played, results: ResultsData) -> None:
    scenario = played.scenario
    for (player, kind), tally in zip(_wanted(scenario), played.beside["actions"], strict=True):
        barred, free = Outcomes(scenario, tally.outcomes), Outcomes(scenario, tally.outcomes, base=True)
        value = free.difference(free.players[player] - barred.players[player])
        results["players"][player]["action_values"][kind] = value
        results["action_games"] = tally.games
    if scenario.game.kinds and scenario.wants("positions"):
        value_in_variants(scenario, results, played.runner)
        results["positions"] = position_values(scenario, played.tally, played.runner)


ANALYSIS = Analysis(add, matches=matches)
