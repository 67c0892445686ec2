from balance.engine.batches import play_batches
from balance.engine.match import Match
from balance.engine.single import play_singly


def records(scenario, way, first, games):
    """One seating's games, played in this way and no other."""
    match = Match(scenario, way)
    played = match.blank_records(games)
    match.run(play_batches if way == "lanes" else play_singly, first, len(scenario.seatings), games, played)
    return played[:, :games]
