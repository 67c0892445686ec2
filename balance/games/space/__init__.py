"""Two teams, each a captain and three drones, race to a colony along a board that circulates."""

from balance.games.space.bots import admiral, racer
from balance.games.space.flights import EVASIONS, RECALL
from balance.games.space.play import apply, legal, mover, over, round_over, start
from balance.games.space.replays import describe, picture
from balance.games.space.rules import Rules
from balance.games.space.scoring import place, score, standing, winners
from balance.games.space.state import Event, State
from balance.kit import bit

TITLE = "Space!"
CREDIT = "Space! follows a design sketch, “Space! Formal Elements”, which names no author."
COST = 10
PLAYERS = 4, 4, 4
SEATS = "Team A's captain", "Team A's drones", "Team B's captain", "Team B's drones"
TEAMS = {"Team A": (0, 1), "Team B": (2, 3)}
NAMES = "Red captain", "Red drones", "Blue captain", "Blue drones"  # not A and B, as the players swap sides
KINDS = {"recall": bit(RECALL), "evade": EVASIONS}
PLACED = tuple(event for event in Event if event.info.part_of in ("captain_lost", "drone_lost"))
PLACE_NAME = "space"
BOTS = admiral, racer

__all__ = [
    "Event",
    "Rules",
    "State",
    "apply",
    "describe",
    "legal",
    "mover",
    "over",
    "picture",
    "place",
    "round_over",
    "score",
    "standing",
    "start",
    "winners",
]
