"""Mirror matches: the figures with one strategy in every seat, so that only the seats differ."""

from balance.analysis.figures.match import sampled_figures
from balance.analysis.jobs.tallies import TalliedMatch
from balance.analysis.lineups import is_mirror_match, mirror_matches, strategy_name
from balance.analysis.optional import Analysis, Played
from balance.model import Scenario
from balance.results import ResultsData


def matches(scenario: Scenario) -> list[TalliedMatch]:
    return [] if is_mirror_match(scenario) else [TalliedMatch(each) for each in mirror_matches(scenario).values()]


def add(played: Played, results: ResultsData) -> None:
    tallied = zip([match.scenario for match in matches(played.scenario)], played.beside["mirror"], strict=True)
    results["mirrors"] = [
        {"name": strategy_name(match.players[0]), **sampled_figures(match, tally)}  # type: ignore[typeddict-item]
        for match, tally in ([(played.scenario, played.tally)] if is_mirror_match(played.scenario) else tallied)
    ]


ANALYSIS = Analysis(add, matches=matches)
