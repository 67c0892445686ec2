"""A race to land exactly on Mars, on dice drafted from a shared roll."""

from balance.games.space_race.bots import greedy, saboteur, venus_seeker
from balance.games.space_race.play import apply, blame, legal, mover, over, place, round_over, start, winners
from balance.games.space_race.replays import action_name, describe, picture
from balance.games.space_race.rules import Rules
from balance.games.space_race.state import ABSTAIN, LOST, Event, State
from balance.kit import bit

TITLE = "Space Race"
CREDIT = "Space Race was designed and published at newton64.ca."
PLAYERS = 2, 4, 8
NAMES = "United States", "Russia", "India", "China"
KINDS = {"abstain": bit(ABSTAIN)}
PLACE_NAME = "space"
BLAME_NAME = "the dice"
BOTS = greedy, venus_seeker, saboteur
standing = place

__all__ = [
    "ABSTAIN",
    "LOST",
    "Event",
    "Rules",
    "State",
    "action_name",
    "apply",
    "blame",
    "describe",
    "legal",
    "mover",
    "over",
    "picture",
    "place",
    "round_over",
    "start",
    "winners",
]
