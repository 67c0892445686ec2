"""How games go on their way to the end: leads, choices, waits, scores, and where things happen."""

from balance.analysis.jobs.sample import Observer
from balance.analysis.optional import Analysis, Played
from balance.analysis.optional.flow import activity, leads, races, scores
from balance.analysis.optional.flow.places import PlaceCounts
from balance.analysis.replays.pictures import Pictures
from balance.results import ResultsData


def _path(played: Played) -> Pictures | None:
    """The board on which to map events, if a map is wanted. A table has no spaces to count them on."""
    wanted = played.scenario.game.placed and played.scenario.wants("places")
    return played.pictures if wanted and isinstance(played.pictures, Pictures) else None


def observers(played: Played) -> list[Observer]:
    game = played.scenario.game
    places = PlaceCounts(len(path.constant)) if (path := _path(played)) else None
    optional = [leads.observe if played.scenario.has_leader else None, scores.observe if game.score else None, places]
    optional.append(races.observe if played.scenario.course and played.scenario.wants("race") else None)
    return [activity.observe_turns, activity.observe_events, *filter(None, optional)]


def add(played: Played, results: ResultsData) -> None:
    scenario, game = played.scenario, played.scenario.game
    if not (sample := played.sample):
        return
    # Only the pictures of whole games, the examples, show whether the board stays as it starts.
    pictures = path if (path := _path(played)) and played.examples else None
    results["flow"] = {
        "games": len(sample.games),
        "fair_share": float(sample.games["won"].mean()) / len(scenario.sides),
        "lead": leads.figures(scenario, sample) if scenario.has_leader else None,
        "wins_given": activity.wins_given(scenario, sample),
        "choices": activity.choices(scenario, sample),
        "eliminated": activity.eliminated(scenario, sample) if game.place else None,
    }
    if game.score and (scored := scores.figures(scenario, sample)):
        results["scores"] = scored
    if scenario.course and scenario.wants("race") and (race := races.figures(scenario.course, sample)):
        results["race"] = race
    if pictures:
        results["places"] = PlaceCounts(len(pictures.constant)).figures(scenario, sample, pictures)


ANALYSIS = Analysis(add, observers)
