"""How games go on their way to the end: leads, choices, waits, scores, and where things happen."""

from balance.analysis.jobs.sample import Observer
from balance.analysis.optional import Analysis, Played
from balance.analysis.optional.flow import activity, leads, scores
from balance.analysis.optional.flow.places import PlaceCounts
from balance.model import Scenario
from balance.results import ResultsData


def _has_leads(scenario: Scenario) -> bool:
    return scenario.game.standing is not None and len(scenario.sides) > 1


def _has_places(scenario: Scenario) -> bool:
    return bool(scenario.game.placed) and scenario.wants("places")


def observers(played: Played) -> list[Observer]:
    game = played.scenario.game
    places = PlaceCounts(len(played.pictures.constant)) if _has_places(played.scenario) and played.pictures else None
    optional = [leads.observe if _has_leads(played.scenario) else None, scores.observe if game.score else None, places]
    return [activity.observe_turns, activity.observe_events, *filter(None, optional)]


def add(played: Played, results: ResultsData) -> None:
    scenario, game = played.scenario, played.scenario.game
    if not (sample := played.sample):
        return
    # Only the pictures of whole games, the examples, show whether the board stays as it starts.
    pictures = played.pictures if _has_places(scenario) and played.pictures and played.examples else None
    results["flow"] = {
        "games": len(sample.games),
        "fair_share": float(sample.games["won"].mean()) / len(scenario.sides),
        "lead": leads.figures(scenario, sample) if _has_leads(scenario) else None,
        "wins_given": activity.wins_given(scenario, sample),
        "choices": activity.choices(scenario, sample),
        "eliminated": activity.eliminated(scenario, sample) if game.place else None,
    }
    if game.score and (scored := scores.figures(scenario, sample)):
        results["scores"] = scored
    if pictures:
        results["places"] = PlaceCounts(len(pictures.constant)).figures(scenario, sample, pictures)


ANALYSIS = Analysis(add, observers)
