"""Any roll-and-move race with one piece a player, described by its rules alone."""

from balance.games.track.bots import greedy
from balance.games.track.events import Event
from balance.games.track.moves import OUT
from balance.games.track.play import apply, legal, mover, over, place, round_over, start, winners
from balance.games.track.reading import ungroup
from balance.games.track.rules import Rules
from balance.games.track.shortcut import ON_LANES
from balance.games.track.state import State
from balance.games.track.story import describe, picture

TITLE = "Track race"
PLAYERS = 1, 2, 8
PLACE_NAME = "square"
BLAME_NAME = "the board"
PLACED = (Event.landed,)
BOTS = (greedy,)
UNGROUP = ungroup
standing = place

__all__ = [
    "ON_LANES",
    "OUT",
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
    "start",
    "winners",
]
