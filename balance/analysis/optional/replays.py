"""Games for the report's viewer."""

from balance.analysis.optional import Analysis, Played
from balance.results import ResultsData


def add(played: Played, results: ResultsData) -> None:
    if played.examples:
        results["replays"] = played.examples


ANALYSIS = Analysis(add)
