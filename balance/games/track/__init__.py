"""Any roll-and-move race with one piece a player, described by its rules alone."""

from operator import attrgetter

from balance.games.track.board.events import Event
from balance.games.track.board.moves import place
from balance.games.track.board.notices import notices
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import OUT, State
from balance.games.track.language.changes import regroup, ungroup
from balance.games.track.language.completions import effects
from balance.games.track.language.fields import with_lineup
from balance.games.track.language.hints import instead_of
from balance.games.track.play.bots import greedy
from balance.games.track.play.endings import standing, winners
from balance.games.track.play.pictures import picture
from balance.games.track.play.replays import describe
from balance.games.track.play.shortcut import ON_LANES
from balance.games.track.play.steps import apply, legal, mover, over, round_over, start

TITLE = "Track race"
PLAYERS = 1, 2, 8
PLACE_NAME = "square"
BLAME_NAME = "the board"
PLACED = (Event.landed,)
BOTS = (greedy,)
UNGROUP = ungroup
REGROUP = regroup
INSTEAD_OF = instead_of
EFFECTS = effects
NOTICES = notices
WITH_LINEUP = with_lineup
COURSE = attrgetter("_course")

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
    "standing",
    "start",
    "winners",
]
