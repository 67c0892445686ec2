from balance.engine.batches import play_batches
from balance.engine.match import Match
from balance.engine.records import EVENTS
from balance.engine.single import play_singly


def records(scenario, way, first, games):
    """One seating's games, played in this way and no other. Events that are not counted are left at 0."""
    match = Match(scenario, way)
    played = match.blank_records(games)
    match.run(play_batches if way == "lanes" else play_singly, first, len(scenario.seatings), games, played)
    played[[EVENTS + number for number, event in enumerate(match.events) if not event.counted]] = 0
    return played[:, :games]
